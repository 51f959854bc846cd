//! What a search is built from, besides the move generator.

mod pieces;
mod state;

pub use pieces::{PieceSet, Queue};
pub use state::State;
