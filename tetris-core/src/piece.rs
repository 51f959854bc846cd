//! The seven pieces and their shapes.

use std::fmt;

use serde::{Deserialize, Serialize};

use crate::error::Error;

/// The most rows that a piece covers.
pub(crate) const PIECE_ROWS: usize = 4;

/// A tetromino.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[expect(missing_docs, reason = "named after their shapes")]
pub enum Piece {
    I,
    O,
    T,
    S,
    Z,
    J,
    L,
}

/// Where a piece points.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Orientation {
    /// Flat side down.
    North,
    /// One turn clockwise.
    East,
    /// Two turns.
    South,
    /// One turn anticlockwise.
    West,
}

impl Piece {
    /// Every piece, in the order of `piece as usize`.
    pub const ALL: [Self; 7] = [Self::I, Self::O, Self::T, Self::S, Self::Z, Self::J, Self::L];

    /// The piece's capital letter.
    pub const fn letter(self) -> char {
        b"IOTSZJL"[self as usize] as char
    }

    /// Reads letters such as `"IOLJ"`, in either case. Spaces and commas are skipped.
    pub fn parse_queue(letters: &str) -> Result<Vec<Self>, Error> {
        letters.chars().filter(|&c| !c.is_whitespace() && c != ',').map(Self::try_from).collect()
    }

    /// The four cells as `(x, y)` from the piece's centre, with y up.
    pub fn cells(self, orientation: Orientation) -> [(i32, i32); 4] {
        self.shape(orientation).cells.map(|(x, y)| (x.into(), y.into()))
    }

    #[inline(always)]
    pub(crate) const fn shape(self, orientation: Orientation) -> &'static Shape {
        &SHAPES[self as usize][orientation as usize]
    }

    /// How many orientations differ in shape. The later ones repeat the first.
    #[inline(always)]
    pub(crate) const fn distinct_orientations(self) -> usize {
        match self {
            Self::O => 1,
            Self::I | Self::S | Self::Z => 2,
            Self::T | Self::J | Self::L => 4,
        }
    }

    /// The first orientation in which the piece has the same shape as in this one.
    #[inline(always)]
    pub(crate) const fn canonical_orientation(self, orientation: Orientation) -> Orientation {
        Orientation::ALL[orientation as usize % self.distinct_orientations()]
    }
}

impl TryFrom<char> for Piece {
    type Error = Error;

    fn try_from(letter: char) -> Result<Self, Error> {
        let named = |piece: &Self| piece.letter() == letter.to_ascii_uppercase();
        Self::ALL.into_iter().find(named).ok_or(Error::UnknownPiece(letter))
    }
}

impl fmt::Display for Piece {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.letter().fmt(f)
    }
}

impl Orientation {
    /// Every orientation, clockwise from north.
    pub const ALL: [Self; 4] = [Self::North, Self::East, Self::South, Self::West];

    #[inline(always)]
    pub(crate) const fn turned(self, turn: Turn) -> Self {
        Self::from_quarters(self as usize + turn as usize)
    }

    /// The orientation after this many clockwise turns from north. A look-up in `ALL` would be a
    /// load from memory, but this match compiles to one AND.
    #[inline(always)]
    pub(crate) const fn from_quarters(quarters: usize) -> Self {
        match quarters % 4 {
            0 => Self::North,
            1 => Self::East,
            2 => Self::South,
            _ => Self::West,
        }
    }
}

/// A turn's value is its number of clockwise quarters.
#[derive(Clone, Copy)]
pub(crate) enum Turn {
    Clockwise = 1,
    Half = 2,
    Anticlockwise = 3,
}

impl Turn {
    pub const ALL: [Self; 3] = [Self::Clockwise, Self::Anticlockwise, Self::Half];
}

/// A piece in one orientation.
#[derive(Clone, Copy)]
#[repr(align(32))] // So that finding one in the table is a shift, not a multiplication.
pub(crate) struct Shape {
    /// From the centre, which is the first of them.
    pub cells: [(i8, i8); 4],
    /// The bounding box's lower left corner, from the centre.
    pub left: i8,
    pub bottom: i8,
    pub width: u8,
    pub height: u8,
    /// The bounding box's rows, upwards, with bit 0 on the left.
    pub rows: [u32; PIECE_ROWS],
}

const NORTH_CELLS: [[(i8, i8); 4]; 7] = [
    [(0, 0), (-1, 0), (1, 0), (2, 0)],  // I
    [(0, 0), (1, 0), (0, 1), (1, 1)],   // O
    [(0, 0), (-1, 0), (1, 0), (0, 1)],  // T
    [(0, 0), (-1, 0), (0, 1), (1, 1)],  // S
    [(0, 0), (1, 0), (0, 1), (-1, 1)],  // Z
    [(0, 0), (-1, 0), (1, 0), (-1, 1)], // J
    [(0, 0), (-1, 0), (1, 0), (1, 1)],  // L
];

// Code that runs at compile time cannot use `for`, so these loops count by hand.
const SHAPES: [[Shape; 4]; 7] = {
    let mut shapes = [[Shape::new(NORTH_CELLS[0]); 4]; 7];
    let mut piece = 0;
    while piece < 7 {
        let north = Shape::new(NORTH_CELLS[piece]);
        let south = north.turned().turned();
        shapes[piece] = [north, north.turned(), south, south.turned()];
        piece += 1;
    }
    shapes
};

impl Shape {
    const fn new(cells: [(i8, i8); 4]) -> Self {
        let mut left = 0;
        let mut bottom = 0;
        let mut i = 0;
        while i < cells.len() {
            let (x, y) = cells[i];
            if x < left {
                left = x;
            }
            if y < bottom {
                bottom = y;
            }
            i += 1;
        }

        let mut rows = [0u32; PIECE_ROWS];
        let mut rows_used = 0u32;
        let mut i = 0;
        while i < cells.len() {
            let (x, y) = cells[i];
            rows[(y - bottom) as usize] |= 1 << (x - left);
            rows_used |= 1 << (y - bottom);
            i += 1;
        }
        let columns_used = rows[0] | rows[1] | rows[2] | rows[3];
        let width = columns_used.count_ones() as u8;
        let height = rows_used.count_ones() as u8;
        Self { cells, left, bottom, width, height, rows }
    }

    /// A clockwise turn takes `(x, y)` to `(y, -x)`.
    const fn turned(self) -> Self {
        let [a, b, c, d] = self.cells;
        Self::new([(a.1, -a.0), (b.1, -b.0), (c.1, -c.0), (d.1, -d.0)])
    }
}
