//! Grass, as a level for each kind on each patch.

use std::sync::Arc;

use super::fertility::fertility;
use super::ground::Ground;
use crate::dice::absorb;
use crate::geometry::{to_fixed, to_units};
use crate::rounding::Dither;
use crate::rules::Regrowth;
use crate::{Field, Grass, Weather};

/// How much of each kind of grass stands on each patch of the world.
///
/// ```
/// let world = eco_core::World::new(eco_core::Scenario::default(), 1)?;
/// let grass = world.grass().unwrap();
/// assert_eq!((grass.columns(), grass.rows(), grass.kinds()), (60, 40, 2));
/// assert_eq!(grass.level(59, 39, 1), 0.25);
/// # Ok::<(), eco_core::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct GrassMap {
    pub(crate) grid: Grid,
    /// Row by row; within a row, kind by kind.
    pub(crate) levels: Vec<u32>,
}

/// How a place maps to an index of the levels, and what a level means.
#[derive(Clone, Debug)]
pub(crate) struct Grid {
    pub patch: i32,
    /// The level of a fully grown patch.
    pub full: u32,
    columns: usize,
    rows: usize,
    kinds: usize,
    /// The share of the last column's width that lies inside the world.
    last_width: f64,
    last_height: f64,
    /// Row by row, each patch's multiple of the food of open ground, if there is a map.
    fertility: Option<Arc<[f32]>>,
}

impl Grid {
    fn new(field: &Field, grass: &Grass) -> Self {
        let patch = to_fixed(grass.patch);
        let count = |length| (to_fixed(length) as usize).div_ceil(patch as usize);
        let last = |length| f64::from((to_fixed(length) - 1) % patch + 1) / f64::from(patch);
        let grid = Self {
            patch,
            full: 1 << 30,
            columns: count(field.width),
            rows: count(field.height),
            kinds: grass.regrowth.len(),
            last_width: last(field.width),
            last_height: last(field.height),
            fertility: None,
        };
        // Rules 1: a level has 16 bits, and a sliver at the edge holds a whole patch's food.
        if field.rules == 1 {
            return Self { full: u16::MAX.into(), last_width: 1.0, last_height: 1.0, ..grid };
        }
        grid
    }

    pub fn row_len(&self) -> usize {
        self.columns * self.kinds
    }

    /// The column and row of a place.
    #[inline(always)]
    pub fn patch_at(&self, x: i32, y: i32) -> (usize, usize) {
        ((x as u32 / self.patch as u32) as usize, (y as u32 / self.patch as u32) as usize)
    }

    #[inline(always)]
    pub fn index(&self, column: usize, row: usize, kind: usize) -> usize {
        (row * self.kinds + kind) * self.columns + column
    }

    /// The multiple of the food of open ground that the patch of a place bears.
    #[inline(always)]
    pub fn fertility_at(&self, x: i32, y: i32) -> f64 {
        let Some(fertility) = &self.fertility else { return 1.0 };
        let (column, row) = self.patch_at(x, y);
        fertility[row * self.columns + column].into()
    }

    /// The share of a patch that lies inside the world, from any place on it.
    #[inline(always)]
    pub fn area_at(&self, x: i32, y: i32) -> f64 {
        let width = if x >= (self.columns - 1) as i32 * self.patch { self.last_width } else { 1.0 };
        let height = if y >= (self.rows - 1) as i32 * self.patch { self.last_height } else { 1.0 };
        width * height
    }
}

impl GrassMap {
    pub(crate) fn new(field: &Field, grass: &Grass) -> Self {
        let grid = Grid::new(field, grass);
        let start = (grass.start.unwrap_or(1.0) * f64::from(grid.full)) as u32;
        Self { levels: vec![start; grid.rows * grid.row_len()], grid }
    }

    pub(super) fn grow_on(&mut self, ground: &Ground) {
        self.grid.fertility = Some(fertility(ground, self.grid.patch).into());
    }

    /// The map of saved levels, if the scenario's patches can have them.
    pub(crate) fn with_levels(field: &Field, grass: &Grass, levels: Vec<u32>) -> Option<Self> {
        let grid = Grid::new(field, grass);
        let fits = levels.len() == grid.rows * grid.row_len();
        (fits && levels.iter().all(|&level| level <= grid.full)).then_some(Self { grid, levels })
    }

    /// The side of a patch, in world units. The world's edge may cut the last column and row short.
    pub fn patch(&self) -> f64 {
        to_units(self.grid.patch)
    }

    /// Patches from left to right.
    pub fn columns(&self) -> usize {
        self.grid.columns
    }

    /// Patches from top to bottom.
    pub fn rows(&self) -> usize {
        self.grid.rows
    }

    /// The number of kinds. They are numbered in the alphabetical order of `grass.regrowth`.
    pub fn kinds(&self) -> usize {
        self.grid.kinds
    }

    /// How grown one kind is on one patch, from 0 to 1.
    ///
    /// # Panics
    /// If there is no such patch or kind.
    #[inline]
    pub fn level(&self, column: usize, row: usize, kind: usize) -> f64 {
        f64::from(self.row(row, kind)[column]) / f64::from(self.grid.full)
    }

    /// The food that a patch bears, as a multiple of open ground's: the mean `growth` of its terrains.
    ///
    /// # Panics
    /// If there is no such patch.
    #[inline]
    pub fn fertility(&self, column: usize, row: usize) -> f64 {
        assert!(column < self.grid.columns && row < self.grid.rows, "no such patch");
        let index = row * self.grid.columns + column;
        self.grid.fertility.as_ref().map_or(1.0, |fertility| fertility[index].into())
    }

    /// The share of one kind that stands, of all that the world could bear.
    ///
    /// # Panics
    /// If there is no such kind.
    pub fn mean_level(&self, kind: usize) -> f64 {
        let last = self.grid.columns - 1;
        let mut total = 0.0;
        let mut area = 0.0;
        for row in 0..self.grid.rows {
            let levels = self.row(row, kind);
            let (inner, inner_patches) = self.weighted_sum(row, &levels[..last]);
            let top = row as i32 * self.grid.patch;
            let inner_area = self.grid.area_at(0, top);
            let last_area = self.grid.area_at(i32::MAX, top) * self.fertility(last, row);
            total += inner * inner_area + f64::from(levels[last]) * last_area;
            area += inner_patches * inner_area + last_area;
        }
        if area > 0.0 { total / f64::from(self.grid.full) / area } else { 0.0 }
    }

    /// The sum of a row's first levels, each times its patch's fertility, and the sum of those.
    fn weighted_sum(&self, row: usize, levels: &[u32]) -> (f64, f64) {
        let Some(fertility) = &self.grid.fertility else {
            let sum: u64 = levels.iter().map(|&level| u64::from(level)).sum();
            return (sum as f64, levels.len() as f64);
        };
        let mut sum = 0.0;
        let mut weights = 0.0;
        for (&level, &weight) in levels.iter().zip(&fertility[row * self.grid.columns..]) {
            sum += f64::from(level) * f64::from(weight);
            weights += f64::from(weight);
        }
        (sum, weights)
    }

    #[inline]
    fn row(&self, row: usize, kind: usize) -> &[u32] {
        assert!(kind < self.grid.kinds, "no such kind of grass");
        &self.levels[self.grid.index(0, row, kind)..][..self.grid.columns]
    }

    /// Gives a step of growth to the rows whose turn it is, so that no tick pays for the whole map.
    #[inline(always)]
    pub(crate) fn regrow(
        &mut self,
        regrowth: &Regrowth,
        weather: Weather,
        tick: u64,
        dither: Dither,
    ) {
        let period = regrowth.period as usize;
        let first = (tick % period as u64) as usize;
        let full = self.grid.full;
        for row in self.levels.chunks_mut(self.grid.row_len()).skip(first).step_by(period) {
            for (levels, share) in row.chunks_mut(self.grid.columns).zip(regrowth.shares(weather)) {
                for level in levels {
                    let missing = full.wrapping_sub(*level) as i32;
                    let gain = dither.nearest_small(f64::from(missing) * share);
                    *level = level.wrapping_add(gain).min(full);
                }
            }
        }
    }

    pub(crate) fn digest(&self) -> u64 {
        // As many levels as fit go into each word.
        let bits = (self.grid.full.ilog2() + 1).next_power_of_two();
        let mut sum = 0_u64;
        for (index, levels) in self.levels.chunks((u64::BITS / bits) as usize).enumerate() {
            let word = levels.iter().fold(0, |word, &level| word << bits | u64::from(level));
            sum = sum.wrapping_add(absorb(absorb(0, index as u64), word));
        }
        sum
    }
}
