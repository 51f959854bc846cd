//! The world, and the order of a tick. It owns the state, and lends each phase the part that it needs.

mod columns;
mod digest;
mod inputs;
mod nearby;
mod queries;
mod snapshot;

use std::sync::Arc;

use fearless_simd::Level;

use crate::behaviour::{self, Loader};
use crate::dice::Dice;
use crate::escapes::Escapes;
use crate::land::{Land, daylight};
use crate::phases::{self, Now};
use crate::population::Population;
use crate::rules::{Kind, Rules};
use crate::tick::{Crew, Moment};
use crate::{Behaviour, End, Error, Event, Input, Scenario};
pub use snapshot::Snapshot;

/// A predator-prey world. The same scenario, seed and inputs give the same world on any machine.
///
/// Cloning is cheap, and is the fast way to keep a state to go back to.
///
/// ```
/// use eco_core::{Scenario, World};
///
/// let mut world = World::new(Scenario::builtin("classic").unwrap(), 7)?;
/// while world.end().is_none() {
///     world.step(&[]);
/// }
/// println!("{} after {} s, with {} alive", world.end().unwrap(), world.seconds(), world.population());
/// # Ok::<(), eco_core::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct World {
    rules: Arc<Rules>,
    /// What the dice are drawn from.
    seed: u64,
    /// What the ponds and the lifespans are drawn from, which no input changes.
    first_seed: u64,
    tick: u64,
    contacts: u64,
    /// A hash of the changes that inputs have made to the scenario.
    changes: u64,
    population: Population,
    land: Land,
    escapes: Escapes,
    events: Vec<Event>,
    level: Level,
    crew: Crew,
}

impl World {
    /// A world at tick 0, with the scenario's animals at random places.
    ///
    /// # Errors
    /// If [`Scenario::check`] refuses the scenario, or it names a behaviour.
    pub fn new(scenario: Scenario, seed: u64) -> Result<Self, Error> {
        Self::start(scenario, seed, behaviour::load_none)
    }

    /// A world that also runs your own rules: see [`Behaviour`].
    ///
    /// # Errors
    /// If [`Scenario::check`] refuses the scenario, or [`Scenario::set_behaviour`] the behaviour.
    pub fn with_behaviour<B: Behaviour>(
        mut scenario: Scenario,
        seed: u64,
        behaviour: &B,
    ) -> Result<Self, Error> {
        scenario.set_behaviour(behaviour)?;
        Self::new_with::<B>(scenario, seed)
    }

    /// The same for a scenario that already holds the behaviour's name and parameters.
    ///
    /// # Errors
    /// If [`Scenario::check`] refuses the scenario, or it does not hold a `B`.
    pub fn new_with<B: Behaviour>(scenario: Scenario, seed: u64) -> Result<Self, Error> {
        Self::start(scenario, seed, behaviour::load::<B>)
    }

    fn start(scenario: Scenario, seed: u64, load: Loader) -> Result<Self, Error> {
        let behaviour = load(&scenario)?;
        let ground = scenario.checked_ground()?;
        let rules = Rules::new(scenario, ground, behaviour);
        let mut population = Population::new(&rules);
        phases::place_first_animals(Now::new(&rules, seed, 0), seed, &mut population)?;
        let land = Land::new(&rules, seed);
        Ok(Self::at_the_start(rules, seed, population, land))
    }

    fn at_the_start(rules: Rules, seed: u64, population: Population, land: Land) -> Self {
        Self {
            rules: Arc::new(rules),
            seed,
            first_seed: seed,
            tick: 0,
            contacts: 0,
            changes: 0,
            population,
            land,
            escapes: Escapes::default(),
            events: Vec::new(),
            level: Level::new(),
            crew: Crew::default(),
        }
    }

    /// Applies the inputs, then advances one tick. It goes on past [`World::end`] if you keep calling.
    pub fn step(&mut self, inputs: &[Input]) {
        self.events.clear();
        self.apply_schedule_and(inputs);
        self.tick += 1;

        let Self { rules, population, land, events, .. } = self;
        let now = Now::new(rules, self.seed, self.tick);
        if let Some(weather) = land.advance(rules, now.dice, now.tick, self.level) {
            events.push(Event::Weather(weather));
        }
        population.review_layout(rules);

        let moment = Moment {
            rules,
            level: self.level,
            tick: now.tick,
            dice: now.dice,
            lifelong_dice: Dice::new(self.first_seed, 0),
            nap_dice: Dice::new(self.seed, now.tick / rules.nap_ticks),
            dither: rules.dither(now.tick),
            due_phases: rules.rota.due(now.tick),
            daylight: daylight(rules, now.tick),
            weather: land.sky.weather,
            thirst: land.sky.thirst(rules),
            ponds: land.ponds.as_ref(),
            pond_depth: land.sky.depth(),
            escapes: &self.escapes,
        };
        let outcome = self.crew.move_and_meet(&moment, population.lend(), land.grass.as_mut());
        self.contacts =
            self.contacts.saturating_add(std::mem::take(&mut outcome.half_contacts) / 2);

        population.marks.rewrite(&mut outcome.marks);
        phases::mourn(now, &mut outcome.dying, population, events);
        phases::hunt(now, &mut outcome.attacks, &mut outcome.escapes, population, events);
        self.escapes.replace_with(&mut outcome.escapes);
        phases::breed(now, &mut outcome.litters, population, events);
        population.clear_away_the_dead();
    }

    /// Why the run is over, if it is.
    pub fn end(&self) -> Option<End> {
        let ending = &self.scenario().end;
        let is_predator = |kind: &Kind| kind.hunter.is_some();
        let is_prey = |kind: &Kind| kind.hunter.is_none() && kind.hunted_by != 0;
        if ending.when_prey_gone && self.has_died_out(is_prey) {
            Some(End::PreyGone)
        } else if ending.when_predators_gone && self.has_died_out(is_predator) {
            Some(End::PredatorsGone)
        } else {
            self.rules.last_tick.is_some_and(|last| self.tick >= last).then_some(End::TimeUp)
        }
    }

    /// A side that never had an animal has not.
    fn has_died_out(&self, is_on_the_side: impl Fn(&Kind) -> bool) -> bool {
        let mut living = 0;
        let mut added = 0;
        for (kind, counts) in self.rules.kinds.iter().zip(self.counts()) {
            if is_on_the_side(kind) {
                living += counts.living;
                added += counts.added;
            }
        }
        living == 0 && added > 0
    }
}

#[cfg(test)]
mod tests;
