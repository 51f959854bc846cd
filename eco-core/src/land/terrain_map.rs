//! A scenario's map, read into one byte a cell.

use std::collections::HashMap;

use crate::space::{Axis, Space};
use crate::{Error, Map, Point, Scenario};

/// Which terrain lies on each cell of the world. It never changes in a run.
#[derive(Debug)]
pub struct TerrainMap {
    pub(crate) across: Cells,
    pub(crate) down: Cells,
    /// 0 for open ground, or a terrain's index plus 1. They are kept in square tiles, so that the cells
    /// around an animal share a cache line.
    tiles: Vec<Tile>,
    tiles_across: usize,
}

const TILE_SIDE: usize = 8;

#[derive(Clone, Copy, Debug, Default)]
#[repr(align(64))]
struct Tile([[u8; TILE_SIDE]; TILE_SIDE]);

/// One axis of the world, cut into equal cells.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Cells {
    pub count: i32,
    pub axis: Axis,
    /// Cells in a step of fixed point, times `2^shift`. A product is far quicker than a quotient.
    scale: u32,
    shift: u32,
}

impl Cells {
    fn new(count: usize, axis: Axis) -> Self {
        let length = axis.length as u64;
        // With 31 bits of scale, rounded up, a border is never out by a whole step.
        let shift = 31 + (length / count as u64).ilog2();
        let scale = ((count as u128) << shift).div_ceil(length.into()) as u32;
        Self { count: count as i32, axis, scale, shift }
    }

    /// The cell of a coordinate inside the world.
    #[inline(always)]
    pub fn of(self, at: i32) -> i32 {
        (u64::from(at as u32).wrapping_mul(self.scale.into()) >> self.shift) as i32
    }

    /// The same for a coordinate that may be over the seam, where the cells count on.
    #[inline]
    pub fn of_unwrapped(self, at: i32) -> i32 {
        let inside = self.axis.wrapped(at);
        self.of(inside) + (at - inside).signum() * self.count
    }

    /// The first coordinate of a cell.
    pub fn start(self, cell: i32) -> i32 {
        (((cell as u64) << self.shift).div_ceil(self.scale.into()) as i32).min(self.axis.length)
    }
}

impl TerrainMap {
    pub(crate) fn read(scenario: &Scenario, map: &Map) -> Result<Self, Error> {
        let mut codes_by_symbol = HashMap::from([(Map::OPEN, 0)]);
        codes_by_symbol.extend(scenario.terrain.values().map(|terrain| terrain.symbol).zip(1..));
        let columns = map.columns();
        let tiles_across = columns.div_ceil(TILE_SIDE);
        let mut tiles = vec![Tile::default(); tiles_across * map.rows.len().div_ceil(TILE_SIDE)];
        // Most cells are like the one before, which saves a look-up.
        let mut last = (Map::OPEN, codes_by_symbol[&Map::OPEN]);
        for (row, text) in map.rows.iter().enumerate() {
            let length = text.chars().count();
            if length != columns {
                let row = row + 1;
                let column = length.min(columns) + 1;
                let problem = format!(
                    "is ragged at row {row}, column {column}: that row has {length} cells, and the first has {columns}"
                );
                return Err(Error::key("map.rows", problem));
            }
            for (column, symbol) in text.chars().enumerate() {
                if symbol != last.0 {
                    let code = codes_by_symbol.get(&symbol);
                    last = (
                        symbol,
                        *code
                            .ok_or_else(|| unknown_symbol(scenario, symbol, row + 1, column + 1))?,
                    );
                }
                let Tile(tile) = &mut tiles[row / TILE_SIDE * tiles_across + column / TILE_SIDE];
                tile[row % TILE_SIDE][column % TILE_SIDE] = last.1;
            }
        }
        let Space { x, y } = Space::new(&scenario.world);
        Ok(Self {
            across: Cells::new(columns, x),
            down: Cells::new(map.rows.len(), y),
            tiles,
            tiles_across,
        })
    }

    /// Cells from left to right.
    pub fn columns(&self) -> usize {
        self.across.count as usize
    }

    /// Cells from top to bottom.
    pub fn rows(&self) -> usize {
        self.down.count as usize
    }

    /// The index of a cell's terrain in [`Scenario::terrain`], or nothing for open ground.
    ///
    /// # Panics
    /// If there is no such cell.
    #[inline]
    pub fn cell(&self, column: usize, row: usize) -> Option<usize> {
        assert!(column < self.columns() && row < self.rows(), "no such cell");
        self.code(column as i32, row as i32).checked_sub(1)
    }

    /// The same for the cell of a point. Outside the world, that is the nearest cell or the one that
    /// the point wraps to.
    pub fn at(&self, point: Point) -> Option<usize> {
        let space = Space { x: self.across.axis, y: self.down.axis };
        let (x, y) = space.nearest_place(point, 0);
        self.code_at(x.min(space.x.length - 1), y.min(space.y.length - 1)).checked_sub(1)
    }

    /// Whether two places are in cells that touch, and those and the two beside both are of one terrain.
    #[inline(always)]
    pub(crate) fn is_next_and_alike(&self, from: (i32, i32), to: (i32, i32)) -> bool {
        let [column, to_column] = [from.0, to.0].map(|x| self.across.of(x));
        let [row, to_row] = [from.1, to.1].map(|y| self.down.of(y));
        let code = self.code(column, row);
        let differences = (code ^ self.code(to_column, row))
            | (code ^ self.code(column, to_row))
            | (code ^ self.code(to_column, to_row));
        (differences == 0) & ((to_column - column).abs() <= 1) & ((to_row - row).abs() <= 1)
    }

    #[inline(always)]
    pub(crate) fn code(&self, column: i32, row: i32) -> usize {
        let column = column as u32 as usize;
        let row = row as u32 as usize;
        let Tile(tile) = &self.tiles[row / TILE_SIDE * self.tiles_across + column / TILE_SIDE];
        tile[row % TILE_SIDE][column % TILE_SIDE].into()
    }

    /// On a large map each look would wait for memory on its own. This loop has no branches to wait on,
    /// so its reads overlap.
    #[inline(always)]
    pub(crate) fn warm_cache(&self, xs: &[i32], ys: &[i32], slots: &[i32]) {
        let codes = slots.iter().map(|&slot| self.code_at(xs[slot as usize], ys[slot as usize]));
        std::hint::black_box(codes.fold(0, |all, code| all | code));
    }

    #[inline(always)]
    pub(crate) fn code_at(&self, x: i32, y: i32) -> usize {
        self.code(self.across.of(x), self.down.of(y))
    }
}

fn unknown_symbol(scenario: &Scenario, symbol: char, row: usize, column: usize) -> Error {
    let mut known = vec![format!("{:?} (open ground)", Map::OPEN)];
    known.extend(scenario.terrain.iter().map(|(name, it)| format!("{:?} ({name})", it.symbol)));
    let known = known.join(", ");
    let problem = format!(
        "has {symbol:?} at row {row}, column {column}, which is no terrain's symbol; those are {known}"
    );
    Error::key("map.rows", problem)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn cells_cover_an_axis_evenly() {
        for length in [20_000, 307_200, 999_983, 1_023_999_999, 1_024_000_000] {
            for count in [1, 2, 3, 7, 1024, 1999, 2000] {
                let cells = Cells::new(count, Axis { length, wraps: false });
                assert_eq!(cells.of(length - 1), count as i32 - 1);
                assert_eq!(cells.start(count as i32), length);
                for cell in 1..count as i32 {
                    let start = cells.start(cell);
                    let exact = f64::from(cell) * f64::from(length) / count as f64;
                    assert!((f64::from(start) - exact).abs() < 1.0);
                    assert_eq!((cells.of(start - 1), cells.of(start)), (cell - 1, cell));
                }
            }
        }
    }
}
