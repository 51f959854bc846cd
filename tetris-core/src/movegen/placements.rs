//! From masks of positions to a list of placements.

use std::ops::Range;

use super::masks::ROWS;
use crate::piece::{Orientation, Piece};
use crate::placement::Placement;

/// For each row from the floor and each orientation, a mask of the centres of placements.
pub(super) type Resting<T> = [[T; 4]; ROWS];

// A row takes `1 << shift` bits of a cursor's word: 16, or 32 on a wider board.
const NARROW_SHIFT: u32 = u16::BITS.ilog2();
const WIDE_SHIFT: u32 = u32::BITS.ilog2();
const WORD_BITS: usize = u128::BITS as usize;

/// The placements of one piece on one board, as an iterator that does not allocate.
///
/// Each set of cells comes once, in its [canonical](Placement::canonical) form. The order is fixed:
/// by orientation, then by the centre's row from the floor, then by its column.
#[derive(Clone, Debug)]
pub struct Placements {
    pub(super) resting: Resting<u32>,
    cursor: Cursor,
}

impl Placements {
    pub(crate) fn none() -> Self {
        Self::blank(Piece::O, 0, 0)
    }

    #[inline(always)]
    pub(super) fn blank(piece: Piece, cols: u32, rows: usize) -> Self {
        Self { resting: [[0; 4]; _], cursor: Cursor::new(piece, cols, rows) }
    }
}

impl Iterator for Placements {
    type Item = Placement;

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn next(&mut self) -> Option<Placement> {
        self.cursor.next(
            #[inline(always)]
            |cursor| cursor.read(&self.resting, |&mask| mask),
        )
    }

    #[cfg_attr(not(debug_assertions), inline)]
    fn count(mut self) -> usize {
        let mut count = self.cursor.word.count_ones();
        while self.cursor.advance() {
            count += self.cursor.read(&self.resting, |&mask| mask).count_ones();
        }
        count as usize
    }
}

/// Walks through one board's masks, a set bit at a time.
///
/// The number of placements in one mask varies so much that the CPU would mispredict the end of
/// nearly every mask. So several rows of one orientation are packed into one word, whose number of
/// placements varies little.
#[derive(Clone, Debug)]
pub(super) struct Cursor {
    piece: Piece,
    rows: usize,
    /// `NARROW_SHIFT` or `WIDE_SHIFT`.
    row_shift: u32,
    orientation: usize,
    /// The rows in the word.
    span: Range<usize>,
    /// Those of its placements that are still to come.
    word: u128,
}

impl Cursor {
    #[inline(always)]
    pub fn new(piece: Piece, cols: u32, rows: usize) -> Self {
        let row_shift = if cols <= u16::BITS { NARROW_SHIFT } else { WIDE_SHIFT };
        Self { piece, rows, row_shift, orientation: 0, span: 0..0, word: 0 }
    }

    /// The next placement. `read` must call [`Self::read`] on the board's masks, which only the
    /// caller knows where to find.
    #[inline(always)]
    pub fn next(&mut self, read: impl Fn(&Self) -> u128) -> Option<Placement> {
        while self.word == 0 {
            if !self.advance() {
                return None;
            }
            self.word = read(self);
        }
        // Take the lowest bit. Its number is the row within the word, and then the column.
        let bit = self.word.trailing_zeros();
        self.word &= self.word - 1;
        Some(Placement {
            piece: self.piece,
            orientation: Orientation::from_quarters(self.orientation),
            x: (bit & ((1 << self.row_shift) - 1)) as i8,
            y: (self.span.start as u32 + (bit >> self.row_shift)) as i8,
        })
    }

    /// Moves to the next word, if there is one.
    #[inline(always)]
    fn advance(&mut self) -> bool {
        let mut y = self.span.end;
        if y == self.rows {
            if self.orientation + 1 == self.piece.distinct_orientations() {
                return false;
            }
            self.orientation += 1;
            y = 0;
        }
        self.span = y..self.rows.min(y + (WORD_BITS >> self.row_shift));
        true
    }

    /// The current word.
    #[inline(always)]
    pub fn read<T>(&self, resting: &Resting<T>, mask: impl Fn(&T) -> u32) -> u128 {
        let rows = &resting[self.span.start..];
        // With a constant number of rows in each arm, `pack` has no loop.
        let word = match self.row_shift {
            NARROW_SHIFT => pack(&rows[..WORD_BITS >> NARROW_SHIFT], self.orientation, mask),
            _ => pack(&rows[..WORD_BITS >> WIDE_SHIFT], self.orientation, mask),
        };
        // Rows past the span hold leftovers.
        let bits_in_span = self.span.len() << self.row_shift;
        word & (u128::MAX >> (WORD_BITS - bits_in_span))
    }
}

/// Shares a word equally between one orientation's masks in `rows`.
#[inline(always)]
fn pack<T>(rows: &[[T; 4]], orientation: usize, mask: impl Fn(&T) -> u32) -> u128 {
    let mut word = 0;
    for (i, row) in rows.iter().enumerate() {
        word |= u128::from(mask(&row[orientation % 4])) << (i * WORD_BITS / rows.len());
    }
    word
}
