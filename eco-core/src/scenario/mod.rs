//! A world's description, in the units that people use: seconds, world units and points of energy.

mod check;
mod check_species;
mod edit;
mod limits;
mod midrun;
mod nature;
mod recipe;
mod review;
mod scale;
mod species;
mod spelling;

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

pub use limits::MAX_ANIMALS;
pub(crate) use limits::{MAX_COVER, MAX_SPECIES};
pub use nature::{Day, Grass, Spell, Water, Weather, WeatherPattern};
pub use recipe::{Base, Recipe};
pub use species::{Breeding, Energy, Evolution, Grazing, Hunting, Night, Species};

/// Everything that decides a run, apart from its seed and inputs. An absent section is switched off.
///
/// Start from [`Scenario::builtin`] or [`Scenario::from_toml`], then change fields directly or with
/// [`Scenario::set`]. [`World::new`](crate::World::new) checks the result.
///
/// ```
/// let mut scenario = eco_core::Scenario::from_toml(
///     "world = { width = 400, height = 300 }
///      species.hare = { count = 50, size = 8, speed = 40, breeding.every = 20 }
///      species.fox = { count = 4, size = 12, speed = 60, hunting.escape.hare = 0.5 }",
/// )?;
/// scenario.world.ticks_per_second = 30;
/// scenario.set("species.fox.sight", "40")?;
/// scenario.check()?;
/// # Ok::<(), eco_core::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields, expecting = "a section")]
#[non_exhaustive]
pub struct Scenario {
    /// The field and its clock.
    pub world: Field,
    /// When the run is over.
    #[serde(default)]
    pub end: Ending,
    /// The species by name. A species' index is its place in this alphabetical order.
    pub species: BTreeMap<String, Species>,
    /// What grazers eat.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub grass: Option<Grass>,
    /// Where animals drink.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub water: Option<Water>,
    /// Day and night.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub day: Option<Day>,
    /// Spells of sun, rain and drought.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub weather: Option<WeatherPattern>,
    /// Inputs that happen at set times, each under a name of your choice.
    #[serde(default)]
    pub schedule: BTreeMap<String, Scheduled>,
}

/// The field and its clock: a scenario's `[world]`.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields, expecting = "a section")]
#[non_exhaustive]
pub struct Field {
    /// World units from left to right.
    pub width: f64,
    /// World units from top to bottom.
    pub height: f64,
    /// The fixed time step is one second divided by this.
    #[serde(default = "sixty")]
    pub ticks_per_second: u32,
    /// The animals' reaction time: seconds between the turns in which one looks, decides, eats and
    /// ages. 0 is every tick.
    #[serde(default)]
    pub turn_every: f64,
    /// No animal is born or added while this many live.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub max_animals: Option<u32>,
    /// The version of the rules, from 1 to [`RULES_VERSION`](crate::RULES_VERSION). A typed scenario
    /// without it gets the newest. Stored data without it is from the time of rules 1.
    #[serde(default = "first_rules")]
    pub rules: u32,
}

fn first_rules() -> u32 {
    1
}

fn sixty() -> u32 {
    60
}

impl Field {
    /// The whole number of ticks nearest to a time.
    pub fn ticks(&self, seconds: f64) -> u64 {
        self.exact_ticks(seconds).round() as u64
    }

    pub(crate) fn exact_ticks(&self, seconds: f64) -> f64 {
        seconds * f64::from(self.ticks_per_second)
    }

    /// The time that a number of ticks takes.
    pub fn seconds(&self, ticks: u64) -> f64 {
        ticks as f64 / f64::from(self.ticks_per_second)
    }
}

/// When a run is over: a scenario's `[end]`.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields, expecting = "a section")]
#[non_exhaustive]
pub struct Ending {
    /// The time limit.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub seconds: Option<f64>,
    /// End when the last prey animal has died.
    pub when_prey_gone: bool,
    /// End when the last predator has died.
    pub when_predators_gone: bool,
}

/// Inputs that happen at a set time: a scenario's `[schedule.NAME]`.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields, expecting = "a section")]
#[non_exhaustive]
pub struct Scheduled {
    /// Seconds into the run.
    pub at: f64,
    /// Changes to the scenario, each as `KEY=VALUE`.
    #[serde(default)]
    pub set: Vec<String>,
    /// A spell of weather that starts.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub weather: Option<Weather>,
    /// How long that spell lasts, in place of its usual length.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub seconds: Option<f64>,
    /// How many of each species are taken away.
    #[serde(default)]
    pub remove: BTreeMap<String, u32>,
    /// How many of each species arrive.
    #[serde(default)]
    pub add: BTreeMap<String, u32>,
}

impl Scheduled {
    /// The keys and values of its `set`.
    pub(crate) fn changes(&self) -> impl Iterator<Item = (&str, &str)> {
        self.set.iter().filter_map(|change| change.split_once('='))
    }
}

impl Scenario {
    /// The names of the built-in scenarios, the default first, each with its commented TOML.
    pub const BUILTIN: &[(&str, &str)] = &[
        ("savanna", include_str!("../../scenarios/savanna.toml")),
        ("classic", include_str!("../../scenarios/classic.toml")),
        ("herd", include_str!("../../scenarios/herd.toml")),
    ];

    /// The built-in scenario of that name, in any letter case.
    pub fn builtin(name: &str) -> Option<Self> {
        let text = Self::builtin_toml(name)?;
        Some(Self::from_toml(text).expect("built-in scenarios are well formed"))
    }

    /// That scenario's commented TOML.
    pub fn builtin_toml(name: &str) -> Option<&'static str> {
        let found = Self::BUILTIN.iter().find(|(known, _)| known.eq_ignore_ascii_case(name.trim()));
        found.map(|(_, text)| *text)
    }

    /// The index of a species, as animals, events and counts give it. The name may be in any letter case.
    pub fn species_index(&self, name: &str) -> Option<usize> {
        let position = |name: &str| self.species.keys().position(|known| known == name);
        position(name).or_else(|| position(&name.trim().to_lowercase()))
    }

    /// How many animals the run starts with.
    pub fn population(&self) -> u64 {
        self.species.values().map(|species| u64::from(species.count)).sum()
    }

    /// Whether a species spends energy. A scenario without grass does not model plants, so there
    /// grazers and prey are taken to be fed.
    pub(crate) fn starves(&self, name: &str) -> bool {
        let species = &self.species[name];
        let is_prey = self.species.values().any(|other| other.escape_of(name).is_some());
        // Rules 1: so is every other species that does not hunt.
        let eats_plants = species.grazing.is_some() || is_prey || self.world.rules == 1;
        let is_fed = self.grass.is_none() && eats_plants && !species.is_predator();
        species.energy.is_some() && !is_fed
    }

    /// The schedule's entries in the order that they happen: by tick, then by name.
    pub(crate) fn timetable(&self) -> Vec<(u64, &String, &Scheduled)> {
        let entries = self.schedule.iter();
        let mut timetable: Vec<_> =
            entries.map(|(name, entry)| (self.world.ticks(entry.at), name, entry)).collect();
        timetable.sort_by_key(|(tick, ..)| *tick);
        timetable
    }
}

impl Default for Scenario {
    /// The savanna.
    fn default() -> Self {
        Self::builtin("savanna").expect("the savanna is built in")
    }
}
