//! A checked scenario, translated into what a tick needs: fixed point, ticks, turns and bit sets.

use crate::body::{Body, Gene, Life, Tag};
use crate::geometry::{Heading, to_fixed};
use crate::scenario::{MAX_COVER, MAX_SPECIES};
use crate::{Activity, Evolution, Input, MAX_ANIMALS, Night, Scenario, Species};

/// Grazers walk at this share of their speed while they eat.
const GRAZING_PACE: f64 = 0.5;

/// Species as bits, by index.
pub(crate) type SpeciesSet = u32;

#[derive(Debug)]
pub(crate) struct Rules {
    pub scenario: Scenario,
    pub width: i32,
    pub height: i32,
    /// Ticks from one of an animal's turns to its next.
    pub round: u64,
    /// The same in seconds.
    pub round_seconds: f64,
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
    /// Sorted by tick.
    schedule: Vec<(u64, Input)>,
}

/// One species. Energy is in steps of [`Life::POINT`], and rates are for a round.
#[derive(Debug)]
pub(crate) struct Kind {
    pub name: String,
    pub half: i32,
    walk: f64,
    sprint: f64,
    pub top_speed: f64,
    /// In world units.
    pub sight: f64,
    pub wander_chance: f64,
    pub lifespan_ticks: Option<f64>,
    pub water_loss: i32,
    pub max_energy: i32,
    pub start_energy: i32,
    /// Whether its energy is spent at all.
    pub starves: bool,
    pub upkeep: f64,
    pub sprint_cost: f64,
    pub night: Night,
    pub evolution: Evolution,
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
    pub meal: i32,
    pub hungry_below: i32,
    pub ticks_after_meal: u64,
    pub ticks_after_miss: u64,
}

#[derive(Debug)]
pub(crate) struct Grazer {
    pub grass: usize,
    pub bite: f64,
}

#[derive(Debug)]
pub(crate) struct Breeder {
    pub chance: f64,
    pub min_age_ticks: i64,
    pub min_energy: i32,
    pub cost: i32,
}

fn energy(points: f64) -> i32 {
    (points * Life::POINT).ceil() as i32
}

fn set_of(scenario: &Scenario, member: impl Fn(&String, &Species) -> bool) -> SpeciesSet {
    let species = scenario.species.iter().enumerate();
    species.map(|(index, (name, species))| u32::from(member(name, species)) << index).sum()
}

/// The prey's chance of escape, if `predator` hunts it.
fn escape(predator: &Species, prey: &str) -> Option<f64> {
    predator.hunting.as_ref()?.escape.get(prey).copied()
}

impl Rules {
    pub fn new(scenario: Scenario) -> Self {
        let field = &scenario.world;
        let round = field.ticks(field.turn_every).max(1);
        let round_seconds = field.seconds(round);
        let all = || scenario.species.iter();
        let kinds: Vec<Kind> =
            all().map(|(name, it)| Kind::new(&scenario, name, it, round_seconds)).collect();

        let (mut avoids, mut catches) = ([0; MAX_SPECIES], [0; MAX_SPECIES]);
        for (index, (name, species)) in all().enumerate() {
            catches[index] =
                set_of(&scenario, |prey, _| escape(species, prey).is_some_and(|it| it < 1.0));
            avoids[index] = set_of(&scenario, |other_name, other| {
                let hunt = escape(species, other_name).or(escape(other, name));
                hunt.is_none() && !species.passes_through && !other.passes_through
            });
        }

        let (width, height) = (to_fixed(field.width), to_fixed(field.height));
        let largest_half = kinds.iter().map(|kind| kind.half).max().unwrap_or(0);
        let sights = all()
            .zip(&kinds)
            .map(|((_, it), kind)| it.sight * it.highest_gene() * kind.night.sight.max(1.0));
        let sight = to_fixed(sights.fold(0.0, f64::max)).min(height) + 1;
        let mut schedule = Vec::new();
        for (tick, _, entry) in scenario.timetable() {
            schedule.extend(Input::scheduled(entry, field.rules).into_iter().map(|it| (tick, it)));
        }
        Self {
            width,
            height,
            round,
            round_seconds,
            has_turns: kinds.iter().any(Kind::has_turns),
            kinds,
            avoids,
            catches,
            largest_half,
            reach: sight.max(2 * largest_half),
            max_animals: field.max_animals.unwrap_or(MAX_ANIMALS).into(),
            max_cover: (f64::from(width) * f64::from(height) * MAX_COVER) as u64,
            last_tick: scenario.end.seconds.map(|seconds| field.ticks(seconds)),
            schedule,
            scenario,
        }
    }

    /// The inputs that the schedule has for a tick.
    pub fn scheduled_at(&self, tick: u64) -> impl Iterator<Item = &Input> {
        let first = self.schedule.partition_point(|(due, _)| *due < tick);
        self.schedule[first..]
            .iter()
            .take_while(move |(due, _)| *due == tick)
            .map(|(_, input)| input)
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
        let tag = Tag::new(species, id % self.round, kind.half);
        Body { id, x, y, tag, heading, pace: kind.pace(life.activity, life.speed_gene), life }
    }

    /// Whether a box with its centre here lies inside the world.
    #[inline(always)]
    pub fn holds(&self, x: i32, y: i32, half: i32) -> bool {
        (x >= half)
            & (y >= half)
            & (x <= self.width.wrapping_sub(half))
            & (y <= self.height.wrapping_sub(half))
    }
}

impl Kind {
    fn new(scenario: &Scenario, name: &str, species: &Species, round_seconds: f64) -> Self {
        let field = &scenario.world;
        let per_tick = |speed: f64| f64::from(to_fixed(speed)) / f64::from(field.ticks_per_second);
        let top_speed = species.sprint.unwrap_or(species.speed);
        let store = species.energy.clone().unwrap_or_default();

        let hunter =
            species.hunting.as_ref().filter(|_| species.is_predator()).map(|hunting| Hunter {
                catch_chance: scenario
                    .species
                    .keys()
                    .map(|it| 1.0 - escape(species, it).unwrap_or(1.0))
                    .collect(),
                meal: energy(hunting.meal.unwrap_or(store.max)),
                hungry_below: hunting
                    .hungry_below
                    .filter(|_| species.energy.is_some())
                    .map_or(i32::MAX, energy),
                ticks_after_meal: field.ticks(hunting.rest_after_meal),
                ticks_after_miss: field.ticks(hunting.rest_after_miss),
            });
        let grazer =
            species.grazing.as_ref().zip(scenario.grass.as_ref()).map(|(grazing, grass)| Grazer {
                grass: grass.regrowth.keys().take_while(|it| **it != grazing.grass).count(),
                bite: (grazing.bite * round_seconds).min(1.0),
            });
        let starves = species.energy.is_some() && (hunter.is_some() || scenario.grass.is_some());
        let breeder = species.breeding.as_ref().map(|breeding| Breeder {
            chance: round_seconds / breeding.every,
            min_age_ticks: field.ticks(breeding.min_age) as i64,
            min_energy: if starves { energy(breeding.min_energy.max(breeding.cost)) } else { 0 },
            cost: if starves { energy(breeding.cost) } else { 0 },
        });
        let thirst = species.thirst.filter(|_| scenario.water.is_some());
        Self {
            name: name.into(),
            half: to_fixed(species.size / 2.0),
            walk: per_tick(species.speed),
            sprint: per_tick(top_speed),
            top_speed,
            sight: species.sight,
            wander_chance: species.wander.map_or(0.0, |seconds| round_seconds / seconds),
            lifespan_ticks: species.lifespan.map(|seconds| field.ticks(seconds) as f64),
            water_loss: thirst
                .map_or(0, |it| (f64::from(Life::FULL_WATER) * round_seconds / it).ceil() as i32),
            max_energy: energy(store.max),
            start_energy: energy(store.start.unwrap_or(store.max)),
            starves,
            upkeep: store.upkeep * round_seconds * Life::POINT,
            sprint_cost: store.sprint * round_seconds * Life::POINT,
            night: species.night.clone().filter(|_| scenario.day.is_some()).unwrap_or_default(),
            evolution: species.evolution.clone().unwrap_or_default(),
            hunted_by: set_of(scenario, |_, predator| escape(predator, name).is_some()),
            hunter,
            grazer,
            breeder,
        }
    }

    fn has_turns(&self) -> bool {
        let rests = |hunter: &Hunter| hunter.ticks_after_meal + hunter.ticks_after_miss > 0;
        self.sight + self.wander_chance + self.night.sleep > 0.0
            || self.starves
            || self.water_loss > 0
            || self.lifespan_ticks.is_some()
            || self.grazer.is_some()
            || self.breeder.is_some()
            || self.hunter.as_ref().is_some_and(rests)
    }

    /// Distance a tick.
    #[inline]
    pub fn pace(&self, activity: Activity, speed_gene: Gene) -> i32 {
        let pace = match activity {
            Activity::Wandering | Activity::SeekingWater => self.walk,
            Activity::Grazing => self.walk * GRAZING_PACE,
            Activity::Chasing | Activity::Fleeing => self.sprint,
            Activity::Drinking | Activity::Resting | Activity::Sleeping => 0.0,
        };
        (pace * speed_gene.factor() + 0.5) as i32
    }

    /// The area of its box, in fixed point squared.
    pub fn cover(&self) -> u64 {
        (2 * self.half as u64).pow(2)
    }

    /// Adds energy, up to what it can store.
    pub fn feed(&self, life: &mut Life, energy: i32) {
        life.energy = life.energy.saturating_add(energy).min(self.max_energy);
    }
}
