//! The order of a seed's pieces.

use rand::{Rng, SeedableRng};
use rand_chacha::ChaCha8Rng;
use serde::{Deserialize, Serialize};

use crate::piece::Piece;

const BAG_SIZE: usize = Piece::ALL.len();

/// The pieces in the NES's order, each with the number that it adds to a second draw.
const CLASSIC_ORDER: [(Piece, u32); 7] = [
    (Piece::T, 2),
    (Piece::J, 7),
    (Piece::Z, 8),
    (Piece::O, 10),
    (Piece::S, 11),
    (Piece::L, 14),
    (Piece::I, 18),
];

/// How the pieces are drawn.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Randomizer {
    /// All seven, shuffled, again and again.
    SevenBag,
    /// As on the NES: a piece that would repeat the last is drawn once more.
    Classic,
    /// Each of the seven is as likely, whatever came before.
    Uniform,
}

/// Each use of a seed has a ChaCha stream of its own, so that garbage never changes the pieces.
pub(crate) enum Stream {
    Bag,
    Garbage,
    Dig,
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

/// A seed's endless sequence of pieces.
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
    memory: Memory,
}

/// What each randomizer keeps between pieces.
#[derive(Clone, Debug)]
enum Memory {
    SevenBag { pieces: [Piece; BAG_SIZE], dealt: usize },
    Classic { last: Option<Piece> },
    Uniform,
}

impl Bag {
    /// The pieces that a game with this seed deals from a [7-bag](Randomizer::SevenBag).
    pub fn new(seed: u64) -> Self {
        Self::with_randomizer(Randomizer::SevenBag, seed)
    }

    /// The pieces that a game with this randomizer and seed deals.
    pub fn with_randomizer(randomizer: Randomizer, seed: u64) -> Self {
        Self::after(randomizer, seed, 0, None)
    }

    /// The sequence once `dealt` pieces have gone, of which `last` was the last. Each bag or piece
    /// takes one draw, so any point is found without dealing up to it.
    pub(crate) fn after(
        randomizer: Randomizer,
        seed: u64,
        dealt: u64,
        last: Option<Piece>,
    ) -> Self {
        let pieces_per_draw = if randomizer == Randomizer::SevenBag { BAG_SIZE as u64 } else { 1 };
        let mut rng = stream_at(seed, Stream::Bag, dealt / pieces_per_draw);
        let memory = match randomizer {
            Randomizer::SevenBag => {
                let dealt = (dealt % pieces_per_draw) as usize;
                Memory::SevenBag { pieces: shuffled(rng.next_u64()), dealt }
            }
            Randomizer::Classic => Memory::Classic { last },
            Randomizer::Uniform => Memory::Uniform,
        };
        Self { rng, memory }
    }

    pub(crate) fn deal(&mut self) -> Piece {
        match &mut self.memory {
            Memory::SevenBag { pieces, dealt } => {
                if *dealt == BAG_SIZE {
                    *pieces = shuffled(self.rng.next_u64());
                    *dealt = 0;
                }
                *dealt += 1;
                pieces[*dealt - 1]
            }
            Memory::Classic { last } => *last.insert(classic_after(*last, self.rng.next_u64())),
            Memory::Uniform => any_piece(self.rng.next_u64()),
        }
    }

    /// The pieces that can come next, in no order.
    pub(crate) fn possible(&self) -> &[Piece] {
        match &self.memory {
            Memory::SevenBag { pieces, dealt } if *dealt < BAG_SIZE => &pieces[*dealt..],
            _ => &Piece::ALL,
        }
    }
}

impl Iterator for Bag {
    type Item = Piece;

    fn next(&mut self) -> Option<Piece> {
        Some(self.deal())
    }
}

/// A Fisher-Yates shuffle.
fn shuffled(mut draw: u64) -> [Piece; BAG_SIZE] {
    let mut pieces = Piece::ALL;
    for last in (1..BAG_SIZE).rev() {
        let other = take_digit(&mut draw, last as u32 + 1);
        pieces.swap(last, other as usize);
    }
    pieces
}

fn any_piece(mut draw: u64) -> Piece {
    Piece::ALL[take_digit(&mut draw, BAG_SIZE as u32) as usize]
}

/// The NES draws from eight, and draws again on the eighth or on a repeat.
fn classic_after(last: Option<Piece>, mut draw: u64) -> Piece {
    let Some(&(last, number)) = CLASSIC_ORDER.iter().find(|entry| Some(entry.0) == last) else {
        return any_piece(draw);
    };
    match CLASSIC_ORDER.get(take_digit(&mut draw, 8) as usize) {
        Some(&(piece, _)) if piece != last => piece,
        _ => CLASSIC_ORDER[(take_digit(&mut draw, 8) + number) as usize % BAG_SIZE].0,
    }
}
