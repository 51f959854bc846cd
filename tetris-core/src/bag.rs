//! The order of the pieces.

use rand::{Rng, SeedableRng};
use rand_chacha::ChaCha8Rng;

use crate::config::Config;
use crate::piece::Piece;

const BAG_SIZE: usize = Piece::ALL.len();

/// Each use of a seed has a ChaCha stream of its own, so that garbage never changes the pieces.
pub(crate) enum Stream {
    Bag,
    Garbage,
}

/// A stream, ready for its `index`th 64-bit draw.
pub(crate) fn stream_at(seed: u64, stream: Stream, index: u64) -> ChaCha8Rng {
    let mut rng = ChaCha8Rng::seed_from_u64(seed);
    rng.set_stream(stream as u64);
    // The position counts words of 32 bits.
    rng.set_word_pos(2 * u128::from(index));
    rng
}

/// Takes a number below `n` out of a random word, and leaves the rest of its randomness in it.
///
/// The word is read as a fraction of 1. Multiplied by `n`, its whole part is the result. `rand`'s
/// own ranges are not used, since they may change from one version of it to the next.
pub(crate) fn take_digit(fraction: &mut u64, n: u32) -> u32 {
    let product = u128::from(*fraction) * u128::from(n);
    *fraction = product as u64;
    (product >> 64) as u32
}

/// A seed's endless sequence of pieces: all seven, shuffled, again and again.
///
/// ```
/// use tetris_core::{Bag, Piece};
///
/// let mut first_seven: Vec<Piece> = Bag::new(42).take(7).collect();
/// first_seven.sort();
/// assert_eq!(first_seven, Piece::ALL);
/// ```
#[derive(Clone, Debug)]
pub struct Bag {
    rng: ChaCha8Rng,
    /// The current bag.
    pieces: [Piece; BAG_SIZE],
    /// How many of it have gone.
    dealt: usize,
}

impl Bag {
    /// The pieces that a game with this seed deals.
    pub fn new(seed: u64) -> Self {
        Self::after(seed, 0)
    }

    /// Each bag takes one draw, so any point of the sequence is found without dealing up to it.
    fn after(seed: u64, dealt: u64) -> Self {
        let mut rng = stream_at(seed, Stream::Bag, dealt / BAG_SIZE as u64);
        let pieces = shuffled(&mut rng);
        Self { rng, pieces, dealt: (dealt % BAG_SIZE as u64) as usize }
    }

    fn deal(&mut self) -> Piece {
        if self.dealt == BAG_SIZE {
            self.pieces = shuffled(&mut self.rng);
            self.dealt = 0;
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
fn shuffled(rng: &mut ChaCha8Rng) -> [Piece; BAG_SIZE] {
    let mut pieces = Piece::ALL;
    let mut draw = rng.next_u64();
    for last in (1..BAG_SIZE).rev() {
        let other = take_digit(&mut draw, last as u32 + 1);
        pieces.swap(last, other as usize);
    }
    pieces
}

const LOOKAHEAD: usize = *Config::PREVIEWS.end() as usize;

/// A game's next pieces: its config's queue, and then its seed's bags.
#[derive(Clone, Debug)]
pub(crate) struct Queue {
    /// Soonest first.
    pub next: [Piece; LOOKAHEAD],
    /// How many of the config's pieces have entered `next`.
    given: usize,
    bag: Bag,
}

impl Queue {
    /// The queue once `dealt` pieces have left it. Here and below, `given` is the config's queue.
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
        let mut left = bag.pieces[bag.dealt..].to_vec();
        left.sort();
        left
    }

    fn draw(&mut self, given: &[Piece]) -> Piece {
        let Some(&piece) = given.get(self.given) else { return self.bag.deal() };
        self.given += 1;
        piece
    }
}
