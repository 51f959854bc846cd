use serde::{Deserialize, Serialize};

use crate::piece::{Orientation, PIECE_ROWS, Piece, Shape};

/// A piece somewhere on a board, by its centre cell, as the Tetris Bot Protocol gives it.
///
/// Facing north, the centre of an I is its second cell from the left, and that of an O its bottom
/// left cell. The centre turns with the piece.
///
/// ```
/// use tetris_core::{Orientation, Piece, Placement};
///
/// let t = Placement { piece: Piece::T, orientation: Orientation::North, x: 4, y: 0 };
/// assert_eq!(t.cells(), [(4, 0), (3, 0), (5, 0), (4, 1)]);
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
#[repr(align(4))] // Copied as one word.
pub struct Placement {
    /// Which piece.
    pub piece: Piece,
    /// Which way it points.
    pub orientation: Orientation,
    /// The centre's column, from 0 on the left.
    pub x: i8,
    /// The centre's row, from 0 on the floor.
    pub y: i8,
}

impl Placement {
    /// The four cells that it covers, as `(x, y)`.
    pub fn cells(self) -> [(i32, i32); 4] {
        let x = i32::from(self.x);
        let y = i32::from(self.y);
        self.piece.cells(self.orientation).map(|(dx, dy)| (x + dx, y + dy))
    }

    /// The same cells as the move generator names them: an O faces north, and an I, S or Z north
    /// or east.
    pub fn canonical(self) -> Self {
        self.facing(self.piece.canonical_orientation(self.orientation))
    }

    /// The piece in another orientation, with the lower left corner of its cells in the same place.
    #[inline]
    pub(crate) fn facing(self, orientation: Orientation) -> Self {
        let old = self.shape();
        let new = self.piece.shape(orientation);
        Self { orientation, ..self }.shifted(old.left - new.left, old.bottom - new.bottom)
    }

    /// A coordinate can wrap around only if it is far off the board, and it is then still far off.
    #[inline]
    pub(crate) fn shifted(self, dx: i8, dy: i8) -> Self {
        Self { x: self.x.wrapping_add(dx), y: self.y.wrapping_add(dy), ..self }
    }

    #[inline]
    pub(crate) fn shape(self) -> &'static Shape {
        self.piece.shape(self.orientation)
    }

    #[inline]
    pub(crate) fn left(self) -> i32 {
        i32::from(self.x) + i32::from(self.shape().left)
    }

    /// The row of its lowest cell.
    #[inline]
    pub(crate) fn bottom(self) -> i32 {
        i32::from(self.y) + i32::from(self.shape().bottom)
    }

    /// The row above its highest cell.
    #[inline]
    pub(crate) fn top(self) -> i32 {
        self.bottom() + i32::from(self.shape().height)
    }

    /// Its cells in the four rows from `bottom`. It must be between the walls.
    #[inline]
    pub(crate) fn row_bits(self) -> [u32; PIECE_ROWS] {
        let left = self.left();
        self.shape().rows.map(|bits| bits << left)
    }
}
