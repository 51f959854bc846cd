//! What the terrains do, translated for the tick.

use std::sync::{Arc, OnceLock};

use super::{Plots, TerrainMap};
use crate::{Error, Scenario, Terrain};

/// Terrains as bits, by their codes in the map.
pub(crate) type TerrainSet = u64;

/// A value for each code of the map.
type ByCode = [f64; Terrain::MAX_COUNT + 1];

#[derive(Debug)]
pub(crate) struct Ground {
    pub map: Arc<TerrainMap>,
    pub growth: ByCode,
    speed: ByCode,
    cover: ByCode,
    /// For each species, the terrains that it cannot cross.
    pub blocked: Vec<TerrainSet>,
    /// For each species, where it starts, once any has been added in mid-run.
    homes: Vec<OnceLock<Result<Plots, Error>>>,
}

impl Ground {
    /// The ground of a scenario that has a map.
    pub fn new(scenario: &Scenario) -> Result<Option<Self>, Error> {
        let Some(map) = &scenario.map else { return Ok(None) };
        Ok(Some(Self::on(Arc::new(TerrainMap::read(scenario, map)?), scenario)))
    }

    /// A scenario's terrains, on a map that is already read.
    pub fn on(map: Arc<TerrainMap>, scenario: &Scenario) -> Self {
        let by_code = |value: fn(&Terrain) -> f64| {
            let mut values = [1.0; _];
            for (terrain, code) in scenario.terrain.values().zip(1..) {
                values[code] = value(terrain);
            }
            values
        };
        let blocking = |species| Self::set_of(scenario, |_, it| it.blocks.contains(species));
        Self {
            map,
            growth: by_code(|it| it.growth),
            speed: by_code(|it| it.speed),
            cover: by_code(|it| it.cover),
            blocked: scenario.species.keys().map(blocking).collect(),
            homes: vec![OnceLock::new(); scenario.species.len()],
        }
    }

    /// Where a species starts. It is kept, since finding it reads the whole map.
    pub fn home(&self, scenario: &Scenario, species: usize) -> Result<Plots, Error> {
        self.homes[species].get_or_init(|| Plots::new(scenario, Some(self), species, None)).clone()
    }

    pub fn set_of(scenario: &Scenario, member: impl Fn(&String, &Terrain) -> bool) -> TerrainSet {
        let mut set = 0;
        for ((name, terrain), code) in scenario.terrain.iter().zip(1..) {
            set |= u64::from(member(name, terrain)) << code;
        }
        set
    }

    /// Whether a species may stand on a place inside the world.
    pub fn is_open(&self, species: usize, x: i32, y: i32) -> bool {
        self.blocked[species] >> self.map.code_at(x, y) & 1 == 0
    }

    #[inline(always)]
    pub fn bears_grass(&self, x: i32, y: i32) -> bool {
        self.growth[self.map.code_at(x, y)] > 0.0
    }

    /// The multiple of its usual speed at which an animal goes.
    #[inline(always)]
    pub fn speed_at(&self, x: i32, y: i32) -> f64 {
        self.speed[self.map.code_at(x, y)]
    }

    /// The multiple of its usual range at which an animal is seen. The place may be over the seam.
    #[inline]
    pub fn cover_at(&self, x: i32, y: i32) -> f64 {
        let map = &self.map;
        self.cover[map.code_at(map.across.axis.wrapped(x), map.down.axis.wrapped(y))]
    }

    /// Whether nothing blocks a species on the straight way from a place where it stands. The far end
    /// may be over the seam.
    ///
    /// It walks from cell to cell by their sides, so it jumps no fence, however thin, and does not
    /// slip between two cells that meet at a corner.
    #[inline]
    pub fn is_way_open(&self, species: usize, (x, y): (i32, i32), (dx, dy): (i32, i32)) -> bool {
        let blocked = self.blocked[species];
        if blocked == 0 {
            return true;
        }
        let TerrainMap { across, down, .. } = &*self.map;
        let mut column = across.of(x);
        let mut row = down.of(y);
        let columns = across.of_unwrapped(x + dx) - column;
        let rows = down.of_unwrapped(y + dy) - row;
        // Positive while the walk has gone further down than the straight line has.
        let mut lead = columns.abs() - rows.abs();
        for _ in 0..columns.abs() + rows.abs() {
            if lead > 0 {
                column = next_cell(column, columns, across.count);
                lead -= 2 * rows.abs();
            } else {
                row = next_cell(row, rows, down.count);
                lead += 2 * columns.abs();
            }
            if blocked >> self.map.code(column, row) & 1 != 0 {
                return false;
            }
        }
        true
    }
}

#[inline]
fn next_cell(cell: i32, direction: i32, count: i32) -> i32 {
    match cell + direction.signum() {
        -1 => count - 1,
        next if next == count => 0,
        next => next,
    }
}
