use std::sync::Arc;

use rand::SeedableRng;
use rand_chacha::ChaCha8Rng;

use super::World;
use crate::dice::{Purpose, absorb};
use crate::geometry::Heading;
use crate::rules::Rules;
use crate::strips::Strips;
use crate::{Cause, Error, Event, Input, Point, Rect};

impl World {
    pub(super) fn apply_schedule_and(&mut self, inputs: &[Input]) {
        let first = self.rules.schedule.partition_point(|(tick, _)| *tick < self.tick);
        let last = self.rules.schedule.partition_point(|(tick, _)| *tick <= self.tick);
        if first == last && inputs.is_empty() {
            return;
        }
        let rules = Arc::clone(&self.rules);
        for input in rules.schedule[first..last].iter().map(|(_, input)| input).chain(inputs) {
            if let Err(error) = self.apply(input) {
                self.events.push(Event::Refused(error));
            }
        }
        self.clear_away_the_dead();
    }

    fn apply(&mut self, input: &Input) -> Result<(), Error> {
        let scenario = &self.rules.scenario;
        match input {
            Input::Add { species, count, area, heading } => {
                self.add(scenario.find_species(species, species)?, *count, *area, *heading)?;
            }
            Input::Remove { id } => {
                let place =
                    self.find(*id).filter(|&place| self.strips.body(place).life.fate.is_none());
                place.into_iter().for_each(|place| self.kill(place, Cause::Removed, None));
            }
            Input::Cull { species, count } => {
                self.cull(scenario.find_species(species, species)?, *count)
            }
            Input::Weather { weather, seconds } => {
                scenario.check_spell(*seconds)?;
                self.sky.begin(scenario, *weather, *seconds, self.tick);
                self.events.push(Event::Weather(*weather));
            }
            Input::Set { key, value } => self.change(key, value)?,
        }
        Ok(())
    }

    fn add(
        &mut self,
        species: usize,
        count: u32,
        area: Option<Rect>,
        heading: Option<Point>,
    ) -> Result<(), Error> {
        if area.is_some_and(|Rect { min, max }| !(min.x <= max.x && min.y <= max.y)) {
            return Err(Error::key(
                "area",
                "must have its `min` corner above and left of its `max`",
            ));
        }
        let no_direction = || Error::key("heading", "must be a finite vector other than zero");
        let heading =
            heading.map(|vector| Heading::of(vector).ok_or_else(no_direction)).transpose()?;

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
        Ok(())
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

    fn change(&mut self, key: &str, value: &str) -> Result<(), Error> {
        self.rules = Arc::new(Rules::new(self.scenario().changed(key, value)?));
        let text = key.trim().bytes().chain([b'=']).chain(value.trim().bytes());
        self.changes =
            text.fold(self.changes, |hash, byte| absorb(hash, byte.to_ascii_lowercase().into()));
        self.clear_away_the_dead();
        self.lay_out(Strips::new(&self.rules, self.population()));
        Ok(())
    }
}
