use std::collections::BTreeMap;
use std::fmt;

use serde::{Deserialize, Serialize};

/// What grazers eat: a scenario's `[grass]`.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields, expecting = "a section")]
#[non_exhaustive]
pub struct Grass {
    /// The side of a square patch, in world units.
    pub patch: f64,
    /// The energy in one kind of grass on a fully grown patch.
    pub energy: f64,
    /// How grown the grass is at the start, from 0 to 1. Without it, fully.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub start: Option<f64>,
    /// The kinds that grow on every patch, each with the rate at which what is missing regrows, in
    /// shares a second.
    pub regrowth: BTreeMap<String, f64>,
}

impl Grass {
    /// Fully grown grass of these kinds, each with its regrowth.
    pub fn new(
        patch: f64,
        energy: f64,
        regrowth: impl IntoIterator<Item = (impl Into<String>, f64)>,
    ) -> Self {
        let regrowth = regrowth.into_iter().map(|(kind, rate)| (kind.into(), rate));
        Self { patch, energy, start: None, regrowth: regrowth.collect() }
    }
}

/// Ponds: a scenario's `[water]`.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields, expecting = "a section")]
#[non_exhaustive]
pub struct Water {
    /// The mean distance between neighbouring ponds, in world units.
    pub spacing: f64,
    /// The radius of the largest pond when it is full. The smallest has half of it.
    pub radius: f64,
}

impl Water {
    /// Ponds about `spacing` apart, of up to this radius.
    pub fn new(spacing: f64, radius: f64) -> Self {
        Self { spacing, radius }
    }
}

/// Day and night: a scenario's `[day]`.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields, expecting = "a section")]
#[non_exhaustive]
pub struct Day {
    /// Seconds from one noon to the next. A run starts at noon.
    pub seconds: f64,
}

impl Day {
    /// A day and night of this length.
    pub fn new(seconds: f64) -> Self {
        Self { seconds }
    }
}

/// The state of the sky.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Weather {
    /// The weather that every run starts with.
    #[default]
    Clear,
    /// Usually faster growth and filling ponds.
    Rain,
    /// Usually slower growth and shrinking ponds.
    Drought,
}

impl Weather {
    /// Every kind of weather.
    pub const ALL: &[Self] = &[Self::Clear, Self::Rain, Self::Drought];
}

impl fmt::Display for Weather {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.pad(match self {
            Self::Clear => "clear",
            Self::Rain => "rain",
            Self::Drought => "drought",
        })
    }
}

/// What each kind of weather does, and how often it comes: a scenario's `[weather]`.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields, expecting = "a section")]
#[non_exhaustive]
pub struct WeatherPattern {
    /// Clear spells.
    pub clear: Spell,
    /// Rainy spells.
    pub rain: Spell,
    /// Dry spells.
    pub drought: Spell,
}

impl WeatherPattern {
    pub(crate) fn spell(&self, weather: Weather) -> &Spell {
        match weather {
            Weather::Clear => &self.clear,
            Weather::Rain => &self.rain,
            Weather::Drought => &self.drought,
        }
    }
}

/// One kind of weather.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields, expecting = "a section")]
#[non_exhaustive]
pub struct Spell {
    /// Its odds of coming next, against the other kinds' weights. If all are 0, clear weather comes.
    pub weight: f64,
    /// How long it lasts.
    pub seconds: f64,
    /// Grass regrows at this multiple of its usual rate.
    pub growth: f64,
    /// The share of their depth that ponds gain in a second, or lose if it is negative.
    pub ponds: f64,
    /// Animals lose water at this multiple of their usual rate. Without it, 1.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub thirst: Option<f64>,
}

impl Default for Spell {
    fn default() -> Self {
        Self { weight: 0.0, seconds: 30.0, growth: 1.0, ponds: 0.0, thirst: None }
    }
}
