//! From masks of positions to a list of placements.

use std::ops::Range;

use crate::board::MAX_HEIGHT;
use crate::piece::{Orientation, Piece};
use crate::placement::Placement;

/// The placements of one piece on one board, as an iterator that does not allocate.
///
/// Each set of cells comes once, in its [canonical](Placement::canonical) form. The order is fixed:
/// by the centre's row from the floor, then by orientation, then by column.
#[derive(Clone, Debug)]
pub struct Placements {
    pub(super) masks: [[u32; 4]; MAX_HEIGHT],
    cursor: Cursor,
}

impl Placements {
    pub(crate) fn none() -> Self {
        Self::blank(Piece::T, 0)
    }

    #[inline(always)]
    pub(super) fn blank(piece: Piece, rows: usize) -> Self {
        Self { masks: [[0; 4]; _], cursor: Cursor::new(piece, rows) }
    }
}

impl Iterator for Placements {
    type Item = Placement;

    #[inline(always)]
    fn next(&mut self) -> Option<Placement> {
        self.cursor.next(|y| self.masks[y])
    }

    #[inline]
    fn count(self) -> usize {
        let unread = self.masks[self.cursor.unread].as_flattened();
        (self.cursor.row.count_ones() + unread.iter().map(|mask| mask.count_ones()).sum::<u32>())
            as usize
    }
}

/// Walks through rows, from the floor up, that have a mask of centres for each orientation.
#[derive(Clone, Debug)]
pub(super) struct Cursor {
    piece: Piece,
    unread: Range<usize>,
    /// What is left of the last row read: bit `32 * orientation + x` for each placement.
    row: u128,
}

impl Cursor {
    #[inline(always)]
    pub fn new(piece: Piece, rows: usize) -> Self {
        Self { piece, unread: 0..rows, row: 0 }
    }

    #[inline(always)]
    pub fn next(&mut self, masks: impl Fn(usize) -> [u32; 4]) -> Option<Placement> {
        while self.row == 0 {
            self.row = masks(self.unread.next()?)
                .iter()
                .rev()
                .fold(0, |row, &mask| row << 32 | u128::from(mask));
        }
        let bit = self.row.trailing_zeros() as usize;
        self.row &= self.row - 1;
        let (x, y) = ((bit % 32) as i8, self.unread.start as i8 - 1);
        Some(Placement {
            piece: self.piece,
            orientation: Orientation::from_quarters(bit / 32),
            x,
            y,
        })
    }
}
