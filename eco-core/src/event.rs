use std::fmt;

use serde::{Deserialize, Serialize};

use crate::{Cause, Error, Point, Weather};

/// Something that happened in a tick. A `species` is an index into the scenario's species.
///
/// ```
/// use eco_core::{Event, Scenario, World};
///
/// let mut world = World::new(Scenario::default(), 1)?;
/// for _ in 0..60 {
///     world.step(&[]);
///     for event in world.events() {
///         if let Event::Died { id, killer: Some(predator), .. } = event {
///             println!("{predator} ate {id}");
///         }
///     }
/// }
/// # Ok::<(), eco_core::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
#[expect(missing_docs, reason = "the fields' names say it all")]
pub enum Event {
    /// An input placed an animal, of this age in seconds.
    #[non_exhaustive]
    Added { id: u64, species: usize, position: Point, age: f64 },
    /// An animal was born.
    #[non_exhaustive]
    Born { id: u64, species: usize, position: Point, parent: u64 },
    /// An animal died, at this age in seconds. If it was eaten, `killer` is the predator's id.
    #[non_exhaustive]
    Died { id: u64, species: usize, position: Point, age: f64, cause: Cause, killer: Option<u64> },
    /// A new spell of weather began.
    Weather(Weather),
    /// An input could not be applied, and did nothing.
    Refused(Error),
}

/// Why a run is over.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum End {
    /// The scenario's time limit was reached.
    TimeUp,
    /// The last prey animal has died.
    PreyGone,
    /// The last predator has died.
    PredatorsGone,
}

impl fmt::Display for End {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.pad(match self {
            Self::TimeUp => "time is up",
            Self::PreyGone => "all prey are gone",
            Self::PredatorsGone => "all predators are dead",
        })
    }
}
