//! The move generator. `search` is the one algorithm; `layout` lets it run on one board in a word
//! (`single`) or on many in SIMD lanes (`batch`, over `lanes`).

mod batch;
mod keys;
mod lanes;
mod layout;
mod perft;
mod placements;
mod search;
mod single;

pub use batch::{Batch, Found};
pub use perft::perft;
pub use placements::Placements;
