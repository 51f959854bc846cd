//! One species, translated. Rates are for a round: the time from one of an animal's turns to its next.

use super::{Rota, SpeciesSet, set_of, ticks};
use crate::body::{Deviation, Life, Pace, Throttle};
use crate::geometry::{STEPS_PER_UNIT, to_fixed};
use crate::rounding::{Mean, share_gone};
use crate::{Activity, Breeding, Evolution, Field, Hunting, Night, Scenario, Species};

/// Grazers walk at this share of their speed while they eat.
const GRAZING_PACE: f64 = 0.5;
/// An animal drinks this many times as fast as it loses water.
const DRINKING_OVER_THIRST: f64 = 25.0;
/// After this many changes of course, nothing is left of the old one.
const MAX_VEERS: f64 = 16.0;
/// With a `herding` of 1, an animal turns to its herd this many times while it walks as far as it sees.
const HERDING_TURNS_IN_SIGHT: f64 = 4.0;
/// The coarsest that energy is kept. The largest store then just fits [`FULL_STORE`].
const LEAST_STEPS_PER_POINT: f64 = 65_536.0;
/// No store has more steps than this.
const FULL_STORE: f64 = (1 << 30) as f64;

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

#[derive(Debug)]
pub(crate) struct Hunter {
    /// The chance that an attack succeeds, by the prey's species.
    pub catch_chance: Vec<f64>,
    pub meal: f64,
    pub hungry_below: i32,
    pub ticks_after_meal: Mean,
    pub ticks_after_miss: Mean,
    /// Set if a prey animal that escapes is safe for the rest of the encounter. By its species, the
    /// time after which a chase counts as a new encounter.
    pub ticks_to_lunge: Option<Vec<Mean>>,
}

#[derive(Debug)]
pub(crate) struct Grazer {
    pub grass: usize,
    /// The share of a whole patch that it wishes for in a round.
    pub bite: f64,
    /// In a whole patch that is fully grown.
    pub patch_energy: f64,
}

#[derive(Debug)]
pub(crate) struct Breeder {
    pub births: Mean,
    pub min_age_ticks: i64,
    pub min_energy: i32,
    /// For each young.
    pub cost: i32,
    pub litter: u64,
}

/// One species' units of time and energy.
struct Units<'a> {
    field: &'a Field,
    round_seconds: f64,
    steps_per_point: f64,
}

impl<'a> Units<'a> {
    fn new(field: &'a Field, species: &Species, rota: Rota) -> Self {
        let mut steps_per_point = LEAST_STEPS_PER_POINT;
        // Rules 1: a small store is kept no finer than a large one.
        if let Some(energy) = species.energy.as_ref().filter(|_| field.rules > 1) {
            while 2.0 * steps_per_point * energy.max <= FULL_STORE {
                steps_per_point *= 2.0;
            }
        }
        let round_seconds = rota.round_ticks() / f64::from(field.ticks_per_second);
        Self { field, round_seconds, steps_per_point }
    }

    fn energy(&self, points: f64) -> i32 {
        (points * self.steps_per_point).ceil() as i32
    }

    /// How often in a round something happens that has this mean time between, up to `most`.
    fn times_a_round(&self, every: f64, most: f64) -> Mean {
        let times = self.round_seconds / every;
        // Rules 1: nothing happens twice in a round.
        if self.field.rules == 1 { Mean::once_at_most(times) } else { Mean::of(times.min(most)) }
    }

    /// The ticks from an attack to the next.
    fn rest(&self, seconds: f64) -> Mean {
        let ticks = ticks(self.field, seconds);
        // Rules 1: a rest takes one tick more than it should.
        Mean::of(if self.field.rules == 1 && ticks > 0.0 { ticks + 1.0 } else { ticks })
    }

    fn pace_shift(&self) -> u32 {
        // Rules 1: a pace has no fraction.
        if self.field.rules == 1 { Pace::FRACTION_BITS } else { 0 }
    }

    fn pace(&self, speed: f64) -> f64 {
        let a_second = match self.field.rules {
            // Rules 1: nor has the distance of a second.
            1 => f64::from(to_fixed(speed)),
            _ => speed * STEPS_PER_UNIT * f64::from(1 << Pace::FRACTION_BITS),
        };
        a_second / f64::from(self.field.ticks_per_second)
    }

    /// The water that is lost, or drunk, in a round if all of it is in this time.
    fn water(&self, seconds: f64) -> f64 {
        f64::from(Life::FULL_WATER) * self.round_seconds / seconds
    }
}

impl Kind {
    pub(super) fn new(scenario: &Scenario, name: &str, species: &Species, rota: Rota) -> Self {
        let field = &scenario.world;
        let units = Units::new(field, species, rota);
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

impl Hunter {
    fn new(scenario: &Scenario, species: &Species, hunting: &Hunting, units: &Units) -> Self {
        let store = species.energy.as_ref();
        let meal = hunting.meal.or(store.map(|it| it.max)).unwrap_or(0.0);
        let catch_chance = |prey: &String| 1.0 - species.escape_of(prey).unwrap_or(1.0);
        let lunge = |prey: &Species| {
            let seconds = (species.size + prey.size) / species.top_speed();
            Mean::of(units.field.exact_ticks(seconds).min(u32::MAX.into()))
        };
        // Rules 1: with no rest after a miss, it attacks again on every tick.
        let one_try = hunting.rest_after_miss == 0.0 && units.field.rules > 1;
        Self {
            catch_chance: scenario.species.keys().map(catch_chance).collect(),
            meal: meal * units.steps_per_point,
            hungry_below: store.and(hunting.hungry_below).map_or(i32::MAX, |it| units.energy(it)),
            ticks_after_meal: units.rest(hunting.rest_after_meal),
            ticks_after_miss: units.rest(hunting.rest_after_miss),
            ticks_to_lunge: one_try.then(|| scenario.species.values().map(lunge).collect()),
        }
    }
}

impl Grazer {
    fn new(scenario: &Scenario, species: &Species, units: &Units) -> Option<Self> {
        let grazing = species.grazing.as_ref()?;
        let grass = scenario.grass.as_ref()?;
        let bite = grazing.bite * units.round_seconds;
        Some(Self {
            grass: grass.regrowth.keys().position(|kind| *kind == grazing.grass)?,
            // Rules 1: it wishes for no more than there is.
            bite: if units.field.rules == 1 { bite.min(1.0) } else { bite },
            patch_energy: grass.energy * units.steps_per_point,
        })
    }
}

impl Breeder {
    fn new(breeding: &Breeding, starves: bool, units: &Units) -> Self {
        let energy = |points| if starves { units.energy(points) } else { 0 };
        let litter = breeding.litter.unwrap_or(1);
        let cost = energy(breeding.cost);
        Self {
            litter: litter.into(),
            births: units.times_a_round(breeding.every, f64::INFINITY),
            min_age_ticks: units.field.ticks(breeding.min_age) as i64,
            min_energy: energy(breeding.min_energy.max(breeding.cost * f64::from(litter))),
            cost,
        }
    }

    /// The young of as many of these births as an animal that has `min_energy` or more can pay for.
    pub fn affordable(&self, births: u64, energy: i32) -> u64 {
        let spare = (energy - self.min_energy) as u64;
        let after_the_first = spare.checked_div(self.cost as u64 * self.litter);
        self.litter * after_the_first.map_or(births, |more| births.min(1 + more))
    }
}
