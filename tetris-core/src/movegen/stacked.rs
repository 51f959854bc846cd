//! One narrow board, with 20 of its rows in a vector.
//!
//! Each of the four lanes holds a *band* of five rows, 12 bits apart. The bits past the last column
//! stay zero, as solid as a wall.
//!
//! ```text
//!  lane 3  rows 15 to 19
//!   ...                       bit 48  row 4  ..........##
//!  lane 0  rows 0 to 4:        ...
//!                             bit  0  row 0  ..........##
//! ```

use fearless_simd::{Simd, prelude::*, u64x4};

use super::layout::{Layout, OneBoard, Packing};
use crate::board::{Board, MAX_HEIGHT};
use crate::rules::kick_table::{KickTable, Look, Shift};

const STRIDE: u32 = Packing::BY_12.stride;
const BAND_ROWS: usize = Packing::BY_12.rows;
const BAND_BITS: u32 = BAND_ROWS as u32 * STRIDE;
const TOP_ROW: u32 = BAND_BITS - STRIDE;
const LANES: usize = 4;
pub(super) const TIER_ROWS: usize = LANES * BAND_ROWS;
pub(super) const MOST_TIERS: usize = MAX_HEIGHT.div_ceil(TIER_ROWS);

#[derive(Clone, Copy)]
pub(super) struct Stacked<S>(pub S);

/// Whether a board leaves the gap between rows that these kicks need.
#[inline(always)]
pub(super) fn can_stack(board: &Board, kicks: &KickTable) -> bool {
    board.cols() + u32::from(kicks.gap) <= STRIDE
}

/// x86 CPUs without AVX2 are too rare to be worth the build time.
pub(super) const fn is_worthwhile<S: Simd>() -> bool {
    S::u64s::LEN > 2 || !cfg!(target_arch = "x86_64")
}

impl<S: Simd> Stacked<S> {
    /// A tier's filled cells.
    #[inline(always)]
    pub fn filled(self, board: &Board, tier: usize) -> u64x4<S> {
        let rows = &board.all_rows()[tier * Self::ROWS..][..Self::ROWS];
        let mut filled = [0; LANES];
        unroll!(lane in [0, 1, 2, 3] {
            unroll!(i in [0, 1, 2, 3, 4] {
                filled[lane] |= u64::from(rows[lane * BAND_ROWS + i]) << (i as u32 * STRIDE);
            });
        });
        u64x4::from_slice(self.0, &filled)
    }

    /// The cells of a tier that are below row `y` of the board.
    #[inline(always)]
    pub fn below(self, tier: usize, y: usize) -> u64x4<S> {
        u64x4::from_fn(self.0, |lane| Packing::BY_12.below(tier * LANES + lane, y))
    }

    /// The `filled` cells, and all those under them.
    #[inline(always)]
    pub fn covered(self, filled: u64x4<S>) -> u64x4<S> {
        let nothing = self.repeated(0);
        let within_bands = Self::with_rows_below(filled);
        // A band's lowest row now tells all that it covers, for the one, two and three bands below.
        let mut from_above = (within_bands << TOP_ROW).slide::<1>(nothing);
        from_above |= from_above.slide::<1>(nothing);
        from_above |= from_above.slide::<2>(nothing);
        within_bands | Self::with_rows_below(from_above & ((1 << BAND_BITS) - 1))
    }

    /// Copies each bit down its band's column: by 1 row, then 2, then 4.
    #[inline(always)]
    fn with_rows_below(mut cells: u64x4<S>) -> u64x4<S> {
        unroll!(rows in [1, 2, 4] { cells |= cells >> (rows * STRIDE) });
        cells
    }

    /// Each lane gets the band above its own.
    #[inline(always)]
    fn bands_above(set: &impl Fn(isize) -> u64x4<S>) -> u64x4<S> {
        set(0).slide::<1>(set(1))
    }

    #[inline(always)]
    fn bands_below(set: &impl Fn(isize) -> u64x4<S>) -> u64x4<S> {
        set(-1).slide::<3>(set(0))
    }
}

impl<S: Simd> Layout for Stacked<S> {
    type Stored = u64x4<S>;
    type Word = u64x4<S>;

    const ROWS: usize = TIER_ROWS;
    const MARGIN: usize = 1;
    const IS_SPECIALISED: bool = true;

    #[inline(always)]
    fn load(self, stored: &u64x4<S>) -> u64x4<S> {
        *stored
    }
    #[inline(always)]
    fn store(self, stored: &mut u64x4<S>, word: u64x4<S>) {
        *stored = word;
    }
    #[inline(always)]
    fn repeated(self, columns: u32) -> u64x4<S> {
        const FIRST_COLUMN: u64 = ((1 << BAND_BITS) - 1) / ((1 << STRIDE) - 1);
        u64x4::splat(self.0, u64::from(columns) * FIRST_COLUMN)
    }
    #[inline(always)]
    fn only(self, x: u32, row: usize) -> u64x4<S> {
        let (band, bit) = Packing::BY_12.locate(x, row);
        let is_band = u64x4::from_slice(self.0, &[0, 1, 2, 3]).simd_eq(band as u64);
        is_band.select(u64x4::splat(self.0, 1 << bit), self.repeated(0))
    }
    #[inline(always)]
    fn any(word: u64x4<S>) -> bool {
        word.simd_eq(0).any_false()
    }

    /// Looks at one row share all but their last shift.
    #[inline(always)]
    fn look(self, set: impl Fn(isize) -> u64x4<S>, (dx, dy): Shift) -> u64x4<S> {
        let bits = u32::from(dy.unsigned_abs()) * STRIDE;
        let row = match dy {
            ..0 => set(0) << bits | Self::bands_below(&set) >> (BAND_BITS - bits),
            0 => set(0),
            1.. => set(0) >> bits | Self::bands_above(&set) << (BAND_BITS - bits),
        };
        if dx < 0 { row << u32::from(dx.unsigned_abs()) } else { row >> dx as u32 }
    }

    /// The bands form one long string of bits, which a move shifts.
    #[inline(always)]
    fn looker(self, set: impl Fn(isize) -> u64x4<S>) -> impl Fn(&Look) -> u64x4<S> {
        let bands = [Self::bands_below(&set), set(0), Self::bands_above(&set)];
        #[inline(always)]
        move |look| {
            let distance =
                i32::from(look.up) * STRIDE as i32 + i32::from(look.right) - i32::from(look.left);
            let lower = usize::from(distance >= 0);
            let bits = (if distance < 0 { distance + BAND_BITS as i32 } else { distance }) as u32;
            bands[lower] >> bits | bands[lower + 1] << (BAND_BITS - bits)
        }
    }

    #[inline(always)]
    fn spread(self, reached: &mut [u64x4<S>], fits: &[u64x4<S>]) {
        let nothing = self.repeated(0);
        loop {
            let mut new = nothing;
            for (reached, &fits) in reached.iter_mut().zip(fits) {
                // Two steps at a time halve the branches, which are hard to predict.
                let once = *reached | (*reached << 1 | *reached >> 1 | *reached >> STRIDE) & fits;
                let fallen = once >> STRIDE | once.slide::<1>(nothing) << TOP_ROW;
                *reached = once | (once << 1 | once >> 1 | fallen) & fits;
                new |= *reached ^ once;
            }
            if !Self::any(new) {
                return;
            }
            // It may be a long way down, so fall two rows more.
            for (reached, &fits) in reached.iter_mut().zip(fits) {
                *reached |= *reached >> (2 * STRIDE) & fits >> STRIDE & fits;
            }
        }
    }
}

impl<S: Simd> OneBoard for Stacked<S> {
    const PACKING: &Packing = &Packing::BY_12;

    #[inline(always)]
    fn pack(self, tier: usize, word: u64x4<S>, packed: &mut [u64]) {
        let bands = &mut packed[tier * LANES..][..LANES];
        (u64x4::from_slice(self.0, bands) | word).store_slice(bands);
    }

    #[inline(always)]
    fn count(self, word: u64x4<S>) -> usize {
        word.as_slice().iter().map(|band| band.count_ones() as usize).sum()
    }
}
