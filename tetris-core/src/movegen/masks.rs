//! Rows of positions as bits.
//!
//! A mask belongs to one row and one orientation. Its bit `x` stands for the piece with its centre
//! in column `x` of that row. So one shift of a mask moves the piece sideways from every column at
//! once, and one AND tests all those moves.

use super::layout::Layout;
use crate::board::MAX_HEIGHT;

/// The rows that a search has room for. A set of rows is then the bits of one `u64`.
pub(super) const ROWS: usize = u64::BITS as usize;
/// A kick moves a piece at most this many cells each way.
pub(super) const KICK_REACH: usize = 2;
/// The index of the floor row. The rows around a board stay zero, as solid as walls, so that a kick
/// needs no test of bounds. A kick's source is one reach away, and its earlier tries one more.
pub(super) const FLOOR: usize = 2 * KICK_REACH;
/// The rows with those around them.
pub(super) const PADDED: usize = FLOOR + ROWS + FLOOR;

const _: () = assert!(MAX_HEIGHT + KICK_REACH <= ROWS);

/// A mask for each row and orientation.
pub(super) type Masks<T> = [[T; 4]; PADDED];

/// Every position that the piece can slide to from `seeds`, left or right, while it `fits`.
#[cfg_attr(not(all(target_family = "wasm", debug_assertions)), inline(always))]
pub(super) fn slide<L: Layout>(seeds: L::Row, fits: L::Row) -> L::Row {
    // Adding a seed to a run of ones carries through the run, and flips each bit on the way.
    let rightwards = (L::wrapping_add(fits, seeds) ^ fits) & fits;

    // No carry runs the other way, so go 1 column, then 2, then 4, and so on. `open` holds the
    // columns that start a run at least as long as the next jump.
    let mut leftwards = seeds;
    let mut open = fits;
    for doublings in 0..L::COLS.ilog2() {
        let jump = 1 << doublings;
        leftwards |= open & (leftwards >> jump);
        open &= open >> jump;
    }
    leftwards | rightwards
}

/// Moves every position `dx` columns to the right.
#[cfg_attr(not(all(target_family = "wasm", debug_assertions)), inline(always))]
pub(super) fn shift<L: Layout>(mask: L::Row, dx: i8) -> L::Row {
    if dx < 0 { mask >> dx.unsigned_abs().into() } else { mask << dx.unsigned_abs().into() }
}

/// The index of the row that is `dy` above row `y`.
#[inline(always)]
pub(super) fn row_at(y: usize, dy: i8) -> usize {
    y.wrapping_add_signed(dy.into())
}

/// The set of rows from `start` up to, but not including, `end`.
#[inline(always)]
pub(super) fn row_set(start: usize, end: usize) -> u64 {
    (1 << end) - (1 << start)
}

/// A set of rows, and all those that are no more than [`KICK_REACH`] from one of them.
#[inline(always)]
pub(super) fn within_a_kick(rows: u64) -> u64 {
    rows << 2 | rows << 1 | rows | rows >> 1 | rows >> 2
}
