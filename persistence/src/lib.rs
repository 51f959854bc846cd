#![doc = include_str!("../README.md")]

mod diff;
mod draft;
#[cfg(feature = "eco")]
mod eco;
#[cfg(feature = "eco")]
mod eco_behaviour;
mod encoding;
mod envelope;
mod error;
mod file;
mod header;
mod inputs;
mod keyframes;
#[cfg(all(feature = "eco", feature = "tetris"))]
mod known_game;
mod listing;
mod log;
mod recording;
mod replay;
mod shelf;
mod simulation;
mod store;
#[cfg(feature = "tetris")]
mod tetris;
#[cfg(feature = "text")]
mod text;

pub use diff::{Difference, FieldDifference, diff};
#[cfg(feature = "eco")]
pub use eco::WorldSummary;
#[cfg(feature = "eco")]
pub use eco_behaviour::WorldWith;
pub use envelope::{FORMAT_VERSION, FileKind, read_file};
pub use error::{Error, Result};
pub use file::{AtomicFile, sync_file, write_file};
pub use header::Header;
pub use keyframes::DEFAULT_KEYFRAME_BUDGET;
#[cfg(all(feature = "eco", feature = "tetris"))]
pub use known_game::KnownGame;
pub use listing::{Listing, Stored};
pub use log::{DEFAULT_DIGEST_EVERY, MAX_DIGEST_EVERY};
pub use recording::{Parcel, Recording, random_seed};
pub use replay::Replay;
pub use shelf::Shelf;
pub use simulation::Simulation;
pub use store::{
    DirStore, MemoryStore, Store, assert_store_conforms, check_key, replace_keeping_unreadable,
};
#[cfg(feature = "tetris")]
pub use tetris::{
    Category, Entry, Leaderboard, MatchSummary, Rank, TetrisSummary, read_player_txt,
    write_player_txt,
};
#[cfg(feature = "text")]
pub use text::{decode_text, read_text};
