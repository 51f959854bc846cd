//! What is not an animal: grass, ponds and the sky.

mod grass;
mod ponds;
mod sky;

pub use grass::GrassMap;
pub(crate) use grass::Grid;
pub use ponds::Pond;
pub(crate) use ponds::Ponds;
pub(crate) use sky::{Sky, daylight};
