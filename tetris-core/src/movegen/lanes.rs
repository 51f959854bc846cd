//! A batch's memory, and its SIMD code.

use fearless_simd::{Simd, prelude::*};

use super::layout::Layout;
use super::rows::{Lane, PADDED_ROWS, SideBySide};
use super::search::{Cells, Search, Sets};
use super::start::Start;
use crate::board::{Board, MAX_HEIGHT};
use crate::piece::PIECE_ROWS;
use crate::placement::Placement;
use crate::rules::kick_table::KickTable;

/// A piece is tested against four rows, and placements are read four rows at a time.
const ROWS: usize = MAX_HEIGHT + PIECE_ROWS;

/// The boards, transposed: a row of all of them is one vector, on a cache line of its own.
#[derive(Clone)]
#[repr(C, align(64))]
pub(super) struct Lanes<W: Lane> {
    /// The empty cells. Lanes from `len` on hold leftovers, which are searched but never read.
    empty: [W::Line; ROWS],
    // The search's memory, and its result.
    fits: Sets<W::Line, PADDED_ROWS>,
    reached: Sets<W::Line, PADDED_ROWS>,
    resting: Sets<W::Line, ROWS>,
    /// How many placements each board has.
    pub counts: W::Line,
    /// An empty board of the size that all of them have.
    pub size: Board,
    /// How many lanes hold a board.
    pub len: usize,
    /// No lane has a higher stack.
    pub height: usize,
}

impl<W: Lane> Lanes<W> {
    pub fn new(like: &Board) -> Box<Self> {
        let zero = W::Line::default();
        let mut lanes = Box::new(Self {
            empty: [zero; _],
            fits: [[zero; 4]; _],
            reached: [[zero; 4]; _],
            resting: [[zero; 4]; _],
            counts: zero,
            size: like.with_stack(std::iter::empty()),
            len: 0,
            // So that `clear` empties every row.
            height: like.ceiling() as usize,
        });
        lanes.clear();
        lanes
    }

    pub fn room(&self) -> usize {
        W::PER_LINE - self.len
    }

    /// Only the rows below `height` have been written, so only they are emptied.
    pub fn clear(&mut self) {
        let mut row = W::Line::default();
        row.as_mut().fill(W::truncate(self.size.full_row()));
        self.empty[..self.height].fill(row);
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
        for (row, filled) in self.empty[..self.height].iter_mut().zip(filled) {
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
        for layout in SideBySide::<S, W>::covering(simd, first..W::PER_LINE) {
            let free = layout.lanes_from(first);
            for (row, &empty) in self.empty[..self.height].iter_mut().zip(&parent) {
                layout.store(row, free.select(layout.repeated(empty), layout.load(row)));
            }
        }

        // Local copies stay in registers through the loop.
        let mut lane = first;
        let mut height = self.height;
        while lane < W::PER_LINE
            && let Some(placement) = placements.next()
        {
            debug_assert!(board.fits(placement));
            let bottom = placement.bottom() as usize;
            let piece = placement.row_bits();
            let old = &parent[bottom..][..PIECE_ROWS];
            let new = &mut self.empty[bottom..][..PIECE_ROWS];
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

    /// Writes `counts`, and the first `start.resting_rows` rows of `resting`.
    #[inline(always)]
    pub fn search<S: Simd>(&mut self, simd: S, kicks: &KickTable, start: &Start) {
        for layout in SideBySide::<S, W>::covering(simd, 0..self.len) {
            // Each part in turn uses the same memory for its search.
            let mut search =
                Search { layout: layout.first(), fits: &mut self.fits, reached: &mut self.reached };
            search.run(kicks, start, &(layout, &self.empty));
            let mut counts = layout.repeated(0);
            search.keep_resting(
                start,
                #[inline(always)]
                |y, o, positions| {
                    layout.store(&mut self.resting[y][o], positions);
                    counts += positions.count_ones();
                },
            );
            layout.store(&mut self.counts, counts);
        }
        // The rest of the last word that is read.
        let rows = start.resting_rows;
        self.resting[rows..rows.next_multiple_of(W::PACKING.rows)].fill([W::Line::default(); 4]);
    }

    pub fn board(&self, lane: usize) -> Board {
        let rows = self.empty[..self.height].iter();
        self.size.with_stack(rows.map(|row| row.as_ref()[lane].into() ^ self.size.full_row()))
    }

    /// A word of one board's placements in one orientation.
    #[inline(always)]
    pub fn read(&self, lane: usize, o: usize, word: usize) -> u64 {
        let mut bits = 0;
        for (i, row) in self.resting[word * W::PACKING.rows..][..W::PACKING.rows].iter().enumerate()
        {
            let positions: u32 = row[o].as_ref()[lane % W::PER_LINE].into();
            bits |= u64::from(positions) << (i as u32 * W::PACKING.stride);
        }
        bits
    }
}

impl<S: Simd, W: Lane> Cells<SideBySide<S, W>> for (SideBySide<S, W>, &[W::Line; ROWS]) {
    #[inline(always)]
    fn empty(&self, y: usize) -> W::Vector<S> {
        self.0.load(&self.1[y])
    }
}
