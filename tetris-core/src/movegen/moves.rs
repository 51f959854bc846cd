//! Placements with their spins.

use super::placements::{Bands, Placements};
use super::spins::BySpin;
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
    /// `None` if the rules give this piece no spins.
    pub(super) by_spin: Option<Bands<BySpin>>,
}

impl Moves {
    pub(crate) fn none() -> Self {
        Self { placements: Placements::none(), by_spin: None }
    }

    /// Keeps those that lie wholly in the lowest `rows` rows, as a search for a perfect clear needs.
    #[must_use]
    #[cfg_attr(not(debug_assertions), inline)]
    pub fn below(mut self, rows: u32) -> Self {
        self.placements.cursor.limit(self.placements.resting.get_mut(), rows);
        self
    }

    /// The spins of the move that covers the same cells. There are none if there is no such move.
    pub(crate) fn spins_of(&self, placement: Placement) -> Spins {
        let cursor = &self.placements.cursor;
        let x = placement.left() as u32;
        if placement.piece != cursor.piece || placement.bottom() < 0 || x >= cursor.grid.stride {
            return Spins::default();
        }
        let (band, row) = cursor.grid.locate(placement.bottom() as usize);
        let o = placement.piece.canonical_orientation(placement.orientation) as usize;
        match self.placements.resting.get().get(band) {
            Some(words) if words[o] >> (row + x) & 1 != 0 => self.spins_at(band, o, row + x),
            _ => Spins::default(),
        }
    }

    #[inline(always)]
    fn spins_at(&self, band: usize, o: usize, bit: u32) -> Spins {
        let Some(by_spin) = &self.by_spin else { return Spins::new([true, false, false]) };
        let [none, mini, full] = by_spin.get()[band][o];
        Spins::new([none >> bit & 1 != 0, mini >> bit & 1 != 0, full >> bit & 1 != 0])
    }
}

impl Iterator for Moves {
    type Item = Move;

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn next(&mut self) -> Option<Move> {
        let Placements { resting, cursor } = &mut self.placements;
        let (placement, (band, bit)) = cursor.next_with_place(
            #[inline(always)]
            |band, o| resting.get()[band][o],
        )?;
        let spins = self.spins_at(band, placement.orientation as usize, bit);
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
