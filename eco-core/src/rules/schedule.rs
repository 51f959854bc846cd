//! The schedule, as inputs and the ticks that they are due on.

use crate::{Input, Scenario};

/// Its entries are in order of name, which is the order that they act in on one tick.
#[derive(Debug)]
pub(crate) struct Schedule(Vec<Entry>);

/// Its times are in ticks, with their fractions, so that a repeat does not drift.
#[derive(Debug)]
struct Entry {
    first: f64,
    every: Option<f64>,
    last_tick: u64,
    inputs: Vec<Input>,
}

impl Entry {
    fn is_due(&self, tick: u64) -> bool {
        let falls_on_it = |time: f64| time.round() as u64 == tick;
        let Some(every) = self.every else { return falls_on_it(self.first) };
        // Repeats are a tick or more apart, so only the two around this tick can round to it.
        let before = ((tick as f64 - self.first) / every).floor().max(0.0);
        let times = [before, before + 1.0].map(|repeats| self.first + repeats * every);
        tick <= self.last_tick && times.into_iter().any(falls_on_it)
    }
}

impl Schedule {
    pub fn new(scenario: &Scenario) -> Self {
        let field = &scenario.world;
        let entries = scenario.schedule.values().map(|entry| Entry {
            first: field.exact_ticks(entry.at),
            every: entry.every.map(|seconds| field.exact_ticks(seconds).max(1.0)),
            last_tick: entry.until.map_or(u64::MAX, |seconds| field.ticks(seconds)),
            inputs: Input::scheduled(entry, field.rules),
        });
        Self(entries.collect())
    }

    pub fn due_at(&self, tick: u64) -> impl Iterator<Item = &Input> {
        self.0.iter().filter(move |entry| entry.is_due(tick)).flat_map(|entry| &entry.inputs)
    }
}
