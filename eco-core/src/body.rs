//! An animal as the rules hold it: integers only.

use crate::dice::{bell, fraction};
use crate::geometry::{Heading, to_units};
use crate::rounding::Dither;
use crate::{Activity, Cause, Species};

/// One whole animal. [`Strips`](crate::strips::Strips) stores these fields as columns.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Body {
    pub id: u64,
    /// The centre of its box, in fixed point.
    pub x: i32,
    pub y: i32,
    pub tag: Tag,
    pub heading: Heading,
    /// It follows from its life and the terrain.
    pub pace: Pace,
    pub life: Life,
}

/// What the vector loops need, in one word: half the box's side, whether it is steered, the phase of
/// its turn within the round, and the species.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Tag(pub i32);

impl Tag {
    pub const SPECIES_MASK: i32 = 0x1f;
    pub const PHASE_SHIFT: u32 = 5;
    pub const PHASES: u64 = 256;
    pub const PHASE_MASK: i32 = (Self::PHASES as i32 - 1) << Self::PHASE_SHIFT;
    pub const STEERED: i32 = 1 << 13;
    pub const HALF_SHIFT: u32 = 14;

    pub fn new(species: usize, phase: u64, half: i32) -> Self {
        Self(species as i32 | (phase as i32) << Self::PHASE_SHIFT | half << Self::HALF_SHIFT)
    }

    #[inline(always)]
    pub fn species(self) -> usize {
        (self.0 & Self::SPECIES_MASK) as usize
    }

    #[inline(always)]
    pub fn is_steered(self) -> bool {
        self.0 & Self::STEERED != 0
    }

    #[inline(always)]
    pub fn steered(self, is_steered: bool) -> Self {
        Self(self.0 & !Self::STEERED | if is_steered { Self::STEERED } else { 0 })
    }

    #[inline(always)]
    pub fn half(self) -> i32 {
        self.0 >> Self::HALF_SHIFT
    }
}

/// Distance a tick, in steps of fixed point with a fraction.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Pace(pub i32);

impl Pace {
    pub const FRACTION_BITS: u32 = Dither::BITS;

    /// The whole steps that it makes on one tick.
    #[inline(always)]
    pub fn distance(self, dither: Dither) -> i32 {
        self.0.wrapping_add(dither.pace) >> Self::FRACTION_BITS
    }

    /// More than it makes on any tick.
    #[inline(always)]
    pub fn longest(self) -> i32 {
        (self.0 >> Self::FRACTION_BITS) + 2
    }

    /// In world units.
    pub fn to_units(self) -> f64 {
        to_units(self.0) / f64::from(1 << Self::FRACTION_BITS)
    }
}

/// What an animal needs only on its turn.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Life {
    /// The tick of its birth. The first animals were born before tick 0.
    pub born: i64,
    /// A predator rests until this tick.
    pub ready_at: u64,
    /// In its species' steps.
    pub energy: i32,
    /// From [`Life::FULL_WATER`] down to 0.
    pub water: i32,
    pub captures: u32,
    pub speed_gene: Gene,
    pub sight_gene: Gene,
    /// Where its marks are kept, if its world has any.
    pub marks_row: u32,
    pub throttle: Throttle,
    pub activity: Activity,
    /// Set when it dies. It leaves the world at the end of that tick.
    pub fate: Option<Cause>,
}

impl Life {
    pub const FULL_WATER: i32 = 1 << 30;

    /// The life of an animal born on this tick, before anything is inherited.
    pub fn new(tick: u64, energy: i32) -> Self {
        Self {
            born: tick as i64,
            ready_at: 0,
            energy,
            water: Self::FULL_WATER,
            captures: 0,
            speed_gene: Gene::NEUTRAL,
            sight_gene: Gene::NEUTRAL,
            marks_row: 0,
            throttle: Throttle::UNSET,
            activity: Activity::Wandering,
            fate: None,
        }
    }

    /// In ticks.
    #[inline(always)]
    pub fn age(&self, tick: u64) -> i64 {
        tick as i64 - self.born
    }
}

/// A speed that an input or a behaviour has set, as a share of the animal's fastest.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Throttle(pub u16);

impl Throttle {
    /// Its activity decides its speed.
    pub const UNSET: Self = Self(0);
    const STEPS: u16 = 1 << 15;
    pub const FULL: Self = Self(1 + Self::STEPS);

    /// Held within 0 and 1. What is not a number is 0.
    #[inline]
    pub fn of(share: f64) -> Self {
        // Adding 2^52 leaves the rounded integer in the low bits, which is quicker than `as`.
        const ROUNDER: f64 = (1_u64 << 52) as f64;
        let share = if share > 0.0 { share.min(1.0) } else { 0.0 };
        Self(1 + (share * f64::from(Self::STEPS) + ROUNDER).to_bits() as u16)
    }

    #[inline(always)]
    pub fn share(self) -> Option<f64> {
        Some(f64::from(self.0.checked_sub(1)?) / f64::from(Self::STEPS))
    }
}

/// An inherited multiple of a species' value.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Gene(pub u16);

impl Gene {
    pub const NEUTRAL: Self = Self(1 << 14);

    #[inline]
    pub fn factor(self) -> f64 {
        f64::from(self.0) / f64::from(Self::NEUTRAL.0)
    }

    pub fn mutated(self, deviation: Deviation, bits: u64) -> Self {
        let change = match deviation {
            Deviation::Bell(deviation) => deviation * bell(bits),
            Deviation::Rare { chance } if fraction(bits) >= chance => 0.0,
            Deviation::Rare { .. } if bits & 1 == 0 => Deviation::NUDGE,
            Deviation::Rare { .. } => -Deviation::NUDGE,
        };
        let (lowest, highest) = Species::GENE_RANGE;
        let factor = (self.factor() + change).clamp(lowest, highest);
        Self((factor * f64::from(Self::NEUTRAL.0)).round() as u16)
    }
}

/// How genes differ from the one that they come from.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Deviation {
    Bell(f64),
    /// By one nudge up or down, with this chance.
    Rare {
        chance: f64,
    },
}

impl Deviation {
    /// Three steps of a gene. Rounding to steps would distort a bell curve that is any narrower.
    const NUDGE: f64 = 3.0 / Gene::NEUTRAL.0 as f64;

    /// With this standard deviation.
    pub fn of(deviation: f64) -> Self {
        let nudges = deviation / Self::NUDGE;
        if nudges < 1.0 { Self::Rare { chance: nudges * nudges } } else { Self::Bell(deviation) }
    }
}
