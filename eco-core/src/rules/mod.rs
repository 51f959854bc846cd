//! A checked scenario, translated into what a tick needs: fixed point, ticks, turns and bit sets.
//!
//! An older version of the rules is other data here, not other code in the tick. A search for
//! `Rules 1:` lists every difference.

mod habits;
mod kind;
mod measures;
mod regrowth;
mod rota;
mod schedule;

use std::collections::BTreeSet;
use std::sync::Arc;

use crate::behaviour::Hooks;
use crate::body::{Body, Life, Pace, Tag, Throttle};
use crate::geometry::Heading;
use crate::land::Ground;
use crate::rounding::{Dither, Mean};
use crate::scenario::{MAX_COVER, MAX_SPECIES};
use crate::space::Space;
use crate::{Activity, Error, Field, MAX_ANIMALS, Point, Scenario, Species};
pub(crate) use habits::{Grazer, Hunter};
pub(crate) use kind::Kind;
pub(crate) use regrowth::Regrowth;
pub(crate) use rota::Rota;
use schedule::Schedule;

/// A sleeper decides again this many times in a day and night.
const NAPS_A_DAY: f64 = 15.0;

/// Species as bits, by index.
pub(crate) type SpeciesSet = u32;

#[derive(Debug)]
pub(crate) struct Rules {
    pub scenario: Scenario,
    pub space: Space,
    pub ground: Option<Ground>,
    pub behaviour: Option<Arc<dyn Hooks>>,
    pub rota: Rota,
    /// Whether any species has anything to do on its turn.
    pub has_turns: bool,
    pub kinds: Vec<Kind>,
    /// For each species, those that it turns away from.
    pub avoids: [SpeciesSet; MAX_SPECIES],
    /// For each species, those that it can catch.
    pub catches: [SpeciesSet; MAX_SPECIES],
    pub largest_half: i32,
    /// The most that any terrain multiplies the range at which an animal is seen.
    pub most_cover: f64,
    pub max_animals: u64,
    /// The area that the animals' boxes may add up to, in fixed point squared.
    pub max_cover: u64,
    pub last_tick: Option<u64>,
    pub regrowth: Option<Regrowth>,
    /// From noon to noon.
    pub day_ticks: Option<f64>,
    pub nap_ticks: u64,
    /// Whether an animal with a goal runs along a wall, and does not reverse.
    pub follows_walls: bool,
    /// Whether a patch gives less and less in the course of a bite.
    pub grass_thins_in_a_bite: bool,
    pub schedule: Schedule,
}

fn set_of(scenario: &Scenario, member: impl Fn(&String, &Species) -> bool) -> SpeciesSet {
    let mut set = 0;
    for (index, (name, species)) in scenario.species.iter().enumerate() {
        set |= u32::from(member(name, species)) << index;
    }
    set
}

/// A time in ticks, with its fraction.
fn ticks(field: &Field, seconds: f64) -> f64 {
    // Rules 1: every time is a whole number of ticks.
    if field.rules == 1 { field.ticks(seconds) as f64 } else { field.exact_ticks(seconds) }
}

impl Rules {
    pub fn new(
        scenario: Scenario,
        ground: Option<Ground>,
        behaviour: Option<Arc<dyn Hooks>>,
    ) -> Self {
        let field = &scenario.world;
        let rota = Rota::new(field);
        let mut kinds = Vec::new();
        let mut avoids = [0; MAX_SPECIES];
        let mut catches = [0; MAX_SPECIES];
        for (index, (name, species)) in scenario.species.iter().enumerate() {
            kinds.push(Kind::new(&scenario, name, species, rota));
            catches[index] =
                set_of(&scenario, |prey, _| species.escape_of(prey).is_some_and(|it| it < 1.0));
            avoids[index] = set_of(&scenario, |other_name, other| {
                let hunt = species.escape_of(other_name).or(other.escape_of(name));
                hunt.is_none() && !species.passes_through && !other.passes_through
            });
        }

        let day_ticks = scenario.day.as_ref().map(|day| ticks(field, day.seconds));
        let nap_ticks = match field.rules {
            // Rules 1: a nap takes two seconds, however long the day is.
            1 => field.ticks(2.0),
            _ => (day_ticks.unwrap_or(0.0) / NAPS_A_DAY).round().max(1.0) as u64,
        };
        let space = Space::new(field);
        let largest_half = kinds.iter().map(|kind| kind.half).max().unwrap_or(0);
        Self {
            space,
            ground,
            behaviour,
            rota,
            has_turns: kinds.iter().any(Kind::has_turns),
            kinds,
            avoids,
            catches,
            largest_half,
            most_cover: scenario.most_of_any_terrain(|terrain| terrain.cover),
            max_animals: field.max_animals.unwrap_or(MAX_ANIMALS).into(),
            max_cover: (space.area() * MAX_COVER) as u64,
            last_tick: scenario.end.seconds.map(|seconds| field.ticks(seconds)),
            regrowth: Regrowth::new(&scenario),
            day_ticks,
            nap_ticks,
            // Rules 1: every animal reverses at a wall.
            follows_walls: field.rules > 1,
            // Rules 1: a bite takes its whole share of the grass that it began with.
            grass_thins_in_a_bite: field.rules > 1,
            schedule: Schedule::new(&scenario),
            scenario,
        }
    }

    /// The rules after a change in mid-run, which keep this map and this type of behaviour.
    pub fn changed_to(&self, scenario: Scenario) -> Result<Self, Error> {
        let ground = self.ground.as_ref().map(|it| Ground::on(Arc::clone(&it.map), &scenario));
        let behaviour = self.behaviour.as_ref().map(|it| it.reread(&scenario)).transpose()?;
        Ok(Self::new(scenario, ground, behaviour))
    }

    /// Whether any species has a mark of this name.
    pub fn require_mark(&self, name: &str) -> Result<(), Error> {
        if self.kinds.iter().any(|kind| kind.mark_index(name).is_some()) {
            return Ok(());
        }
        let known: BTreeSet<&String> = self.kinds.iter().flat_map(|it| &it.mark_names).collect();
        Err(Error::unknown(name, "mark", known))
    }

    /// The name of the terrain at a point, or nothing for open ground.
    pub fn terrain_at(&self, point: Point) -> Option<&str> {
        let index = self.ground.as_ref()?.map.at(point)?;
        self.scenario.terrain.keys().nth(index).map(String::as_str)
    }

    /// How a tick rounds.
    pub fn dither(&self, tick: u64) -> Dither {
        // Rules 1: every tick rounds alike, so small rates are distorted.
        if self.scenario.world.rules == 1 { Dither::NONE } else { Dither::at(tick) }
    }

    /// A time as a number of ticks to draw.
    pub fn span(&self, seconds: f64) -> Mean {
        Mean::of(ticks(&self.scenario.world, seconds))
    }

    /// An animal from the parts that are its state; the rest follows from these rules.
    pub fn body(
        &self,
        id: u64,
        species: usize,
        (x, y): (i32, i32),
        heading: Heading,
        mut life: Life,
    ) -> Body {
        let kind = &self.kinds[species];
        life.energy = if kind.starves { life.energy.min(kind.max_energy) } else { kind.max_energy };
        let is_steered = life.activity == Activity::Steered;
        if !self.has_turns && !is_steered {
            life.activity = Activity::Wandering;
        }
        if self.behaviour.is_none() && !is_steered {
            life.throttle = Throttle::UNSET;
        }
        let tag = Tag::new(species, self.rota.phase_of(id), kind.half).steered(is_steered);
        Body { id, x, y, tag, heading, pace: self.pace(kind, &life, x, y), life }
    }

    /// How fast an animal goes at a place. It is stored, and renewed when its life or terrain changes.
    #[inline(always)]
    pub fn pace(&self, kind: &Kind, life: &Life, x: i32, y: i32) -> Pace {
        kind.pace(life, self.ground.as_ref().map_or(1.0, |ground| ground.speed_at(x, y)))
    }
}
