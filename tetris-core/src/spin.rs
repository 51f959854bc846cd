use serde::{Deserialize, Serialize};

use crate::board::Board;
use crate::kicks::KICKS;
use crate::piece::{Piece, Turn};
use crate::placement::Placement;

/// How many of the four cells diagonal to a T's centre must be filled.
const CORNERS_FOR_A_SPIN: usize = 3;

/// What a T scores for turning into a tight place. Better spins compare greater.
#[derive(
    Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize,
)]
#[serde(rename_all = "snake_case")]
pub enum Spin {
    /// No spin.
    #[default]
    None,
    /// A mini T-spin.
    Mini,
    /// A T-spin.
    Full,
}

/// The spins that a placement can score. One place may be reached both with a turn and without.
#[derive(Clone, Copy, Default)]
pub(crate) struct Spins(u8);

impl Spins {
    pub fn only(spin: Spin) -> Self {
        Self(1 << spin as u8)
    }

    pub fn add(&mut self, spin: Spin) {
        self.0 |= Self::only(spin).0;
    }

    pub fn contains(self, spin: Spin) -> bool {
        self.0 & Self::only(spin).0 != 0
    }

    /// From the worst to the best.
    pub fn iter(self) -> impl DoubleEndedIterator<Item = Spin> {
        Spin::ALL.into_iter().filter(move |&spin| self.contains(spin))
    }

    pub fn best(self) -> Option<Spin> {
        self.iter().next_back()
    }
}

impl Spin {
    pub(crate) const ALL: [Self; 3] = [Self::None, Self::Mini, Self::Full];

    /// Whether a last turn to `at` would be a spin.
    pub(crate) fn is_possible(board: &Board, at: Placement) -> bool {
        Self::after_turn(board, at, 0) != Self::None
    }

    /// The spin of a piece that has just turned to `at` by its `attempt`th kick.
    #[inline]
    pub(crate) fn after_turn(board: &Board, at: Placement, attempt: usize) -> Self {
        if at.piece != Piece::T {
            return Self::None;
        }
        // The corners go clockwise from the top left, so that the two beside the T's point have
        // the numbers of its orientation and of the next one.
        let filled = [(-1, 1), (1, 1), (1, -1), (-1, -1)]
            .map(|(dx, dy)| board.is_filled(i32::from(at.x) + dx, i32::from(at.y) + dy));
        if filled.iter().filter(|&&corner| corner).count() < CORNERS_FOR_A_SPIN {
            return Self::None;
        }
        let next = at.orientation.turned(Turn::Clockwise);
        let front_is_filled = filled[at.orientation as usize] && filled[next as usize];
        let took_last_kick = attempt == KICKS - 1;
        if front_is_filled || took_last_kick { Self::Full } else { Self::Mini }
    }
}
