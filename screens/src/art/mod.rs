//! Every picture and tune, made in code.

mod animals;
mod blocks;
mod looks;
mod scenery;
mod terrains;
mod tunes;

pub use animals::Pose;
pub use blocks::{BlockStyle, block_color};
pub use looks::{Kind, Look};
pub use scenery::{Backdrop, emblem, scatter};
pub use terrains::Ground;
pub use tunes::Tune;
