use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

/// One kind of animal: a scenario's `[species.NAME]`.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields, expecting = "a section")]
#[non_exhaustive]
pub struct Species {
    /// How many the run starts with.
    pub count: u32,
    /// The side of its square box, in world units.
    pub size: f64,
    /// Walking speed, in world units a second.
    pub speed: f64,
    /// Speed when it chases or flees. Without it, the walking speed.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub sprint: Option<f64>,
    /// How far it sees prey and predators, in world units. With 0 it neither chases nor flees.
    #[serde(default)]
    pub sight: f64,
    /// Mean seconds between changes of course. Without it, the animal walks straight.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub wander: Option<f64>,
    /// Mean seconds until it dies of old age.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub lifespan: Option<f64>,
    /// Seconds that it survives without drinking, if the scenario has water.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub thirst: Option<f64>,
    /// It walks through other animals and does not turn them, as an ideal gas would.
    #[serde(default)]
    pub passes_through: bool,
    /// Its life points. Without them it never starves.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub energy: Option<Energy>,
    /// What it hunts.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub hunting: Option<Hunting>,
    /// What it grazes.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub grazing: Option<Grazing>,
    /// How it breeds.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub breeding: Option<Breeding>,
    /// What changes at night.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub night: Option<Night>,
    /// How its speed and sight are inherited.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub evolution: Option<Evolution>,
    /// The terrains that it is placed in. With none, any ground that does not block it.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub starts_in: Vec<String>,
    /// How strongly it keeps with those of its kind that it sees, from 0 to 1.
    #[serde(default, skip_serializing_if = "is_zero")]
    pub herding: f64,
    /// Deaths a second, for each animal, from no other cause.
    #[serde(default, skip_serializing_if = "is_zero")]
    pub mortality: f64,
    /// Numbers that each animal carries for your own rules, by name, with their first values. The young
    /// start with these too.
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    pub marks: BTreeMap<String, f64>,
}

fn is_zero(value: &f64) -> bool {
    *value == 0.0
}

/// Life points: a species' `energy`.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields, expecting = "a section")]
#[non_exhaustive]
pub struct Energy {
    /// The most that it can store.
    pub max: f64,
    /// What it has when it is placed in the world. Without it, `max`.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub start: Option<f64>,
    /// Points spent each second on staying alive.
    pub upkeep: f64,
    /// Further points spent each second of a sprint.
    #[serde(default)]
    pub sprint: f64,
}

impl Energy {
    /// A store of `max` points, which starts full and loses `upkeep` each second.
    pub fn new(max: f64, upkeep: f64) -> Self {
        Self { max, upkeep, ..Self::default() }
    }
}

/// A predator's diet and habits: a species' `hunting`.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields, expecting = "a section")]
#[non_exhaustive]
pub struct Hunting {
    /// The species that it hunts, each with its chance of escaping an attack, from 0 to 1.
    pub escape: BTreeMap<String, f64>,
    /// Energy from one kill. Without it, a meal fills the predator.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub meal: Option<f64>,
    /// It hunts only with less energy than this, and rests otherwise. Without it, it always hunts.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub hungry_below: Option<f64>,
    /// Seconds of rest after a kill.
    pub rest_after_meal: f64,
    /// Seconds of rest after a failed attack. With 0 it goes on, and attacks that animal again only
    /// once they have parted or it has chased it for the length of both boxes.
    pub rest_after_miss: f64,
}

impl Hunting {
    /// A diet of these species, each with its chance of escaping an attack.
    pub fn new(escape: impl IntoIterator<Item = (impl Into<String>, f64)>) -> Self {
        let escape = escape.into_iter().map(|(prey, chance)| (prey.into(), chance));
        Self { escape: escape.collect(), ..Self::default() }
    }
}

/// A grazer's diet: a species' `grazing`.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields, expecting = "a section")]
#[non_exhaustive]
pub struct Grazing {
    /// The kind of grass, from `grass.regrowth`.
    pub grass: String,
    /// The rate at which it eats the grass on its patch, in shares a second.
    pub bite: f64,
}

impl Grazing {
    /// A diet of one kind of grass.
    pub fn new(grass: &str, bite: f64) -> Self {
        Self { grass: grass.into(), bite }
    }
}

/// How a species has young: its `breeding`. One parent is enough.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields, expecting = "a section")]
#[non_exhaustive]
pub struct Breeding {
    /// Mean seconds between births, while it is old enough and has the energy.
    pub every: f64,
    /// Its age in seconds before it can breed.
    #[serde(default)]
    pub min_age: f64,
    /// The energy that it needs to breed.
    #[serde(default)]
    pub min_energy: f64,
    /// The energy that it gives to each young, which starts with that much. With 0 a birth is free,
    /// and the young starts as the first animals do.
    #[serde(default)]
    pub cost: f64,
    /// The young in one birth. Without it, 1.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub litter: Option<u32>,
}

impl Breeding {
    /// Single births at no cost, with this mean time between them.
    pub fn every(seconds: f64) -> Self {
        Self { every: seconds, ..Self::default() }
    }
}

/// What the dark changes: a species' `night`.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields, expecting = "a section")]
#[non_exhaustive]
pub struct Night {
    /// Its sight at midnight, as a multiple of its sight by day.
    pub sight: f64,
    /// The share of the night that it sleeps, from 0 to 1.
    pub sleep: f64,
}

impl Default for Night {
    fn default() -> Self {
        Self { sight: 1.0, sleep: 0.0 }
    }
}

/// Natural selection: a species' `evolution`.
///
/// An animal has a gene for speed and one for sight, each a multiple of the species' value, from
/// 0.5 to 1.5. A gene `g` adds `cost * (g² - 1)` times the species' upkeep.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields, expecting = "a section")]
#[non_exhaustive]
pub struct Evolution {
    /// The standard deviation of the genes of animals placed in the world.
    pub spread: f64,
    /// The standard deviation of a young's genes from its parent's.
    pub mutation: f64,
    /// The share of the upkeep that pays for speed.
    pub speed_cost: f64,
    /// The share of the upkeep that pays for sight.
    pub sight_cost: f64,
}

impl Species {
    /// The lowest and highest gene.
    pub(crate) const GENE_RANGE: (f64, f64) = (0.5, 1.5);

    /// A species that only walks and turns from others, until its other fields are set.
    pub fn new(count: u32, size: f64, speed: f64) -> Self {
        Self { count, size, speed, ..Self::default() }
    }

    /// Whether it hunts any species.
    pub fn is_predator(&self) -> bool {
        self.hunting.as_ref().is_some_and(|hunting| !hunting.escape.is_empty())
    }

    /// The prey's chance of escape, if this species hunts it.
    pub(crate) fn escape_of(&self, prey: &str) -> Option<f64> {
        self.hunting.as_ref()?.escape.get(prey).copied()
    }

    pub(crate) fn top_speed(&self) -> f64 {
        self.sprint.unwrap_or(self.speed)
    }

    pub(crate) fn highest_gene(&self) -> f64 {
        if self.evolution.is_some() { Self::GENE_RANGE.1 } else { 1.0 }
    }
}
