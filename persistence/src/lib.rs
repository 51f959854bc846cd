#![doc = include_str!("../README.md")]

mod clock;
mod diff;
#[cfg(feature = "eco")]
mod eco;
mod envelope;
mod error;
mod file;
mod keyframes;
mod log;
mod recording;
mod replay;
mod settings;
mod shelf;
mod simulation;
mod store;
#[cfg(feature = "tetris")]
mod tetris;
mod text;

pub use clock::format_date;
pub use diff::{Difference, FieldDifference, diff};
#[cfg(feature = "eco")]
pub use eco::WorldSummary;
pub use envelope::{FORMAT_VERSION, FileKind, Header, read_file};
pub use error::{Error, Result};
pub use file::{AtomicFile, write_file};
pub use log::{DEFAULT_DIGEST_EVERY, MAX_DIGEST_EVERY};
pub use recording::{Recording, random_seed};
pub use replay::Replay;
pub use settings::{load_settings, save_settings};
pub use shelf::{Listing, Shelf, Stored};
pub use simulation::Simulation;
pub use store::{DirStore, MemoryStore, Store};
#[cfg(feature = "tetris")]
pub use tetris::{
    Category, Entry, Leaderboard, MatchSummary, Rank, TetrisSummary, read_player_txt,
    write_player_txt,
};
pub use text::{decode_text, read_text};
