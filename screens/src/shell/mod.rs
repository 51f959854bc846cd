//! What the screens of any game are built on.

mod context;
pub mod host;
pub mod live;
mod notices;
pub mod saved;
mod screen;
pub mod table;
pub mod transport;
pub mod viewer;
pub mod writer;

pub use context::{ANYWHERE, Context, FULLSCREEN_KEY, HOME_KEY};
pub use screen::{Go, Screen};
