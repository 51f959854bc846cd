//! The search, on many boards at once.

use std::fmt;

use fearless_simd::{Level, dispatch};

use super::lanes::{CAPACITY, Lanes};
use super::placements::Cursor;
use crate::board::Board;
use crate::piece::Piece;
use crate::placement::Placement;
use crate::rules::{Preset, Rules, Spawn};

/// Boards of one size, searched side by side in SIMD lanes: each takes a fraction of the time that
/// [`Board::placements`] does, with the same results. The lanes wait for the slowest of them, so
/// boards that are alike, as in a game tree, go fastest.
///
/// It holds 32 boards, and allocates only when it is made.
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
    lanes: Box<Lanes>,
    pub(super) level: Level,
}

impl Batch {
    /// An empty batch for boards of the same size as `like`, under the guideline rules.
    pub fn new(like: &Board) -> Self {
        Self::with_rules(like, Preset::Guideline.rules())
    }

    /// The same under any rules.
    pub fn with_rules(like: &Board, rules: &Rules) -> Self {
        Self { lanes: Box::new(Lanes::new(rules, like)), level: Level::new() }
    }

    /// Whether it has no room for another board.
    #[inline]
    pub fn is_full(&self) -> bool {
        self.lanes.len == CAPACITY
    }

    /// Removes every board.
    pub fn clear(&mut self) {
        self.lanes.clear();
    }

    /// Adds a board.
    ///
    /// # Panics
    /// If the batch is full, or the board has another size.
    pub fn push(&mut self, board: &Board) {
        self.lanes.push(board);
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
        self.lanes.push_after(board, placements)
    }

    /// Not generic, so that it is compiled with this crate: see "Debug builds" in `lib.rs`.
    #[cfg(debug_assertions)]
    fn push_after_dyn(
        &mut self,
        board: &Board,
        mut placements: &mut dyn Iterator<Item = Placement>,
    ) -> usize {
        self.lanes.push_after(board, &mut placements)
    }

    /// Finds the [placements](Board::placements) of `piece` on every board.
    pub fn search(&mut self, piece: Piece) -> Found<'_> {
        self.search_from_spawn(piece, false)
    }

    /// Finds the [playable](Board::playable) placements of `piece` on every board: exactly those
    /// that a game will accept.
    pub fn search_playable(&mut self, piece: Piece) -> Found<'_> {
        self.search_from_spawn(piece, self.lanes.rules.spawn == Spawn::Above)
    }

    fn search_from_spawn(&mut self, piece: Piece, steps_down: bool) -> Found<'_> {
        let lanes = &mut *self.lanes;
        dispatch!(self.level, simd => lanes.search(simd, piece, steps_down));
        Found { lanes, piece }
    }
}

impl fmt::Debug for Batch {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.lanes.fmt(f)
    }
}

impl fmt::Debug for Lanes {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_list().entries((0..self.len).map(|lane| self.board(lane))).finish()
    }
}

/// What [`Batch::search`] found. Boards are numbered in the order that they were added, and a
/// number past the last one panics.
#[derive(Clone, Copy, Debug)]
pub struct Found<'a> {
    lanes: &'a Lanes,
    piece: Piece,
}

impl<'a> Found<'a> {
    /// How many boards were searched.
    #[inline]
    pub fn boards(&self) -> usize {
        self.lanes.len
    }

    /// The number of placements on all of them together.
    pub fn total(&self) -> u64 {
        (0..self.boards()).map(|lane| self.lanes.count(lane)).sum()
    }

    /// One of the boards.
    pub fn board(&self, index: usize) -> Board {
        self.check(index);
        self.lanes.board(index)
    }

    /// The placements on one of the boards, in the order of [`Board::placements`].
    #[inline]
    pub fn placements(
        &self,
        index: usize,
    ) -> impl ExactSizeIterator<Item = Placement> + Clone + use<'a> {
        self.check(index);
        let lanes = self.lanes;
        let bands = lanes.resting_bands[index].into();
        let cursor = Cursor::new(self.piece, lanes.grid, bands, lanes.count(index) as usize);
        LanePlacements { lanes, lane: index, cursor }
    }

    #[inline]
    fn check(&self, index: usize) {
        assert!(index < self.boards(), "no board {index} in a batch of {}", self.boards());
    }
}

#[derive(Clone)]
struct LanePlacements<'a> {
    lanes: &'a Lanes,
    lane: usize,
    cursor: Cursor,
}

impl Iterator for LanePlacements<'_> {
    type Item = Placement;

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn next(&mut self) -> Option<Placement> {
        self.cursor.next(
            #[inline(always)]
            |band, o| self.lanes.resting(self.lane, band, o),
        )
    }

    #[inline]
    fn size_hint(&self) -> (usize, Option<usize>) {
        (self.cursor.left, Some(self.cursor.left))
    }

    #[inline]
    fn count(self) -> usize {
        self.cursor.left
    }
}

impl ExactSizeIterator for LanePlacements<'_> {}
