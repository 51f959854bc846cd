//! The search, on many boards at once.

use std::fmt;
use std::marker::PhantomData;

use fearless_simd::{Level, Simd, dispatch, prelude::*};

use super::layout::{Layout, SideBySide, Word};
use super::placements::Placements;
use super::search::{FLOOR, Masks, PADDED, Search, Start};
use crate::board::{Board, MAX_HEIGHT};
use crate::piece::Piece;
use crate::placement::Placement;

/// Boards of one size, searched side by side in SIMD lanes: several times faster, a board, than
/// [`Board::placements`], with the same results. Boards that are alike, as in a game tree, go
/// fastest.
///
/// It holds 32 boards, or 16 of more than 16 columns. Only `new` allocates.
///
/// ```
/// use tetris_core::{Batch, Board, Piece};
///
/// // Every way to play an L and then a J.
/// let board = Board::default();
/// let (mut batch, mut ways) = (Batch::new(&board), 0);
/// let mut first_moves = board.placements(Piece::L);
/// while batch.push_after(&board, &mut first_moves) > 0 {
///     let found = batch.search(Piece::J);
///     ways += (0..found.boards()).map(|i| found.placements(i).count()).sum::<usize>();
///     batch.clear();
/// }
/// assert_eq!(ways, 1176);
/// ```
#[derive(Clone)]
pub struct Batch(Width);

#[derive(Clone)]
enum Width {
    Narrow(Box<Lanes<u16>>),
    Wide(Box<Lanes<u32>>),
}

macro_rules! with_lanes {
    ($width:expr, $lanes:ident => $body:expr) => {
        match $width {
            Width::Narrow($lanes) => $body,
            Width::Wide($lanes) => $body,
        }
    };
}

impl Batch {
    /// An empty batch for boards of the same size as `like`.
    pub fn new(like: &Board) -> Self {
        Self(if like.cols() <= u16::BITS {
            Width::Narrow(Lanes::new(like))
        } else {
            Width::Wide(Lanes::new(like))
        })
    }

    /// Whether it has no room for another board.
    pub fn is_full(&self) -> bool {
        with_lanes!(&self.0, lanes => lanes.room() == 0)
    }

    /// Removes every board.
    pub fn clear(&mut self) {
        with_lanes!(&mut self.0, lanes => lanes.clear());
    }

    /// Adds a board.
    ///
    /// # Panics
    /// If the batch is full, or the board has another size.
    pub fn push(&mut self, board: &Board) {
        with_lanes!(&mut self.0, lanes => lanes.push(board));
    }

    /// Adds the boards that follow from placing each of `placements` on `board`, until they run
    /// out or the batch is full, and returns how many. The placements must fit.
    ///
    /// # Panics
    /// If the board has another size.
    pub fn push_after(
        &mut self,
        board: &Board,
        placements: &mut impl Iterator<Item = Placement>,
    ) -> usize {
        with_lanes!(&mut self.0, lanes => {
            dispatch!(Level::new(), simd => lanes.push_after(simd, board, placements))
        })
    }

    /// Finds the placements of `piece` on every board.
    pub fn search(&mut self, piece: Piece) -> Found<'_> {
        let rows = with_lanes!(&mut self.0, lanes => dispatch!(Level::new(), simd => lanes.search(simd, piece)));
        Found { batch: self, piece, rows }
    }
}

impl fmt::Debug for Batch {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        with_lanes!(&self.0, lanes => f.debug_list().entries((0..lanes.len).map(|i| lanes.board(i))).finish())
    }
}

/// What [`Batch::search`] found. Boards are numbered in the order that they were added, and a
/// number past the last one panics.
#[derive(Clone, Copy, Debug)]
pub struct Found<'a> {
    batch: &'a Batch,
    piece: Piece,
    rows: usize,
}

impl Found<'_> {
    /// How many boards were searched.
    pub fn boards(&self) -> usize {
        with_lanes!(&self.batch.0, lanes => lanes.len)
    }

    /// The number of placements on all of them together.
    pub fn total(&self) -> u64 {
        with_lanes!(&self.batch.0, lanes => dispatch!(Level::new(), simd => lanes.total(simd, self.rows)))
    }

    /// One of the boards.
    pub fn board(&self, index: usize) -> Board {
        with_lanes!(&self.batch.0, lanes => lanes.board(index))
    }

    /// The placements on one of the boards.
    pub fn placements(&self, index: usize) -> Placements {
        with_lanes!(&self.batch.0, lanes => lanes.placements(index, self.piece, self.rows))
    }
}

/// The boards, transposed: a row of all of them is one vector, on a cache line of its own.
#[derive(Clone)]
#[repr(C, align(64))]
struct Lanes<W: Word> {
    /// The empty cells. Lanes from `len` on hold leftovers, which are searched but never read.
    empty: [W::Lanes; PADDED],
    fits: Masks<W::Lanes>,
    reached: Masks<W::Lanes>,
    resting: [[W::Lanes; 4]; MAX_HEIGHT],
    /// An empty board.
    size: Board,
    len: usize,
    /// No lane has a higher stack.
    height: usize,
}

impl<W: Word> Lanes<W> {
    fn new(like: &Board) -> Box<Self> {
        let zero = W::Lanes::default();
        let mut lanes = Box::new(Self {
            empty: [zero; _],
            fits: [[zero; 4]; _],
            reached: [[zero; 4]; _],
            resting: [[zero; 4]; _],
            size: like.with_stack(std::iter::empty()),
            len: 0,
            height: like.ceiling() as usize,
        });
        lanes.clear();
        lanes
    }

    fn room(&self) -> usize {
        W::LANES - self.len
    }

    fn clear(&mut self) {
        let mut row = W::Lanes::default();
        row.as_mut().fill(W::truncate(self.size.full_row()));
        self.empty[FLOOR..][..self.height].fill(row);
        (self.len, self.height) = (0, 0);
    }

    #[inline(always)]
    fn admit(&mut self, board: &Board) {
        let size = |board: &Board| (board.cols(), board.rows());
        assert_eq!(size(board), size(&self.size), "a batch's boards have one size");
        self.height = self.height.max(board.stack().len());
    }

    fn push(&mut self, board: &Board) {
        assert!(self.room() > 0, "the batch is full");
        self.admit(board);
        for (y, row) in self.empty[FLOOR..][..self.height].iter_mut().enumerate() {
            row.as_mut()[self.len] = W::truncate(board.empty_cells(y));
        }
        self.len += 1;
    }

    /// Copies the board into every free lane at once, so that a placement writes only its own rows.
    #[inline(always)]
    fn push_after<S: Simd>(
        &mut self,
        simd: S,
        board: &Board,
        placements: &mut impl Iterator<Item = Placement>,
    ) -> usize {
        let (layout, first) = (SideBySide::<S, W>(simd, PhantomData), self.len);
        self.admit(board);
        let free =
            W::Vector::from_fn(simd, |i| W::truncate(i as u32)).simd_ge(W::truncate(first as u32));
        for (y, row) in self.empty[FLOOR..][..self.height].iter_mut().enumerate() {
            *row = free.select(layout.splat(board.empty_cells(y)), layout.load(row)).to_array();
        }
        while self.room() > 0
            && let Some(placement) = placements.next()
        {
            debug_assert!(board.fits(placement));
            let (bottom, top) = (placement.bottom() as usize, placement.top() as usize);
            let mut clears = false;
            for (y, bits) in (bottom..).zip(placement.row_bits()) {
                let empty = board.empty_cells(y) & !bits;
                self.empty[FLOOR + y].as_mut()[self.len] = W::truncate(empty);
                clears |= empty == 0;
            }
            self.height = self.height.max(top);
            if clears {
                self.push_placed(*board, placement);
            } else {
                self.len += 1;
            }
        }
        self.len - first
    }

    #[cold]
    fn push_placed(&mut self, mut board: Board, placement: Placement) {
        board.place(placement);
        self.push(&board);
    }

    /// Returns how many rows of `resting` it wrote.
    #[inline(always)]
    fn search<S: Simd>(&mut self, simd: S, piece: Piece) -> usize {
        let start = Start::new(&self.size, self.height, self.size.spawn(piece));
        let layout = SideBySide::<S, W>(simd, PhantomData);
        let mut search = Search { layout, fits: &mut self.fits, reached: &mut self.reached };
        search.run(&self.empty, start);
        search.resting(start, &mut self.resting);
        start.rows
    }

    #[inline(always)]
    fn total<S: Simd>(&self, simd: S, rows: usize) -> u64 {
        let layout = SideBySide::<S, W>(simd, PhantomData);
        let mut counts = layout.splat(0);
        for masks in self.resting[..rows].as_flattened() {
            counts += layout.load(masks).count_ones();
        }
        counts.as_slice()[..self.len].iter().map(|&count| u64::from(count.into())).sum()
    }

    fn board(&self, lane: usize) -> Board {
        assert!(lane < self.len, "no board {lane} in a batch of {}", self.len);
        let rows = self.empty[FLOOR..][..self.height].iter();
        self.size.with_stack(rows.map(|row| row.as_ref()[lane].into() ^ self.size.full_row()))
    }

    fn placements(&self, lane: usize, piece: Piece, rows: usize) -> Placements {
        assert!(lane < self.len, "no board {lane} in a batch of {}", self.len);
        let masks = |row: &[W::Lanes; 4]| row.each_ref().map(|masks| masks.as_ref()[lane].into());
        Placements::new(piece, self.resting[..rows].iter().map(masks))
    }
}
