//! A batch's memory, and its SIMD code.

use fearless_simd::{Simd, prelude::*};

use super::grid::{BAND_BITS, Grid};
use super::layout::{LINE, Layout, Line, SideBySide};
use super::search::{GENERAL, STANDARD, Search, Sets};
use super::start::Start;
use crate::board::Board;
use crate::piece::Piece;
use crate::placement::Placement;
use crate::rules::Rules;

/// The boards in a batch.
pub(super) const CAPACITY: usize = 32;
const LINES: usize = CAPACITY / LINE;

/// The boards, transposed: a band of eight of them is one cache line.
#[derive(Clone)]
pub(super) struct Lanes {
    pub rules: Rules,
    pub grid: Grid,
    /// An empty board of the size that all of them have.
    pub size: Board,
    /// How many lanes hold a board. The others hold an empty one.
    pub len: usize,
    /// The filled cells of each band.
    filled: Vec<[Line; LINES]>,
    /// The height of each board's stack.
    heights: [u8; CAPACITY],
    // The search's memory.
    fits: Box<Sets<Line, GENERAL>>,
    reached: Box<Sets<Line, GENERAL>>,
    // Its result: by band and orientation, and for each board.
    resting: Vec<[[Line; LINES]; 4]>,
    pub resting_bands: [u8; CAPACITY],
    pub counts: [Line; LINES],
}

impl Lanes {
    pub fn new(rules: &Rules, like: &Board) -> Self {
        let grid = Grid::new(like, rules.kicks.table());
        let bands = (like.ceiling() as usize).div_ceil(grid.rows);
        Self {
            rules: rules.clone(),
            grid,
            size: like.with_stack(std::iter::empty()),
            len: 0,
            // One more, for the empty upper part of a piece in the top band.
            filled: vec![Default::default(); bands + 1],
            heights: [0; _],
            fits: Box::new([Default::default(); _]),
            reached: Box::new([Default::default(); _]),
            resting: vec![Default::default(); bands],
            resting_bands: [0; _],
            counts: Default::default(),
        }
    }

    /// Calls `work` with the grid, which is a constant there if it is the standard one.
    #[inline(always)]
    fn with_grid<T>(grid: Grid, mut work: impl FnMut(Grid) -> T) -> T {
        if grid == Grid::STANDARD { work(Grid::STANDARD) } else { work(grid) }
    }

    pub fn clear(&mut self) {
        let height = self.heights.iter().max().map_or(0, |&height| usize::from(height));
        self.filled[..height.div_ceil(self.grid.rows)].fill(Default::default());
        self.heights = [0; _];
        self.len = 0;
    }

    #[inline(always)]
    fn check_size(&self, board: &Board) {
        let size = |board: &Board| (board.cols(), board.rows());
        assert_eq!(size(board), size(&self.size), "a batch's boards have one size");
    }

    pub fn push(&mut self, board: &Board) {
        assert!(self.len < CAPACITY, "the batch is full");
        self.check_size(board);
        let lane = self.len;
        let height = board.stack().len();
        Self::with_grid(
            self.grid,
            #[inline(always)]
            |grid| {
                for (band, lines) in
                    self.filled[..height.div_ceil(grid.rows)].iter_mut().enumerate()
                {
                    lines[lane / LINE].0[lane % LINE] = grid.pack(board, band);
                }
            },
        );
        self.heights[lane] = height as u8;
        self.len += 1;
    }

    /// On the standard grid a piece lies in two bands at most. So the board is packed once, and each
    /// placement changes two words.
    #[inline(always)]
    pub fn push_after(
        &mut self,
        board: &Board,
        placements: &mut impl Iterator<Item = Placement>,
    ) -> usize {
        const GRID: Grid = Grid::STANDARD;
        self.check_size(board);
        let first = self.len;
        if self.grid != GRID {
            for placement in placements.take(CAPACITY - first) {
                self.push_placed(board, placement);
            }
            return self.len - first;
        }

        let height = board.stack().len();
        let bands = height.div_ceil(GRID.rows);
        let mut parent = [0; GRID.most_padded_bands()];
        for (band, filled) in parent[..bands].iter_mut().enumerate() {
            *filled = GRID.pack(board, band);
        }
        // Adding 1 to a full row carries into the bit past its last column.
        let ones = GRID.repeated(1);
        let carries = ones << board.cols();

        while self.len < CAPACITY
            && let Some(placement) = placements.next()
        {
            debug_assert!(board.fits(placement));
            let (band, row) = GRID.locate(placement.bottom() as usize);
            let piece = Grid::standard_shape(placement) << placement.left();
            let lower = parent[band] | piece << row & ((1 << BAND_BITS) - 1);
            let upper = parent[band + 1] | piece >> (BAND_BITS - row);
            if ((lower + ones) | (upper + ones)) & carries != 0 {
                self.push_placed(board, placement);
                continue;
            }
            let lane = self.len;
            for (lines, &filled) in self.filled.iter_mut().zip(&parent[..bands]) {
                lines[lane / LINE].0[lane % LINE] = filled;
            }
            self.filled[band][lane / LINE].0[lane % LINE] = lower;
            self.filled[band + 1][lane / LINE].0[lane % LINE] = upper;
            self.heights[lane] = height.max(placement.top() as usize) as u8;
            self.len = lane + 1;
        }
        self.len - first
    }

    #[inline(never)]
    fn push_placed(&mut self, board: &Board, placement: Placement) {
        let mut board = *board;
        board.place(placement);
        self.push(&board);
    }

    #[inline(always)]
    pub fn search<S: Simd>(&mut self, simd: S, piece: Piece, steps_down: bool) {
        // The few x86 CPUs without AVX2 are not worth the build time of code of their own.
        if const { SideBySide::<S>::LEN > 2 || !cfg!(target_arch = "x86_64") } {
            if self.grid == Grid::STANDARD {
                return self.search_with::<S, STANDARD>(simd, piece, steps_down);
            }
        }
        self.search_with::<S, GENERAL>(simd, piece, steps_down);
    }

    #[inline(always)]
    fn search_with<S: Simd, const N: usize>(&mut self, simd: S, piece: Piece, steps_down: bool) {
        let (Some(fits), Some(reached)) =
            (self.fits.first_chunk_mut::<N>(), self.reached.first_chunk_mut())
        else {
            unreachable!("there is room for the widest grid");
        };
        let grid = if N == STANDARD { Grid::STANDARD } else { self.grid };
        let kicks = &self.rules.kicks;
        let from = self.rules.spawn(&self.size, piece);
        for first in (0..self.len).step_by(SideBySide::<S>::LEN) {
            let layout = SideBySide { simd, first };
            let boards = first..first + SideBySide::<S>::LEN;
            let line = first / LINE % LINES;
            let height = self.heights[boards.clone()].iter().fold(0, |most, &it| it.max(most));
            let start =
                Start::new(grid, kicks.table(), &self.size, height.into(), from, steps_down);

            let mut search = Search { layout, grid, fits, reached };
            let filled = &self.filled[..];
            search.run(
                kicks,
                &start,
                #[inline(always)]
                |band| layout.load(&filled[band][line]),
            );
            let mut counts = layout.splat(0);
            search.keep_resting(
                &start,
                #[inline(always)]
                |band, o, word| {
                    layout.store(&mut self.resting[band][o][line], word);
                    counts += word.count_ones();
                },
            );
            layout.store(&mut self.counts[line], counts);
            self.resting_bands[boards].fill(start.resting_bands as u8);
        }
    }

    pub fn board(&self, lane: usize) -> Board {
        Self::with_grid(
            self.grid,
            #[inline(always)]
            |grid| {
                let height = usize::from(self.heights[lane]);
                let mut board = self.size;
                let bands = board.stack_mut(height).chunks_mut(grid.rows);
                for (rows, lines) in bands.zip(&self.filled) {
                    for (row, bits) in
                        rows.iter_mut().zip(grid.unpack(lines[lane / LINE].0[lane % LINE]))
                    {
                        *row = bits;
                    }
                }
                board
            },
        )
    }

    #[inline(always)]
    pub fn count(&self, lane: usize) -> u64 {
        self.counts[lane / LINE].0[lane % LINE]
    }

    /// One board's resting positions in a band and an orientation.
    #[inline(always)]
    pub fn resting(&self, lane: usize, band: usize, o: usize) -> u64 {
        self.resting[band][o][lane / LINE % LINES].0[lane % LINE]
    }
}
