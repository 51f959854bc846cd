use serde::{Deserialize, Serialize};

use crate::board::Board;
use crate::kicks::KICKS;
use crate::piece::{Piece, Turn};
use crate::placement::Placement;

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

impl Spin {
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
        // Clockwise from the top left, so that corners `o` and `o + 1` flank orientation `o`'s point.
        let filled = [(-1, 1), (1, 1), (1, -1), (-1, -1)]
            .map(|(dx, dy)| board.is_filled(i32::from(at.x) + dx, i32::from(at.y) + dy));
        let front = [at.orientation, at.orientation.turned(Turn::Clockwise)];
        if filled.iter().filter(|&&corner| corner).count() < 3 {
            Self::None
        } else if front.iter().all(|&corner| filled[corner as usize]) || attempt == KICKS - 1 {
            Self::Full
        } else {
            Self::Mini
        }
    }
}
