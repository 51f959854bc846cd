#![doc = include_str!("../README.md")]

mod animal;
mod behaviour;
mod body;
mod dice;
mod error;
mod escapes;
mod event;
mod finder;
mod geometry;
mod history;
mod input;
mod land;
mod lanes;
mod marks;
mod orders;
mod phases;
mod point;
mod population;
mod rounding;
mod rules;
mod scenario;
mod space;
mod strips;
mod tally;
mod tick;
mod world;

pub use animal::{Activity, Animal, Cause};
pub use behaviour::{Behaviour, Herd, NamedBehaviour, Neighbour, Neighbours, Turn};
pub use error::Error;
pub use event::{End, Event};
pub use history::{History, Sample};
pub use input::Input;
pub use land::{GrassMap, Pond, TerrainMap};
pub use point::{Point, Rect};
pub use scenario::{
    AsciiGrid, Base, Breeding, Day, Edges, Ending, Energy, Evolution, Field, Grass, Grazing,
    Hunting, MAX_ANIMALS, Map, Night, Recipe, Scenario, Scheduled, Species, Spell, Terrain, Units,
    Water, Weather, WeatherPattern,
};
pub use tally::{Counts, Spread, Traits};
pub use world::{Snapshot, World};

/// The newest version of the rules, which a new scenario gets. It rises only if the same scenario, seed
/// and inputs would give another outcome. A world keeps the version that it began under.
pub const RULES_VERSION: u32 = 2;
