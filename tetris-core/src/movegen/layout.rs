//! What the search needs from a way of holding positions as bits.
//!
//! A set of positions belongs to one orientation. A bit stands for the piece with the lower left
//! corner of its cells there. So one shift moves the piece from many places at once, and one AND
//! tests all those moves. The board is cut into *tiers* of rows, and a tier of a set is one word.

use std::ops::{BitAnd, BitOr, BitOrAssign, BitXor, Not, Shr};

use crate::rules::kick_table::{Look, Shift};

pub(super) trait Layout: Copy {
    /// A tier in memory.
    type Stored: Copy;
    /// A tier in a register.
    type Word: Copy
        + BitAnd<Output = Self::Word>
        + BitOr<Output = Self::Word>
        + BitOrAssign
        + BitXor<Output = Self::Word>
        + Not<Output = Self::Word>
        + Shr<u32, Output = Self::Word>;

    /// The rows in a tier.
    const ROWS: usize;
    /// How many tiers away a kick can look. A search has this many spare ones below and above.
    const MARGIN: usize;
    /// Whether each piece and each modern preset gets machine code of its own, in which every
    /// shape and kick is a fixed shift.
    const IS_SPECIALISED: bool;

    fn load(self, stored: &Self::Stored) -> Self::Word;
    fn store(self, stored: &mut Self::Stored, word: Self::Word);
    /// The same columns in every row.
    fn repeated(self, columns: u32) -> Self::Word;
    /// One position, in a row of the tier.
    fn only(self, x: u32, row: usize) -> Self::Word;
    /// Whether any bit is set.
    fn any(word: Self::Word) -> bool;

    /// For each position of a tier, whether a set holds the one that a constant `shift` leads to.
    /// `set` gives its word that many tiers up. Bits that stand for no position may hold anything.
    fn look(self, set: impl Fn(isize) -> Self::Word, shift: Shift) -> Self::Word;

    /// The same for any number of moves that are read from a table.
    fn looker(self, set: impl Fn(isize) -> Self::Word) -> impl Fn(&Look) -> Self::Word;

    /// Adds all that slides and falls reach within a tier, in each of the orientations given.
    fn spread(self, reached: &mut [Self::Word], fits: &[Self::Word]);
}

/// A layout that holds one board, whose placements and spins are then read from it.
pub(super) trait OneBoard: Layout<Stored = <Self as Layout>::Word> {
    const PACKING: &Packing;

    /// Adds a tier to a set of positions that is packed for reading.
    fn pack(self, tier: usize, word: Self::Word, packed: &mut [u64]);
    /// The number of positions.
    fn count(self, word: Self::Word) -> usize;
}

/// How a set of positions lies in plain words, from the floor up.
#[derive(Debug)]
pub(super) struct Packing {
    /// The rows in a word.
    pub rows: usize,
    /// The bits that a row takes.
    pub stride: u32,
    /// The column and row of each bit.
    pub cells: [Cell; 64],
}

impl Packing {
    pub const BY_12: Self = Self::new(12);
    pub const BY_16: Self = Self::new(16);
    pub const BY_32: Self = Self::new(32);

    const fn new(stride: u32) -> Self {
        let mut cells = [0; 64];
        let mut bit = 0;
        while bit < u64::BITS {
            cells[bit as usize] = cell((bit % stride) as i8, (bit / stride) as i8);
            bit += 1;
        }
        Self { rows: (u64::BITS / stride) as usize, stride, cells }
    }

    /// The word and the bit of a position.
    #[inline(always)]
    pub fn locate(&self, x: u32, y: usize) -> (usize, u32) {
        (y / self.rows, (y % self.rows) as u32 * self.stride + x)
    }

    /// The bits of a word's rows that are below row `y` of the board.
    #[inline(always)]
    pub fn below(&self, word: usize, y: usize) -> u64 {
        let rows = y.saturating_sub(word * self.rows).min(self.rows);
        !u64::MAX.unbounded_shl(rows as u32 * self.stride)
    }
}

/// A column and a row, neither negative, so that one addition adds both. They are in the bytes
/// where a placement has them.
pub(super) type Cell = u32;

#[inline(always)]
pub(super) const fn cell(x: i8, y: i8) -> Cell {
    u32::from_le_bytes([0, 0, x as u8, y as u8])
}
