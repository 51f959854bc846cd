//! A page's action: its piece, and what happens to the field before the next page.
//!
//! An action is one number with mixed bases. From the lowest digit up, it holds the piece's colour,
//! its orientation, the cell of its centre, and the flags.

use super::{COLOURS, COLS, ROWS, cell_count, cell_position, colour_number};
use crate::field::Cell;
use crate::piece::{Orientation, Piece};
use crate::placement::Placement;

/// The row of garbage rises into the field.
pub(super) const RISE: u32 = 1;
/// The field is flipped from left to right.
pub(super) const MIRROR: u32 = 2;
/// The editor shows the usual colours. Only the first page's flag counts.
pub(super) const COLOURED: u32 = 4;
/// A comment follows the action.
pub(super) const COMMENT: u32 = 8;
/// The piece is only shown, and nothing happens to the field.
pub(super) const NO_LOCK: u32 = 16;

/// The seven pieces, and none.
const PIECE_BASE: u32 = 8;
/// Orientations, by their number in a fumen.
const ORIENTATIONS: [Orientation; 4] =
    [Orientation::South, Orientation::East, Orientation::North, Orientation::West];
const ORIENTATION_BASE: u32 = ORIENTATIONS.len() as u32;

#[derive(Clone, Copy, Debug)]
pub(super) struct Action {
    pub piece: Option<Placement>,
    pub flags: u32,
}

impl Action {
    pub fn has(self, flag: u32) -> bool {
        self.flags & flag != 0
    }

    /// Reads the action of a page with this many rows. The piece may lie outside the field.
    pub fn from_number(mut number: u32, rows: u32) -> Self {
        let colour = take_digit(&mut number, PIECE_BASE);
        let orientation = ORIENTATIONS[take_digit(&mut number, ORIENTATION_BASE) as usize];
        let (x, y) = cell_position(take_digit(&mut number, cell_count(rows)), rows);
        let flags = number;

        let Cell::Piece(piece) = COLOURS[colour as usize] else {
            return Self { piece: None, flags };
        };
        let orientation = piece.canonical_orientation(orientation);
        let (dx, dy) = centre_shift(piece, orientation);
        let placement = Placement { piece, orientation, x: x as i8 - dx, y: y as i8 - dy };
        Self { piece: Some(placement), flags }
    }

    /// The action as version 115 stores it. The piece must lie inside the field.
    pub fn to_number(self) -> u32 {
        let mut number = self.flags * cell_count(ROWS);
        let Some(placement) = self.piece else { return number * ORIENTATION_BASE * PIECE_BASE };

        let canonical = placement.canonical();
        let (dx, dy) = centre_shift(canonical.piece, canonical.orientation);
        let centre = canonical.shifted(dx, dy);
        number += (ROWS - 1 - centre.y as u32) * COLS + centre.x as u32;

        let orientation = ORIENTATIONS.iter().position(|&it| it == placement.orientation);
        number = number * ORIENTATION_BASE + orientation.expect("all four are listed") as u32;
        number * PIECE_BASE + colour_number(Cell::Piece(placement.piece))
    }
}

/// Removes the lowest digit of `number` in this base, and returns it.
fn take_digit(number: &mut u32, base: u32) -> u32 {
    let digit = *number % base;
    *number /= base;
    digit
}

/// Fumen gives one centre to all the orientations that cover the same cells. This is the way from
/// our centre of a canonical placement to that one.
fn centre_shift(piece: Piece, canonical: Orientation) -> (i8, i8) {
    match (piece, canonical) {
        (Piece::O | Piece::S | Piece::Z, Orientation::North) => (0, 1),
        (Piece::S, Orientation::East) => (1, 0),
        _ => (0, 0),
    }
}
