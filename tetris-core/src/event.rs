use std::fmt;

use serde::{Deserialize, Serialize};

use crate::lock::Clear;
use crate::placement::Placement;
use crate::spin::Spin;

/// Something that happened in a tick, for effects and sounds.
///
/// ```
/// use tetris_core::{Config, Event, Game, Key};
///
/// let mut game = Game::new(Config::default(), 1)?;
/// game.step(&Key::HardDrop.tap());
/// assert!(matches!(game.events(), [Event::Dropped { rows: 19, .. }, Event::Locked { .. }]));
/// # Ok::<(), tetris_core::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Event {
    /// The piece shifted left or right.
    Moved,
    /// The piece turned.
    Turned,
    /// The piece went into hold.
    Held,
    /// The piece was hard-dropped or placed. `Locked` follows.
    #[non_exhaustive]
    Dropped {
        /// How far it fell.
        rows: u32,
    },
    /// The active piece cannot reach a placement that an input asked for, or not with that spin.
    /// It stays where it was. The step's other inputs still act, a hold among them.
    #[non_exhaustive]
    Refused {
        /// What was asked for.
        placement: Placement,
    },
    /// The piece joined the stack.
    #[non_exhaustive]
    Locked {
        /// Where, before any rows cleared.
        placement: Placement,
        /// The spin that it scored, with or without lines.
        spin: Spin,
    },
    /// The lock before it cleared lines.
    Cleared(Clear),
    /// The game reached this level.
    LevelUp(u32),
    /// Garbage pushed the stack up.
    #[non_exhaustive]
    GarbageRose {
        /// By how much.
        rows: u32,
        /// The column that is empty in those rows. Each change of column is another event.
        hole: u32,
    },
    /// The game ended.
    GameOver(End),
}

/// Why a game ended. Prints as its name in `snake_case`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum End {
    /// The goal was reached. Every other end is a loss.
    Goal,
    /// A new piece overlapped the stack.
    BlockOut,
    /// A piece locked wholly above the visible rows.
    LockOut,
    /// Garbage pushed the stack through the ceiling.
    TopOut,
}

impl fmt::Display for End {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Goal => "goal",
            Self::BlockOut => "block_out",
            Self::LockOut => "lock_out",
            Self::TopOut => "top_out",
        })
    }
}
