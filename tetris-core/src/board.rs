use std::fmt;
use std::ops::RangeInclusive;

use crate::digest::quick_hash;
use crate::error::{Error, check_range};
use crate::piece::{Orientation, PIECE_ROWS, Piece};
use crate::placement::Placement;

/// The most rows that a board has, hidden ones included.
pub(crate) const MAX_HEIGHT: usize = (*Board::ROWS.end() + Board::HIDDEN_ROWS) as usize;

/// For each byte, a word whose byte `i` is its bit `i`.
static BITS_AS_BYTES: [u64; 256] = {
    let mut words = [0; 256];
    let mut bits = 1;
    while bits < words.len() {
        words[bits] = words[bits >> 1] << 8 | bits as u64 & 1;
        bits += 1;
    }
    words
};

/// Which cells are filled, a bit each. A board never holds a full row.
///
/// Build one from text with [`Field::board`](crate::Field::board). It is `Copy`, so a search tries
/// a move on a copy and has nothing to undo.
///
/// ```
/// use tetris_core::{Field, Piece};
///
/// let board = "XXXXXX....".parse::<Field>()?.board(20)?;
/// let mut clears = 0;
/// for placement in board.placements(Piece::I) {
///     let mut after = board;
///     if after.place(placement) != 0 {
///         clears += 1;
///         assert!(after.stack().is_empty());
///     }
/// }
/// assert_eq!(clears, 1);
/// # Ok::<(), tetris_core::Error>(())
/// ```
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
#[repr(C, align(64))] // A fresh copy is read sooner if no write to it crossed a cache line.
pub struct Board {
    /// A piece is always tested against [`PIECE_ROWS`] rows, so there are spare ones at the top.
    bits: [u32; MAX_HEIGHT + PIECE_ROWS - 1],
    cols: u8,
    /// The visible ones.
    rows: u8,
    /// The rows from here up are empty.
    height: u8,
}

impl Board {
    /// The columns that a board may have.
    pub const COLS: RangeInclusive<u32> = 4..=32;
    /// The visible rows that a board may have.
    pub const ROWS: RangeInclusive<u32> = 4..=40;
    /// The rows above the visible ones. Pieces spawn in the lowest of them.
    pub const HIDDEN_ROWS: u32 = 20;

    /// An empty board with `rows` visible rows.
    pub fn new(cols: u32, rows: u32) -> Result<Self, Error> {
        check_range("cols", cols, Self::COLS)?;
        check_range("rows", rows, Self::ROWS)?;
        Ok(Self { cols: cols as u8, rows: rows as u8, ..Self::default() })
    }

    /// A board with `rows` visible rows, from bits as [`Self::stack`] gives them. Full rows are cleared.
    ///
    /// ```
    /// use tetris_core::Board;
    ///
    /// let board = Board::from_stack(4, 20, &[0b1011, 0b0001])?;
    /// assert_eq!(board.stack(), [0b1011, 0b0001]);
    /// assert_eq!(board.heights()[..4], [2, 1, 0, 1]);
    /// # Ok::<(), tetris_core::Error>(())
    /// ```
    pub fn from_stack(cols: u32, rows: u32, stack: &[u32]) -> Result<Self, Error> {
        let empty = Self::new(cols, rows)?;
        let height = stack.iter().rposition(|&row| row != 0).map_or(0, |y| y + 1);
        if height > empty.ceiling() as usize {
            return Err(Error::TooTall { height: height as u32, max: empty.ceiling() });
        }
        if let Some(row) = stack.iter().position(|&row| row > empty.full_row()) {
            return Err(Error::RowBits { row, cols });
        }
        Ok(empty.with_stack(stack[..height].iter().copied()))
    }

    /// How wide it is.
    #[inline]
    pub fn cols(&self) -> u32 {
        self.cols.into()
    }

    /// How many rows are visible.
    #[inline]
    pub fn rows(&self) -> u32 {
        self.rows.into()
    }

    /// The rows from the floor to the highest filled cell. Bit `x` is set where column `x` is filled.
    #[inline]
    pub fn stack(&self) -> &[u32] {
        &self.bits[..self.height.into()]
    }

    /// For each column from the left, the rows up to its highest filled cell. Past the last column
    /// they are 0.
    #[cfg_attr(not(debug_assertions), inline)]
    pub fn heights(&self) -> [u8; 32] {
        let mut heights = [0; 32];
        let eights = heights.chunks_exact_mut(8).take(self.cols().div_ceil(8) as usize);
        for (index, eight) in eights.enumerate() {
            // Going down, each row adds 1 to the byte of every column that has been filled by then.
            let mut covered = 0;
            let mut counts = 0;
            for row in self.stack().iter().rev() {
                covered |= row.to_le_bytes()[index];
                counts += BITS_AS_BYTES[usize::from(covered)];
            }
            eight.copy_from_slice(&counts.to_le_bytes());
        }
        heights
    }

    /// A hash of the filled cells for a table of seen boards, equal on every platform. It may change
    /// between releases.
    #[cfg_attr(not(debug_assertions), inline)]
    pub fn key(&self) -> u64 {
        let pairs = self.bits.as_chunks().0.iter().take(usize::from(self.height).div_ceil(2));
        pairs.map(|&[low, high]| u64::from(high) << u32::BITS | u64::from(low)).fold(0, quick_hash)
    }

    /// Whether a cell is filled. The walls, floor and ceiling are.
    pub fn is_filled(&self, x: i32, y: i32) -> bool {
        // A negative number becomes a huge one.
        let inside = (x as u32) < self.cols() && (y as u32) < self.ceiling();
        !inside || self.bits[y as usize] & (1 << x) != 0
    }

    /// Where `piece` appears under the guideline rules: centred, facing north, just above the visible rows.
    #[inline]
    pub fn spawn(&self, piece: Piece) -> Placement {
        let shape = piece.shape(Orientation::North);
        let x = ((self.cols - shape.width) / 2) as i8 - shape.left;
        Placement { piece, orientation: Orientation::North, x, y: self.rows as i8 }
    }

    /// Where a guideline game's new `piece` is when it can first be moved: a row below its
    /// [spawn](Self::spawn), if it fits there. `None` if the spawn is blocked, which ends a game.
    #[inline]
    pub fn start(&self, piece: Piece) -> Option<Placement> {
        let spawn = self.spawn(piece);
        if !self.fits(spawn) {
            return None;
        }
        Some(if self.is_grounded(spawn) { spawn } else { spawn.shifted(0, -1) })
    }

    /// Whether all four cells are on the board and empty.
    #[inline(always)]
    pub fn fits(&self, placement: Placement) -> bool {
        self.is_inside(placement)
            && !self.overlaps(placement.row_bits(), placement.bottom() as usize)
    }

    #[inline(always)]
    fn is_inside(&self, placement: Placement) -> bool {
        let shape = placement.shape();
        // A negative number becomes a huge one.
        placement.left() as u32 <= self.cols() - u32::from(shape.width)
            && placement.bottom() as u32 <= self.ceiling() - u32::from(shape.height)
    }

    /// Where a piece that fits comes to rest if it falls straight down.
    #[cfg_attr(not(debug_assertions), inline)]
    pub fn dropped(&self, placement: Placement) -> Placement {
        if !self.fits(placement) {
            return placement;
        }
        let piece = placement.row_bits();
        let start = placement.bottom() as usize;
        // Nothing is in the way above the stack.
        let mut bottom = start.min(self.height.into());
        while bottom > 0 && !self.overlaps(piece, bottom - 1) {
            bottom -= 1;
        }
        placement.shifted(0, bottom as i8 - start as i8)
    }

    /// Fills a placement's cells and clears full rows. Bit `y` of the result is set if row `y` cleared.
    ///
    /// # Panics
    /// If the placement does not [fit](Self::fits).
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn place(&mut self, placement: Placement) -> u64 {
        if !self.is_inside(placement) {
            does_not_fit(placement);
        }
        let bottom = placement.bottom() as usize;
        let top = placement.top() as u8;
        let piece = placement.row_bits();
        if self.overlaps(piece, bottom) {
            does_not_fit(placement);
        }
        let full = self.full_row();
        let rows = &mut self.bits[bottom.min(MAX_HEIGHT - 1)..][..PIECE_ROWS];
        let mut cleared = 0;
        for i in 0..PIECE_ROWS {
            rows[i] |= piece[i];
            cleared |= u64::from(rows[i] == full) << i;
        }
        self.height = self.height.max(top);
        if cleared != 0 {
            self.clear_full_rows();
        }
        cleared << bottom
    }

    fn clear_full_rows(&mut self) {
        *self = self.with_stack(self.stack().iter().copied());
    }

    /// A board of this size with other rows, less the full ones. They must fit under the ceiling.
    #[inline]
    pub(crate) fn with_stack(&self, rows: impl Iterator<Item = u32>) -> Self {
        let mut board = Self { cols: self.cols, rows: self.rows, ..Self::default() };
        for (y, row) in rows.filter(|&row| row != self.full_row()).enumerate() {
            board.bits[y] = row;
            if row != 0 {
                board.height = y as u8 + 1;
            }
        }
        board
    }

    /// Each row's empty cells. From the ceiling up there are none.
    #[inline(always)]
    pub(crate) fn empty_cells<const ROWS: usize>(&self) -> [u32; ROWS] {
        let full = self.full_row();
        let ceiling = self.ceiling();
        let mut empty = [0; ROWS];
        // A fixed number of rows, with a mask in place of a branch, compiles to a few vector steps.
        for (y, filled) in self.all_rows().iter().enumerate() {
            let inside = if (y as u32) < ceiling { u32::MAX } else { 0 };
            empty[y] = (filled ^ full) & inside;
        }
        empty
    }

    /// Pushes a row of garbage in from below. There must be room.
    pub(crate) fn raise(&mut self, hole: u32) {
        self.bits.copy_within(..usize::from(self.height), 1);
        self.bits[0] = self.full_row() ^ (1 << hole);
        self.height += 1;
    }

    /// Whether a piece cannot fall. Most pieces are well above the stack, which is quicker to test.
    #[inline(always)]
    pub(crate) fn is_grounded(&self, placement: Placement) -> bool {
        placement.bottom() <= self.height.into() && !self.fits(placement.shifted(0, -1))
    }

    /// The number of rows, hidden ones included.
    #[inline]
    pub(crate) fn ceiling(&self) -> u32 {
        self.rows() + Self::HIDDEN_ROWS
    }

    #[inline]
    pub(crate) fn full_row(&self) -> u32 {
        u32::MAX >> (u32::BITS - self.cols())
    }

    /// The rows from the floor to the ceiling of the largest board.
    #[inline(always)]
    pub(crate) fn all_rows(&self) -> &[u32] {
        &self.bits[..MAX_HEIGHT]
    }

    /// Tests all the rows without a branch, which is faster than stopping at the first overlap.
    #[inline]
    fn overlaps(&self, piece: [u32; PIECE_ROWS], bottom: usize) -> bool {
        let rows = &self.bits[bottom.min(MAX_HEIGHT - 1)..][..PIECE_ROWS];
        let mut shared = 0;
        for i in 0..PIECE_ROWS {
            shared |= rows[i] & piece[i];
        }
        shared != 0
    }
}

#[cold]
fn does_not_fit(placement: Placement) -> ! {
    panic!("{placement:?} does not fit")
}

/// The standard board: 10 columns and 20 visible rows, empty.
impl Default for Board {
    #[inline]
    fn default() -> Self {
        Self { bits: [0; _], cols: 10, rows: 20, height: 0 }
    }
}

impl fmt::Debug for Board {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut rows: Vec<String> = Vec::new();
        for &row in self.stack().iter().rev() {
            let cell = |x: u8| if row & (1u32 << x) == 0 { '.' } else { 'X' };
            rows.push((0..self.cols).map(cell).collect());
        }
        write!(f, "Board({} x {}, {:?})", self.cols, self.rows, rows.join("/"))
    }
}
