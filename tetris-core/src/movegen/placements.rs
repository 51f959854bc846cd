//! From sets of positions to a list of placements.

use super::grid::{Grid, MOST_BANDS};
use crate::piece::{Orientation, Piece};
use crate::placement::Placement;

/// The bands of any stack within the visible rows of the standard board.
pub(super) const FEW_BANDS: usize = 4;

/// Something for each band and orientation. Most boards need few bands, and never touch the rest of
/// the room.
#[derive(Clone, Debug)]
pub(super) enum Bands<T> {
    Few([[T; 4]; FEW_BANDS]),
    Many([[T; 4]; MOST_BANDS]),
}

impl<T> Bands<T> {
    #[inline(always)]
    pub fn get(&self) -> &[[T; 4]] {
        match self {
            Self::Few(bands) => bands,
            Self::Many(bands) => bands,
        }
    }

    #[inline(always)]
    pub fn get_mut(&mut self) -> &mut [[T; 4]] {
        match self {
            Self::Few(bands) => bands,
            Self::Many(bands) => bands,
        }
    }
}

/// The placements of one piece on one board, as an iterator that does not allocate.
///
/// Each set of cells comes once, in its [canonical](Placement::canonical) form. The order is fixed:
/// by orientation, then by the centre's row from the floor, then by its column.
#[derive(Clone, Debug)]
pub struct Placements {
    pub(super) resting: Bands<u64>,
    pub(super) cursor: Cursor,
}

impl Placements {
    pub(crate) fn none() -> Self {
        Self {
            resting: Bands::Few([[0; 4]; _]),
            cursor: Cursor::new(Piece::O, Grid::STANDARD, 1, 0),
        }
    }

    /// Keeps those that lie wholly in the lowest `rows` rows, as a search for a perfect clear needs.
    ///
    /// ```
    /// use tetris_core::{Board, Piece};
    ///
    /// assert_eq!(Board::default().placements(Piece::T).below(2).len(), 16);
    /// ```
    #[must_use]
    #[cfg_attr(not(debug_assertions), inline)]
    pub fn below(mut self, rows: u32) -> Self {
        self.cursor.limit(self.resting.get_mut(), rows);
        self
    }
}

impl Iterator for Placements {
    type Item = Placement;

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn next(&mut self) -> Option<Placement> {
        self.cursor.next(
            #[inline(always)]
            |band, o| self.resting.get()[band][o],
        )
    }

    #[inline]
    fn size_hint(&self) -> (usize, Option<usize>) {
        (self.cursor.left, Some(self.cursor.left))
    }

    #[inline]
    fn count(self) -> usize {
        self.cursor.left
    }
}

impl ExactSizeIterator for Placements {}

/// Walks through one board's resting positions, a set bit at a time.
#[derive(Clone, Debug)]
pub(super) struct Cursor {
    pub piece: Piece,
    pub grid: Grid,
    bands: usize,
    /// How many placements are still to come.
    pub left: usize,
    /// The orientation of the current word, and the band after it.
    orientation: usize,
    next_band: usize,
    /// The positions of the current word that are still to come.
    word: u64,
    /// The placement that its bit 0 stands for.
    origin: Placement,
    places: &'static [(i8, i8); 64],
}

impl Cursor {
    #[inline(always)]
    pub fn new(piece: Piece, grid: Grid, bands: usize, count: usize) -> Self {
        Self {
            piece,
            grid,
            bands,
            left: count,
            orientation: 0,
            next_band: 0,
            word: 0,
            origin: Placement { piece, orientation: Orientation::North, x: 0, y: 0 },
            places: grid.places(),
        }
    }

    /// The next placement. `read` gives the word of a band and an orientation.
    #[inline(always)]
    pub fn next(&mut self, read: impl Fn(usize, usize) -> u64) -> Option<Placement> {
        self.next_with_place(read).map(|(placement, _)| placement)
    }

    /// The same, with its band and bit.
    #[inline(always)]
    pub fn next_with_place(
        &mut self,
        read: impl Fn(usize, usize) -> u64,
    ) -> Option<(Placement, (usize, u32))> {
        self.left = self.left.checked_sub(1)?;
        while self.word == 0 {
            if self.next_band == self.bands {
                self.orientation += 1;
                self.next_band = 0;
            }
            let orientation = Orientation::from_quarters(self.orientation);
            let shape = self.piece.shape(orientation);
            let y = (self.next_band * self.grid.rows) as i8 - shape.bottom;
            self.origin = Placement { piece: self.piece, orientation, x: -shape.left, y };
            self.word = read(self.next_band, orientation as usize);
            self.next_band += 1;
        }
        let bit = self.word.trailing_zeros();
        self.word &= self.word - 1;
        let (dx, dy) = self.places[bit as usize];
        Some((self.origin.shifted(dx, dy), (self.next_band - 1, bit)))
    }

    /// Drops the positions that reach above `rows` rows, and counts those still to come.
    #[inline]
    pub fn limit(&mut self, resting: &mut [[u64; 4]], rows: u32) {
        self.left = 0;
        for o in self.orientation..self.piece.distinct_orientations() {
            let height = self.piece.shape(Orientation::from_quarters(o)).height;
            let bottoms = rows.saturating_add(1).saturating_sub(height.into()) as usize;
            let mut first = 0;
            if o == self.orientation {
                first = self.next_band;
                self.word &= self.grid.below(first.saturating_sub(1), bottoms);
                self.left += self.word.count_ones() as usize;
            }
            for (band, words) in resting[..self.bands].iter_mut().enumerate().skip(first) {
                words[o] &= self.grid.below(band, bottoms);
                self.left += words[o].count_ones() as usize;
            }
        }
    }
}
