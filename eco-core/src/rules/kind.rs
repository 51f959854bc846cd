//! One species, translated. Rates are for a round: the time from one of an animal's turns to its next.

use super::habits::{Breeder, Grazer, Hunter};
use super::measures::Measures;
use super::{Rota, SpeciesSet, set_of, ticks};
use crate::body::{Deviation, Life, Pace, Throttle};
use crate::geometry::{STEPS_PER_UNIT, to_fixed};
use crate::rounding::{Mean, share_gone};
use crate::{Activity, Evolution, Night, Scenario, Species};

/// Grazers walk at this share of their speed while they eat.
const GRAZING_PACE: f64 = 0.5;
/// An animal drinks this many times as fast as it loses water.
const DRINKING_OVER_THIRST: f64 = 25.0;
/// After this many changes of course, nothing is left of the old one.
const MAX_VEERS: f64 = 16.0;
/// With a `herding` of 1, an animal turns to its herd this many times while it walks as far as it sees.
const HERDING_TURNS_IN_SIGHT: f64 = 4.0;
/// For each activity, 1 if it is a sprint. A table saves a branch that is hard to predict.
static SPRINT_EFFORT: [f64; Activity::ALL.len()] = {
    let mut efforts = [0.0; _];
    efforts[Activity::Chasing as usize] = 1.0;
    efforts[Activity::Fleeing as usize] = 1.0;
    efforts
};

#[derive(Debug)]
pub(crate) struct Kind {
    pub name: String,
    pub half: i32,
    /// Distance a tick, in units of `2^pace_shift` of a [`Pace`].
    walk: f64,
    sprint: f64,
    /// The same for each activity. A table saves a branch that is hard to predict.
    gaits: [f64; Activity::ALL.len()],
    pace_shift: u32,
    /// In world units a second.
    pub top_speed: f64,
    /// The faster of its two gaits, in world units a second.
    fastest_speed: f64,
    /// In world units.
    pub sight: f64,
    /// The furthest that any of them sees over open ground, in fixed point.
    pub furthest_sight: f64,
    /// The weight of the way to its herd, against that of its heading, in a round.
    pub herding: f64,
    /// Whether it dies in a round, of no other cause.
    pub mortality: Mean,
    /// In order of name.
    pub mark_names: Vec<String>,
    pub first_marks: Vec<f64>,
    /// Changes of course in a round.
    pub veers: Mean,
    pub lifespan_ticks: Option<f64>,
    /// An animal dies on the turn nearest to its time, which may be this much before it.
    pub early_death_ticks: f64,
    pub water_loss: f64,
    /// The water from a round of drinking.
    pub gulp: f64,
    /// Every energy below, and in the animals' lives, is in these steps.
    pub steps_per_point: f64,
    pub max_energy: i32,
    pub start_energy: i32,
    /// Whether its energy is spent at all.
    pub starves: bool,
    pub upkeep: f64,
    pub sprint_cost: f64,
    pub night: Night,
    pub evolution: Evolution,
    /// The `spread` and the `mutation` of that, as genes can have them.
    pub spread: Deviation,
    pub mutation: Deviation,
    /// The species that hunt it.
    pub hunted_by: SpeciesSet,
    pub hunter: Option<Hunter>,
    pub grazer: Option<Grazer>,
    pub breeder: Option<Breeder>,
}

impl Kind {
    pub(super) fn new(scenario: &Scenario, name: &str, species: &Species, rota: Rota) -> Self {
        let field = &scenario.world;
        let units = Measures::new(field, species, rota);
        let store = species.energy.clone().unwrap_or_default();
        let starves = scenario.starves(name);
        let hunting = species.hunting.as_ref().filter(|_| species.is_predator());
        let thirst = species.thirst.filter(|_| scenario.water.is_some());
        let seconds_to_drink = match field.rules {
            // Rules 1: a full drink takes two seconds, however long the water lasts.
            1 => 2.0,
            _ => thirst.map_or(units.round_seconds, |seconds| seconds / DRINKING_OVER_THIRST),
        };
        let evolution = species.evolution.clone().unwrap_or_default();
        // Rules 1: a deviation of under a gene's step is lost.
        let deviation = if field.rules == 1 { Deviation::Bell } else { Deviation::of };
        let night = species.night.clone().filter(|_| scenario.day.is_some()).unwrap_or_default();
        let furthest_sight = species.sight * species.highest_gene() * night.sight.max(1.0);
        let rounds_in_sight = species.sight / (species.speed * units.round_seconds);
        // Of the pull of a round, so that the herd is as tight at any tick.
        let herding = species.herding * HERDING_TURNS_IN_SIGHT / rounds_in_sight;
        let walk = units.pace(species.speed);
        let sprint = units.pace(species.top_speed());
        Self {
            name: name.into(),
            half: to_fixed(species.size / 2.0),
            walk,
            sprint,
            gaits: Activity::ALL.map(|activity| match activity {
                Activity::Wandering | Activity::SeekingWater => walk,
                Activity::Grazing => walk * GRAZING_PACE,
                Activity::Chasing | Activity::Fleeing => sprint,
                Activity::Drinking | Activity::Resting | Activity::Sleeping | Activity::Steered => {
                    0.0
                }
            }),
            pace_shift: units.pace_shift(),
            top_speed: species.top_speed(),
            fastest_speed: species.speed.max(species.top_speed()),
            sight: species.sight,
            furthest_sight: furthest_sight * STEPS_PER_UNIT,
            herding: if herding > 0.0 { share_gone(herding.min(64.0)) } else { 0.0 },
            mortality: Mean::of(share_gone(species.mortality * units.round_seconds)),
            mark_names: species.marks.keys().cloned().collect(),
            first_marks: species.marks.values().copied().collect(),
            veers: species.wander.map_or(Mean::ZERO, |every| units.times_a_round(every, MAX_VEERS)),
            lifespan_ticks: species.lifespan.map(|seconds| ticks(field, seconds)),
            // Rules 1: it dies on the first turn after its time.
            early_death_ticks: if field.rules == 1 { 0.0 } else { rota.round_ticks() / 2.0 },
            water_loss: thirst.map_or(0.0, |seconds| units.water(seconds)),
            gulp: units.water(seconds_to_drink),
            steps_per_point: units.steps_per_point,
            max_energy: units.energy(store.max),
            start_energy: units.energy(store.start.unwrap_or(store.max)),
            starves,
            upkeep: store.upkeep * units.round_seconds * units.steps_per_point,
            sprint_cost: store.sprint * units.round_seconds * units.steps_per_point,
            night,
            spread: deviation(evolution.spread),
            mutation: deviation(evolution.mutation),
            evolution,
            hunted_by: set_of(scenario, |_, predator| predator.escape_of(name).is_some()),
            hunter: hunting.map(|hunting| Hunter::new(scenario, species, hunting, &units)),
            grazer: Grazer::new(scenario, species, &units),
            breeder: species.breeding.as_ref().map(|it| Breeder::new(it, starves, &units)),
        }
    }

    pub(super) fn has_turns(&self) -> bool {
        let rests = |it: &Hunter| [it.ticks_after_meal, it.ticks_after_miss] != [Mean::ZERO; 2];
        self.sight + self.night.sleep + self.water_loss > 0.0
            || self.veers != Mean::ZERO
            || self.mortality != Mean::ZERO
            || self.starves
            || self.lifespan_ticks.is_some()
            || self.grazer.is_some()
            || self.breeder.is_some()
            || self.hunter.as_ref().is_some_and(rests)
    }

    /// `terrain` is the multiple of the terrain that it is in.
    #[inline]
    pub fn pace(&self, life: &Life, terrain: f64) -> Pace {
        let usual = match life.throttle {
            Throttle::UNSET => self.gaits[life.activity as usize],
            throttle => self.throttled(throttle),
        };
        Pace(((usual * life.speed_gene.factor() * terrain + 0.5) as i32) << self.pace_shift)
    }

    #[inline]
    fn throttled(&self, throttle: Throttle) -> f64 {
        self.walk.max(self.sprint) * throttle.share().unwrap_or(0.0)
    }

    /// The throttle for a speed in world units a second.
    #[inline]
    pub fn throttle_for(&self, life: &Life, speed: f64) -> Throttle {
        Throttle::of(speed / (self.fastest_speed * life.speed_gene.factor()))
    }

    /// The share of the cost of a sprint that it pays.
    #[inline(always)]
    pub fn effort(&self, life: &Life) -> f64 {
        if life.throttle == Throttle::UNSET {
            return SPRINT_EFFORT[life.activity as usize];
        }
        let over_a_walk = self.throttled(life.throttle) - self.walk;
        if over_a_walk > 0.0 { over_a_walk / (self.sprint - self.walk) } else { 0.0 }
    }

    /// Whether a steered animal goes slowly enough to graze, give or take the throttle's rounding.
    pub fn dawdles(&self, life: &Life) -> bool {
        self.throttled(Throttle(life.throttle.0.saturating_sub(1))) <= self.walk * GRAZING_PACE
    }

    #[inline]
    pub fn mark_index(&self, name: &str) -> Option<usize> {
        self.mark_names.iter().position(|known| known == name)
    }

    /// The area of its box, in fixed point squared.
    pub fn cover(&self) -> u64 {
        (2 * self.half as u64).pow(2)
    }

    /// Adds energy, up to what it can store.
    #[inline]
    pub fn feed(&self, life: &mut Life, energy: i64) {
        life.energy = energy.saturating_add(life.energy.into()).min(self.max_energy.into()) as i32;
    }

    /// Adds or takes energy in points, if it spends any.
    pub fn feed_points(&self, life: &mut Life, points: f64) {
        if self.starves {
            let steps = (points * self.steps_per_point).round() as i64;
            self.feed(life, steps.max((-life.energy).into()));
        }
    }

    /// Its energy in points, if it has a store.
    #[inline]
    pub fn points(&self, life: &Life) -> Option<f64> {
        (self.max_energy > 0).then(|| f64::from(life.energy) / self.steps_per_point)
    }
}
