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
type State = (Placement, Spin);

impl Board {
    /// The fewest keys to tap, ending in a hard drop, that take a piece from its
    /// [spawn](Self::spawn) to a placement with its best [spin](Self::spin), gravity and lock delay
    /// aside. `None` if there are none. In a game, use [`Game::keys`](crate::Game::keys).
    pub fn keys(&self, placement: Placement) -> Option<Vec<Key>> {
        let from = self.spawn(placement.piece);
        let spin = self.spins_from(from, Spin::None, placement).best()?;
        self.keys_from((from, Spin::None), (placement, spin))
    }

    /// A breadth-first search over single moves.
    pub(crate) fn keys_from(&self, from: State, to: State) -> Option<Vec<Key>> {
        let target = (to.0.canonical(), to.1);
        let mut seen = [[[0u32; 3]; 4]; MAX_HEIGHT];
        // Each state, with the index of the one before it and the key between them.
        let mut states = vec![(from, 0, Key::HardDrop)];
        for mut index in 0.. {
            let (at, spin) = states.get(index)?.0;
            let landing = self.dropped(at);
            if (landing.canonical(), if landing == at { spin } else { Spin::None }) == target {
                let mut keys = vec![Key::HardDrop];
                while index > 0 {
                    keys.push(states[index].2);
                    index = states[index].1;
                }
                keys.reverse();
                return Some(keys);
            }
            for key in MOVES {
                let Some((next, spin)) = self.after_key(at, key) else { continue };
                let seen = &mut seen[next.y as usize][next.orientation as usize][spin as usize];
                if *seen >> next.x & 1 == 0 {
                    *seen |= 1 << next.x;
                    states.push(((next, spin), index, key));
                }
            }
        }
        None
    }

    fn after_key(&self, at: Placement, key: Key) -> Option<State> {
        let shift = |dx, dy| Some((at.shifted(dx, dy), Spin::None)).filter(|to| self.fits(to.0));
        let turn =
            |turn| self.turned(at, turn).map(|(to, kick)| (to, Spin::after_turn(self, to, kick)));
        match key {
            Key::Clockwise => turn(Turn::Clockwise),
            Key::Anticlockwise => turn(Turn::Anticlockwise),
            Key::Left => shift(-1, 0),
            Key::Right => shift(1, 0),
            _ => shift(0, -1),
        }
    }
}
