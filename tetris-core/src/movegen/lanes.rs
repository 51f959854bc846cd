//! A batch's memory, and its SIMD code.

use fearless_simd::{Simd, prelude::*};

use super::layout::{Layout, SideBySide, Word};
use super::masks::{FLOOR, Masks, PADDED, ROWS};
use super::placements::{Cursor, Resting};
use super::search::{Search, Start};
use crate::board::Board;
use crate::piece::PIECE_ROWS;
use crate::placement::Placement;

/// The boards, transposed: a row of all of them is one vector, on a cache line of its own.
#[derive(Clone)]
#[repr(C, align(64))]
pub(super) struct Lanes<W: Word> {
    /// The empty cells. Lanes from `len` on hold leftovers, which are searched but never read.
    empty: [W::Lanes; PADDED],
    // The search's memory, and its result.
    fits: Masks<W::Lanes>,
    reached: Masks<W::Lanes>,
    resting: Resting<W::Lanes>,
    /// An empty board of the size that all of them have.
    pub size: Board,
    /// How many lanes hold a board.
    pub len: usize,
    /// No lane has a higher stack.
    pub height: usize,
}

impl<W: Word> Lanes<W> {
    pub fn new(like: &Board) -> Box<Self> {
        let zero = W::Lanes::default();
        let mut lanes = Box::new(Self {
            empty: [zero; _],
            fits: [[zero; 4]; _],
            reached: [[zero; 4]; _],
            resting: [[zero; 4]; _],
            size: like.with_stack(std::iter::empty()),
            len: 0,
            // So that `clear` empties every row.
            height: like.ceiling() as usize,
        });
        lanes.clear();
        lanes
    }

    pub fn room(&self) -> usize {
        W::LANES - self.len
    }

    /// Only the rows below `height` have been written, so only they are emptied.
    pub fn clear(&mut self) {
        let mut row = W::Lanes::default();
        row.as_mut().fill(W::truncate(self.size.full_row()));
        self.empty[FLOOR..][..self.height].fill(row);
        self.len = 0;
        self.height = 0;
    }

    /// Checks a new board's size, and makes `height` cover its stack.
    #[inline(always)]
    fn admit(&mut self, board: &Board) {
        let size = |board: &Board| (board.cols(), board.rows());
        assert_eq!(size(board), size(&self.size), "a batch's boards have one size");
        self.height = self.height.max(board.stack().len());
    }

    pub fn push(&mut self, board: &Board) {
        assert!(self.room() > 0, "the batch is full");
        self.admit(board);
        // Go on past its own stack, since the lane may hold leftovers up to `height`.
        let filled = board.stack().iter().chain(std::iter::repeat(&0));
        let full = board.full_row();
        for (row, filled) in self.empty[FLOOR..][..self.height].iter_mut().zip(filled) {
            row.as_mut()[self.len] = W::truncate(filled ^ full);
        }
        self.len += 1;
    }

    /// Writing one lane takes a store for each row, and so does writing all of them. So the board
    /// goes into every free lane at once, and each placement then changes only its own four rows.
    #[inline(always)]
    pub fn push_after<S: Simd>(
        &mut self,
        simd: S,
        board: &Board,
        placements: &mut impl Iterator<Item = Placement>,
    ) -> usize {
        self.admit(board);
        let parent = board.empty_cells::<ROWS>();
        let first = self.len;
        for layout in SideBySide::<S, W>::covering(simd, first..W::LANES) {
            let free = layout.lanes_from(first);
            for (row, &empty) in self.empty[FLOOR..][..self.height].iter_mut().zip(&parent) {
                layout.store(row, free.select(layout.splat(empty), layout.load(row)));
            }
        }

        // Local copies stay in registers through the loop.
        let mut lane = first;
        let mut height = self.height;
        while lane < W::LANES
            && let Some(placement) = placements.next()
        {
            debug_assert!(board.fits(placement));
            let bottom = placement.bottom() as usize;
            let piece = placement.row_bits();
            let old = &parent[bottom..][..PIECE_ROWS];
            let new = &mut self.empty[FLOOR + bottom..][..PIECE_ROWS];
            let mut clears = false;
            for i in 0..PIECE_ROWS {
                new[i].as_mut()[lane] = W::truncate(old[i] & !piece[i]);
                // A row clears if the piece takes exactly its empty cells.
                clears |= old[i] == piece[i];
            }
            height = height.max(placement.top() as usize);
            if clears {
                self.len = lane;
                self.height = height;
                self.push_placed(*board, placement);
            }
            lane += 1;
        }
        self.len = lane;
        self.height = height;
        lane - first
    }

    /// Writes the whole lane again, for the few placements that make the rows above them move down.
    #[cold]
    fn push_placed(&mut self, mut board: Board, placement: Placement) {
        board.place(placement);
        self.push(&board);
    }

    /// Writes the first `start.rows` rows of `resting`.
    #[inline(always)]
    pub fn search<S: Simd>(&mut self, simd: S, start: Start) {
        for layout in SideBySide::<S, W>::covering(simd, 0..self.len) {
            let mut search = Search { layout, fits: &mut self.fits, reached: &mut self.reached };
            search.run(&self.empty, start);
            search.resting(start, &mut self.resting);
        }
    }

    /// The number of placements in the first `rows` rows of `resting`.
    #[inline(always)]
    pub fn total<S: Simd>(&self, simd: S, rows: usize) -> u64 {
        let mut total = 0;
        for layout in SideBySide::<S, W>::covering(simd, 0..self.len) {
            let mut counts = layout.splat(0);
            for masks in self.resting[..rows].as_flattened() {
                counts += layout.load(masks).count_ones();
            }
            // Leave out the lanes that hold no board.
            let counts = layout.lanes_from(self.len).select(layout.splat(0), counts);
            total += counts.as_slice().iter().map(|&count| count.into()).sum::<u32>();
        }
        total.into()
    }

    pub fn board(&self, lane: usize) -> Board {
        let rows = self.empty[FLOOR..][..self.height].iter();
        self.size.with_stack(rows.map(|row| row.as_ref()[lane].into() ^ self.size.full_row()))
    }

    /// The cursor's word of one board's placements.
    #[inline(always)]
    pub fn read(&self, lane: usize, cursor: &Cursor) -> u128 {
        cursor.read(&self.resting, |masks| masks.as_ref()[lane].into())
    }
}
