//! Draws inside a tick: a pure hash of seed, tick, animal and purpose, so the order of work never shows.

/// What a draw is for. The numbers are part of the rules.
#[derive(Clone, Copy)]
pub(crate) enum Purpose {
    Arrival = 1,
    Cull = 2,
    Weather = 3,
    Wander = 4,
    Veer = 5,
    Part = 6,
    Target = 7,
    Contest = 8,
    Catch = 9,
    Conceive = 10,
    BirthOrder = 11,
    SpeedGene = 12,
    SightGene = 13,
    Lifespan = 14,
    Nap = 15,
    Rest = 16,
    Spell = 17,
    Mortality = 18,
    Harvest = 19,
    Unstick = 20,
    OwnTurn = 21,
    OwnTouch = 22,
}

#[derive(Clone, Copy)]
pub(crate) struct Dice(u64);

impl Dice {
    pub fn new(seed: u64, tick: u64) -> Self {
        Self(absorb(absorb(0, seed), tick))
    }

    #[inline]
    pub fn roll(self, id: u64, purpose: Purpose) -> u64 {
        absorb(self.0 ^ (purpose as u64) << 56, id)
    }

    /// The dice for one of several draws with the same purpose, counting from 0.
    #[inline]
    pub fn nth(self, n: u64) -> Self {
        Self(self.0 ^ n)
    }

    /// A draw that one animal makes about another.
    #[inline]
    pub fn roll_for_pair(self, id: u64, other: u64, purpose: Purpose) -> u64 {
        absorb(self.roll(id, purpose), other)
    }

    #[inline]
    pub fn chance(self, id: u64, purpose: Purpose, probability: f64) -> bool {
        fraction(self.roll(id, purpose)) < probability
    }
}

/// Folds a word into a hash, with the SplitMix64 finaliser. For one `hash`, no two words collide.
#[inline(always)]
pub(crate) fn absorb(hash: u64, word: u64) -> u64 {
    let mut z = hash.wrapping_add(word.wrapping_add(1).wrapping_mul(0x9e37_79b9_7f4a_7c15));
    z = (z ^ z >> 30).wrapping_mul(0xbf58_476d_1ce4_e5b9);
    z = (z ^ z >> 27).wrapping_mul(0x94d0_49bb_1331_11eb);
    z ^ z >> 31
}

pub(crate) fn absorb_text(hash: u64, text: &str) -> u64 {
    text.bytes().fold(hash, |hash, byte| absorb(hash, byte.into()))
}

/// Random bits as a number from 0 up to, but not including, 1.
#[inline]
pub(crate) fn fraction(bits: u64) -> f64 {
    f64::from((bits >> 32) as u32) / 4_294_967_296.0
}

/// Random bits as a whole number from `low` to `high`, both included.
pub(crate) fn between(bits: u64, low: i32, high: i32) -> i32 {
    low + (fraction(bits) * f64::from(high - low + 1)) as i32
}

/// Random bits as a bell curve with mean 0 and deviation 1: the sum of four even draws.
pub(crate) fn bell(bits: u64) -> f64 {
    let sum: f64 = (0..4).map(|part| f64::from((bits >> (16 * part)) as u16)).sum();
    // Each draw has a mean of 1/2 and a variance of 1/12.
    (sum / 65_535.0 - 2.0) * 3.0_f64.sqrt()
}
