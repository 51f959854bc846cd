use crate::dice::absorb;
use crate::geometry::{to_fixed, to_units};
use crate::{Field, Grass};

/// How much of each kind of grass stands on each patch of the world.
#[derive(Clone, Debug)]
pub struct GrassMap {
    pub(crate) grid: Grid,
    rows: usize,
    /// Row by row; within a row, kind by kind.
    pub(crate) levels: Vec<u16>,
}

/// How a place maps to an index of the levels.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Grid {
    pub patch: i32,
    columns: usize,
    kinds: usize,
}

impl Grid {
    pub fn row_len(self) -> usize {
        self.columns * self.kinds
    }

    /// With `y` measured from the first row of the levels at hand.
    #[inline]
    pub fn index(self, x: i32, y: i32, kind: usize) -> usize {
        ((y / self.patch) as usize * self.kinds + kind) * self.columns + (x / self.patch) as usize
    }
}

impl GrassMap {
    pub(crate) const FULL: f64 = u16::MAX as f64;

    pub(crate) fn new(field: &Field, grass: &Grass) -> Self {
        let start = (grass.start.unwrap_or(1.0) * Self::FULL) as u16;
        let mut map = Self::bare(field, grass);
        map.levels = vec![start; map.len()];
        map
    }

    /// The map of saved levels, if they are as many as the scenario has patches.
    pub(crate) fn with_levels(field: &Field, grass: &Grass, levels: Vec<u16>) -> Option<Self> {
        Some(Self { levels, ..Self::bare(field, grass) })
            .filter(|map| map.levels.len() == map.len())
    }

    fn bare(field: &Field, grass: &Grass) -> Self {
        let patch = to_fixed(grass.patch);
        let across = |length| (to_fixed(length) as usize).div_ceil(patch as usize);
        let grid = Grid { patch, columns: across(field.width), kinds: grass.regrowth.len() };
        Self { grid, rows: across(field.height), levels: Vec::new() }
    }

    fn len(&self) -> usize {
        self.rows * self.grid.row_len()
    }

    /// The side of a patch, in world units.
    pub fn patch(&self) -> f64 {
        to_units(self.grid.patch)
    }

    /// Patches from left to right.
    pub fn columns(&self) -> usize {
        self.grid.columns
    }

    /// Patches from top to bottom.
    pub fn rows(&self) -> usize {
        self.rows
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
        f64::from(self.row(row, kind)[column]) / Self::FULL
    }

    /// How grown one kind is over the whole world, from 0 to 1.
    ///
    /// # Panics
    /// If there is no such kind.
    pub fn mean_level(&self, kind: usize) -> f64 {
        let pieces = (0..self.rows).flat_map(|row| self.row(row, kind).chunks(1 << 16));
        let sum: u64 =
            pieces.map(|it| u64::from(it.iter().map(|&level| u32::from(level)).sum::<u32>())).sum();
        sum as f64 / Self::FULL / (self.rows * self.grid.columns) as f64
    }

    #[inline]
    fn row(&self, row: usize, kind: usize) -> &[u16] {
        assert!(kind < self.grid.kinds, "no such kind of grass");
        &self.levels[(row * self.grid.kinds + kind) * self.grid.columns..][..self.grid.columns]
    }

    /// Gives a second's growth to the rows whose turn it is, so that no tick pays for the whole map.
    #[inline(always)]
    pub(crate) fn regrow(&mut self, field: &Field, grass: &Grass, tick: u64, growth: f64) {
        let period = field.ticks_per_second;
        let rows = self.levels.chunks_mut(self.grid.row_len());
        for row in rows.skip((tick % u64::from(period)) as usize).step_by(period as usize) {
            for (levels, rate) in row.chunks_mut(self.grid.columns).zip(grass.regrowth.values()) {
                let share = ((rate * growth).min(1.0) * Self::FULL).round() as u16;
                for level in levels {
                    let gain =
                        u32::from(!*level).wrapping_mul(share.into()).wrapping_add(1 << 15) >> 16;
                    *level = level.wrapping_add(gain as u16);
                }
            }
        }
    }

    pub(crate) fn digest(&self) -> u64 {
        let word = |four: &[u16]| four.iter().fold(0, |word, &level| word << 16 | u64::from(level));
        let (fours, rest) = self.levels.as_chunks::<4>();
        let words =
            fours.iter().map(|four| word(four)).chain((!rest.is_empty()).then(|| word(rest)));
        let hashes = words.enumerate().map(|(index, word)| absorb(absorb(0, index as u64), word));
        hashes.fold(0, u64::wrapping_add)
    }
}
