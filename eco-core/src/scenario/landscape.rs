//! The lie of the land: its edges, its map and the terrains on it.

use serde::{Deserialize, Serialize};

/// What lies at the edge of the world.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Edges {
    /// Nothing leaves.
    #[default]
    Walls,
    /// Each edge joins the opposite one. Animals walk, see and touch across it.
    Wrap,
}

impl Edges {
    pub(super) fn are_walls(&self) -> bool {
        *self == Self::Walls
    }
}

/// Where each terrain lies: a scenario's `[map]`.
///
/// ```
/// use eco_core::{Map, Point, Scenario, Species, Terrain, World};
///
/// let mut scenario = Scenario::new(300.0, 100.0);
/// scenario.species.insert("deer".into(), Species::new(20, 10.0, 50.0));
/// scenario.terrain.insert("lake".into(), Terrain::blocking('w', ["deer"]));
/// scenario.map = Some(Map::new(["w..", "..."]));
/// let world = World::new(scenario, 1)?;
/// assert_eq!(world.terrain_at(Point::new(99.0, 49.0)), Some("lake"));
/// assert!(world.animals().all(|deer| world.terrain_at(deer.position).is_none()));
/// # Ok::<(), eco_core::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields, expecting = "a section")]
#[non_exhaustive]
pub struct Map {
    /// Equally long rows of terrains' symbols, top row first. They are stretched over the world.
    pub rows: Vec<String>,
}

impl Map {
    /// The symbol of open ground, unless a terrain takes it.
    pub const OPEN: char = '.';
    /// The most rows, and the most cells in a row.
    pub const MAX_SIDE: usize = 2000;

    /// A map of these rows.
    pub fn new(rows: impl IntoIterator<Item = impl Into<String>>) -> Self {
        Self { rows: rows.into_iter().map(Into::into).collect() }
    }

    /// The cells in its first row.
    pub(crate) fn columns(&self) -> usize {
        self.rows.first().map_or(0, |row| row.chars().count())
    }
}

/// One kind of ground: a scenario's `[terrain.NAME]`. An animal is in the terrain that its centre is in.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields, expecting = "a section")]
#[non_exhaustive]
pub struct Terrain {
    /// Its character in the map. Letter case matters.
    pub symbol: char,
    /// The species that never enter it, or attack across it. They still see across it.
    #[serde(default)]
    pub blocks: Vec<String>,
    /// A multiple of the grass that open ground bears.
    #[serde(default = "one")]
    pub growth: f64,
    /// A multiple of the speed of an animal in it.
    #[serde(default = "one")]
    pub speed: f64,
    /// A multiple of the range at which an animal in it is seen by predators and prey. 0 hides it.
    #[serde(default = "one")]
    pub cover: f64,
}

fn one() -> f64 {
    1.0
}

impl Terrain {
    /// The most that a scenario may have.
    pub const MAX_COUNT: usize = 63;

    /// A terrain that is like open ground, until its fields are changed.
    pub fn new(symbol: char) -> Self {
        Self { symbol, blocks: Vec::new(), growth: 1.0, speed: 1.0, cover: 1.0 }
    }

    /// A terrain that these species cannot cross.
    pub fn blocking(symbol: char, species: impl IntoIterator<Item = impl Into<String>>) -> Self {
        Self { blocks: species.into_iter().map(Into::into).collect(), ..Self::new(symbol) }
    }
}
