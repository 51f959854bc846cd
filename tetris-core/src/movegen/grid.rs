//! Positions as bits.
//!
//! The board is cut into *bands* of a few rows, and each band is the low 60 bits of a word. A row
//! takes `stride` bits, of which those past the last column stay zero, as solid as a wall.
//!
//! ```text
//!  bit 48  row 4  ..........##      The standard grid: five rows of 12 bits.
//!  bit 36  row 3  ..........##      `#` is never set.
//!   ...
//!  bit  0  row 0  ..........##
//! ```
//!
//! A set of positions belongs to one orientation. A bit stands for the piece with the lower left
//! corner of its cells there. So one shift moves the piece from 50 places at once, and one AND tests
//! all those moves.

use super::layout::Word;
use crate::board::{Board, MAX_HEIGHT};
use crate::piece::{Orientation, Piece};
use crate::placement::Placement;
use crate::rules::kick_table::{CORNER_REACH, KickTable};

/// The bits of a word that a band takes.
pub(super) const BAND_BITS: u32 = 60;
/// The most bands that a board has: one for each row.
pub(super) const MOST_BANDS: usize = MAX_HEIGHT;

/// How rows pack into bands.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Grid {
    /// The rows in a band, from 1 to 5.
    pub rows: usize,
    pub stride: u32,
}

impl Grid {
    /// That of a board of 10 columns, or any narrower one. It gets its own machine code.
    pub const STANDARD: Self = Self::with_rows(5);
    pub const WIDEST: Self = Self::with_rows(1);

    const fn with_rows(rows: usize) -> Self {
        Self { rows, stride: BAND_BITS / rows as u32 }
    }

    /// The densest grid that leaves the gap between rows that the kicks need.
    #[inline(always)]
    pub fn new(board: &Board, kicks: &KickTable) -> Self {
        let needed = board.cols() + u32::from(kicks.gap);
        if needed <= Self::STANDARD.stride {
            return Self::STANDARD;
        }
        Self::with_rows((BAND_BITS / needed) as usize)
    }

    /// How many bands away a kick can look. A search has this many spare ones below and above.
    #[inline(always)]
    pub const fn margin(self) -> usize {
        (CORNER_REACH as u32 * (self.stride + 1) / BAND_BITS) as usize + 1
    }

    /// The bands that a search of the tallest board needs.
    pub const fn most_padded_bands(self) -> usize {
        MAX_HEIGHT.div_ceil(self.rows) + 2 * self.margin()
    }

    /// The band that row `y` is in, and the bit at which the row starts.
    #[inline(always)]
    pub fn locate(self, y: usize) -> (usize, u32) {
        (y / self.rows, (y % self.rows) as u32 * self.stride)
    }

    /// The same bits in every row of a band.
    #[inline(always)]
    pub fn repeated(self, row: u32) -> u64 {
        let mut band = 0;
        for i in 0..self.rows as u32 {
            band |= u64::from(row) << (i * self.stride);
        }
        band
    }

    /// All the bits of a band's rows that are below row `y` of the board.
    #[inline(always)]
    pub fn below(self, band: usize, y: usize) -> u64 {
        let rows = y.saturating_sub(band * self.rows).min(self.rows);
        (1 << (rows as u32 * self.stride)) - 1
    }

    /// The filled cells of one band of a board.
    #[inline(always)]
    pub fn pack(self, board: &Board, band: usize) -> u64 {
        let mut filled = 0;
        for (i, &row) in board.all_rows()[band * self.rows..][..self.rows].iter().enumerate() {
            filled |= u64::from(row) << (i as u32 * self.stride);
        }
        filled
    }

    /// A placement's cells on the standard grid, with their corner on bit 0.
    #[inline(always)]
    pub fn standard_shape(placement: Placement) -> u64 {
        static SHAPES: [[u64; 4]; 7] = {
            let mut shapes = [[0; 4]; 7];
            let mut i = 0;
            while i < shapes.len() * 16 {
                let shape = Piece::ALL[i / 16].shape(Orientation::from_quarters(i / 4));
                let y = i % 4;
                shapes[i / 16][i / 4 % 4] |=
                    (shape.rows[y] as u64) << (y as u32 * Grid::STANDARD.stride);
                i += 1;
            }
            shapes
        };
        SHAPES[placement.piece as usize][placement.orientation as usize]
    }

    /// The rows of a band, from the lowest.
    #[inline(always)]
    pub fn unpack(self, band: u64) -> impl Iterator<Item = u32> {
        let row_mask = (1 << self.stride) - 1;
        (0..self.rows as u32).map(move |i| (band >> (i * self.stride) & row_mask) as u32)
    }

    /// For each bit of a band, what the set holds `dx` columns to the right and `dy` rows up. `set`
    /// gives its word that many bands up. The bits past the band may hold anything.
    #[inline(always)]
    pub fn look<W: Word>(self, set: impl Fn(isize) -> W, dx: i8, dy: i8) -> W {
        // The bands form one long string of bits. Starting some way back keeps the numbers positive.
        const BANDS_BACK: u32 = Grid::WIDEST.margin() as u32;
        let distance = i32::from(dy) * self.stride as i32 + i32::from(dx);
        let bit = (BANDS_BACK * BAND_BITS).wrapping_add_signed(distance);
        let band = (bit / BAND_BITS) as isize - BANDS_BACK as isize;
        let shift = bit % BAND_BITS;
        set(band) >> shift | set(band + 1) << (BAND_BITS - shift)
    }

    /// The same for constant distances. Looks at one row share all but their last shift.
    #[inline(always)]
    pub fn look_fixed<W: Word>(self, set: impl Fn(isize) -> W, dx: i8, dy: i8) -> W {
        let row = if dy == 0 { set(0) } else { self.look(set, 0, dy) };
        if dx < 0 { row << dx.unsigned_abs().into() } else { row >> dx.unsigned_abs().into() }
    }

    /// The column and row of each bit of a band.
    #[inline(always)]
    pub fn places(self) -> &'static [(i8, i8); 64] {
        static PLACES: [[(i8, i8); 64]; Grid::STANDARD.rows] = {
            let mut places = [[(0, 0); 64]; _];
            let mut i = 0;
            while i < places.len() * 64 {
                let stride = Grid::with_rows(i / 64 + 1).stride as i8;
                let bit = (i % 64) as i8;
                places[i / 64][i % 64] = (bit % stride, bit / stride);
                i += 1;
            }
            places
        };
        &PLACES[self.rows - 1]
    }
}
