//! Every picture, drawn in code.

mod animals;
mod blocks;
mod scenery;

pub use animals::{Kind, Look, Pose};
pub use blocks::{BlockStyle, block_color};
pub use scenery::{Backdrop, emblem, scatter};
