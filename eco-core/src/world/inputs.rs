//! Handing each input to the phase that carries it out.

use super::World;
use crate::orders::{Order, Orders};
use crate::phases::{self, Now};
use crate::{Error, Event, Input};

impl World {
    /// Whether the next step would take all of these inputs, and the rest of the schedule could still
    /// act after them. Nothing changes.
    ///
    /// # Errors
    /// The refusal of the first input that fails.
    pub fn check_inputs(&self, inputs: &[Input]) -> Result<(), Error> {
        let mut orders = Orders::scheduled(&self.rules, self.tick);
        orders.verdicts.clear();
        for input in inputs {
            orders.add_strictly(input);
        }
        orders.verdicts.into_iter().find_map(Result::err).map_or(Ok(()), Err)
    }

    pub(super) fn apply_schedule_and(&mut self, inputs: &[Input]) {
        if inputs.is_empty() && self.rules.scheduled_at(self.tick).next().is_none() {
            return;
        }
        let mut orders = Orders::scheduled(&self.rules, self.tick);
        for input in inputs {
            orders.add(input);
        }
        for verdict in orders.verdicts {
            match verdict {
                Ok(order) => self.obey(order),
                Err(error) => self.events.push(Event::Refused(error)),
            }
        }
        self.population.clear_away_the_dead();
    }

    fn obey(&mut self, order: Order) {
        let Self { population, events, .. } = self;
        let now = Now::new(&self.rules, self.seed, self.tick);
        match order {
            Order::Add(arrivals) => phases::add(now, &arrivals, population, events),
            Order::Remove { id } => phases::remove(id, population, events),
            Order::Cull { species, count } => {
                phases::cull(now, species, count as usize, population, events)
            }
            Order::Weather { weather, seconds } => {
                self.land.sky.begin(now.rules, now.dice, weather, seconds, now.tick);
                events.push(Event::Weather(weather));
            }
            Order::Reseed { seed } => self.seed = seed,
            Order::Change { rules, mark } => {
                population.adopt(&self.rules, &rules);
                self.rules = rules;
                self.changes = mark.applied_to(self.changes);
            }
        }
    }
}
