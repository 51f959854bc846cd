//! A board's colours, kept apart from its bits.

use serde::{Deserialize, Serialize};

use crate::board::{Board, MAX_HEIGHT};
use crate::error::{Error, check_range};
use crate::piece::Piece;
use crate::placement::Placement;

/// What one cell shows. Stored and printed as `.`, a piece's letter or `X`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(into = "char", try_from = "char")]
pub enum Cell {
    /// Nothing.
    #[default]
    Empty,
    /// Part of a locked piece.
    Piece(Piece),
    /// Grey.
    Garbage,
}

impl From<Cell> for char {
    fn from(cell: Cell) -> Self {
        match cell {
            Cell::Empty => '.',
            Cell::Piece(piece) => piece.letter(),
            Cell::Garbage => 'X',
        }
    }
}

impl TryFrom<char> for Cell {
    type Error = Error;

    fn try_from(letter: char) -> Result<Self, Error> {
        match letter {
            '.' | '_' => Ok(Self::Empty),
            'X' | 'x' | '#' => Ok(Self::Garbage),
            _ => Piece::try_from(letter).map(Self::Piece).map_err(|_| Error::UnknownCell(letter)),
        }
    }
}

/// A picture of a board: rows of coloured cells, with empty ones above.
///
/// It parses from, and prints as, rows from top to bottom joined by `/`, such as
/// `"T........./TT..XXXXXX"`; `{:#}` prints a row a line. It is stored as, and converts from, a
/// `Vec<Vec<Cell>>` indexed `[y][x]`.
///
/// ```
/// use tetris_core::{Cell, Field, Piece};
///
/// let field: Field = "T.../TT.X".parse()?;
/// assert_eq!(field.get(0, 1), Cell::Piece(Piece::T));
/// assert_eq!(field.get(3, 0), Cell::Garbage);
/// assert_eq!(field.board(20)?.stack(), [0b1011, 0b0001]);
/// # Ok::<(), tetris_core::Error>(())
/// ```
#[derive(Clone, Debug, Eq, Serialize, Deserialize)]
#[serde(into = "Vec<Vec<Cell>>", try_from = "Vec<Vec<Cell>>")]
pub struct Field {
    cols: usize,
    /// Whole rows from the floor up, and at least one. A game's field has all of its rows.
    cells: Vec<Cell>,
}

impl Field {
    /// How wide it is.
    pub fn cols(&self) -> u32 {
        self.cols as u32
    }

    /// The cell in column `x` and row `y` from the floor. Anywhere outside is empty.
    pub fn get(&self, x: i32, y: i32) -> Cell {
        let row = self.rows().nth(y as usize);
        row.and_then(|row| row.get(x as usize)).copied().unwrap_or_default()
    }

    /// The rows from the floor to the highest filled cell.
    pub fn stack(&self) -> impl DoubleEndedIterator<Item = &[Cell]> + ExactSizeIterator {
        let highest = self.cells.iter().rposition(|&cell| cell != Cell::Empty);
        self.rows().take(highest.map_or(0, |i| i / self.cols + 1))
    }

    /// Its filled cells on a board with `rows` visible rows. Full rows are cleared.
    pub fn board(&self, rows: u32) -> Result<Board, Error> {
        let empty = Board::new(self.cols(), rows)?;
        let stack = self.stack();
        if stack.len() > empty.ceiling() as usize {
            return Err(Error::TooTall { height: stack.len() as u32, max: empty.ceiling() });
        }
        Ok(empty.with_stack(stack.map(filled_bits)))
    }

    pub(crate) fn empty(cols: u32, rows: u32) -> Self {
        Self { cols: cols as usize, cells: vec![Cell::Empty; (cols * rows) as usize] }
    }

    /// Adds or drops rows at the top.
    pub(crate) fn resize(&mut self, rows: u32) {
        self.cells.resize(self.cols * rows as usize, Cell::Empty);
    }

    pub(crate) fn rows(&self) -> std::slice::ChunksExact<'_, Cell> {
        self.cells.chunks_exact(self.cols)
    }

    /// Bit `y` is set if row `y` is full.
    pub(crate) fn full_rows(&self) -> u64 {
        let mut full = 0;
        for (y, row) in self.rows().enumerate() {
            if !row.contains(&Cell::Empty) {
                full |= 1 << y;
            }
        }
        full
    }

    /// Bit `y` is set if row `y` holds a grey cell.
    pub(crate) fn grey_rows(&self) -> u64 {
        let mut grey = 0;
        for (y, row) in self.stack().enumerate() {
            grey |= u64::from(row.contains(&Cell::Garbage)) << y;
        }
        grey
    }

    #[inline]
    pub(crate) fn paint(&mut self, placement: Placement) {
        for (x, y) in placement.cells() {
            *self.cell_mut(x, y) = Cell::Piece(placement.piece);
        }
    }

    /// The cell must be inside the field.
    #[inline]
    pub(crate) fn cell_mut(&mut self, x: i32, y: i32) -> &mut Cell {
        &mut self.cells[y as usize * self.cols + x as usize]
    }

    /// Flips it from left to right.
    #[cfg(feature = "fumen")]
    pub(crate) fn mirror(&mut self) {
        for row in self.cells.chunks_exact_mut(self.cols) {
            row.reverse();
        }
    }

    /// Removes row `y` for each set bit `y`; the rows above move down.
    #[inline]
    pub(crate) fn remove_rows(&mut self, mut rows: u64) {
        let top_row = self.cells.len() - self.cols;
        // From the top down, so that the rows still to go keep their numbers.
        while let Some(y) = rows.checked_ilog2() {
            rows ^= 1 << y;
            let start = y as usize * self.cols;
            self.cells.copy_within(start + self.cols.., start);
            self.cells[top_row..].fill(Cell::Empty);
        }
    }

    /// Pushes a row of garbage in from below. The top row is lost.
    pub(crate) fn raise(&mut self, hole: u32) {
        let row = self.insert_bottom_row();
        row.fill(Cell::Garbage);
        row[hole as usize] = Cell::Empty;
    }

    /// Moves every row up, and returns the bottom row for the caller to fill. The top row is lost.
    pub(crate) fn insert_bottom_row(&mut self) -> &mut [Cell] {
        self.cells.rotate_right(self.cols);
        &mut self.cells[..self.cols]
    }
}

/// Bit `x` is set where column `x` is filled.
fn filled_bits(row: &[Cell]) -> u32 {
    let mut bits = 0;
    for (x, &cell) in row.iter().enumerate() {
        bits |= u32::from(cell != Cell::Empty) << x;
    }
    bits
}

/// Empty rows above the stack make no difference.
impl PartialEq for Field {
    fn eq(&self, other: &Self) -> bool {
        self.cols == other.cols && self.stack().eq(other.stack())
    }
}

impl TryFrom<Vec<Vec<Cell>>> for Field {
    type Error = Error;

    fn try_from(rows: Vec<Vec<Cell>>) -> Result<Self, Error> {
        check_range("a board's rows", rows.len(), 1..=MAX_HEIGHT as u32)?;
        let cols = rows[rows.len() - 1].len();
        for (from_top, row) in (1..).zip(rows.iter().rev()) {
            if row.len() != cols {
                return Err(Error::RowWidth { row: from_top, found: row.len(), cols });
            }
        }
        check_range("a board's columns", cols, Board::COLS)?;
        Ok(Self { cols, cells: rows.concat() })
    }
}

impl From<Field> for Vec<Vec<Cell>> {
    fn from(field: Field) -> Self {
        field.rows().map(<[Cell]>::to_vec).collect()
    }
}
