//! The built-in bot: Thiery and Scherrer's BCTS, a weighted sum of eight features of the board
//! that a placement leaves.

use std::cmp::Reverse;

use fearless_simd::{Level, dispatch};

use crate::board::Board;
use crate::game::Game;
use crate::piece::PIECE_ROWS;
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
///
/// ```
/// use tetris_core::{Bot, Config, Game, Input};
///
/// let mut game = Game::new(Config::default(), 1)?;
/// for _ in 0..100 {
///     let placement = Bot::choose(&game).expect("the bot does not lose so soon");
///     game.step(&[Input::Place(placement)]);
/// }
/// assert!(game.stats().lines > 30);
/// # Ok::<(), tetris_core::Error>(())
/// ```
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Bot;

impl Bot {
    /// Where to put a game's active piece, for [`Input::Place`](crate::Input::Place). `None` once
    /// the game has ended.
    pub fn choose(game: &Game) -> Option<Placement> {
        dispatch_best(game.board(), game.placements())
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
        #[cfg(debug_assertions)]
        return best_of_dyn(board, &mut placements.into_iter());
        #[cfg(not(debug_assertions))]
        dispatch_best(board, placements.into_iter())
    }
}

/// Not generic, so that it is compiled with this crate: see "Debug builds" in `lib.rs`.
#[cfg(debug_assertions)]
fn best_of_dyn(
    board: &Board,
    placements: &mut dyn Iterator<Item = Placement>,
) -> Option<Placement> {
    dispatch_best(board, placements)
}

/// The features are bit counts, which take one instruction in code that is compiled for the CPU.
fn dispatch_best(board: &Board, placements: impl Iterator<Item = Placement>) -> Option<Placement> {
    dispatch!(Level::new(), _ => best(board, placements))
}

/// How good a placement is. The fields are compared in order, and the greatest rank wins.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct Rank {
    is_inside: bool,
    rating: i32,
    lowness: Reverse<i8>,
    /// Settles what is still a tie, so that the order of the placements never matters.
    placement: Reverse<Placement>,
}

#[inline(always)]
fn best(board: &Board, placements: impl Iterator<Item = Placement>) -> Option<Placement> {
    let mut best = None;
    for placement in placements {
        best = best.max(Some(Rank {
            is_inside: placement.top() <= board.rows() as i32,
            rating: rate(board, placement),
            lowness: Reverse(placement.y),
            placement: Reverse(placement),
        }));
    }
    best.map(|rank| rank.placement.0)
}

/// Twice the weighted sum, since a landing height may be half a row.
#[inline(always)]
fn rate(board: &Board, placement: Placement) -> i32 {
    let mut after = *board;
    // Bit `i` is set if the piece's row `i` cleared.
    let cleared = after.place(placement) >> placement.bottom();
    let mut own_cells_cleared = 0;
    for i in 0..PIECE_ROWS {
        own_cells_cleared += ((cleared >> i) & 1) as i32 * ones(placement.shape().rows[i]);
    }
    let eroded = cleared.count_ones() as i32 * own_cells_cleared;
    let twice_the_height = placement.bottom() + placement.top() - 1;
    LANDING_HEIGHT * twice_the_height + 2 * (ERODED_CELLS * eroded + rate_stack(&after))
}

/// The weighted features of the stack itself, in one pass from its top to the floor.
#[inline(always)]
fn rate_stack(board: &Board) -> i32 {
    let stack = board.stack();
    let full = board.full_row();
    let last_column = 1 << (board.cols() - 1);
    let mut sum = 0;
    let mut row_above = 0;
    // The columns with a filled cell anywhere above.
    let mut covered = 0;
    for (y, &row) in stack.iter().enumerate().rev() {
        // The cells whose neighbour on that side is filled, or is a wall.
        let left_filled = (row << 1 | 1) & full;
        let right_filled = row >> 1 | last_column;

        // An empty row has two, one at each wall. Taking those off every row changes no choice,
        // and means that the rows above the stack need no visit.
        let transitions = ones(row ^ left_filled) + i32::from(row & last_column == 0) - 2;
        sum += ROW_TRANSITIONS * transitions + COLUMN_TRANSITIONS * ones(row ^ row_above);

        let wells = !row & left_filled & right_filled;
        let empty_downwards = stack[..=y].iter().rev().map(|row| !row);
        sum += WELLS * run_lengths(wells, empty_downwards);

        let holes = !row & covered;
        if holes != 0 {
            let depth = run_lengths(holes, stack[y + 1..].iter().copied());
            sum += ROWS_WITH_HOLES + HOLES * ones(holes) + HOLE_DEPTH * depth;
        }
        row_above = row;
        covered |= row;
    }
    // The floor counts as filled.
    sum + COLUMN_TRANSITIONS * ones(row_above ^ full)
}

/// Follows each of `columns` through `rows` for as long as its bit is set, and sums the lengths.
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
