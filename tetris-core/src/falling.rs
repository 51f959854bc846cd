//! The active piece: its moves, its gravity and its lock delay.

use serde::{Deserialize, Serialize};

use crate::board::Board;
use crate::config::Config;
use crate::piece::Turn;
use crate::placement::Placement;
use crate::rules::{Rules, TICK};
use crate::snapshot::is_default;
use crate::spin::Spin;

/// The ticks that a row of a classic soft drop takes.
const CLASSIC_SOFT_DROP: u8 = 2;

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Falling {
    pub at: Placement,
    /// What it would score if it locked now. Only a turn sets it, and any other move cancels it.
    pub spin: Spin,
    /// Time spent towards the next row, in millionths of a tick.
    pub fall_time: u32,
    /// How much of the lock delay has passed.
    pub ticks_grounded: u32,
    /// How often a move has restarted the lock delay.
    pub resets_used: u32,
    /// The lowest row that any of its cells has reached.
    pub lowest: i32,
    /// In the classic style, the ticks until soft drop next pulls it, or 0 if it is not pulling.
    #[serde(default, skip_serializing_if = "is_default")]
    pub soft_drop_in: u8,
}

/// What pulls a piece down in a tick of the classic style.
#[derive(PartialEq, Eq)]
pub(crate) enum Pull {
    Gravity,
    SoftDrop,
}

impl Falling {
    pub fn new(at: Placement) -> Self {
        let lowest = at.bottom();
        Self {
            at,
            spin: Spin::None,
            fall_time: 0,
            ticks_grounded: 0,
            resets_used: 0,
            lowest,
            soft_drop_in: 0,
        }
    }

    /// Shifts up to `most` columns, as one move. Returns whether it moved.
    #[inline(always)]
    pub fn shift(&mut self, board: &Board, direction: i8, most: u32) -> bool {
        let mut to = self.at;
        for _ in 0..most {
            if !board.fits(to.shifted(direction, 0)) {
                break;
            }
            to = to.shifted(direction, 0);
        }
        let moved = to != self.at;
        if moved {
            self.steer(board, to, Spin::None);
        }
        moved
    }

    /// Returns whether it turned.
    #[inline(always)]
    pub fn turn(&mut self, board: &Board, rules: &Rules, turn: Turn) -> bool {
        let Some((to, attempt)) = rules.kicks.turn(board, self.at, turn) else { return false };
        self.steer(board, to, rules.spins.after_turn(board, to, attempt));
        true
    }

    /// Falls up to `most` rows, and returns how many.
    #[inline]
    pub fn fall(&mut self, board: &Board, most: u32) -> u32 {
        let room = self.at.y - board.dropped(self.at).y;
        let rows = most.min(room as u32);
        if rows > 0 {
            self.go(self.at.shifted(0, -(rows as i8)), Spin::None);
        }
        rows
    }

    /// Lets gravity pull for `time`, at `row_time` a row. Returns the rows fallen.
    #[inline]
    pub fn pull(&mut self, board: &Board, time: u32, row_time: u32) -> u32 {
        self.fall_time += time;
        if self.fall_time < row_time {
            return 0;
        }
        let rows = self.fall_time / row_time;
        self.fall_time %= row_time;
        self.fall(board, rows)
    }

    pub fn start_classic_soft_drop(&mut self) {
        // The tick of the press counts one off.
        self.soft_drop_in = CLASSIC_SOFT_DROP + 1;
    }

    /// Lets a tick of the classic style pass, and says why the piece is due to fall a row, if it is.
    pub fn classic_pull(&mut self, row_time: u32) -> Option<Pull> {
        self.fall_time += TICK;
        let mut pull = (self.fall_time >= row_time).then_some(Pull::Gravity);
        if self.soft_drop_in == 1 {
            self.soft_drop_in = CLASSIC_SOFT_DROP;
            pull = Some(Pull::SoftDrop);
        } else {
            self.soft_drop_in = self.soft_drop_in.saturating_sub(1);
        }
        if pull.is_some() {
            self.fall_time = 0;
        }
        pull
    }

    /// Lets a tick of lock delay pass. Returns whether the piece must lock.
    #[inline]
    pub fn must_lock(&mut self, board: &Board, config: &Config) -> bool {
        if !board.is_grounded(self.at) {
            return false;
        }
        self.ticks_grounded += 1;
        self.ticks_grounded > config.lock_delay || self.resets_used >= config.lock_resets
    }

    /// A shift or turn uses up a reset once the piece has touched down on its lowest row.
    #[inline]
    fn steer(&mut self, board: &Board, to: Placement, spin: Spin) {
        if self.resets_used > 0 || board.is_grounded(self.at) {
            self.resets_used = self.resets_used.saturating_add(1);
        }
        self.ticks_grounded = 0;
        self.go(to, spin);
    }

    #[inline]
    fn go(&mut self, to: Placement, spin: Spin) {
        self.at = to;
        self.spin = spin;
        // Only a new lowest row gives the resets back, or kicking up and falling would never end.
        if to.bottom() < self.lowest {
            self.lowest = to.bottom();
            self.resets_used = 0;
        }
    }
}
