//! The built-in bot: Thiery and Scherrer's BCTS, a weighted sum of eight features of the board
//! that a placement leaves.

use std::cmp::Reverse;

use fearless_simd::{Level, dispatch};

use crate::board::Board;
use crate::game::Game;
use crate::placement::Placement;

// The weights, in hundredths.
const LANDING_HEIGHT: i32 = -1263;
const ERODED_CELLS: i32 = 660;
const ROW_TRANSITIONS: i32 = -922;
const COLUMN_TRANSITIONS: i32 = -1977;
const HOLES: i32 = -1308;
const WELLS: i32 = -1049;
const HOLE_DEPTH: i32 = -161;
const ROWS_WITH_HOLES: i32 = -2404;

/// A bot that plays to survive. It looks at the active piece alone, and never holds.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Bot;

impl Bot {
    /// Where to put a game's active piece, for [`Input::Place`](crate::Input::Place). `None` once
    /// the game has ended.
    pub fn choose(game: &Game) -> Option<Placement> {
        Self::best(game.board(), game.placements())
    }

    /// The best of some placements, whatever their order. Those that stick out above the visible
    /// rows come last, and of equals the one with the lowest centre wins.
    ///
    /// # Panics
    /// If one does not [fit](Board::fits).
    pub fn best(
        board: &Board,
        placements: impl IntoIterator<Item = Placement>,
    ) -> Option<Placement> {
        // The features are bit counts, which are one instruction on any but the oldest CPUs.
        dispatch!(Level::new(), _ => best(board, placements.into_iter()))
    }
}

#[inline(always)]
fn best(board: &Board, placements: impl Iterator<Item = Placement>) -> Option<Placement> {
    let mut best = None;
    for placement in placements {
        let inside = placement.top() <= board.rows() as i32;
        best = best.max(Some((inside, rate(board, placement), Reverse((placement.y, placement)))));
    }
    best.map(|(_, _, Reverse((_, placement)))| placement)
}

/// Twice the weighted sum, since a landing height may be half a row.
#[inline(always)]
fn rate(board: &Board, placement: Placement) -> i32 {
    let mut after = *board;
    let cleared = after.place(placement) >> placement.bottom();
    let own_cells = |i: usize| (cleared >> i & 1) as i32 * ones(placement.shape().rows[i]);
    let eroded = cleared.count_ones() as i32 * (0..4).map(own_cells).sum::<i32>();
    LANDING_HEIGHT * (placement.bottom() + placement.top() - 1)
        + 2 * (ERODED_CELLS * eroded + rate_stack(&after))
}

#[inline(always)]
fn rate_stack(board: &Board) -> i32 {
    let (stack, full) = (board.stack(), board.full_row());
    let right_wall = 1 << (board.cols() - 1);
    let (mut sum, mut above, mut covered) = (0, 0, 0);
    for (y, &row) in stack.iter().enumerate().rev() {
        let (left_filled, right_filled) = ((row << 1 | 1) & full, row >> 1 | right_wall);
        // Counted from the two that an empty row has, so that the sky needs no visit.
        let transitions = ones(row ^ left_filled) + i32::from(row & right_wall == 0) - 2;
        sum += ROW_TRANSITIONS * transitions + COLUMN_TRANSITIONS * ones(row ^ above);

        let wells = !row & left_filled & right_filled;
        sum += WELLS * run_lengths(wells, stack[..=y].iter().rev().map(|row| !row));
        let holes = !row & covered;
        if holes != 0 {
            let depth = run_lengths(holes, stack[y + 1..].iter().copied());
            sum += ROWS_WITH_HOLES + HOLES * ones(holes) + HOLE_DEPTH * depth;
        }
        (above, covered) = (row, covered | row);
    }
    sum + COLUMN_TRANSITIONS * ones(above ^ full)
}

/// Sums, over some columns, how many of `rows` have that column set before one does not.
#[inline(always)]
fn run_lengths(mut columns: u32, rows: impl Iterator<Item = u32>) -> i32 {
    let mut sum = 0;
    for row in rows {
        columns &= row;
        if columns == 0 {
            break;
        }
        sum += ones(columns);
    }
    sum
}

#[inline(always)]
fn ones(bits: u32) -> i32 {
    bits.count_ones() as i32
}
