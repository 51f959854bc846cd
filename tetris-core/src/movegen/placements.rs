//! From masks of positions to a list of placements.

use std::ops::Range;

use crate::piece::{Orientation, Piece};
use crate::placement::Placement;

/// For each row from the floor and each orientation, a mask of the centres of placements.
pub(super) type Resting<T> = [[T; 4]; 64];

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

    #[inline(always)]
    fn next(&mut self) -> Option<Placement> {
        self.cursor.next(
            #[inline(always)]
            |cursor| cursor.read(&self.resting, |&mask| mask),
        )
    }

    #[inline]
    fn count(mut self) -> usize {
        let mut count = self.cursor.word.count_ones();
        while self.cursor.advance() {
            count += self.cursor.read(&self.resting, |&mask| mask).count_ones();
        }
        count as usize
    }
}

/// Walks through one board's masks. It packs several rows of one orientation into a word, since the
/// number of placements in such a word varies little, and so its loop's end is well predicted.
#[derive(Clone, Debug)]
pub(super) struct Cursor {
    piece: Piece,
    rows: usize,
    /// A row takes `1 << row_shift` bits of the word: 16 or 32.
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
        let row_shift = if cols <= 16 { 4 } else { 5 };
        Self { piece, rows, row_shift, orientation: 0, span: 0..0, word: 0 }
    }

    /// `read` calls [`Self::read`] on the board's masks.
    #[inline(always)]
    pub fn next(&mut self, read: impl Fn(&Self) -> u128) -> Option<Placement> {
        while self.word == 0 {
            if !self.advance() {
                return None;
            }
            self.word = read(self);
        }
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
            (self.orientation, y) = (self.orientation + 1, 0);
        }
        self.span = y..self.rows.min(y + (128 >> self.row_shift));
        true
    }

    /// The current word.
    #[inline(always)]
    pub fn read<T>(&self, resting: &Resting<T>, mask: impl Fn(&T) -> u32) -> u128 {
        let rows = &resting[self.span.start..];
        let word = match self.row_shift {
            4 => pack(&rows[..8], self.orientation, mask),
            _ => pack(&rows[..4], self.orientation, mask),
        };
        // Rows past the span hold leftovers.
        word & u128::MAX >> (128 - (self.span.len() << self.row_shift))
    }
}

/// Shares a word equally between one orientation's masks in `rows`.
#[inline(always)]
fn pack<T>(rows: &[[T; 4]], orientation: usize, mask: impl Fn(&T) -> u32) -> u128 {
    let mut word = 0;
    for (i, row) in rows.iter().enumerate() {
        word |= u128::from(mask(&row[orientation % 4])) << (i * 128 / rows.len());
    }
    word
}
