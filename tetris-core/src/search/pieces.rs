//! Pieces in a row and in a set, each in one word.

use std::fmt;

use crate::piece::Piece;

const BITS_PER_PIECE: u32 = 3;

/// Up to [`Queue::CAPACITY`] pieces in order.
///
/// ```
/// use tetris_core::{Piece, Queue};
///
/// let mut queue = Queue::from_iter([Piece::T, Piece::I]);
/// queue.push(Piece::O);
/// assert_eq!(queue.pop(), Some(Piece::T));
/// assert!(queue.iter().eq([Piece::I, Piece::O]));
/// ```
// The first piece is in the lowest bits. Pieces are numbered from 1, so that 0 ends the queue.
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
pub struct Queue(pub(super) u64);

impl Queue {
    /// The most pieces that it holds.
    pub const CAPACITY: usize = (u64::BITS / BITS_PER_PIECE) as usize;

    /// How many pieces it holds.
    #[inline]
    pub fn len(self) -> usize {
        (u64::BITS - self.0.leading_zeros()).div_ceil(BITS_PER_PIECE) as usize
    }

    /// Whether it holds none.
    #[inline]
    pub fn is_empty(self) -> bool {
        self.0 == 0
    }

    /// Takes out the first piece.
    #[inline]
    pub fn pop(&mut self) -> Option<Piece> {
        let number = self.0 % (1 << BITS_PER_PIECE);
        self.0 >>= BITS_PER_PIECE;
        Some(Piece::ALL[number.checked_sub(1)? as usize])
    }

    /// Adds a piece at the end.
    ///
    /// # Panics
    /// If it is full.
    #[inline]
    pub fn push(&mut self, piece: Piece) {
        assert!(self.len() < Self::CAPACITY, "a queue holds {} pieces", Self::CAPACITY);
        self.0 |= (piece as u64 + 1) << (BITS_PER_PIECE * self.len() as u32);
    }

    /// The pieces, soonest first.
    #[inline]
    pub fn iter(mut self) -> impl Iterator<Item = Piece> + Clone {
        std::iter::from_fn(move || self.pop())
    }
}

/// Takes the first [`Queue::CAPACITY`] pieces, so a [`Bag`](crate::Bag) will do.
impl FromIterator<Piece> for Queue {
    fn from_iter<I: IntoIterator<Item = Piece>>(pieces: I) -> Self {
        let mut queue = Self::default();
        for piece in pieces.into_iter().take(Self::CAPACITY) {
            queue.push(piece);
        }
        queue
    }
}

impl fmt::Debug for Queue {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_list().entries(self.iter()).finish()
    }
}

/// Some of the seven pieces.
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
pub struct PieceSet(pub(super) u8);

impl PieceSet {
    /// All seven.
    pub const ALL: Self = Self((1 << Piece::ALL.len()) - 1);

    /// Whether it holds `piece`.
    #[inline]
    pub fn contains(self, piece: Piece) -> bool {
        self.0 & 1 << piece as u8 != 0
    }

    /// How many pieces it holds.
    #[inline]
    pub fn len(self) -> usize {
        self.0.count_ones() as usize
    }

    /// Whether it holds none.
    #[inline]
    pub fn is_empty(self) -> bool {
        self.0 == 0
    }

    /// The set, less `piece`.
    #[inline]
    pub fn without(self, piece: Piece) -> Self {
        Self(self.0 & !(1 << piece as u8))
    }

    /// The pieces, in the order of [`Piece::ALL`].
    #[inline]
    pub fn iter(self) -> impl Iterator<Item = Piece> + Clone {
        Piece::ALL.into_iter().filter(move |&piece| self.contains(piece))
    }
}

impl FromIterator<Piece> for PieceSet {
    fn from_iter<I: IntoIterator<Item = Piece>>(pieces: I) -> Self {
        Self(pieces.into_iter().fold(0, |bits, piece| bits | 1 << piece as u8))
    }
}

impl fmt::Debug for PieceSet {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_set().entries(self.iter()).finish()
    }
}
