//! Kicks in the form that the game and the move generator read.
//!
//! People give a kick as a shift of the square box that a piece turns in. Here it is the move of
//! the lower left corner of the piece's cells, which includes the turn itself.
//!
//! The presets' tables are built at compile time, where loops have to count by hand.

use crate::piece::Orientation::{self, East, North, South, West};
use crate::piece::{Piece, Turn};

/// `(x, y)`, with y up.
pub(crate) type Shift = (i8, i8);

/// The most shifts that a turn tries.
pub(crate) const MOST_TRIES: usize = 6;
/// The furthest that a shift moves the box, each way.
pub(crate) const BOX_REACH: i8 = 2;
/// The furthest that a turn moves the corner, each way: an I's moves two cells within its box.
pub(crate) const CORNER_REACH: i8 = BOX_REACH + 2;

/// The moves of the corner that one turn tries, in order.
#[derive(Clone, Copy, PartialEq, Eq)]
struct Tries {
    moves: [Shift; MOST_TRIES],
    looks: [[Look; MOST_TRIES]; MOST_TRIES],
    rises: u16,
    len: u8,
}

impl Tries {
    const NONE: Self =
        Self { moves: [(0, 0); _], looks: [[Look::new((0, 0)); _]; _], rises: 0, len: 0 };
}

/// A move, split so that the move generator can follow it without a branch.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) struct Look {
    pub up: i8,
    pub left: u8,
    pub right: u8,
}

impl Look {
    #[inline(always)]
    pub const fn new((dx, dy): Shift) -> Self {
        Self { up: dy, left: max(-dx, 0) as u8, right: max(dx, 0) as u8 }
    }
}

/// The preset that a piece kicks as, which has machine code of its own.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Like {
    Guideline,
    League,
    Neither,
}

/// The kicks of every piece, with what the move generator needs to know of them.
#[derive(Clone, PartialEq, Eq)]
pub(crate) struct KickTable {
    /// By piece, the orientation before the turn, and the one after it.
    tries: [[[Tries; 4]; 4]; 7],
    /// For each piece.
    pub needs: [Needs; 7],
    /// How many unused columns the move generator needs between rows, so that no kick through a
    /// wall comes back into the next row.
    pub gap: u8,
    /// For each piece.
    pub like: [Like; 7],
}

/// The room in which a piece above the stack is sure to reach every orientation, at each
/// height from which a turn could enter the stack.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) struct Needs {
    /// The board's width. It is more than any board's if a clockwise turn is missing.
    pub cols: u8,
    /// The empty rows under the piece.
    pub rows: u8,
}

impl KickTable {
    const NO_TURNS: Self = Self {
        tries: [[[Tries::NONE; 4]; 4]; 7],
        needs: [Needs { cols: 0, rows: 0 }; 7],
        gap: 0,
        like: [Like::Neither; 7],
    };

    /// The moves of the corner that a turn tries. There are none if the turn cannot be made.
    #[inline(always)]
    pub const fn tries(&self, piece: Piece, from: Orientation, to: Orientation) -> &[Shift] {
        let tries = &self.tries[piece as usize][from as usize][to as usize];
        tries.moves.split_at(tries.len as usize).0
    }

    /// For each of those tries, from where it ends: to where each earlier try would have, and then
    /// to its start.
    #[inline(always)]
    pub fn looks(&self, piece: Piece, from: Orientation, to: Orientation) -> &[[Look; MOST_TRIES]] {
        let tries = &self.tries[piece as usize][from as usize][to as usize];
        &tries.looks[..tries.len.into()]
    }

    /// Bit [`CORNER_REACH`] + `dy` is set if a try of the turn lifts the corner by `dy` rows.
    #[inline(always)]
    pub fn rises(&self, piece: Piece, from: Orientation, to: Orientation) -> u64 {
        self.tries[piece as usize][from as usize][to as usize].rises.into()
    }

    /// Notes each piece that kicks as it does in a preset.
    pub fn find_likeness(&mut self) {
        for (piece, like) in self.like.iter_mut().enumerate() {
            let presets = [(&GUIDELINE, Like::Guideline), (&LEAGUE, Like::League)];
            let same = presets.iter().find(|preset| preset.0.tries[piece] == self.tries[piece]);
            *like = same.map_or(Like::Neither, |preset| preset.1);
        }
    }

    pub fn has_same_turns(&self, other: &Self) -> bool {
        self.tries == other.tries
    }

    const fn like(mut self, like: Like) -> Self {
        self.like = [like; _];
        self
    }

    /// A turn's tries, as shifts of the box.
    pub fn shifts(&self, piece: Piece, from: Orientation, to: Orientation) -> Vec<Shift> {
        let (x, y) = corner_move(piece, from, to);
        self.tries(piece, from, to).iter().map(|&(dx, dy)| (dx - x, dy - y)).collect()
    }

    pub const fn has_half_turns(&self) -> bool {
        !self.tries(Piece::O, North, South).is_empty()
    }

    /// Replaces one turn's shifts. Call [`Self::finished`] after the last.
    pub const fn set(
        &mut self,
        piece: Piece,
        from: Orientation,
        to: Orientation,
        shifts: &[Shift],
    ) {
        let (x, y) = corner_move(piece, from, to);
        let mut tries = Tries { len: shifts.len() as u8, ..Tries::NONE };
        let mut i = 0;
        while i < shifts.len() {
            let (dx, dy) = (shifts[i].0 + x, shifts[i].1 + y);
            tries.moves[i] = (dx, dy);
            tries.rises |= 1 << (CORNER_REACH + dy);
            tries.looks[i][i] = Look::new((-dx, -dy));
            let mut earlier = 0;
            while earlier < i {
                let other = tries.moves[earlier];
                tries.looks[i][earlier] = Look::new((other.0 - dx, other.1 - dy));
                earlier += 1;
            }
            i += 1;
        }
        self.tries[piece as usize][from as usize][to as usize] = tries;
    }

    /// Works out all that follows from the turns of the six pieces that kick.
    pub const fn finished(mut self) -> Self {
        let mut has_half_turns = false;
        self.gap = 1;
        let mut i = 0;
        while i < Piece::ALL.len() * 16 {
            let piece = Piece::ALL[i / 16];
            let from = Orientation::from_quarters(i / 4);
            let to = Orientation::from_quarters(i);
            if !matches!(piece, Piece::O) && !self.tries(piece, from, to).is_empty() {
                has_half_turns |= from.turned(Turn::Half) as u8 == to as u8;
                self.make_room_for(piece, from, to);
            }
            i += 1;
        }

        // An O turns on the spot.
        let mut i = 0;
        while i < 4 {
            let from = Orientation::ALL[i];
            let half_turn: &[Shift] = if has_half_turns { &[(0, 0)] } else { &[] };
            self.set(Piece::O, from, from.turned(Turn::Clockwise), &[(0, 0)]);
            self.set(Piece::O, from, from.turned(Turn::Anticlockwise), &[(0, 0)]);
            self.set(Piece::O, from, from.turned(Turn::Half), half_turn);
            i += 1;
        }

        let mut i = 0;
        while i < Piece::ALL.len() {
            self.needs[i] = self.needs_of(Piece::ALL[i]);
            i += 1;
        }
        self
    }

    /// Raises `gap` to what one turn needs.
    const fn make_room_for(&mut self, piece: Piece, from: Orientation, to: Orientation) {
        let mut i = 0;
        while i < self.tries(piece, from, to).len() {
            let (dx, _) = self.tries(piece, from, to)[i];
            let past_a_wall =
                max(dx - piece.shape(from).width as i8, -dx - piece.shape(to).width as i8);
            self.gap = max(self.gap as i8, past_a_wall + 1) as u8;
            i += 1;
        }
    }

    /// Follows three clockwise turns from each orientation. Above the stack a turn takes its first
    /// try, from any column that keeps it between the walls.
    const fn needs_of(&self, piece: Piece) -> Needs {
        let mut cols = 0;
        let mut sink = 0;
        let mut start = 0;
        while start < 4 {
            let mut y = 0;
            let mut quarters = start;
            while quarters < start + 3 {
                let from = Orientation::from_quarters(quarters);
                let to = from.turned(Turn::Clockwise);
                let &[(dx, dy), ..] = self.tries(piece, from, to) else {
                    return Needs { cols: u8::MAX, rows: 0 };
                };
                cols = max(cols, piece.shape(to).width as i8 + dx);
                cols = max(cols, piece.shape(from).width as i8 - dx);
                y += dy;
                sink = max(sink, -y);
                quarters += 1;
            }
            start += 1;
        }
        Needs { cols: cols as u8, rows: (sink + self.deepest_dip(piece) - 1) as u8 }
    }

    /// The most rows that a turn lowers a piece that only walls are in the way of, and at least 1.
    const fn deepest_dip(&self, piece: Piece) -> i8 {
        // From this width up, no turn feels both walls.
        const ROOMY: i8 = 12;
        let mut dip = 1;
        let mut i = 0;
        while i < 16 {
            let from = Orientation::from_quarters(i / 4);
            let to = Orientation::from_quarters(i);
            let mut cols = 4;
            while cols <= ROOMY {
                let mut x = 0;
                while x + piece.shape(from).width as i8 <= cols {
                    let last_x = cols - piece.shape(to).width as i8;
                    dip = max(dip, -rise_between_walls(self.tries(piece, from, to), x, last_x));
                    x += 1;
                }
                cols += 1;
            }
            i += 1;
        }
        dip
    }

    /// Gives each of `pieces` these turns. If `reversible`, a turn back tries the negatives.
    const fn with(mut self, pieces: &[Piece], turns: Turns, reversible: bool) -> Self {
        let mut i = 0;
        while i < pieces.len() * turns.len() {
            let piece = pieces[i / turns.len()];
            let (from, to, shifts) = turns[i % turns.len()];
            self.set(piece, from, to, shifts);
            if reversible {
                self.set(piece, to, from, negatives(shifts).split_at(shifts.len()).0);
            }
            i += 1;
        }
        self
    }
}

/// How far a turn moves the corner of a piece's cells within its box.
const fn corner_move(piece: Piece, from: Orientation, to: Orientation) -> Shift {
    let corners: [Shift; 4] = match piece {
        Piece::I => [(0, 2), (2, 0), (0, 1), (1, 0)],
        Piece::O => [(0, 0); 4],
        _ => [(0, 1), (1, 0), (0, 0), (0, 0)],
    };
    let old = corners[from as usize];
    let new = corners[to as usize];
    (new.0 - old.0, new.1 - old.1)
}

/// How far the first try that takes a corner from column `x` to one up to `last_x` lifts it.
const fn rise_between_walls(mut tries: &[Shift], x: i8, last_x: i8) -> i8 {
    while let &[(dx, dy), ref later @ ..] = tries {
        if 0 <= x + dx && x + dx <= last_x {
            return dy;
        }
        tries = later;
    }
    0
}

const fn negatives(shifts: &[Shift]) -> [Shift; MOST_TRIES] {
    let mut negatives = [(0, 0); _];
    let mut i = 0;
    while i < shifts.len() {
        negatives[i] = (-shifts[i].0, -shifts[i].1);
        i += 1;
    }
    negatives
}

#[inline(always)]
const fn max(a: i8, b: i8) -> i8 {
    if a > b { a } else { b }
}

/// Each turn's orientations, and its shifts of the box.
type Turns = &'static [(Orientation, Orientation, &'static [Shift])];

const JLSTZ: &[Piece] = &[Piece::J, Piece::L, Piece::S, Piece::T, Piece::Z];

const SRS: Turns = &[
    (North, East, &[(0, 0), (-1, 0), (-1, 1), (0, -2), (-1, -2)]),
    (East, South, &[(0, 0), (1, 0), (1, -1), (0, 2), (1, 2)]),
    (South, West, &[(0, 0), (1, 0), (1, 1), (0, -2), (1, -2)]),
    (West, North, &[(0, 0), (-1, 0), (-1, -1), (0, 2), (-1, 2)]),
];
const SRS_I: Turns = &[
    (North, East, &[(0, 0), (-2, 0), (1, 0), (-2, -1), (1, 2)]),
    (East, South, &[(0, 0), (-1, 0), (2, 0), (-1, 2), (2, -1)]),
    (South, West, &[(0, 0), (2, 0), (-1, 0), (2, 1), (-1, -2)]),
    (West, North, &[(0, 0), (1, 0), (-2, 0), (1, -2), (-2, 1)]),
];
const LEAGUE_HALF_TURNS: Turns = &[
    (North, South, &[(0, 0), (0, 1), (1, 1), (-1, 1), (1, 0), (-1, 0)]),
    (South, North, &[(0, 0), (0, -1), (-1, -1), (1, -1), (-1, 0), (1, 0)]),
    (East, West, &[(0, 0), (1, 0), (1, 2), (1, 1), (0, 2), (0, 1)]),
    (West, East, &[(0, 0), (-1, 0), (-1, 2), (-1, 1), (0, 2), (0, 1)]),
];
const LEAGUE_I: Turns = &[
    (North, East, &[(0, 0), (1, 0), (-2, 0), (-2, -1), (1, 2)]),
    (East, North, &[(0, 0), (-1, 0), (2, 0), (-1, -2), (2, 1)]),
    (East, South, &[(0, 0), (-1, 0), (2, 0), (-1, 2), (2, -1)]),
    (South, East, &[(0, 0), (-2, 0), (1, 0), (-2, 1), (1, -2)]),
    (North, West, &[(0, 0), (-1, 0), (2, 0), (2, -1), (-1, 2)]),
    (West, North, &[(0, 0), (1, 0), (-2, 0), (1, -2), (-2, 1)]),
    (West, South, &[(0, 0), (1, 0), (-2, 0), (1, 2), (-2, -1)]),
    (South, West, &[(0, 0), (2, 0), (-1, 0), (2, 1), (-1, -2)]),
    (North, South, &[(0, 0), (0, 1)]),
    (South, North, &[(0, 0), (0, -1)]),
    (East, West, &[(0, 0), (1, 0)]),
    (West, East, &[(0, 0), (-1, 0)]),
];
const ON_THE_SPOT: Turns = &[
    (North, East, &[(0, 0)]),
    (East, South, &[(0, 0)]),
    (South, West, &[(0, 0)]),
    (West, North, &[(0, 0)]),
];
/// The NES has two states for I, S and Z. These shifts put north on south's cells, and west on east's.
const TWO_STATES: Turns = &[
    (North, East, &[(0, 1)]),
    (East, South, &[(0, 0)]),
    (South, West, &[(1, 0)]),
    (West, North, &[(-1, -1)]),
];

pub(crate) static NO_TURNS: KickTable = KickTable::NO_TURNS.finished();

pub(crate) static GUIDELINE: KickTable = KickTable::NO_TURNS
    .with(JLSTZ, SRS, true)
    .with(&[Piece::I], SRS_I, true)
    .like(Like::Guideline)
    .finished();

pub(crate) static LEAGUE: KickTable = KickTable::NO_TURNS
    .with(JLSTZ, SRS, true)
    .with(JLSTZ, LEAGUE_HALF_TURNS, false)
    .with(&[Piece::I], LEAGUE_I, false)
    .like(Like::League)
    .finished();

pub(crate) static CLASSIC: KickTable = KickTable::NO_TURNS
    .with(&[Piece::J, Piece::L, Piece::T], ON_THE_SPOT, true)
    .with(&[Piece::I, Piece::S, Piece::Z], TWO_STATES, true)
    .finished();
