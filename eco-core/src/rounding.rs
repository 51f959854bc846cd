//! From real rates to a state of whole numbers, without bias.
//!
//! Always rounding to the nearest step would lose a rate of under half a step a tick, and distort one
//! of a few steps. Here the direction varies, so that the mean is exact.

/// A mean that whole numbers honour: 2.25 is 2 three times in four, and otherwise 3.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Mean {
    whole: u64,
    /// The chance of one more, out of 2^64.
    odds: u64,
}

const TWO_TO_32: f64 = 4_294_967_296.0;

impl Mean {
    pub const ZERO: Self = Self::exactly(0);

    pub const fn exactly(whole: u64) -> Self {
        Self { whole, odds: 0 }
    }

    pub fn of(mean: f64) -> Self {
        Self { whole: mean as u64, odds: (mean.fract() * TWO_TO_32 * TWO_TO_32) as u64 }
    }

    /// A plain chance with 32 bits of precision. Anything over 1 is lost.
    pub fn once_at_most(chance: f64) -> Self {
        let odds = (chance.min(1.0) * TWO_TO_32).ceil() as u64;
        Self { whole: odds >> 32, odds: odds << 32 }
    }

    /// One of the two numbers, from random bits.
    #[inline(always)]
    pub fn draw(self, bits: u64) -> u64 {
        self.whole + u64::from(bits < self.odds)
    }
}

/// How one tick rounds. All animals share it, since a step of the state is far too small to matter
/// by itself, and then it costs the hot loops nothing.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Dither {
    /// Added to a pace before its fraction is cut off, out of 2^[`Dither::BITS`].
    pub pace: i32,
    /// The same for each axis of a stride.
    pub stride: i32,
    /// From 0 to 1, for [`Dither::up`] and [`Dither::down`].
    amount: f64,
    /// From 0 to 1, for [`Dither::nearest`].
    half: f64,
}

impl Dither {
    pub const BITS: u32 = 14;

    /// Each method rounds as its name says. On a tick of [`Dither::at`] they are all unbiased.
    pub const NONE: Self = Self { pace: 0, stride: 1 << (Self::BITS - 1), amount: 0.0, half: 0.5 };

    /// The multiples of an irrational number spread more evenly than random draws, so errors cancel
    /// within a few ticks. Two roundings in a row must use different numbers, or they would conspire.
    pub fn at(tick: u64) -> Self {
        const GOLDEN_RATIO: u64 = 0x9e37_79b9_7f4a_7c15;
        const ROOT_OF_TWO: u64 = 0x6a09_e667_f3bc_c908;
        // Each constant is the number's fraction, out of 2^64.
        let first = tick.wrapping_mul(GOLDEN_RATIO);
        let second = tick.wrapping_mul(ROOT_OF_TWO);
        let top_bits = |word: u64| (word >> (64 - Self::BITS)) as i32;
        let share = |word: u64| (word >> 11) as f64 / (1_u64 << 53) as f64;
        Self {
            pace: top_bits(second),
            stride: top_bits(first),
            amount: share(first),
            half: share(second),
        }
    }

    #[inline(always)]
    pub fn up(self, value: f64) -> i32 {
        (value - self.amount).ceil() as i32
    }

    /// For a value of 0 or more.
    #[inline(always)]
    pub fn down(self, value: f64) -> i64 {
        (value + self.amount) as i64
    }

    /// For a value of 0 or more.
    #[inline(always)]
    pub fn nearest(self, value: f64) -> i64 {
        (value + self.half) as i64
    }

    /// [`Dither::nearest`] for a value under 2^32. Unlike `as`, it vectorises.
    #[inline(always)]
    pub fn nearest_small(self, value: f64) -> u32 {
        // Adding 2^52 to a whole number leaves it in the low bits.
        ((value + self.half).floor() + TWO_TO_32 * f64::from(1 << 20)).to_bits() as u32
    }
}

/// `1 - exp(-exposure)`: the share that is gone of something lost at a steady rate, where `exposure`
/// is the rate times the time. A library's `exp` may differ between platforms and versions.
#[inline]
pub(crate) fn share_gone(exposure: f64) -> f64 {
    // Up to here, five terms of the series are right to nine digits.
    const SMALL: f64 = 1.0 / 16.0;
    let mut x = exposure;
    let mut halvings = 0;
    while x > SMALL {
        x *= 0.5;
        halvings += 1;
    }
    let mut share =
        x * (1.0 - x * (1.0 / 2.0 - x * (1.0 / 6.0 - x * (1.0 / 24.0 - x * (1.0 / 120.0)))));
    for _ in 0..halvings {
        // Twice the time takes the same share again, of what is left.
        share *= 2.0 - share;
    }
    share
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_share_gone_is_the_exponential() {
        for power in -60..20 {
            let exposure = 1.37 * 2_f64.powi(power);
            assert!((share_gone(exposure) / -(-exposure).exp_m1() - 1.0).abs() < 1e-8);
        }
    }

    #[test]
    fn dithered_amounts_add_up_whatever_the_time_between_them() {
        for every in 1..=250 {
            let sum =
                |round: fn(Dither) -> i64| (0..100_000).map(|n| round(Dither::at(n * every))).sum();
            let sums: [i64; 3] =
                [sum(|it| it.up(0.3).into()), sum(|it| it.down(0.3)), sum(|it| it.nearest(0.3))];
            assert!(sums.iter().all(|sum| sum.abs_diff(30_000) < 300), "{every}: {sums:?}");
        }
    }
}
