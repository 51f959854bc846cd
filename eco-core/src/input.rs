use serde::{Deserialize, Serialize};

use crate::{Point, Rect, Scheduled, Weather};

/// A change from outside, applied at the start of a tick.
///
/// An input that makes no sense does nothing and gives [`Event::Refused`](crate::Event::Refused).
///
/// ```
/// use eco_core::{Input, Point, Scenario, World};
///
/// let mut world = World::new(Scenario::builtin("classic").unwrap(), 1)?;
/// let inputs = [Input::add_at("lion", Point::new(400.0, 300.0)), Input::set("species.deer.speed", 60)];
/// world.check_inputs(&inputs)?;
/// world.step(&inputs);
/// assert_eq!(world.animal(22).unwrap().species_name, "lion");
/// assert!(world.check_inputs(&[Input::add("unicorn", 1)]).is_err());
/// # Ok::<(), eco_core::Error>(())
/// ```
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
    /// Changes one key of the scenario, as [`Input::SetAll`] does. In a world under rules 1 it is as
    /// it was then: values are strict TOML, their spelling shows in the digest, and the schedule is
    /// neither changed nor checked.
    Set {
        /// The dotted path.
        key: String,
        /// The new value, as TOML.
        value: String,
    },
    /// Changes keys of the scenario together, as [`Scenario::set`](crate::Scenario::set) does, in a
    /// world under any rules. It is refused if an entry of the schedule could then not act.
    ///
    /// These cannot change: the rules, the field's size and clock, the list of species, their counts
    /// and sizes, whether they have energy or evolve, the map, and the part of the schedule that is past.
    SetAll {
        /// Each dotted path with its new value, in order.
        changes: Vec<(String, String)>,
    },
    /// Draws all chances from another seed from now on, for replicates of a settled world. The ponds
    /// and the animals' lifespans stay.
    Reseed {
        /// The new seed.
        seed: u64,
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

    /// Changes several keys of the scenario together.
    pub fn set_all<K: ToString, V: ToString>(changes: impl IntoIterator<Item = (K, V)>) -> Self {
        let changes = changes.into_iter().map(|(key, value)| (key.to_string(), value.to_string()));
        Self::SetAll { changes: changes.collect() }
    }

    /// The inputs that an entry of the schedule stands for, under a version of the rules.
    pub(crate) fn scheduled(entry: &Scheduled, rules: u32) -> Vec<Self> {
        let mut inputs = Vec::new();
        if rules == 1 {
            // Rules 1: an entry's keys change one by one.
            inputs.extend(entry.changes().map(|(key, value)| Self::set(key, value)));
        } else if !entry.set.is_empty() {
            inputs.push(Self::set_all(entry.changes()));
        }
        if let Some(weather) = entry.weather {
            inputs.push(Self::Weather { weather, seconds: entry.seconds });
        }
        for (species, &count) in &entry.remove {
            inputs.push(Self::Cull { species: species.clone(), count });
        }
        for (species, &count) in &entry.add {
            inputs.push(Self::add(species, count));
        }
        inputs
    }
}
