//! A checked scenario, translated into what a tick needs: fixed point, ticks, turns and bit sets.
//!
//! An older version of the rules is other data here, not other code in the tick. A search for
//! `Rules 1:` lists every difference.

mod kind;
mod regrowth;
mod rota;

use crate::body::{Body, Life, Tag};
use crate::geometry::{Heading, to_fixed};
use crate::rounding::{Dither, Mean};
use crate::scenario::{MAX_COVER, MAX_SPECIES};
use crate::{Activity, Field, Input, MAX_ANIMALS, Scenario, Species};
pub(crate) use kind::{Grazer, Hunter, Kind};
pub(crate) use regrowth::Regrowth;
pub(crate) use rota::Rota;

/// A sleeper decides again this many times in a day and night.
const NAPS_A_DAY: f64 = 15.0;

/// Species as bits, by index.
pub(crate) type SpeciesSet = u32;

#[derive(Debug)]
pub(crate) struct Rules {
    pub scenario: Scenario,
    pub width: i32,
    pub height: i32,
    pub rota: Rota,
    /// Whether any species has anything to do on its turn.
    pub has_turns: bool,
    pub kinds: Vec<Kind>,
    /// For each species, those that it turns away from.
    pub avoids: [SpeciesSet; MAX_SPECIES],
    /// For each species, those that it can catch.
    pub catches: [SpeciesSet; MAX_SPECIES],
    pub largest_half: i32,
    /// The furthest that one animal's centre can be from another that it touches or sees.
    pub reach: i32,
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
    /// Sorted by tick.
    schedule: Vec<(u64, Input)>,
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
    pub fn new(scenario: Scenario) -> Self {
        let field = &scenario.world;
        let rota = Rota::new(field);
        let mut kinds = Vec::new();
        let mut avoids = [0; MAX_SPECIES];
        let mut catches = [0; MAX_SPECIES];
        let mut furthest_sight = 0.0_f64;
        for (index, (name, species)) in scenario.species.iter().enumerate() {
            let kind = Kind::new(&scenario, name, species, rota);
            let sight = species.sight * species.highest_gene() * kind.night.sight.max(1.0);
            furthest_sight = furthest_sight.max(sight);
            kinds.push(kind);
            catches[index] =
                set_of(&scenario, |prey, _| species.escape_of(prey).is_some_and(|it| it < 1.0));
            avoids[index] = set_of(&scenario, |other_name, other| {
                let hunt = species.escape_of(other_name).or(other.escape_of(name));
                hunt.is_none() && !species.passes_through && !other.passes_through
            });
        }

        let mut schedule = Vec::new();
        for (tick, _, entry) in scenario.timetable() {
            schedule.extend(Input::scheduled(entry, field.rules).into_iter().map(|it| (tick, it)));
        }

        let day_ticks = scenario.day.as_ref().map(|day| ticks(field, day.seconds));
        let nap_ticks = match field.rules {
            // Rules 1: a nap takes two seconds, however long the day is.
            1 => field.ticks(2.0),
            _ => (day_ticks.unwrap_or(0.0) / NAPS_A_DAY).round().max(1.0) as u64,
        };
        let width = to_fixed(field.width);
        let height = to_fixed(field.height);
        let largest_half = kinds.iter().map(|kind| kind.half).max().unwrap_or(0);
        let sight_reach = to_fixed(furthest_sight).min(height) + 1;
        Self {
            width,
            height,
            rota,
            has_turns: kinds.iter().any(Kind::has_turns),
            kinds,
            avoids,
            catches,
            largest_half,
            reach: sight_reach.max(2 * largest_half),
            max_animals: field.max_animals.unwrap_or(MAX_ANIMALS).into(),
            max_cover: (f64::from(width) * f64::from(height) * MAX_COVER) as u64,
            last_tick: scenario.end.seconds.map(|seconds| field.ticks(seconds)),
            regrowth: Regrowth::new(&scenario),
            day_ticks,
            nap_ticks,
            // Rules 1: every animal reverses at a wall.
            follows_walls: field.rules > 1,
            // Rules 1: a bite takes its whole share of the grass that it began with.
            grass_thins_in_a_bite: field.rules > 1,
            schedule,
            scenario,
        }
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

    /// The inputs that the schedule has for a tick.
    pub fn scheduled_at(&self, tick: u64) -> impl Iterator<Item = &Input> {
        let first = self.schedule.partition_point(|(due, _)| *due < tick);
        let last = self.schedule.partition_point(|(due, _)| *due <= tick);
        self.schedule[first..last].iter().map(|(_, input)| input)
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
        if !self.has_turns {
            life.activity = Activity::Wandering;
        }
        let tag = Tag::new(species, self.rota.phase_of(id), kind.half);
        Body { id, x, y, tag, heading, pace: kind.pace(life.activity, life.speed_gene), life }
    }

    /// Whether a box with its centre here lies inside the world.
    #[inline(always)]
    pub fn holds(&self, x: i32, y: i32, half: i32) -> bool {
        // No branches and no overflow checks, so that a loop over animals vectorises.
        (x >= half)
            & (y >= half)
            & (x <= self.width.wrapping_sub(half))
            & (y <= self.height.wrapping_sub(half))
    }
}
