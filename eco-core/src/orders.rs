//! Judging a tick's inputs. That needs only the scenario, so it can also be done ahead of the tick.

use std::sync::Arc;

use crate::dice::absorb_text;
use crate::geometry::Heading;
use crate::phases::Arrivals;
use crate::rules::Rules;
use crate::{Error, Input, Point, Rect, Scenario, Weather};

/// An input that makes sense, with its names looked up.
pub(crate) enum Order {
    Add(Arrivals),
    Remove { id: u64 },
    Cull { species: usize, count: u32 },
    Weather { weather: Weather, seconds: Option<f64> },
    Reseed { seed: u64 },
    Change { rules: Arc<Rules>, mark: Mark },
}

/// What a change of the scenario does to the world's hash of such changes.
pub(crate) enum Mark {
    /// The new scenario's fingerprint, less the old one's.
    Difference(u64),
    /// Rules 1: the change as it was spelt.
    Text(String),
}

impl Mark {
    pub fn applied_to(&self, changes: u64) -> u64 {
        match self {
            Self::Difference(difference) => changes.wrapping_add(*difference),
            Self::Text(text) => absorb_text(changes, text),
        }
    }
}

/// One tick's orders and refusals, in the order that they take effect.
pub(crate) struct Orders {
    /// The rules after the orders so far.
    rules: Arc<Rules>,
    tick: u64,
    pub verdicts: Vec<Result<Order, Error>>,
}

impl Orders {
    /// The orders that the schedule has for a tick.
    pub fn scheduled(rules: &Arc<Rules>, tick: u64) -> Self {
        let mut orders = Self { rules: Arc::clone(rules), tick, verdicts: Vec::new() };
        for input in rules.scheduled_at(tick) {
            orders.add_scheduled(input);
        }
        orders
    }

    /// The schedule was rehearsed as a whole, so its own changes need no look ahead.
    fn add_scheduled(&mut self, input: &Input) {
        let verdict = self.judge(input);
        self.record(verdict);
    }

    /// Adds a caller's input.
    pub fn add(&mut self, input: &Input) {
        // Rules 1: a `Set` is taken even if a scheduled change then fails.
        if self.rules.scenario.world.rules == 1 && matches!(input, Input::Set { .. }) {
            return self.add_scheduled(input);
        }
        self.add_strictly(input);
    }

    /// Adds an input, unless the rest of the schedule could not act after it.
    pub fn add_strictly(&mut self, input: &Input) {
        let verdict = self.judge(input);
        let Ok(Order::Change { rules, .. }) = &verdict else { return self.record(verdict) };
        let rules = Arc::clone(rules);
        let pending = match rules.scenario.pending_entries(&self.rules.scenario, self.tick) {
            Ok(pending) => pending,
            Err(error) => return self.record(Err(error)),
        };
        self.record(verdict);
        // The schedule has had its turn in this tick, so a new entry for this very time acts here.
        for (due, _, entry) in pending {
            if due == self.tick {
                for input in Input::scheduled(entry, rules.scenario.world.rules) {
                    self.add_scheduled(&input);
                }
            }
        }
    }

    fn record(&mut self, verdict: Result<Order, Error>) {
        if let Ok(Order::Change { rules, .. }) = &verdict {
            self.rules = Arc::clone(rules);
        }
        self.verdicts.push(verdict);
    }

    fn judge(&self, input: &Input) -> Result<Order, Error> {
        let scenario = &self.rules.scenario;
        Ok(match *input {
            Input::Add { ref species, count, area, heading } => Order::Add(Arrivals {
                species: scenario.find_species(species, species)?,
                count,
                area: area.map(checked_area).transpose()?,
                heading: heading.map(checked_heading).transpose()?,
            }),
            Input::Remove { id } => Order::Remove { id },
            Input::Cull { ref species, count } => {
                Order::Cull { species: scenario.find_species(species, species)?, count }
            }
            Input::Weather { weather, seconds } => {
                scenario.check_spell(seconds)?;
                Order::Weather { weather, seconds }
            }
            Input::Reseed { seed } => Order::Reseed { seed },
            // Rules 1: spelling matters, both to what is taken and to the digest.
            Input::Set { ref key, ref value } if scenario.world.rules == 1 => {
                let rules = Arc::new(Rules::new(scenario.changed_literally(key, value)?));
                let text = format!("{}={}", key.trim(), value.trim()).to_ascii_lowercase();
                Order::Change { rules, mark: Mark::Text(text) }
            }
            Input::Set { ref key, ref value } => {
                change(scenario, scenario.changed([(key.as_str(), value.as_str())])?)
            }
            Input::SetAll { ref changes } => {
                let changes = changes.iter().map(|(key, value)| (key.as_str(), value.as_str()));
                change(scenario, scenario.changed(changes)?)
            }
        })
    }
}

fn change(before: &Scenario, after: Scenario) -> Order {
    let mark = Mark::Difference(after.fingerprint().wrapping_sub(before.fingerprint()));
    Order::Change { rules: Arc::new(Rules::new(after)), mark }
}

fn checked_area(area: Rect) -> Result<Rect, Error> {
    if area.min.x <= area.max.x && area.min.y <= area.max.y {
        return Ok(area);
    }
    Err(Error::key("area", "must have its `min` corner above and left of its `max`"))
}

fn checked_heading(vector: Point) -> Result<Heading, Error> {
    Heading::of(vector)
        .ok_or_else(|| Error::key("heading", "must be a finite vector other than zero"))
}
