use std::sync::Arc;

use rand::SeedableRng;
use rand_chacha::ChaCha8Rng;

use super::World;
use crate::body::Tag;
use crate::dice::Purpose;
use crate::geometry::Heading;
use crate::orders::{Order, Orders};
use crate::rules::Rules;
use crate::strips::Strips;
use crate::{Cause, Error, Event, Input, Point, Rect};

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
        self.clear_away_the_dead();
    }

    fn obey(&mut self, order: Order) {
        match order {
            Order::Add { species, count, area, heading } => self.add(species, count, area, heading),
            Order::Remove { id } => {
                if let Some(place) = self.find(id)
                    && self.strips.body(place).life.fate.is_none()
                {
                    self.kill(place, Cause::Removed, None);
                }
            }
            Order::Cull { species, count } => self.cull(species, count),
            Order::Weather { weather, seconds } => {
                self.sky.begin(&self.rules, self.dice(), weather, seconds, self.tick);
                self.events.push(Event::Weather(weather));
            }
            Order::Reseed { seed } => self.seed = seed,
            Order::Change { rules, mark } => {
                self.changes = mark.applied_to(self.changes);
                self.adopt(rules);
            }
        }
    }

    fn add(&mut self, species: usize, count: u32, area: Option<Rect>, heading: Option<Heading>) {
        let fitting = self.room_for(species).min(count.into());
        self.turn_away(species, u64::from(count) - fitting);
        let mut random =
            ChaCha8Rng::seed_from_u64(self.dice().roll(self.next_id, Purpose::Arrival));
        for _ in 0..fitting {
            let body = self.place(species, area, heading, &mut random);
            self.scratch.directory.note_arrival(&self.strips, &body);
            self.events.push(Event::Added {
                id: body.id,
                species,
                position: Point::from_fixed(body.x, body.y),
            });
        }
    }

    fn cull(&mut self, species: usize, count: u32) {
        let (dice, bodies) = (self.dice(), self.strips.places().zip(self.strips.bodies()));
        let living =
            bodies.filter(|(_, body)| body.tag.species() == species && body.life.fate.is_none());
        let mut lots: Vec<_> =
            living.map(|(place, body)| (dice.roll(body.id, Purpose::Cull), place)).collect();
        if (count as usize) < lots.len() {
            lots.select_nth_unstable(count as usize);
            lots.truncate(count as usize);
        }
        lots.sort_unstable();
        for (_, place) in lots {
            self.kill(place, Cause::Removed, None);
        }
    }

    fn adopt(&mut self, rules: Arc<Rules>) {
        self.clear_away_the_dead();
        // A new `energy.max` may come with finer or coarser steps.
        for (shown, private) in self.strips.shown.iter().zip(&mut self.strips.private) {
            for (&tag, life) in shown.tag.iter().zip(&mut private.life) {
                let steps = |rules: &Rules| rules.kinds[Tag(tag).species()].steps_per_point;
                life.energy = (f64::from(life.energy) * steps(&rules) / steps(&self.rules)) as i32;
            }
        }
        self.rules = rules;
        self.lay_out(Strips::new(&self.rules, self.population()));
    }
}
