//! A game's next pieces: its config's queue, then those given as inputs, and then its seed's.

use crate::bag::{Bag, Randomizer};
use crate::config::Config;
use crate::piece::Piece;
use crate::snapshot::Snapshot;

const MOST_PREVIEWS: usize = *Config::PREVIEWS.end() as usize;

/// Everything here follows from the game's snapshot.
#[derive(Clone, Debug)]
pub(crate) struct Dealer {
    /// The next pieces from all three sources, soonest first.
    pub next: [Piece; MOST_PREVIEWS],
    /// The next of the seed's, which are drawn ahead.
    drawn: [Piece; MOST_PREVIEWS],
    bag: Bag,
}

impl Dealer {
    pub fn new(state: &Snapshot) -> Self {
        let mut bag = seeds_pieces(state);
        let drawn = std::array::from_fn(|_| bag.deal());
        let mut dealer = Self { next: drawn, drawn, bag };
        dealer.look_ahead(state);
        dealer
    }

    pub fn deal(&mut self, state: &mut Snapshot) -> Piece {
        let piece = self.next[0];
        if !left_in_queue(state).is_empty() {
            state.dealt += 1;
        } else if state.given.pop_front().is_none() {
            state.dealt = state.dealt.saturating_add(1);
            if state.config.rules.randomizer == Randomizer::Classic {
                state.last_drawn = Some(piece);
            }
            let [_, b, c, d, e, f] = self.drawn;
            self.drawn = [b, c, d, e, f, self.bag.deal()];
        }
        self.look_ahead(state);
        piece
    }

    pub fn give(&mut self, state: &mut Snapshot, piece: Piece) {
        if state.given.len() < Config::LONGEST_QUEUE as usize {
            state.given.push_back(piece);
            self.look_ahead(state);
        }
    }

    fn look_ahead(&mut self, state: &Snapshot) {
        self.next = self.drawn;
        if chosen(state).next().is_some() {
            for (slot, piece) in self.next.iter_mut().zip(chosen(state).chain(self.drawn)) {
                *slot = piece;
            }
        }
    }

    /// The pieces that can follow the last preview, sorted.
    pub fn possible_after_previews(state: &Snapshot) -> Vec<Piece> {
        let previews = state.config.previews as usize;
        if let Some(piece) = chosen(state).nth(previews) {
            return vec![piece];
        }
        let mut bag = seeds_pieces(state);
        for _ in chosen(state).count()..previews {
            bag.deal();
        }
        let mut possible = bag.possible().to_vec();
        possible.sort();
        possible
    }
}

fn left_in_queue(state: &Snapshot) -> &[Piece] {
    let queue = &state.config.queue;
    &queue[state.dealt.min(queue.len() as u64) as usize..]
}

/// The pieces that come before the seed's.
fn chosen(state: &Snapshot) -> impl Iterator<Item = Piece> {
    left_in_queue(state).iter().chain(&state.given).copied()
}

/// Those of the seed's pieces that have not been dealt.
fn seeds_pieces(state: &Snapshot) -> Bag {
    let dealt = state.dealt.saturating_sub(state.config.queue.len() as u64);
    Bag::after(state.config.rules.randomizer, state.seed, dealt, state.last_drawn)
}
