use serde::{Deserialize, Serialize};

use crate::{Point, Rect, Scheduled, Weather};

/// A change from outside, applied at the start of a tick.
///
/// An input that makes no sense does nothing and gives [`Event::Refused`](crate::Event::Refused). An id
/// that no living animal has is passed over. An input with a list of `ids` has an equally long list of
/// values, and is much faster than an input for each animal.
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
        /// Their centres fall at random on the ground in this area that does not block them. It is first
        /// squeezed into the world. Without it, they start where the first animals did.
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
    /// These cannot change: the rules, the field's size, edges and clock, the list of species, their
    /// counts, sizes and marks' names, whether they have energy or evolve, the map, the ponds, the units,
    /// and the part of the schedule that is past. A terrain can stop blocking, but not begin to.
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
    /// Takes away a share of one species' living animals, chosen at random. The number is rounded up
    /// or down by lot, so that the share holds in the mean.
    CullShare {
        /// The species' name.
        species: String,
        /// From 0 to 1.
        share: f64,
    },
    /// Takes over animals. Each keeps its velocity until it is steered again or released: it decides
    /// nothing, no contact turns it, and it slides along what is in its way.
    ///
    /// It still ages and breeds, pays for a speed over its walk in proportion, attacks the prey that it
    /// touches, drinks in a pond, and grazes while it goes no faster than a grazer does.
    Steer {
        /// The animals.
        ids: Vec<u64>,
        /// In world units a second, held to each animal's top speed, before the terrain's multiple.
        /// With zero it stands.
        velocities: Vec<Point>,
    },
    /// Lets steered animals decide for themselves again.
    Release {
        /// The animals.
        ids: Vec<u64>,
    },
    /// Puts animals somewhere else. One whose new place blocks it stays, and that is reported as refused.
    Move {
        /// The animals.
        ids: Vec<u64>,
        /// Their new centres. One outside the world is moved to the edge, or wraps.
        positions: Vec<Point>,
    },
    /// Gives energy to animals that spend it, up to what each can store.
    Feed {
        /// The animals.
        ids: Vec<u64>,
        /// A negative number takes energy away. An animal with none left starves on its next turn.
        points: Vec<f64>,
    },
    /// Takes animals away, as [`Input::Remove`] does one.
    Kill {
        /// The animals.
        ids: Vec<u64>,
    },
    /// Sets one mark of animals. Those whose species lacks it are passed over.
    Mark {
        /// The animals.
        ids: Vec<u64>,
        /// The mark's name, from `species.NAME.marks`.
        mark: String,
        /// Its new values.
        values: Vec<f64>,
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

    /// Takes away `count` animals of a species, chosen at random.
    pub fn cull(species: &str, count: u32) -> Self {
        Self::Cull { species: species.into(), count }
    }

    /// Takes over one animal: see [`Input::Steer`].
    ///
    /// ```
    /// use eco_core::{Input, Point, Scenario, World};
    ///
    /// let mut world = World::new(Scenario::builtin("classic").unwrap(), 1)?;
    /// let middle = Point::new(400.0, 300.0);
    /// world.step(&[Input::move_to(20, middle), Input::steer(20, Point::new(60.0, 0.0))]);
    /// let lion = world.animal(20).unwrap();
    /// assert!((lion.position - middle - Point::new(1.0, 0.0)).length() < 0.01);
    /// # Ok::<(), eco_core::Error>(())
    /// ```
    pub fn steer(id: u64, velocity: Point) -> Self {
        Self::steer_all([(id, velocity)])
    }

    /// Takes over many animals, each with its velocity.
    pub fn steer_all(animals: impl IntoIterator<Item = (u64, Point)>) -> Self {
        let (ids, velocities) = animals.into_iter().unzip();
        Self::Steer { ids, velocities }
    }

    /// Lets one steered animal decide for itself again.
    pub fn release(id: u64) -> Self {
        Self::Release { ids: vec![id] }
    }

    /// Puts one animal somewhere else.
    pub fn move_to(id: u64, position: Point) -> Self {
        Self::move_all([(id, position)])
    }

    /// Puts many animals somewhere else.
    pub fn move_all(animals: impl IntoIterator<Item = (u64, Point)>) -> Self {
        let (ids, positions) = animals.into_iter().unzip();
        Self::Move { ids, positions }
    }

    /// Gives one animal energy, or takes it away.
    pub fn feed(id: u64, points: f64) -> Self {
        Self::feed_all([(id, points)])
    }

    /// Gives many animals energy, or takes it away.
    pub fn feed_all(animals: impl IntoIterator<Item = (u64, f64)>) -> Self {
        let (ids, points) = animals.into_iter().unzip();
        Self::Feed { ids, points }
    }

    /// Takes one animal away.
    pub fn kill(id: u64) -> Self {
        Self::kill_all([id])
    }

    /// Takes many animals away.
    pub fn kill_all(ids: impl IntoIterator<Item = u64>) -> Self {
        Self::Kill { ids: ids.into_iter().collect() }
    }

    /// Sets a mark of one animal.
    pub fn mark(id: u64, mark: &str, value: f64) -> Self {
        Self::mark_all(mark, [(id, value)])
    }

    /// Sets a mark of many animals.
    pub fn mark_all(mark: &str, animals: impl IntoIterator<Item = (u64, f64)>) -> Self {
        let (ids, values) = animals.into_iter().unzip();
        Self::Mark { ids, mark: mark.into(), values }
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
            inputs.push(Self::cull(species, count));
        }
        for (species, &share) in &entry.remove_share {
            inputs.push(Self::CullShare { species: species.clone(), share });
        }
        for (species, &count) in &entry.add {
            inputs.push(Self::add(species, count));
        }
        inputs
    }
}
