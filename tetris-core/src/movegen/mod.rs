//! The move generator: everywhere that a piece can come to rest.
//!
//! Read it in this order:
//!
//! | Module | Job |
//! |---|---|
//! | `masks` | Rows of positions as bits, and the moves that act on a whole row at once |
//! | `search` | The one algorithm |
//! | `layout` | What holds a row: a word for one board, or a SIMD vector with a board in each lane |
//! | `placements` | Turns the search's masks into an iterator |
//! | `single` | Runs the search on one board, and works out spins |
//! | `batch`, `lanes` | Run it on many boards at once |
//! | `keys` | A separate, slow search for the keys that reach one placement |
//! | `perft` | Counts placements, to test and time the rest |
//!
//! Most functions here are `#[inline(always)]`. Code can use a SIMD level's instructions only if it
//! is inlined into the function that `dispatch!` makes for that level. So the search is compiled
//! once for each level and width of board, and every line of it adds to the build time. The biggest
//! functions are not inlined in a debug build for wasm, where one huge function would take minutes
//! and gigabytes to compile.

mod batch;
mod keys;
mod lanes;
mod layout;
mod masks;
mod perft;
mod placements;
mod search;
mod single;

pub use batch::{Batch, Found};
pub(crate) use keys::State;
pub use perft::perft;
pub use placements::Placements;
