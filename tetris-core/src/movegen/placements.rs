//! From sets of positions to a list of placements.

use super::layout::{Cell, Packing, cell};
use crate::board::MAX_HEIGHT;
use crate::piece::{Orientation, Piece};
use crate::placement::Placement;

/// The words of a set that lies within the visible rows of the standard board.
pub(super) const FEW_WORDS: usize = 4;
/// Those of a set on the largest board.
pub(super) const MOST_WORDS: usize = MAX_HEIGHT.div_ceil(Packing::BY_32.rows);

/// A set of positions for each orientation. Most need few words, and never touch the rest of the room.
#[derive(Clone, Debug)]
#[expect(clippy::large_enum_variant, reason = "listing must not allocate")]
pub(super) enum Packed {
    Few([[u64; FEW_WORDS]; 4]),
    Many([[u64; MOST_WORDS]; 4]),
}

impl Packed {
    /// Room for this many words, all zero.
    #[inline(always)]
    pub fn new(words: usize) -> Self {
        if words <= FEW_WORDS { Self::Few([[0; _]; 4]) } else { Self::Many([[0; _]; 4]) }
    }

    #[inline(always)]
    pub fn get(&self, o: usize) -> &[u64] {
        match self {
            Self::Few(sets) => &sets[o],
            Self::Many(sets) => &sets[o],
        }
    }

    #[inline(always)]
    pub fn get_mut(&mut self, o: usize) -> &mut [u64] {
        match self {
            Self::Few(sets) => &mut sets[o],
            Self::Many(sets) => &mut sets[o],
        }
    }
}

/// The placements of one piece on one board, as an iterator that does not allocate.
///
/// Each set of cells comes once, in its [canonical](Placement::canonical) form. The order is fixed:
/// by orientation, then by the centre's row from the floor, then by its column.
#[derive(Clone, Debug)]
pub struct Placements {
    pub(super) resting: Packed,
    pub(super) cursor: Cursor,
}

impl Placements {
    pub(crate) fn none() -> Self {
        Self { resting: Packed::new(0), cursor: Cursor::new(Piece::O, &Packing::BY_12, 1, 0) }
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
        self.cursor.limit(&mut self.resting, rows);
        self
    }
}

impl Iterator for Placements {
    type Item = Placement;

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn next(&mut self) -> Option<Placement> {
        let bit = self.cursor.advance(
            #[inline(always)]
            |o, word| self.resting.get(o)[word],
        )?;
        Some(self.cursor.placement(bit))
    }

    #[inline]
    fn size_hint(&self) -> (usize, Option<usize>) {
        (self.cursor.left(), Some(self.cursor.left()))
    }

    #[inline]
    fn count(self) -> usize {
        self.cursor.left()
    }
}

impl ExactSizeIterator for Placements {}

/// Walks through one board's resting positions, a set bit at a time.
#[derive(Clone, Debug)]
pub(super) struct Cursor {
    pub piece: Piece,
    pub packing: &'static Packing,
    /// The words of each orientation.
    words: usize,
    /// How many placements are still to come.
    left: usize,
    orientation: usize,
    /// The index of the word after the current one.
    next_word: usize,
    /// The positions of the current word that are still to come.
    bits: u64,
    /// The centre of the piece whose corner is on its bit 0.
    origin: Cell,
}

impl Cursor {
    /// For `count` placements, in the lowest `rows` rows.
    #[inline(always)]
    pub fn new(piece: Piece, packing: &'static Packing, rows: usize, count: usize) -> Self {
        let words = (rows as u32).div_ceil(packing.rows as u32) as usize;
        Self {
            piece,
            packing,
            words,
            left: count,
            orientation: 0,
            next_word: 0,
            bits: 0,
            origin: 0,
        }
    }

    #[inline(always)]
    pub fn left(&self) -> usize {
        self.left
    }

    /// Moves to the next position, and returns its bit. `read` gives an orientation's word.
    #[inline(always)]
    pub fn advance(&mut self, read: impl Fn(usize, usize) -> u64) -> Option<u32> {
        self.left = self.left.checked_sub(1)?;
        if self.bits == 0 {
            while self.bits == 0 {
                if self.next_word == self.words {
                    self.orientation += 1;
                    self.next_word = 0;
                }
                self.bits = read(self.orientation % 4, self.next_word);
                self.next_word += 1;
            }
            let shape = self.piece.shape(Orientation::from_quarters(self.orientation));
            let y = (self.word() * self.packing.rows) as i8;
            self.origin = cell(-shape.left, y - shape.bottom);
        }
        let bit = self.bits.trailing_zeros();
        self.bits &= self.bits - 1;
        Some(bit)
    }

    /// The index of the current word.
    #[inline(always)]
    pub fn word(&self) -> usize {
        self.next_word - 1
    }

    /// The placement that a bit of the current word stands for.
    #[inline(always)]
    pub fn placement(&self, bit: u32) -> Placement {
        let [.., x, y] = (self.origin + self.packing.cells[bit as usize % 64]).to_le_bytes();
        let orientation = Orientation::from_quarters(self.orientation);
        Placement { piece: self.piece, orientation, x: x as i8, y: y as i8 }
    }

    /// Drops the positions that reach above `rows` rows, and counts those still to come.
    #[inline]
    pub fn limit(&mut self, resting: &mut Packed, rows: u32) {
        let Self { piece, orientation, .. } = *self;
        self.left = 0;
        for o in orientation..piece.distinct_orientations() {
            let height = piece.shape(Orientation::from_quarters(o)).height;
            let bottoms = rows.saturating_add(1).saturating_sub(height.into()) as usize;
            let mut first = 0;
            if o == orientation {
                first = self.next_word;
                self.bits &= self.packing.below(first.saturating_sub(1), bottoms);
                self.left += self.bits.count_ones() as usize;
            }
            for (word, bits) in resting.get_mut(o)[..self.words].iter_mut().enumerate().skip(first)
            {
                *bits &= self.packing.below(word, bottoms);
                self.left += bits.count_ones() as usize;
            }
        }
    }
}
