//! A rule set, as data. The game, the move generator and the search interface all read it.

mod attack;
#[cfg(feature = "toml")]
mod file;
pub(crate) mod kick_table;
mod kicks;
mod preset;
mod scores;
mod timing;

use std::time::Duration;

use serde::{Deserialize, Serialize};

pub use attack::Attack;
pub use kicks::Kicks;
pub use preset::Preset;
pub use scores::Scores;
pub(crate) use timing::TICK;
pub use timing::{LevelUps, RowTime, Style, TICKS_PER_SECOND, Timing, time_per_row};

use crate::bag::Randomizer;
use crate::board::Board;
use crate::error::Error;
use crate::piece::{Orientation, Piece};
use crate::placement::Placement;
use crate::spin::SpinRule;

/// How the game is played. Start from a [`Preset`] and change what differs.
///
/// ```
/// use tetris_core::{Config, Game, Key, Preset};
///
/// let mut config = Config::default().with_preset(Preset::League);
/// config.rules.hold = false;
/// assert_eq!(config.preset(), None);
///
/// let mut game = Game::new(config, 1)?;
/// game.step(&Key::Hold.tap());
/// assert_eq!(game.hold(), None);
/// # Ok::<(), tetris_core::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct Rules {
    /// The order of the pieces.
    pub randomizer: Randomizer,
    /// Where a new piece appears.
    pub spawn: Spawn,
    /// Whether [`Key::Hold`](crate::Key::Hold) acts.
    pub hold: bool,
    /// Whether [`Key::HardDrop`](crate::Key::HardDrop) acts.
    pub hard_drop: bool,
    /// Whether a piece that locks wholly above the visible rows ends the game.
    pub lock_out: bool,
    /// Which turns score a spin.
    pub spins: SpinRule,
    /// Gravity, levels and pauses.
    pub timing: Timing,
    /// What a lock is worth in points.
    pub scores: Scores,
    /// What a clear is worth in garbage.
    pub attack: Attack,
    /// The shifts that each turn tries.
    pub kicks: Kicks,
}

/// Where a new piece appears.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Spawn {
    /// Flat side down, just above the visible rows. It steps down one row at once if it can.
    Above,
    /// Flat side up, in the top visible rows.
    Inside,
}

/// The [guideline](Preset::Guideline) rules.
impl Default for Rules {
    fn default() -> Self {
        Preset::Guideline.rules().clone()
    }
}

impl Rules {
    /// The preset that has exactly these rules, if any does.
    pub fn preset(&self) -> Option<Preset> {
        Preset::ALL.iter().copied().find(|preset| preset.rules() == self)
    }

    /// Whether [`Key::HalfTurn`](crate::Key::HalfTurn) can turn any piece.
    pub fn has_half_turns(&self) -> bool {
        self.kicks.table().has_half_turns()
    }

    /// How long gravity takes to pull a piece down one row at `level`.
    pub fn time_per_row(&self, level: u32) -> Duration {
        Duration::from_micros(self.timing.row_time(level).into()) / TICKS_PER_SECOND
    }

    /// Which way a new piece points.
    pub fn spawn_orientation(&self) -> Orientation {
        match self.spawn {
            Spawn::Above => Orientation::North,
            Spawn::Inside => Orientation::South,
        }
    }

    /// Where `piece` appears on `board`.
    #[inline]
    pub fn spawn(&self, board: &Board, piece: Piece) -> Placement {
        match self.spawn {
            Spawn::Above => board.spawn(piece),
            Spawn::Inside => {
                let x = (board.cols() / 2) as i8;
                Placement { piece, orientation: Orientation::South, x, y: board.rows() as i8 - 1 }
            }
        }
    }

    /// Where a game's new `piece` is when it can first be moved. `None` if its
    /// [spawn](Self::spawn()) is blocked, which ends a game.
    #[inline]
    pub fn start(&self, board: &Board, piece: Piece) -> Option<Placement> {
        match self.spawn {
            Spawn::Above => board.start(piece),
            Spawn::Inside => Some(self.spawn(board, piece)).filter(|&spawn| board.fits(spawn)),
        }
    }

    /// Says what, if anything, is out of range.
    pub fn check(&self) -> Result<(), Error> {
        self.timing.check()?;
        self.scores.check()?;
        self.attack.check()
    }

    pub(crate) fn is_guideline(&self) -> bool {
        self == Preset::Guideline.rules()
    }
}
