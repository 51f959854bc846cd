//! The order of the pieces.

use rand::{Rng, SeedableRng};
use rand_chacha::ChaCha8Rng;

use crate::config::Config;
use crate::piece::Piece;

/// Each use of a seed has a ChaCha stream of its own.
pub(crate) enum Stream {
    Bag,
    Garbage,
}

/// A stream, ready for its `index`th 64-bit draw.
pub(crate) fn stream_at(seed: u64, stream: Stream, index: u64) -> ChaCha8Rng {
    let mut rng = ChaCha8Rng::seed_from_u64(seed);
    rng.set_stream(stream as u64);
    rng.set_word_pos(2 * u128::from(index));
    rng
}

/// Reads `fraction` as a number in `[0, 1)` and takes its first digit in base `n`.
pub(crate) fn take_digit(fraction: &mut u64, n: u32) -> u32 {
    let product = u128::from(*fraction) * u128::from(n);
    *fraction = product as u64;
    (product >> 64) as u32
}

/// A seed's endless sequence of pieces: all seven, shuffled, again and again.
#[derive(Clone, Debug)]
pub struct Bag {
    rng: ChaCha8Rng,
    pieces: [Piece; 7],
    dealt: usize,
}

impl Bag {
    /// The pieces that a game with this seed deals.
    pub fn new(seed: u64) -> Self {
        Self::after(seed, 0)
    }

    fn after(seed: u64, dealt: u64) -> Self {
        let mut rng = stream_at(seed, Stream::Bag, dealt / 7);
        Self { pieces: shuffled(&mut rng), rng, dealt: (dealt % 7) as usize }
    }

    fn deal(&mut self) -> Piece {
        if self.dealt == 7 {
            (self.pieces, self.dealt) = (shuffled(&mut self.rng), 0);
        }
        self.dealt += 1;
        self.pieces[self.dealt - 1]
    }
}

impl Iterator for Bag {
    type Item = Piece;

    fn next(&mut self) -> Option<Piece> {
        Some(self.deal())
    }
}

/// A Fisher-Yates shuffle from one draw.
fn shuffled(rng: &mut ChaCha8Rng) -> [Piece; 7] {
    let (mut pieces, mut draw) = (Piece::ALL, rng.next_u64());
    for last in (1..7).rev() {
        pieces.swap(last, take_digit(&mut draw, last as u32 + 1) as usize);
    }
    pieces
}

const LOOKAHEAD: usize = *Config::PREVIEWS.end() as usize;

/// A game's next pieces: its config's queue, and then its seed's bags.
#[derive(Clone, Debug)]
pub(crate) struct Queue {
    pub next: [Piece; LOOKAHEAD],
    /// How many of the config's pieces have entered `next`.
    given: usize,
    bag: Bag,
}

impl Queue {
    pub fn after(given: &[Piece], seed: u64, dealt: u64) -> Self {
        let from_given = dealt.min(given.len() as u64);
        let bag = Bag::after(seed, dealt - from_given);
        let mut queue = Self { next: [Piece::I; _], given: from_given as usize, bag };
        queue.next = std::array::from_fn(|_| queue.draw(given));
        queue
    }

    pub fn pop(&mut self, given: &[Piece]) -> Piece {
        let [first, b, c, d, e, f] = self.next;
        self.next = [b, c, d, e, f, self.draw(given)];
        first
    }

    /// The pieces that can come next once `dealt` have left the queue, sorted.
    pub fn bag_after(given: &[Piece], seed: u64, dealt: u64) -> Vec<Piece> {
        let Some(from_bags) = dealt.checked_sub(given.len() as u64) else {
            return vec![given[dealt as usize]];
        };
        let bag = Bag::after(seed, from_bags);
        Piece::ALL.into_iter().filter(|piece| bag.pieces[bag.dealt..].contains(piece)).collect()
    }

    fn draw(&mut self, given: &[Piece]) -> Piece {
        let Some(&piece) = given.get(self.given) else { return self.bag.deal() };
        self.given += 1;
        piece
    }
}
