//! An animal as the rules hold it: integers only.

use crate::dice::bell;
use crate::geometry::Heading;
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
    /// Distance a tick, which follows from its activity and genes.
    pub pace: i32,
    pub life: Life,
}

/// What never changes and the vector loops need, in one word: half the box's side, the tick of its
/// turn within the round, and the species.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Tag(pub i32);

impl Tag {
    pub const SPECIES_MASK: i32 = 0x1f;
    pub const TURN_SHIFT: u32 = 5;
    pub const TURN_MASK: i32 = 0xff << Self::TURN_SHIFT;
    pub const HALF_SHIFT: u32 = 13;

    pub fn new(species: usize, turn: u64, half: i32) -> Self {
        Self(species as i32 | (turn as i32) << Self::TURN_SHIFT | half << Self::HALF_SHIFT)
    }

    #[inline(always)]
    pub fn species(self) -> usize {
        (self.0 & Self::SPECIES_MASK) as usize
    }

    #[inline(always)]
    pub fn half(self) -> i32 {
        self.0 >> Self::HALF_SHIFT
    }
}

/// What an animal needs only on its turn.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Life {
    /// The tick of its birth. The first animals were born before tick 0.
    pub born: i64,
    /// A predator rests until this tick.
    pub ready_at: u64,
    /// In steps of [`Life::POINT`].
    pub energy: i32,
    /// From [`Life::FULL_WATER`] down to 0.
    pub water: i32,
    pub captures: u32,
    pub speed_gene: Gene,
    pub sight_gene: Gene,
    pub activity: Activity,
    /// Set when it dies. It leaves the world at the end of that tick.
    pub fate: Option<Cause>,
}

impl Life {
    /// One point of energy.
    pub const POINT: f64 = 65_536.0;
    pub const FULL_WATER: i32 = 1 << 30;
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

    pub fn mutated(self, deviation: f64, bits: u64) -> Self {
        let (lowest, highest) = Species::GENE_RANGE;
        let factor = (self.factor() + deviation * bell(bits)).clamp(lowest, highest);
        Self((factor * f64::from(Self::NEUTRAL.0)).round() as u16)
    }
}
