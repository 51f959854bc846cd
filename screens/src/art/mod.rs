//! Every picture and tune, made in code.

mod animals;
mod blocks;
mod looks;
mod scenery;
mod tunes;

pub use animals::Pose;
pub use blocks::{BlockStyle, block_color};
pub use looks::{Kind, Look};
pub use scenery::{Backdrop, emblem, scatter};
pub use tunes::Tune;
