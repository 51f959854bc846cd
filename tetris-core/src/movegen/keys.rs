//! The keys that take a piece to a placement.

use crate::board::{Board, MAX_HEIGHT};
use crate::input::Key;
use crate::piece::Turn;
use crate::placement::Placement;
use crate::rules::{Preset, Rules};
use crate::spin::Spin;

/// Among equally short paths, those that start with an earlier key win, so that a piece is steered
/// before it is lowered.
const MOVES: [Key; 6] =
    [Key::Clockwise, Key::Anticlockwise, Key::HalfTurn, Key::Left, Key::Right, Key::SoftDrop];

/// A position, and the spin that locking there would score.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) struct Position {
    pub at: Placement,
    pub spin: Spin,
}

/// A state that the search has reached, and how.
struct Visit {
    state: Position,
    /// The index of the visit before it and the key between them. The first visit has none.
    came_from: Option<(usize, Key)>,
}

impl Board {
    /// The fewest keys to tap, ending in a hard drop, that take a piece from its
    /// [spawn](Self::spawn) to a placement with its best [spin](Self::spin), gravity and lock delay
    /// aside. `None` if there are none. In a game, use [`Game::keys`](crate::Game::keys).
    pub fn keys(&self, placement: Placement) -> Option<Vec<Key>> {
        let rules = Preset::Guideline.rules();
        let from = Position { at: self.spawn(placement.piece), spin: Spin::None };
        let spin = rules.moves_from(self, from).spins_of(placement).best()?;
        rules.keys_from(self, from, Position { at: placement, spin })
    }
}

impl Rules {
    /// A breadth-first search over single moves, so that the first way found is a shortest one.
    pub(crate) fn keys_from(
        &self,
        board: &Board,
        from: Position,
        to: Position,
    ) -> Option<Vec<Key>> {
        let target = Position { at: to.at.canonical(), ..to };
        // A mask of columns for each row, orientation and spin.
        let mut seen = [[[0u32; Spin::ALL.len()]; 4]; MAX_HEIGHT];
        // Visits are never removed, so that the list is both the queue and the way back.
        let mut visits = vec![Visit { state: from, came_from: None }];
        let mut index = 0;
        loop {
            let state = visits.get(index)?.state;
            if after_hard_drop(board, state) == target {
                let mut keys = keys_to(&visits, index);
                keys.extend(self.hard_drop.then_some(Key::HardDrop));
                return Some(keys);
            }
            for key in MOVES {
                let Some(next) = self.after_key(board, state.at, key) else { continue };
                let Position { at, spin } = next;
                let columns = &mut seen[at.y as usize][at.orientation as usize][spin as usize];
                if *columns & (1 << at.x) == 0 {
                    *columns |= 1 << at.x;
                    visits.push(Visit { state: next, came_from: Some((index, key)) });
                }
            }
            index += 1;
        }
    }

    fn after_key(&self, board: &Board, at: Placement, key: Key) -> Option<Position> {
        match key {
            Key::Clockwise => self.after_turn(board, at, Turn::Clockwise),
            Key::Anticlockwise => self.after_turn(board, at, Turn::Anticlockwise),
            Key::HalfTurn => self.after_turn(board, at, Turn::Half),
            Key::Left => after_shift(board, at, -1, 0),
            Key::Right => after_shift(board, at, 1, 0),
            Key::SoftDrop => after_shift(board, at, 0, -1),
            Key::HardDrop | Key::Hold => None,
        }
    }

    fn after_turn(&self, board: &Board, from: Placement, turn: Turn) -> Option<Position> {
        let (at, attempt) = self.kicks.turn(board, from, turn)?;
        Some(Position { at, spin: self.spins.after_turn(board, at, attempt) })
    }
}

fn after_shift(board: &Board, from: Placement, dx: i8, dy: i8) -> Option<Position> {
    let at = from.shifted(dx, dy);
    board.fits(at).then_some(Position { at, spin: Spin::None })
}

/// A drop cancels the spin only if the piece falls. The result is in its canonical form.
fn after_hard_drop(board: &Board, state: Position) -> Position {
    let landing = board.dropped(state.at);
    let spin = if landing == state.at { state.spin } else { Spin::None };
    Position { at: landing.canonical(), spin }
}

/// The keys that led to a visit.
fn keys_to(visits: &[Visit], mut index: usize) -> Vec<Key> {
    let mut keys = Vec::new();
    while let Some((before, key)) = visits[index].came_from {
        keys.push(key);
        index = before;
    }
    keys.reverse();
    keys
}
