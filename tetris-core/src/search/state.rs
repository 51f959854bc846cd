use super::pieces::{PieceSet, Queue};
use crate::bag::Randomizer;
use crate::board::Board;
use crate::digest::quick_hash;
use crate::lock::{Clear, Cleared, Lock, Stats};
use crate::piece::Piece;
use crate::placement::Placement;
use crate::rules::Rules;
use crate::spin::Spin;

/// What a player knows between two pieces: a node of a search. It is `Copy`, and has no clock or keys.
///
/// ```
/// use tetris_core::{Config, Game};
///
/// // Play whichever of the active piece and the one behind hold scores the most.
/// let config = Config::default().with_board("XXXXXX....".parse()?);
/// let mut game = Game::new(config, 3)?;
/// let rules = game.rules().clone();
/// let state = game.state();
///
/// let moves = state.pieces(&rules).flat_map(|piece| rules.moves(&state.board, piece));
/// let best = moves.max_by_key(|it| state.after(&rules, it.placement, it.spin).1.points).unwrap();
/// let (expected, _) = state.after(&rules, best.placement, best.spin);
///
/// game.step(&game.inputs_for(best.placement, best.spin));
/// assert_eq!(*game.board(), expected.board);
/// # Ok::<(), tetris_core::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct State {
    /// The locked cells.
    pub board: Board,
    /// The piece to play, and then those that are known to follow it.
    pub queue: Queue,
    /// The pieces that can follow the queue.
    pub bag: PieceSet,
    /// The piece in hold.
    pub hold: Option<Piece>,
    /// Whether hold has been used since the last lock.
    pub hold_used: bool,
    /// The combo and back-to-back in progress, the level, and the totals so far.
    pub stats: Stats,
    /// Bit `y` is set if row `y` holds a grey cell.
    pub grey_rows: u64,
    /// The rows of garbage that wait to rise.
    pub garbage: u32,
    pub(crate) start_level: u32,
}

impl State {
    /// A state at level 1 with an empty hold and a fresh bag, whose queue is the first
    /// [`Queue::CAPACITY`] of `pieces`. A game's own is [`Game::state`](crate::Game::state).
    pub fn new(board: Board, pieces: impl IntoIterator<Item = Piece>) -> Self {
        Self {
            board,
            queue: pieces.into_iter().collect(),
            bag: PieceSet::ALL,
            hold: None,
            hold_used: false,
            stats: Stats { level: 1, ..Stats::default() },
            grey_rows: 0,
            garbage: 0,
            start_level: 1,
        }
    }

    /// The pieces that can be played now: the queue's first, and then the one that hold would bring
    /// in, if it differs. There are none once the queue is empty.
    #[inline]
    pub fn pieces(&self, rules: &Rules) -> impl Iterator<Item = Piece> + Clone + use<> {
        let mut queue = self.queue;
        let first = queue.pop();
        let can_hold = rules.hold && !self.hold_used && first.is_some();
        let other = self.hold.or(queue.pop()).filter(|&other| can_hold && Some(other) != first);
        first.into_iter().chain(other)
    }

    /// The state after a piece locks, and what the lock did. It holds first, if the piece is not
    /// the queue's first. The attack cancels waiting garbage, but none rises: see [`Self::raise`].
    ///
    /// The move is taken on trust. Those that a game accepts come from [`Rules::moves`].
    ///
    /// # Panics
    /// If the piece is not one of [`Self::pieces`], or the placement does not [fit](Board::fits).
    #[must_use]
    #[cfg_attr(not(debug_assertions), inline)]
    pub fn after(&self, rules: &Rules, placement: Placement, spin: Spin) -> (Self, Lock) {
        let mut next = *self;
        let lock = next.play(rules, placement, spin);
        (next, lock)
    }

    /// [`Self::after`], in place.
    #[cfg_attr(not(debug_assertions), inline)]
    pub fn play(&mut self, rules: &Rules, placement: Placement, spin: Spin) -> Lock {
        let piece = placement.piece;
        let first = self.queue.pop();
        if first != Some(piece) {
            let can_hold = rules.hold && !self.hold_used && first.is_some();
            let other = std::mem::replace(&mut self.hold, first).or_else(|| self.queue.pop());
            assert!(can_hold && other == Some(piece), "{piece} cannot be played now");
        }
        self.hold_used = false;
        let lock = self.lock(rules, placement, spin);
        self.garbage = self.garbage.saturating_sub(lock.attack);
        lock
    }

    /// Adds a piece to the queue, and takes it out of the bag. A search that looks past the
    /// previews tries this with each piece of the `bag`.
    ///
    /// # Panics
    /// If the queue is full.
    #[inline]
    pub fn reveal(&mut self, rules: &Rules, piece: Piece) {
        self.queue.push(piece);
        self.bag = self.bag.without(piece);
        if self.bag.is_empty() || rules.randomizer != Randomizer::SevenBag {
            self.bag = PieceSet::ALL;
        }
    }

    /// Lets waiting garbage rise, as it does after a lock that clears nothing. A player is not told
    /// its `hole`, so a search has to guess. Returns `false` if that tops the game out.
    ///
    /// # Panics
    /// If `hole` is not a column of the board.
    pub fn raise(&mut self, rules: &Rules, hole: u32) -> bool {
        assert!(hole < self.board.cols(), "the board has no column {hole}");
        let rows = self.garbage.min(rules.attack.rise_per_lock);
        self.garbage -= rows;
        (0..rows).all(|_| self.raise_row(hole))
    }

    /// A hash for a table of seen states, equal on every platform. It leaves out the level and the
    /// totals, so that two ways to one position meet. It may change between releases.
    #[cfg_attr(not(debug_assertions), inline)]
    pub fn key(&self) -> u64 {
        let Stats { streak, chain, back_to_back, .. } = self.stats;
        let hold = self.hold.map_or(0, |piece| piece as u8 + 1);
        let small =
            u32::from_le_bytes([self.bag.0, hold, self.hold_used as u8, back_to_back as u8]);
        let words = [
            self.queue.0,
            self.grey_rows,
            u64::from(streak) << u32::BITS | u64::from(chain),
            u64::from(self.garbage) << u32::BITS | u64::from(small),
        ];
        words.into_iter().fold(self.board.key(), quick_hash)
    }

    /// The rules of a lock, for a search and a game alike.
    #[inline]
    pub(crate) fn lock(&mut self, rules: &Rules, placement: Placement, spin: Spin) -> Lock {
        let locks_out = rules.lock_out && placement.bottom() >= self.board.rows() as i32;
        let rows = self.board.place(placement);
        if rows == 0 {
            let points = self.stats.count_lock(rules, spin);
            return Lock { points, locks_out, ..Lock::default() };
        }
        let is_perfect = self.board.stack().is_empty();
        let cleared = Cleared { rows, spin, is_perfect, held_garbage: self.grey_rows & rows != 0 };
        self.grey_rows = without_rows(self.grey_rows, rows);
        let clear = self.stats.count_clear(rules, self.start_level, cleared);
        let Clear { lines, points, attack, .. } = clear;
        Lock { lines, points, attack, clear: Some(clear), locks_out }
    }

    /// Pushes a row of garbage in from below, if there is room.
    pub(crate) fn raise_row(&mut self, hole: u32) -> bool {
        let has_room = self.board.stack().len() < self.board.ceiling() as usize;
        if has_room {
            self.board.raise(hole);
            self.grey_rows = self.grey_rows << 1 | 1;
        }
        has_room
    }
}

/// A set of rows, once those of `removed` have gone and the rest have moved down.
fn without_rows(mut rows: u64, mut removed: u64) -> u64 {
    while let Some(y) = removed.checked_ilog2() {
        removed ^= 1 << y;
        let below = (1 << y) - 1;
        rows = rows & below | rows >> 1 & !below;
    }
    rows
}
