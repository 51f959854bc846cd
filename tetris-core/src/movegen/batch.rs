//! The search, on many boards at once.

use std::fmt;

use fearless_simd::{Level, dispatch};

use super::lanes::Lanes;
use super::layout::Packing;
use super::placements::Cursor;
use super::start::Start;
use crate::board::Board;
use crate::piece::Piece;
use crate::placement::Placement;
use crate::rules::{Preset, Rules, Spawn};

/// Boards of one size, searched side by side in SIMD lanes: each takes a fraction of the time that
/// [`Board::placements`] does, with the same results. The lanes wait for the slowest of them, so
/// boards that are alike, as in a game tree, go fastest.
///
/// It holds 32 boards, or 16 of more than 16 columns. It allocates only when it is made.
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
pub struct Batch {
    width: Width,
    rules: Rules,
    pub(super) level: Level,
}

/// Narrow boards fit twice as many to a vector.
#[derive(Clone)]
enum Width {
    Narrow(Box<Lanes<u16>>),
    Wide(Box<Lanes<u32>>),
}

/// Runs `$body` on the lanes, whichever width they have.
macro_rules! with_lanes {
    ($width:expr, $lanes:ident => $body:expr) => {
        match $width {
            Width::Narrow($lanes) => $body,
            Width::Wide($lanes) => $body,
        }
    };
}

impl Batch {
    /// An empty batch for boards of the same size as `like`, under the guideline rules.
    pub fn new(like: &Board) -> Self {
        Self::with_rules(like, Preset::Guideline.rules())
    }

    /// The same under any rules.
    pub fn with_rules(like: &Board, rules: &Rules) -> Self {
        let width = if like.cols() <= u16::BITS {
            Width::Narrow(Lanes::new(like))
        } else {
            Width::Wide(Lanes::new(like))
        };
        Self { width, rules: rules.clone(), level: Level::new() }
    }

    /// Whether it has no room for another board.
    #[inline]
    pub fn is_full(&self) -> bool {
        with_lanes!(&self.width, lanes => lanes.room() == 0)
    }

    /// Removes every board.
    pub fn clear(&mut self) {
        with_lanes!(&mut self.width, lanes => lanes.clear());
    }

    /// Adds a board.
    ///
    /// # Panics
    /// If the batch is full, or the board has another size.
    pub fn push(&mut self, board: &Board) {
        with_lanes!(&mut self.width, lanes => lanes.push(board));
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
        #[cfg(debug_assertions)]
        return self.push_after_dyn(board, placements);
        #[cfg(not(debug_assertions))]
        self.push_each(board, placements)
    }

    /// Not generic, so that it is compiled with this crate: see "Debug builds" in `lib.rs`.
    #[cfg(debug_assertions)]
    fn push_after_dyn(
        &mut self,
        board: &Board,
        mut placements: &mut dyn Iterator<Item = Placement>,
    ) -> usize {
        self.push_each(board, &mut placements)
    }

    #[inline(always)]
    fn push_each(
        &mut self,
        board: &Board,
        placements: &mut impl Iterator<Item = Placement>,
    ) -> usize {
        with_lanes!(&mut self.width, lanes => {
            dispatch!(self.level, simd => lanes.push_after(simd, board, placements))
        })
    }

    /// Finds the [placements](Board::placements) of `piece` on every board.
    pub fn search(&mut self, piece: Piece) -> Found<'_> {
        self.search_from_spawn(piece, false)
    }

    /// Finds the [playable](Board::playable) placements of `piece` on every board: exactly those
    /// that a game will accept.
    pub fn search_playable(&mut self, piece: Piece) -> Found<'_> {
        self.search_from_spawn(piece, self.rules.spawn == Spawn::Above)
    }

    fn search_from_spawn(&mut self, piece: Piece, steps_down: bool) -> Found<'_> {
        let kicks = self.rules.kicks.table();
        let rows = with_lanes!(&mut self.width, lanes => {
            let spawn = self.rules.spawn(&lanes.size, piece);
            let start = Start::new(kicks, &lanes.size, lanes.height, spawn, steps_down);
            dispatch!(self.level, simd => lanes.search(simd, kicks, &start));
            start.resting_rows
        });
        Found { batch: self, piece, rows }
    }
}

impl fmt::Debug for Batch {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        with_lanes!(&self.width, lanes => {
            let boards = (0..lanes.len).map(|lane| lanes.board(lane));
            f.debug_list().entries(boards).finish()
        })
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

impl<'a> Found<'a> {
    /// How many boards were searched.
    #[inline]
    pub fn boards(&self) -> usize {
        with_lanes!(&self.batch.width, lanes => lanes.len)
    }

    /// The number of placements on all of them together.
    pub fn total(&self) -> u64 {
        with_lanes!(&self.batch.width, lanes => {
            lanes.counts[..lanes.len].iter().map(|&count| u64::from(count)).sum()
        })
    }

    /// One of the boards.
    pub fn board(&self, index: usize) -> Board {
        self.check(index);
        with_lanes!(&self.batch.width, lanes => lanes.board(index))
    }

    /// The placements on one of the boards, in the order of [`Board::placements`].
    #[inline]
    pub fn placements(
        &self,
        index: usize,
    ) -> impl ExactSizeIterator<Item = Placement> + Clone + use<'a> {
        self.check(index);
        let cursor = match &self.batch.width {
            Width::Narrow(lanes) => {
                Cursor::new(self.piece, &Packing::BY_16, self.rows, lanes.counts[index].into())
            }
            Width::Wide(lanes) => {
                Cursor::new(self.piece, &Packing::BY_32, self.rows, lanes.counts[index] as usize)
            }
        };
        LanePlacements { width: &self.batch.width, lane: index, cursor }
    }

    #[inline]
    fn check(&self, index: usize) {
        assert!(index < self.boards(), "no board {index} in a batch of {}", self.boards());
    }
}

#[derive(Clone)]
struct LanePlacements<'a> {
    width: &'a Width,
    lane: usize,
    cursor: Cursor,
}

impl Iterator for LanePlacements<'_> {
    type Item = Placement;

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn next(&mut self) -> Option<Placement> {
        let bit = self.cursor.advance(
            #[inline(always)]
            |o, word| with_lanes!(self.width, lanes => lanes.read(self.lane, o, word)),
        )?;
        Some(self.cursor.placement(bit))
    }

    #[inline]
    fn size_hint(&self) -> (usize, Option<usize>) {
        (self.cursor.left(), Some(self.cursor.left()))
    }

    #[inline]
    fn count(self) -> usize {
        self.cursor.left()
    }
}

impl ExactSizeIterator for LanePlacements<'_> {}
