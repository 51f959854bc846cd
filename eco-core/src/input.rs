use serde::{Deserialize, Serialize};

use crate::{Point, Rect, Scheduled, Weather};

/// A change from outside, applied at the start of a tick.
///
/// An input that makes no sense does nothing and gives [`Event::Refused`](crate::Event::Refused).
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Input {
    /// Places animals, as many as there is room for.
    Add {
        /// The species' name.
        species: String,
        /// How many.
        count: u32,
        /// Their centres fall at random in this area, or anywhere. It is first squeezed into the world.
        area: Option<Rect>,
        /// The direction that they face, or a random one.
        heading: Option<Point>,
    },
    /// Takes an animal away, if it is alive.
    Remove {
        /// The animal's id.
        id: u64,
    },
    /// Takes away animals of one species, chosen at random.
    Cull {
        /// The species' name.
        species: String,
        /// How many, at most.
        count: u32,
    },
    /// Starts a spell of weather.
    Weather {
        /// Its kind.
        weather: Weather,
        /// Its length, or the scenario's for that kind.
        seconds: Option<f64>,
    },
    /// Changes the scenario, as [`Scenario::set`](crate::Scenario::set) does. The field's size and clock,
    /// the list of species, their counts and sizes, whether they have energy or evolve, the map and the schedule cannot change.
    Set {
        /// The dotted path.
        key: String,
        /// The new value, as TOML.
        value: String,
    },
}

impl Input {
    /// Adds `count` animals at random places.
    pub fn add(species: &str, count: u32) -> Self {
        Self::Add { species: species.into(), count, area: None, heading: None }
    }

    /// Adds one animal at a point.
    pub fn add_at(species: &str, position: Point) -> Self {
        Self::Add {
            species: species.into(),
            count: 1,
            area: Some(Rect::around(position, 0.0)),
            heading: None,
        }
    }

    /// Changes one key of the scenario.
    pub fn set(key: &str, value: impl ToString) -> Self {
        Self::Set { key: key.into(), value: value.to_string() }
    }

    /// The inputs that an entry of the schedule stands for.
    pub(crate) fn scheduled(entry: &Scheduled) -> impl Iterator<Item = Self> {
        let sets = entry
            .set
            .iter()
            .filter_map(|it| it.split_once('='))
            .map(|(key, value)| Self::set(key, value));
        let weather =
            entry.weather.map(|weather| Self::Weather { weather, seconds: entry.seconds });
        let culls = entry
            .remove
            .iter()
            .map(|(species, &count)| Self::Cull { species: species.clone(), count });
        sets.chain(weather)
            .chain(culls)
            .chain(entry.add.iter().map(|(species, &count)| Self::add(species, count)))
    }
}
