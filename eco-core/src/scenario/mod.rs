//! A world's description, in the units that people use: seconds, world units and points of energy.

mod ascii_grid;
mod check;
mod check_map;
mod check_species;
mod edit;
mod landscape;
mod letter_case;
mod limits;
mod midrun;
mod nature;
mod recipe;
mod review;
mod scale;
mod schedule;
mod species;
mod spelling;
mod units;

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use crate::NamedBehaviour;
pub use ascii_grid::AsciiGrid;
pub use landscape::{Edges, Map, Terrain};
pub use limits::MAX_ANIMALS;
pub(crate) use limits::{MAX_COVER, MAX_SPECIES};
pub use nature::{Day, Grass, Spell, Water, Weather, WeatherPattern};
pub use recipe::{Base, Recipe};
pub use schedule::Scheduled;
pub use species::{Breeding, Energy, Evolution, Grazing, Hunting, Night, Species};
pub use units::Units;

/// Everything that decides a run, apart from its seed and inputs. An absent section is switched off.
///
/// Start from [`Scenario::new`], [`Scenario::builtin`] or [`Scenario::from_toml`], then change fields directly or with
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
    /// Where each terrain lies.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub map: Option<Map>,
    /// The terrains by name. A terrain's index is its place in this alphabetical order.
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    pub terrain: BTreeMap<String, Terrain>,
    /// What its numbers stand for.
    #[serde(default, skip_serializing_if = "Units::are_unnamed")]
    pub units: Units,
    /// Your own rules: see [`Scenario::set_behaviour`].
    #[serde(skip_serializing_if = "Option::is_none")]
    pub behaviour: Option<NamedBehaviour>,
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
    /// Walls, or a world that wraps round.
    #[serde(default, skip_serializing_if = "Edges::are_walls")]
    pub edges: Edges,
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

impl Scenario {
    /// The names of the built-in scenarios, the default first, each with its commented TOML.
    pub const BUILTIN: &[(&str, &str)] = &[
        ("savanna", include_str!("../../scenarios/savanna.toml")),
        ("classic", include_str!("../../scenarios/classic.toml")),
        ("herd", include_str!("../../scenarios/herd.toml")),
        ("corridor", include_str!("../../scenarios/corridor.toml")),
        ("elk", include_str!("../../scenarios/elk.toml")),
    ];

    /// The sections that a key can start with.
    pub const SECTIONS: &[&str] = &[
        "world",
        "end",
        "species",
        "grass",
        "water",
        "day",
        "weather",
        "schedule",
        "map",
        "terrain",
        "units",
        "behaviour",
    ];

    /// A bare, walled field under the newest rules, at 60 ticks a second. It needs a species.
    ///
    /// ```
    /// use eco_core::{Breeding, Energy, Grass, Grazing, Hunting, Scenario, Species, World};
    ///
    /// let mut hare = Species::new(200, 8.0, 40.0);
    /// hare.energy = Some(Energy::new(100.0, 4.0));
    /// hare.grazing = Some(Grazing::new("clover", 0.4));
    /// hare.breeding = Some(Breeding::every(5.0));
    /// let mut fox = Species::new(10, 12.0, 60.0);
    /// fox.sight = 50.0;
    /// fox.hunting = Some(Hunting::new([("hare", 0.7)]));
    ///
    /// let mut scenario = Scenario::new(1200.0, 800.0);
    /// scenario.species.insert("hare".into(), hare);
    /// scenario.species.insert("fox".into(), fox);
    /// scenario.grass = Some(Grass::new(50.0, 120.0, [("clover", 0.05)]));
    /// assert_eq!(World::new(scenario, 1)?.population(), 210);
    /// # Ok::<(), eco_core::Error>(())
    /// ```
    pub fn new(width: f64, height: f64) -> Self {
        let world = Field {
            width,
            height,
            ticks_per_second: sixty(),
            turn_every: 0.0,
            max_animals: None,
            rules: crate::RULES_VERSION,
            edges: Edges::Walls,
        };
        Self {
            world,
            end: Ending::default(),
            species: BTreeMap::new(),
            grass: None,
            water: None,
            day: None,
            weather: None,
            schedule: BTreeMap::new(),
            map: None,
            terrain: BTreeMap::new(),
            units: Units::default(),
            behaviour: None,
        }
    }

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

    /// The most that any terrain multiplies a value by, open ground included.
    pub(crate) fn most_of_any_terrain(&self, multiple: impl Fn(&Terrain) -> f64) -> f64 {
        self.terrain.values().map(multiple).fold(1.0, f64::max)
    }

    fn is_hunted(&self, name: &str) -> bool {
        self.species.values().any(|other| other.escape_of(name).is_some())
    }

    /// Whether no built-in rule cares what a species touches.
    fn meets_nobody(&self, name: &str) -> bool {
        let species = &self.species[name];
        species.passes_through && !species.is_predator() && !self.is_hunted(name)
    }

    /// Whether a species spends energy. A scenario without grass does not model plants, so there
    /// grazers and prey are taken to be fed.
    pub(crate) fn starves(&self, name: &str) -> bool {
        let species = &self.species[name];
        // Rules 1: so is every other species that does not hunt.
        let eats_plants =
            species.grazing.is_some() || self.is_hunted(name) || self.world.rules == 1;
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
