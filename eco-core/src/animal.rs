//! What callers see of an animal.

use std::fmt;

use serde::{Deserialize, Serialize};

use crate::Point;
use crate::body::{Body, Life};
use crate::geometry::to_units;
use crate::rules::Rules;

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
    pub(crate) mark_names: &'a [String],
    pub(crate) mark_values: &'a [f64],
}

impl<'a> Animal<'a> {
    #[inline]
    pub(crate) fn of(rules: &'a Rules, tick: u64, body: Body, marks: &'a [f64]) -> Self {
        let Body { id, x, y, tag, heading, pace, life } = body;
        let kind = &rules.kinds[tag.species()];
        let field = &rules.scenario.world;
        Self {
            id,
            species: tag.species(),
            species_name: &kind.name,
            position: Point::from_fixed(x, y),
            size: to_units(2 * tag.half()),
            heading: heading.to_point(),
            speed: pace.to_units() * f64::from(field.ticks_per_second),
            activity: life.activity,
            age: field.seconds(life.age(tick) as u64),
            energy: kind.points(&life),
            water: (kind.water_loss > 0.0)
                .then(|| f64::from(life.water) / f64::from(Life::FULL_WATER)),
            captures: life.captures,
            top_speed: kind.top_speed * life.speed_gene.factor(),
            sight: kind.sight * life.sight_gene.factor(),
            mark_names: &kind.mark_names,
            mark_values: marks,
        }
    }

    /// The value of one of its marks, if its species has that mark.
    pub fn mark(&self, name: &str) -> Option<f64> {
        self.marks().find(|(known, _)| *known == name).map(|(_, value)| value)
    }

    /// Its marks and their values, in order of name.
    pub fn marks(&self) -> impl Iterator<Item = (&'a str, f64)> + use<'a> {
        self.mark_names.iter().map(String::as_str).zip(self.mark_values.iter().copied())
    }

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
    /// Going where [`Input::Steer`](crate::Input::Steer) has sent it.
    Steered,
}

impl Activity {
    /// Every activity, each at the number that snapshots store for it.
    pub(crate) const ALL: [Self; 9] = [
        Self::Wandering,
        Self::Grazing,
        Self::SeekingWater,
        Self::Drinking,
        Self::Chasing,
        Self::Fleeing,
        Self::Resting,
        Self::Sleeping,
        Self::Steered,
    ];

    /// Its name, as it is displayed.
    pub fn name(self) -> &'static str {
        match self {
            Self::Wandering => "wandering",
            Self::Grazing => "grazing",
            Self::SeekingWater => "seeking water",
            Self::Drinking => "drinking",
            Self::Chasing => "chasing",
            Self::Fleeing => "fleeing",
            Self::Resting => "resting",
            Self::Sleeping => "sleeping",
            Self::Steered => "steered",
        }
    }

    /// Whether it is heading to or from somewhere.
    pub(crate) fn has_goal(self) -> bool {
        matches!(self, Self::SeekingWater | Self::Chasing | Self::Fleeing)
    }
}

impl fmt::Display for Activity {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.pad(self.name())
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
    /// Its species' `mortality`, or a [`Behaviour`](crate::Behaviour).
    Other,
}

impl Cause {
    /// Every cause.
    pub const ALL: &[Self] =
        &[Self::Eaten, Self::Starved, Self::Thirst, Self::OldAge, Self::Removed, Self::Other];

    /// Its name in tables, such as `old_age`.
    pub fn key(self) -> &'static str {
        match self {
            Self::Eaten => "eaten",
            Self::Starved => "starved",
            Self::Thirst => "thirst",
            Self::OldAge => "old_age",
            Self::Removed => "removed",
            Self::Other => "other",
        }
    }
}

impl fmt::Display for Cause {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.pad(&self.key().replace('_', " "))
    }
}
