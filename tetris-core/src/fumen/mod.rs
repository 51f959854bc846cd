//! Fumen v115, the format in which players share boards.
//!
//! After `v115@` come pages, as little-endian numbers in base-64 digits. A page is a field of 23
//! rows and a garbage row, as runs of equal changes from the page before, and then an action: a
//! piece, its place and some flags.

mod read;
mod write;

pub use write::FumenWriter;

use crate::field::Cell;
use crate::piece::Piece;

const DIGITS: &[u8; 64] = b"ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
const COLS: u32 = 10;
const ROWS: u32 = 23;
/// From the top left, through the garbage row under the floor.
const CELLS: u32 = COLS * (ROWS + 1);
/// A run's change of colour is stored with this added.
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
