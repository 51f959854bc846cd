#![doc = include_str!("../README.md")]

mod animal;
mod body;
mod dice;
mod error;
mod escapes;
mod event;
mod geometry;
mod history;
mod input;
mod land;
mod lanes;
mod orders;
mod phases;
mod population;
mod rounding;
mod rules;
mod scenario;
mod strips;
mod tally;
mod tick;
mod world;

pub use animal::{Activity, Animal, Cause};
pub use error::Error;
pub use event::{End, Event};
pub use geometry::{Point, Rect};
pub use history::{History, Sample};
pub use input::Input;
pub use land::{GrassMap, Pond};
pub use scenario::{
    Base, Breeding, Day, Ending, Energy, Evolution, Field, Grass, Grazing, Hunting, MAX_ANIMALS,
    Night, Recipe, Scenario, Scheduled, Species, Spell, Water, Weather, WeatherPattern,
};
pub use tally::{Counts, Spread, Traits};
pub use world::{Snapshot, World};

/// The newest version of the rules, which a new scenario gets. It rises only if the same scenario, seed
/// and inputs would give another outcome. A world keeps the version that it began under.
pub const RULES_VERSION: u32 = 2;
