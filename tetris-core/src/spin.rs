use std::fmt;

use serde::{Deserialize, Serialize};

use crate::board::Board;
use crate::piece::{Piece, Turn};
use crate::placement::Placement;

/// How many of the four cells diagonal to a T's centre must be filled.
const CORNERS_FOR_A_SPIN: usize = 3;

/// Those cells, clockwise from the top left, so that the two beside the T's point have the numbers
/// of its orientation and of the next one.
pub(crate) const CORNERS: [(i8, i8); 4] = [(-1, 1), (1, 1), (1, -1), (-1, -1)];

/// The try, counted from 0, that makes a T's mini a full spin.
pub(crate) const UPGRADING_TRY: usize = 4;

/// What a piece scores for turning into a tight place. Better spins compare greater.
#[derive(
    Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize,
)]
#[serde(rename_all = "snake_case")]
pub enum Spin {
    /// No spin.
    #[default]
    None,
    /// A mini spin.
    Mini,
    /// A T-spin.
    Full,
}

/// Which pieces can spin. A piece spins only if its last move was a turn.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum SpinRule {
    /// No piece.
    None,
    /// A T with three corners filled. The spin is full if both beside its point are, or if the turn
    /// took its fifth shift.
    TSpins,
    /// The same, and otherwise a mini for any piece but O that cannot move up, down, left or right.
    AllMini,
}

/// The spins that a placement can score. One place may be reached both with a turn and without.
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
pub struct Spins(u8);

impl Spins {
    /// Whether some way to the placement scores `spin`.
    #[inline]
    pub fn contains(self, spin: Spin) -> bool {
        self.0 & 1 << spin as u8 != 0
    }

    /// From the worst to the best.
    #[inline]
    pub fn iter(self) -> impl DoubleEndedIterator<Item = Spin> {
        Spin::ALL.into_iter().filter(move |&spin| self.contains(spin))
    }

    /// The best of them, if there are any.
    #[inline]
    pub fn best(self) -> Option<Spin> {
        self.iter().next_back()
    }

    /// From whether it holds no spin, a mini and a full spin.
    #[inline]
    pub(crate) fn new([none, mini, full]: [bool; 3]) -> Self {
        Self(u8::from(none) | u8::from(mini) << 1 | u8::from(full) << 2)
    }
}

impl fmt::Debug for Spins {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_set().entries(self.iter()).finish()
    }
}

impl Spin {
    pub(crate) const ALL: [Self; 3] = [Self::None, Self::Mini, Self::Full];

    /// Its own out of the values for no spin, a mini and a full spin.
    #[inline]
    pub(crate) fn pick<T: Copy>(self, values: [T; 3]) -> T {
        values[self as usize]
    }
}

impl SpinRule {
    #[inline]
    pub(crate) fn counts_corners(self, piece: Piece) -> bool {
        self != Self::None && piece == Piece::T
    }

    #[inline]
    pub(crate) fn counts_immobility(self, piece: Piece) -> bool {
        self == Self::AllMini && piece != Piece::O
    }

    /// Whether a last turn to `at` would be a spin.
    pub(crate) fn is_possible(self, board: &Board, at: Placement) -> bool {
        self.after_turn(board, at, 0) != Spin::None
    }

    /// The spin of a piece that has just turned to `at` by its `attempt`th try.
    #[inline]
    pub(crate) fn after_turn(self, board: &Board, at: Placement, attempt: usize) -> Spin {
        if self.counts_corners(at.piece) {
            let filled = CORNERS.map(|(dx, dy)| {
                let corner = at.shifted(dx, dy);
                board.is_filled(corner.x.into(), corner.y.into())
            });
            if filled.iter().filter(|&&corner| corner).count() >= CORNERS_FOR_A_SPIN {
                let next = at.orientation.turned(Turn::Clockwise);
                let front_is_filled = filled[at.orientation as usize] && filled[next as usize];
                let is_full = front_is_filled || attempt == UPGRADING_TRY;
                return if is_full { Spin::Full } else { Spin::Mini };
            }
        }
        let is_blocked = |(dx, dy)| !board.fits(at.shifted(dx, dy));
        let steps = [(0, 1), (0, -1), (-1, 0), (1, 0)];
        if self.counts_immobility(at.piece) && steps.into_iter().all(is_blocked) {
            return Spin::Mini;
        }
        Spin::None
    }
}
