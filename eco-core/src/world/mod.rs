//! The world, and the order of a tick.

mod breeding;
mod columns;
mod digest;
mod hunting;
mod inputs;
mod population;
mod queries;
mod snapshot;

use std::sync::Arc;

use fearless_simd::{Level, dispatch};
use rand::SeedableRng;
use rand_chacha::ChaCha8Rng;

use crate::body::Body;
use crate::dice::Dice;
use crate::escapes::Escapes;
use crate::land::{GrassMap, Ponds, Sky, daylight};
use crate::rules::Rules;
use crate::strips::{Place, Strips};
use crate::tally::GenePool;
use crate::tick::{self, Moment, Outcome, Worker};
use crate::{Counts, End, Error, Event, Input, Scenario};
use queries::Directory;
pub use snapshot::Snapshot;

/// A predator-prey world. The same scenario, seed and inputs give the same world on any machine.
///
/// Cloning is cheap, and is the fast way to keep a state to go back to.
#[derive(Clone, Debug)]
pub struct World {
    rules: Arc<Rules>,
    /// What the dice are drawn from.
    seed: u64,
    /// What the ponds and the lifespans are drawn from, which no input changes.
    first_seed: u64,
    tick: u64,
    next_id: u64,
    contacts: u64,
    /// A hash of the changes that inputs have made to the scenario.
    changes: u64,
    strips: Strips,
    counts: Vec<Counts>,
    gene_pools: Vec<GenePool>,
    grass: Option<GrassMap>,
    ponds: Option<Ponds>,
    sky: Sky,
    escapes: Escapes,
    events: Vec<Event>,
    level: Level,
    scratch: Scratch,
}

/// Buffers and caches that hold no state, so a clone starts without them.
#[derive(Debug, Default)]
struct Scratch {
    workers: Vec<Worker>,
    /// For each strip, the animals that walked off it in this tick.
    leavers: Vec<Vec<Body>>,
    outcome: Outcome,
    /// Animals that have died and are still stored.
    dead: Vec<Place>,
    directory: Directory,
}

impl Clone for Scratch {
    fn clone(&self) -> Self {
        Self::default()
    }
}

impl World {
    /// A world at tick 0, with the scenario's animals at random places.
    ///
    /// # Errors
    /// If [`Scenario::check`] refuses the scenario.
    pub fn new(scenario: Scenario, seed: u64) -> Result<Self, Error> {
        scenario.check()?;
        let grass = scenario.grass.as_ref().map(|grass| GrassMap::new(&scenario.world, grass));
        let counts: Vec<u32> = scenario.species.values().map(|species| species.count).collect();
        let population = scenario.population();
        let mut world = Self::empty(scenario, seed, grass, population);
        let mut random = ChaCha8Rng::seed_from_u64(seed);
        for (species, count) in counts.into_iter().enumerate() {
            for _ in 0..count {
                world.place(species, None, None, &mut random);
            }
        }
        world.strips.fit();
        Ok(world)
    }

    /// A world with no animals yet, laid out for `population` of them.
    fn empty(scenario: Scenario, seed: u64, grass: Option<GrassMap>, population: u64) -> Self {
        let rules = Arc::new(Rules::new(scenario));
        let scenario = &rules.scenario;
        Self {
            seed,
            first_seed: seed,
            tick: 0,
            next_id: 0,
            contacts: 0,
            changes: 0,
            strips: Strips::new(&rules, population),
            counts: vec![Counts::default(); rules.kinds.len()],
            gene_pools: vec![GenePool::default(); rules.kinds.len()],
            grass,
            ponds: scenario.water.as_ref().map(|water| Ponds::new(&scenario.world, water, seed)),
            sky: Sky::new(&rules, Dice::new(seed, 0)),
            escapes: Escapes::default(),
            events: Vec::new(),
            level: Level::new(),
            scratch: Scratch::default(),
            rules,
        }
    }

    /// Applies the inputs, then advances one tick. It goes on past [`World::end`] if you keep calling.
    pub fn step(&mut self, inputs: &[Input]) {
        self.events.clear();
        self.apply_schedule_and(inputs);
        self.tick += 1;
        self.change_weather();
        self.regrow_grass();
        self.move_and_meet();
        self.mourn();
        self.hunt();
        self.breed();
        self.clear_away_the_dead();
    }

    /// Why the run is over, if it is.
    pub fn end(&self) -> Option<End> {
        let ending = &self.scenario().end;
        // A side that never had an animal is not gone.
        let gone = |predators: bool| {
            let kinds = self.rules.kinds.iter().zip(&self.counts);
            let side = kinds.filter(|(kind, _)| match kind.hunter {
                Some(_) => predators,
                None => !predators && kind.hunted_by != 0,
            });
            side.clone().all(|(_, it)| it.living == 0) && side.clone().any(|(_, it)| it.added > 0)
        };
        if ending.when_prey_gone && gone(false) {
            Some(End::PreyGone)
        } else if ending.when_predators_gone && gone(true) {
            Some(End::PredatorsGone)
        } else {
            self.rules.last_tick.is_some_and(|last| self.tick >= last).then_some(End::TimeUp)
        }
    }

    fn dice(&self) -> Dice {
        Dice::new(self.seed, self.tick)
    }

    fn change_weather(&mut self) {
        let began = self.sky.advance(&self.rules, self.dice(), self.tick);
        self.events.extend(began.map(Event::Weather));
    }

    fn regrow_grass(&mut self) {
        if let (Some(map), Some(regrowth)) = (&mut self.grass, &self.rules.regrowth) {
            let dither = self.rules.dither(self.tick);
            dispatch!(self.level, _ => map.regrow(regrowth, self.sky.weather, self.tick, dither));
        }
    }

    fn move_and_meet(&mut self) {
        let population = self.population();
        if self.strips.is_outgrown(population) {
            self.lay_out(Strips::new(&self.rules, population));
        }
        let now = Moment {
            rules: &self.rules,
            level: self.level,
            tick: self.tick,
            dice: self.dice(),
            lifelong_dice: Dice::new(self.first_seed, 0),
            nap_dice: Dice::new(self.seed, self.tick / self.rules.nap_ticks),
            dither: self.rules.dither(self.tick),
            due_phases: self.rules.rota.due(self.tick),
            daylight: daylight(&self.rules, self.tick),
            thirst: self.sky.thirst(&self.rules),
            escapes: &self.escapes,
            ponds: self.ponds.as_ref(),
            pond_depth: self.sky.depth(),
        };
        let Scratch { workers, leavers, outcome, .. } = &mut self.scratch;
        workers.resize_with(tick::workers_for(population), Worker::default);
        tick::on_pool(workers, |workers| {
            tick::move_animals(&now, &mut self.strips, leavers, workers);
            tick::meet(&now, &mut self.strips, self.grass.as_mut(), workers, outcome);
        });
        self.contacts =
            self.contacts.saturating_add(std::mem::take(&mut outcome.half_contacts) / 2);
    }

    /// Stores the animals afresh, under the rules now in force.
    fn lay_out(&mut self, strips: Strips) {
        let old = std::mem::replace(&mut self.strips, strips);
        for it in old.bodies() {
            self.strips.push(self.rules.body(
                it.id,
                it.tag.species(),
                (it.x, it.y),
                it.heading,
                it.life,
            ));
        }
        self.strips.fit();
        self.scratch.directory = Directory::default();
    }
}

#[cfg(test)]
mod tests;
