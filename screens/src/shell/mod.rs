//! What the screens of any game are built on.

mod context;
pub mod host;
mod notices;
mod screen;
pub mod table;
pub mod transport;
pub mod viewer;

pub use context::Context;
pub use screen::{Go, Screen};
