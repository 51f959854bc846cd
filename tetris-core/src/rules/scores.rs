use std::ops::RangeInclusive;

use serde::{Deserialize, Serialize};

use crate::error::{Error, check_each, check_range};
use crate::lock::Clear;
use crate::spin::Spin;

const POINTS: RangeInclusive<u32> = 0..=1_000_000;
pub(super) const PERCENTS: RangeInclusive<u32> = 0..=1000;

/// What a lock is worth in points. All but the drops' are multiplied by the level.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct Scores {
    /// For 0 to 4 lines with no spin.
    pub plain: [u32; 5],
    /// For 0 to 4 lines with a mini spin.
    pub mini: [u32; 5],
    /// For 0 to 4 lines with a full spin.
    pub full: [u32; 5],
    /// How much more four lines or a spin scores, if the clear before it was one too.
    pub back_to_back_percent: u32,
    /// Added for each clearing lock straight before this one.
    pub combo: u32,
    /// Added when 1 to 4 lines leave the board empty.
    pub perfect_clear: [u32; 4],
    /// Added instead when four back-to-back lines do.
    pub back_to_back_perfect_clear: u32,
    /// For each row of a soft drop.
    pub soft_drop: u32,
    /// For each row of a hard drop or a placement.
    pub hard_drop: u32,
    /// Whether a clear is multiplied by the level after it, rather than before.
    pub level_after_clear: bool,
}

impl Scores {
    pub(super) fn check(&self) -> Result<(), Error> {
        check_each("scores.plain", &self.plain, POINTS)?;
        check_each("scores.mini", &self.mini, POINTS)?;
        check_each("scores.full", &self.full, POINTS)?;
        check_range("scores.back_to_back_percent", self.back_to_back_percent, PERCENTS)?;
        check_range("scores.combo", self.combo, POINTS)?;
        check_each("scores.perfect_clear", &self.perfect_clear, POINTS)?;
        check_range("scores.back_to_back_perfect_clear", self.back_to_back_perfect_clear, POINTS)?;
        check_range("scores.soft_drop", self.soft_drop, POINTS)?;
        check_range("scores.hard_drop", self.hard_drop, POINTS)
    }

    /// A lock's points at level 1, without bonuses.
    #[inline]
    pub(crate) fn base(&self, lines: u32, spin: Spin) -> u64 {
        spin.pick([&self.plain, &self.mini, &self.full])[lines as usize].into()
    }

    /// A clear's points at level 1.
    pub(crate) fn of(&self, clear: &Clear) -> u64 {
        let mut points = self.base(clear.lines, clear.spin);
        if clear.back_to_back {
            points += points * u64::from(self.back_to_back_percent) / 100;
        }
        points += u64::from(self.combo) * u64::from(clear.combo);
        if clear.perfect {
            points += u64::from(match clear.lines {
                4 if clear.back_to_back => self.back_to_back_perfect_clear,
                lines => self.perfect_clear[lines as usize - 1],
            });
        }
        points
    }
}
