//! Placements with their spins.

use super::placements::{Packed, Placements};
use crate::placement::Placement;
use crate::spin::{Spin, Spins};

/// A placement, and what it can score.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Move {
    /// Where the piece locks.
    pub placement: Placement,
    /// The best of its `spins`.
    pub spin: Spin,
    /// Each spin that some way of getting there scores.
    pub spins: Spins,
}

/// The [`Placements`] of one piece on one board, each with its spins. It does not allocate.
#[derive(Clone, Debug)]
pub struct Moves {
    pub(super) placements: Placements,
    /// Those that can score no spin, a mini and a full spin. `None` if the rules give this piece no spins.
    pub(super) by_spin: Option<[Packed; 3]>,
}

impl Moves {
    pub(crate) fn none() -> Self {
        Self { placements: Placements::none(), by_spin: None }
    }

    /// Keeps those that lie wholly in the lowest `rows` rows, as a search for a perfect clear needs.
    #[must_use]
    #[cfg_attr(not(debug_assertions), inline)]
    pub fn below(mut self, rows: u32) -> Self {
        self.placements.cursor.limit(&mut self.placements.resting, rows);
        self
    }

    /// The spins of the move that covers the same cells. There are none if there is no such move.
    pub(crate) fn spins_of(&self, placement: Placement) -> Spins {
        let Placements { resting, cursor } = &self.placements;
        let x = placement.left() as u32;
        if placement.piece != cursor.piece || placement.bottom() < 0 || x >= cursor.packing.stride {
            return Spins::default();
        }
        let (word, bit) = cursor.packing.locate(x, placement.bottom() as usize);
        let o = placement.canonical().orientation as usize;
        match resting.get(o).get(word) {
            Some(bits) if bits >> bit & 1 != 0 => self.spins_at(o, word, bit),
            _ => Spins::default(),
        }
    }

    #[inline(always)]
    fn spins_at(&self, o: usize, word: usize, bit: u32) -> Spins {
        let Some([none, mini, full]) = &self.by_spin else {
            return Spins::new([true, false, false]);
        };
        let holds = |set: &Packed| set.get(o)[word] >> bit & 1 != 0;
        Spins::new([holds(none), holds(mini), holds(full)])
    }
}

impl Iterator for Moves {
    type Item = Move;

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn next(&mut self) -> Option<Move> {
        let Placements { resting, cursor } = &mut self.placements;
        let bit = cursor.advance(
            #[inline(always)]
            |o, word| resting.get(o)[word],
        )?;
        let placement = cursor.placement(bit);
        let word = cursor.word();
        let spins = self.spins_at(placement.orientation as usize, word, bit);
        Some(Move { placement, spin: spins.best().unwrap_or_default(), spins })
    }

    #[inline]
    fn size_hint(&self) -> (usize, Option<usize>) {
        self.placements.size_hint()
    }

    #[inline]
    fn count(self) -> usize {
        self.len()
    }
}

impl ExactSizeIterator for Moves {}
