//! Handing each input to the phase that carries it out.

use std::sync::Arc;

use super::World;
use crate::orders::{Deliver, Order, Orders};
use crate::phases::{self, Now};
use crate::{Error, Event, Input};

impl World {
    /// Whether the next step would take all of these inputs, and the rest of the schedule could still
    /// act after them. Nothing changes.
    ///
    /// # Errors
    /// The refusal of the first input that fails.
    pub fn check_inputs(&self, inputs: &[Input]) -> Result<(), Error> {
        let mut orders = Orders::scheduled(Arc::clone(&self.rules), self.tick, &mut |_| {});
        let mut first_refusal = None;
        for input in inputs {
            orders.add_strictly(input, &mut |verdict| {
                first_refusal = first_refusal.take().or(verdict.err());
            });
        }
        first_refusal.map_or(Ok(()), Err)
    }

    pub(super) fn apply_schedule_and(&mut self, inputs: &[Input]) {
        if inputs.is_empty() && self.rules.schedule.due_at(self.tick).next().is_none() {
            return;
        }
        let rules = Arc::clone(&self.rules);
        let tick = self.tick;
        let deliver: Deliver = &mut |verdict| match verdict {
            Ok(order) => self.obey(order),
            Err(error) => self.events.push(Event::Refused(error)),
        };
        let mut orders = Orders::scheduled(rules, tick, deliver);
        for input in inputs {
            orders.add(input, deliver);
        }
        self.population.clear_away_the_dead();
    }

    fn obey(&mut self, order: Order) {
        let Self { population, events, .. } = self;
        let now = Now::new(&self.rules, self.seed, self.tick);
        match order {
            Order::Add(arrivals) => phases::add(now, &arrivals, population, events),
            Order::Steer { ids, velocities } => {
                phases::steer(now.rules, ids, velocities, population)
            }
            Order::Direct { ids, direction } => {
                phases::direct(now.rules, ids, direction, population, events)
            }
            Order::Kill { ids } => phases::remove(now, ids, population, events),
            Order::Cull { species, count } => {
                phases::cull(now, species, count as usize, population, events)
            }
            Order::CullShare { species, share } => {
                phases::cull_share(now, species, share, population, events)
            }
            Order::Weather { weather, seconds } => {
                self.land.sky.begin(now.rules, now.dice, weather, seconds, now.tick);
                events.push(Event::Weather(weather));
            }
            Order::Reseed { seed } => self.seed = seed,
            Order::Change { rules, imprint } => {
                population.adopt(&self.rules, &rules);
                self.land.adopt(&self.rules, &rules);
                self.rules = rules;
                self.changes = imprint.applied_to(self.changes);
            }
        }
    }
}
