#![doc = include_str!("../README.md")]

// Debug builds. Inline and generic functions are compiled in the crate that calls them, where a
// profile override for this crate does not reach. So the public calls that do real work are inline
// or generic only without `debug_assertions`.

mod bag;
mod board;
mod bot;
mod config;
mod dealer;
mod dig;
mod digest;
mod error;
mod event;
mod falling;
mod field;
#[cfg(feature = "fumen")]
mod fumen;
mod game;
mod garbage;
mod input;
mod lock;
mod movegen;
mod opponent;
mod page;
mod piece;
mod placement;
mod rules;
mod search;
mod snapshot;
mod spin;
mod text;
mod versus;

pub use bag::{Bag, Randomizer};
pub use board::Board;
pub use bot::Bot;
pub use config::{Config, Goal, Handling};
pub use error::Error;
pub use event::{End, Event};
pub use field::{Cell, Field};
#[cfg(feature = "fumen")]
pub use fumen::FumenWriter;
pub use game::Game;
pub use input::{Input, Key};
pub use lock::{Clear, Lock, Stats};
pub use movegen::{Batch, Found, Move, Moves, Placements, perft};
pub use opponent::Opponent;
pub use page::Page;
pub use piece::{Orientation, Piece};
pub use placement::Placement;
pub use rules::{
    Attack, Kicks, LevelUps, Preset, RowTime, Rules, Scores, Spawn, Style, TICKS_PER_SECOND,
    Timing, time_per_row,
};
pub use search::{PieceSet, Queue, State};
pub use snapshot::Snapshot;
pub use spin::{Spin, SpinRule, Spins};
pub use versus::{Outcome, Player, Versus, VersusEvent, VersusInput, VersusSnapshot};

/// Rises only when the same config, seed and inputs would give another game.
pub const RULES_VERSION: u32 = 1;
