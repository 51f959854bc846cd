//! The move generator: everywhere that a piece can come to rest.
//!
//! Read it in this order:
//!
//! | Module | Job |
//! |---|---|
//! | `layout` | Positions as bits, and the few operations that the search needs on them |
//! | `stacked`, `rows` | Those operations on 20 rows of one board at once, or on one row of many |
//! | `start` | Where a search begins, and how much of the board it covers |
//! | `search`, `kicks` | The one algorithm |
//! | `spins` | What each placement can score |
//! | `placements`, `moves` | Turn the search's words into iterators |
//! | `single` | Runs the search on one board |
//! | `batch`, `lanes` | Run it on many boards at once |
//! | `keys` | A separate, slow search for the keys that reach one placement |
//! | `perft` | Counts placements, to test and time the rest |
//!
//! Most functions here are `#[inline(always)]`, for two reasons. Code can use a SIMD level's
//! instructions only if it is inlined into the function that `dispatch!` makes for that level. And a
//! piece or a preset's kick becomes fixed shifts only if it is a constant all
//! the way down. Every line here is compiled many times, and adds to the build time. The biggest
//! functions are not inlined in a debug build for wasm, where one huge function would take minutes to compile.

/// Repeats `$body` with each value as a constant.
macro_rules! unroll {
    (const $name:ident in [$($value:expr),+] $body:block) => {{ $({ const $name: usize = $value; $body })+ }};
    ($name:ident in [$($value:expr),+] $body:block) => {{ $({ let $name = $value; $body })+ }};
}

mod batch;
mod keys;
mod kicks;
mod lanes;
mod layout;
mod moves;
mod perft;
mod placements;
mod rows;
mod search;
mod single;
mod spins;
mod stacked;
mod start;
#[cfg(test)]
mod tests;

pub use batch::{Batch, Found};
pub(crate) use keys::Position;
pub use moves::{Move, Moves};
pub use perft::perft;
pub use placements::Placements;
