//! How fast pieces fall. Time is counted in millionths of a tick, so that no rounding builds up.

use std::time::Duration;

/// A game steps this many times a second.
pub const TICKS_PER_SECOND: u32 = 60;

/// One tick, in that unit.
pub(crate) const TICK: u32 = 1_000_000;

/// The speed of the levels past the table.
const MOST_ROWS_PER_TICK: u32 = 20;

/// `(0.8 - 0.007 (level - 1)) ^ (level - 1)` seconds, from level 1. It is a table because `powi`
/// may round differently on another platform.
const MICROS_PER_ROW: [u32; 18] = [
    1_000_000, 793_000, 617_796, 472_729, 355_197, 262_004, 189_677, 134_735, 93_882, 64_152,
    42_976, 28_218, 18_153, 11_439, 7_059, 4_264, 2_520, 1_457,
];

/// The millionths of a tick that a row takes.
#[inline]
pub(crate) fn row_time(level: u32) -> u32 {
    match MICROS_PER_ROW.get(level.saturating_sub(1) as usize) {
        Some(micros) => micros * TICKS_PER_SECOND,
        None => TICK / MOST_ROWS_PER_TICK,
    }
}

/// How long gravity takes to pull a piece down one row at `level`.
pub fn time_per_row(level: u32) -> Duration {
    Duration::from_micros(row_time(level).into()) / TICKS_PER_SECOND
}
