//! Every picture and tune, made in code.

mod animals;
mod blocks;
mod scenery;
mod tunes;

pub use animals::{Kind, Look, Pose};
pub use blocks::{BlockStyle, block_color};
pub use scenery::{Backdrop, emblem, scatter};
pub use tunes::Tune;
