//! The keys that take a piece to a placement.

use crate::board::{Board, MAX_HEIGHT};
use crate::input::Key;
use crate::piece::Turn;
use crate::placement::Placement;
use crate::spin::Spin;

/// Among equally short paths, those that start with an earlier key win, so that a piece is steered
/// before it is lowered.
const MOVES: [Key; 5] = [Key::Clockwise, Key::Anticlockwise, Key::Left, Key::Right, Key::SoftDrop];

/// A position, and the spin that locking there would score.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) struct State {
    pub at: Placement,
    pub spin: Spin,
}

/// A state that the search has reached, and how.
struct Visit {
    state: State,
    /// The index of the visit before it and the key between them. The first visit has none.
    came_from: Option<(usize, Key)>,
}

impl Board {
    /// The fewest keys to tap, ending in a hard drop, that take a piece from its
    /// [spawn](Self::spawn) to a placement with its best [spin](Self::spin), gravity and lock delay
    /// aside. `None` if there are none. In a game, use [`Game::keys`](crate::Game::keys).
    pub fn keys(&self, placement: Placement) -> Option<Vec<Key>> {
        let from = self.spawn(placement.piece);
        let spin = self.spins_from(from, Spin::None, placement).best()?;
        self.keys_from(State { at: from, spin: Spin::None }, State { at: placement, spin })
    }

    /// A breadth-first search over single moves, so that the first way found is a shortest one.
    pub(crate) fn keys_from(&self, from: State, to: State) -> Option<Vec<Key>> {
        let target = State { at: to.at.canonical(), ..to };
        // A mask of columns for each row, orientation and spin.
        let mut seen = [[[0u32; Spin::ALL.len()]; 4]; MAX_HEIGHT];
        // Visits are never removed, so that the list is both the queue and the way back.
        let mut visits = vec![Visit { state: from, came_from: None }];
        let mut index = 0;
        loop {
            let state = visits.get(index)?.state;
            if self.after_hard_drop(state) == target {
                return Some(keys_to(&visits, index));
            }
            for key in MOVES {
                let Some(next) = self.after_key(state.at, key) else { continue };
                let State { at, spin } = next;
                let columns = &mut seen[at.y as usize][at.orientation as usize][spin as usize];
                if *columns & (1 << at.x) == 0 {
                    *columns |= 1 << at.x;
                    visits.push(Visit { state: next, came_from: Some((index, key)) });
                }
            }
            index += 1;
        }
    }

    /// A drop cancels the spin only if the piece falls. The result is in its canonical form.
    fn after_hard_drop(&self, state: State) -> State {
        let landing = self.dropped(state.at);
        let spin = if landing == state.at { state.spin } else { Spin::None };
        State { at: landing.canonical(), spin }
    }

    fn after_key(&self, at: Placement, key: Key) -> Option<State> {
        match key {
            Key::Clockwise => self.after_turn(at, Turn::Clockwise),
            Key::Anticlockwise => self.after_turn(at, Turn::Anticlockwise),
            Key::Left => self.after_shift(at, -1, 0),
            Key::Right => self.after_shift(at, 1, 0),
            Key::SoftDrop => self.after_shift(at, 0, -1),
            Key::HardDrop | Key::Hold => None,
        }
    }

    fn after_turn(&self, from: Placement, turn: Turn) -> Option<State> {
        let (at, attempt) = self.turned(from, turn)?;
        Some(State { at, spin: Spin::after_turn(self, at, attempt) })
    }

    fn after_shift(&self, from: Placement, dx: i8, dy: i8) -> Option<State> {
        let at = from.shifted(dx, dy);
        self.fits(at).then_some(State { at, spin: Spin::None })
    }
}

/// The keys that led to a visit, and then a hard drop.
fn keys_to(visits: &[Visit], mut index: usize) -> Vec<Key> {
    let mut keys = vec![Key::HardDrop];
    while let Some((before, key)) = visits[index].came_from {
        keys.push(key);
        index = before;
    }
    keys.reverse();
    keys
}
