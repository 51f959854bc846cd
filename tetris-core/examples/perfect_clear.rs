//! How often a board can be cleared perfectly, with hold, over every order of different pieces.
//!
//! `cargo run --release -p tetris-core --example perfect_clear [BOARD [ROWS]]`

use std::collections::HashSet;

use tetris_core::{Error, Field, Piece, Rules, State};

/// The usual opener, three pieces from a perfect clear.
pub const OPENER: &str = "XXXXX____X/XXXXXX___X/XXXXXXX__X/XXXXXX___X";

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let mut arguments = std::env::args().skip(1);
    let board = arguments.next().unwrap_or(OPENER.into());
    let rows = arguments.next().map_or(Ok(4), |rows| rows.parse())?;
    let (solved, orders) = count(&board, rows)?;
    println!("{solved} of {orders} orders give a perfect clear of {rows} lines");
    Ok(())
}

/// How many orders clear `rows` rows of the board, and how many there are.
pub fn count(board: &str, rows: u32) -> Result<(usize, usize), Error> {
    let board = board.parse::<Field>()?.board(20)?;
    let filled: u32 = board.stack().iter().map(|row| row.count_ones()).sum();
    let needed = rows.saturating_mul(board.cols()).saturating_sub(filled) / 4;

    // One piece more than is needed can stay in hold. A bag has no more than seven.
    let length = (needed as usize + 1).min(Piece::ALL.len());
    let rules = Rules::default();
    let mut states = vec![State::new(board, [])];
    for _ in 0..length {
        states = states.iter().flat_map(|state| with_one_more(&rules, state)).collect();
    }

    let mut dead_ends = HashSet::new();
    let solved = states.iter().filter(|state| can_clear(&rules, state, rows, &mut dead_ends));
    Ok((solved.count(), states.len()))
}

/// The state with each piece that can come next.
fn with_one_more(rules: &Rules, state: &State) -> Vec<State> {
    let mut longer = vec![*state; state.bag.len()];
    for (next, piece) in longer.iter_mut().zip(state.bag.iter()) {
        next.reveal(rules, piece);
    }
    longer
}

fn can_clear(rules: &Rules, state: &State, rows: u32, dead_ends: &mut HashSet<u64>) -> bool {
    if dead_ends.contains(&state.key()) {
        return false;
    }
    for piece in state.pieces(rules) {
        for play in rules.moves(&state.board, piece).below(rows) {
            let (next, lock) = state.after(rules, play.placement, play.spin);
            let rows_left = rows - lock.lines;
            let is_done = rows_left == 0 && next.board.stack().is_empty();
            if is_done || can_clear(rules, &next, rows_left, dead_ends) {
                return true;
            }
        }
    }
    dead_ends.insert(state.key());
    false
}
