use std::fmt;
use std::ops::RangeInclusive;

use crate::error::{Error, check_range};
use crate::kicks::{KICKS, kick};
use crate::piece::{Orientation, Piece, Turn};
use crate::placement::Placement;

/// The most rows that a board has, hidden ones included.
pub(crate) const MAX_HEIGHT: usize = (*Board::ROWS.end() + Board::HIDDEN_ROWS) as usize;

/// Which cells are filled, a bit each. A board never holds a full row.
///
/// Build one from text with [`Field::board`](crate::Field::board).
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Board {
    /// Three spare rows let a piece be tested against four rows anywhere.
    bits: [u32; MAX_HEIGHT + 3],
    cols: u8,
    rows: u8,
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

    /// Whether a cell is filled. The walls, floor and ceiling are.
    pub fn is_filled(&self, x: i32, y: i32) -> bool {
        let inside = (x as u32) < self.cols() && (y as u32) < self.ceiling();
        !inside || self.bits[y as usize] >> x & 1 == 1
    }

    /// Where `piece` appears: centred, facing north, just above the visible rows.
    #[inline]
    pub fn spawn(&self, piece: Piece) -> Placement {
        let shape = piece.shape(Orientation::North);
        let x = ((self.cols - shape.width) / 2) as i8 - shape.left;
        Placement { piece, orientation: Orientation::North, x, y: self.rows as i8 }
    }

    /// Where a game's new `piece` is when it can first be moved: a row below its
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
        let (left, bottom) = (placement.left(), placement.bottom());
        left >= 0
            && bottom >= 0
            && left + i32::from(placement.shape().width) <= self.cols() as i32
            && placement.top() <= self.ceiling() as i32
            && !self.overlaps(placement.row_bits(), bottom as usize)
    }

    /// Where a piece that fits comes to rest if it falls straight down.
    #[inline]
    pub fn dropped(&self, placement: Placement) -> Placement {
        if !self.fits(placement) {
            return placement;
        }
        let (piece, start) = (placement.row_bits(), placement.bottom() as usize);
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
    #[inline]
    pub fn place(&mut self, placement: Placement) -> u64 {
        assert!(self.fits(placement), "{placement:?} does not fit");
        let (bottom, full) = (placement.bottom() as usize, self.full_row());
        let mut cleared = 0;
        for (i, (row, piece)) in
            self.bits[bottom..][..4].iter_mut().zip(placement.row_bits()).enumerate()
        {
            *row |= piece;
            cleared |= u64::from(*row == full) << i;
        }
        self.height = self.height.max(placement.top() as u8);
        if cleared != 0 {
            *self = self.with_stack(self.stack().iter().copied());
        }
        cleared << bottom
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

    /// Pushes a row of garbage in from below. There must be room.
    pub(crate) fn raise(&mut self, hole: u32) {
        self.bits.copy_within(..usize::from(self.height), 1);
        self.bits[0] = self.full_row() ^ 1 << hole;
        self.height += 1;
    }

    /// Where a turn ends, and which kick took it there.
    #[inline(always)]
    pub(crate) fn turned(&self, from: Placement, turn: Turn) -> Option<(Placement, usize)> {
        let orientation = from.orientation.turned(turn);
        (0..KICKS).find_map(|attempt| {
            let (dx, dy) = kick(from.piece, from.orientation, orientation, attempt);
            let to = Placement { orientation, ..from }.shifted(dx, dy);
            self.fits(to).then_some((to, attempt))
        })
    }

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
        u32::MAX >> (32 - self.cols)
    }

    /// Each row's empty cells. The ceiling has none.
    #[inline(always)]
    pub(crate) fn empty_cells(&self) -> [u32; 64] {
        let (mut empty, full, ceiling) = ([0; 64], self.full_row(), self.ceiling());
        for (y, (empty, filled)) in (0..).zip(empty.iter_mut().zip(&self.bits[..MAX_HEIGHT])) {
            *empty = (filled ^ full) & u32::from(y < ceiling).wrapping_neg();
        }
        empty
    }

    #[inline]
    fn overlaps(&self, piece: [u32; 4], bottom: usize) -> bool {
        let rows = &self.bits[bottom..][..4];
        (0..4).fold(0, |shared, i| shared | rows[i] & piece[i]) != 0
    }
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
        let text =
            |row: &u32| (0..self.cols).map(|x| ['.', 'X'][(row >> x & 1) as usize]).collect();
        let rows: Vec<String> = self.stack().iter().rev().map(text).collect();
        write!(f, "Board({} x {}, {:?})", self.cols, self.rows, rows.join("/"))
    }
}
