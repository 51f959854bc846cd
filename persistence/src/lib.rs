#![doc = include_str!("../README.md")]

mod diff;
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
mod text;

pub use diff::{Difference, FieldDifference, diff};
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
pub use text::{decode_text, read_text};
