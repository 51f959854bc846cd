//! What callers see of an animal.

use std::fmt;

use serde::{Deserialize, Serialize};

use crate::Point;

/// A copy of one animal's state, in the scenario's units.
///
/// ```
/// let world = eco_core::World::new(eco_core::Scenario::default(), 1)?;
/// let lion = world.animals().find(|animal| animal.species_name == "lion").unwrap();
/// println!("{} is {} at {:?}", lion.name(), lion.activity, lion.position);
/// assert_eq!(world.animal(lion.id), Some(lion));
/// # Ok::<(), eco_core::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Animal<'a> {
    /// Stays with the animal, and is never given to another.
    pub id: u64,
    /// The species' index in the scenario.
    pub species: usize,
    /// The species' name.
    pub species_name: &'a str,
    /// The centre of its box.
    pub position: Point,
    /// The side of its box.
    pub size: f64,
    /// Where it faces, as a vector of length 1.
    pub heading: Point,
    /// How fast it moves now, in world units a second.
    pub speed: f64,
    /// What it is doing.
    pub activity: Activity,
    /// Seconds since its birth.
    pub age: f64,
    /// Its life points, if its species has them.
    pub energy: Option<f64>,
    /// Its water, from 1 just after drinking to 0 at death, if it needs to drink.
    pub water: Option<f64>,
    /// The prey that it has eaten.
    pub captures: u32,
    /// Its inherited top speed, in world units a second.
    pub top_speed: f64,
    /// Its inherited sight by day, in world units.
    pub sight: f64,
}

impl Animal<'_> {
    /// Its species and id, such as `zebra 17`.
    pub fn name(&self) -> String {
        format!("{} {}", self.species_name, self.id)
    }
}

/// What an animal is doing.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Activity {
    /// Walking with no goal.
    Wandering,
    /// Eating grass, at a slow walk.
    Grazing,
    /// Walking to a pond.
    SeekingWater,
    /// Standing in a pond.
    Drinking,
    /// Sprinting at prey.
    Chasing,
    /// Sprinting from a predator.
    Fleeing,
    /// Standing still: fed, or recovering from an attack.
    Resting,
    /// Standing still at night.
    Sleeping,
}

impl Activity {
    /// Every activity, each at the number that snapshots store for it.
    pub(crate) const ALL: [Self; 8] = [
        Self::Wandering,
        Self::Grazing,
        Self::SeekingWater,
        Self::Drinking,
        Self::Chasing,
        Self::Fleeing,
        Self::Resting,
        Self::Sleeping,
    ];

    /// Whether it is heading to or from somewhere.
    pub(crate) fn has_goal(self) -> bool {
        matches!(self, Self::SeekingWater | Self::Chasing | Self::Fleeing)
    }

    pub(crate) fn is_sprint(self) -> bool {
        matches!(self, Self::Chasing | Self::Fleeing)
    }
}

impl fmt::Display for Activity {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.pad(match self {
            Self::Wandering => "wandering",
            Self::Grazing => "grazing",
            Self::SeekingWater => "seeking water",
            Self::Drinking => "drinking",
            Self::Chasing => "chasing",
            Self::Fleeing => "fleeing",
            Self::Resting => "resting",
            Self::Sleeping => "sleeping",
        })
    }
}

/// Why an animal died.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Cause {
    /// A predator caught it.
    Eaten,
    /// Its energy ran out.
    Starved,
    /// Its water ran out.
    Thirst,
    /// Its lifespan ran out.
    OldAge,
    /// An input took it away.
    Removed,
}

impl Cause {
    /// Every cause.
    pub const ALL: &[Self] =
        &[Self::Eaten, Self::Starved, Self::Thirst, Self::OldAge, Self::Removed];
}

impl fmt::Display for Cause {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.pad(match self {
            Self::Eaten => "eaten",
            Self::Starved => "starved",
            Self::Thirst => "thirst",
            Self::OldAge => "old age",
            Self::Removed => "removed",
        })
    }
}
