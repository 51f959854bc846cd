//! Gravity, levels and pauses. Time is counted in millionths of a tick, so that no rounding builds up.

use std::borrow::Cow;
use std::ops::RangeInclusive;
use std::time::Duration;

use serde::{Deserialize, Serialize};

use super::Preset;
use crate::error::{Error, check_each, check_range};
use crate::piece::Piece;
use crate::placement::Placement;

/// A game steps this many times a second.
pub const TICKS_PER_SECOND: u32 = 60;

/// One tick, in millionths.
pub(crate) const TICK: u32 = 1_000_000;

const LINES_PER_LEVEL: u64 = 10;
const TABLE_LENGTHS: RangeInclusive<u32> = 1..=100;
const DELAYS: RangeInclusive<u32> = 0..=600;

/// How fast a game goes.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct Timing {
    /// How keys repeat, and how a piece falls and locks.
    pub style: Style,
    /// The time that a row takes at each level from 1. Higher levels take the last.
    pub gravity: Cow<'static, [RowTime]>,
    /// When the level rises.
    pub level_ups: LevelUps,
    /// Ticks from a lock to the next piece, by the row of the locked piece's pivot from the floor
    /// up. Higher rows take the last.
    pub entry_delay: Cow<'static, [u32]>,
    /// Ticks added to that when the lock clears lines.
    pub clear_delay: u32,
}

/// How keys repeat, and how a piece falls and locks.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Style {
    /// A grounded piece waits out the lock delay, and soft drop multiplies gravity.
    Modern,
    /// As on the NES. A piece locks on the first fall that fails, and soft drop falls a row every
    /// two ticks. A blocked shift charges the repeat, and a pause freezes it.
    Classic,
}

/// When the level first rises. From then on it rises every 10 lines.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum LevelUps {
    /// At 10 lines times the starting level.
    Modern,
    /// The same up to level 10, at 100 lines from levels 11 to 16, and 60 lines sooner above.
    Classic,
}

/// The time that a piece takes to fall one row. It converts to and from a number of ticks, from
/// 0.01 to 3,000 and to the nearest millionth.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(into = "f64", try_from = "f64")]
pub struct RowTime(pub(super) u32);

impl TryFrom<f64> for RowTime {
    type Error = Error;

    fn try_from(ticks: f64) -> Result<Self, Error> {
        // The longest time, with a tick of the fastest soft drop added, still fits in 32 bits.
        if (0.01..=3000.0).contains(&ticks) {
            return Ok(Self((ticks * f64::from(TICK)).round() as u32));
        }
        Err(Error::Rules(format!("a row must take from 0.01 to 3000 ticks, not {ticks}")))
    }
}

impl From<RowTime> for f64 {
    fn from(time: RowTime) -> Self {
        f64::from(time.0) / f64::from(TICK)
    }
}

impl Timing {
    pub(super) fn check(&self) -> Result<(), Error> {
        check_range("the length of timing.gravity", self.gravity.len(), TABLE_LENGTHS)?;
        check_range("the length of timing.entry_delay", self.entry_delay.len(), TABLE_LENGTHS)?;
        check_each("timing.entry_delay", &self.entry_delay, DELAYS)?;
        check_range("timing.clear_delay", self.clear_delay, DELAYS)
    }

    /// The millionths of a tick that a row takes.
    #[inline]
    pub(crate) fn row_time(&self, level: u32) -> u32 {
        at_or_last(&self.gravity, level.saturating_sub(1) as usize).map_or(TICK, |time| time.0)
    }

    pub(crate) fn longest_row_time(&self) -> u32 {
        self.gravity.iter().max().map_or(TICK, |time| time.0)
    }

    /// The ticks between this lock and the next piece.
    #[inline]
    pub(crate) fn pause(&self, locked: Placement, clears: bool) -> u32 {
        let entry = at_or_last(&self.entry_delay, pivot_row(locked) as usize).unwrap_or(0);
        if clears { entry + self.clear_delay } else { entry }
    }

    pub(crate) fn longest_pause(&self) -> u32 {
        self.entry_delay.iter().max().unwrap_or(&0) + self.clear_delay
    }

    /// The level that `lines` earn in a game that started at level `start`.
    #[inline]
    pub(crate) fn level(&self, start: u32, lines: u64) -> u32 {
        // The first rise comes this many levels' worth of lines early.
        let head_start = match self.level_ups {
            LevelUps::Modern => 0,
            LevelUps::Classic => start.saturating_sub(10).min(6),
        };
        let earned = lines / LINES_PER_LEVEL + 1 + u64::from(head_start);
        u32::try_from(earned).unwrap_or(u32::MAX).max(start)
    }
}

#[inline]
fn at_or_last<T: Copy>(table: &[T], index: usize) -> Option<T> {
    table.get(index).or(table.last()).copied()
}

/// The row of the cell that the NES turns a piece about.
#[inline]
fn pivot_row(placement: Placement) -> i32 {
    match placement.piece {
        Piece::T | Piece::J | Piece::L => placement.y.into(),
        _ => (placement.bottom() + 1).min(placement.top() - 1),
    }
}

/// How long gravity takes to pull a piece down one row at `level`, under the guideline rules.
pub fn time_per_row(level: u32) -> Duration {
    Preset::Guideline.rules().time_per_row(level)
}
