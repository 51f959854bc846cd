//! Fumen, the format in which players share boards.
//!
//! After `v115@` come the pages, as little-endian numbers in base-64 digits. Each page holds:
//!
//! 1. Its field, as runs of cells that differ from the page before by the same step of colour. The
//!    runs go from the top left, through 23 rows and then a row of garbage that waits under the
//!    floor. A field with no change is followed by the number of further pages that leave it out.
//! 2. An action: a piece, its place and some flags.
//! 3. A comment, if a flag says so.
//!
//! Version 110 differs only in having 21 rows.

mod action;
mod read;
mod write;

pub(crate) use read::is_fumen;
pub use write::FumenWriter;

use crate::field::Cell;
use crate::piece::Piece;

const DIGITS: &[u8; 64] = b"ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
const BITS_PER_DIGIT: u32 = 6;

// How many digits each kind of number has.
const RUN_DIGITS: u32 = 2;
const REPEAT_DIGITS: u32 = 1;
const ACTION_DIGITS: u32 = 3;

const COLS: u32 = 10;
const ROWS: u32 = 23;
/// A run's step of colour is stored with this added, so that it is never negative.
const UNCHANGED: u32 = 8;

/// Cells, by their number in a fumen.
const COLOURS: [Cell; 9] = [
    Cell::Empty,
    Cell::Piece(Piece::I),
    Cell::Piece(Piece::L),
    Cell::Piece(Piece::O),
    Cell::Piece(Piece::Z),
    Cell::Piece(Piece::T),
    Cell::Piece(Piece::J),
    Cell::Piece(Piece::S),
    Cell::Garbage,
];

fn colour_number(cell: Cell) -> u32 {
    COLOURS.iter().position(|&colour| colour == cell).expect("every cell has a number") as u32
}

/// The cells of a page with this many rows, its row of garbage included.
const fn cell_count(rows: u32) -> u32 {
    COLS * (rows + 1)
}

/// The `(x, y)` of the cell with this number. The row of garbage is at y = -1.
fn cell_position(number: u32, rows: u32) -> (i32, i32) {
    let rows_above = (number / COLS) as i32;
    ((number % COLS) as i32, rows as i32 - 1 - rows_above)
}
