//! What a lock is worth, in points and in garbage.

use serde::{Deserialize, Serialize};

use crate::spin::Spin;

const LINES_PER_LEVEL: u64 = 10;

// These tables are indexed by the lines cleared, and the first two also by the spin. A mini can
// clear no more than two lines, and a T no more than three.
const POINTS: [[u64; 5]; 3] = [
    [0, 100, 300, 500, 800],   // No spin
    [100, 200, 400, 0, 0],     // Mini
    [400, 800, 1200, 1600, 0], // Full
];
const ATTACK: [[u32; 5]; 3] = [
    [0, 0, 1, 2, 4], // No spin
    [0, 0, 1, 0, 0], // Mini
    [0, 2, 4, 6, 0], // Full
];
const PERFECT_POINTS: [u64; 5] = [0, 800, 1200, 1800, 2000];

const BACK_TO_BACK_PERFECT_FOUR_POINTS: u64 = 3200;
const COMBO_POINTS: u64 = 50;
/// By the combo counter. Longer combos get the last.
const COMBO_ATTACK: [u32; 13] = [0, 0, 1, 1, 1, 2, 2, 3, 3, 4, 4, 4, 5];
const PERFECT_ATTACK: u32 = 10;

/// A game's running totals. They stop at their type's maximum rather than overflow.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct Stats {
    /// Points.
    pub score: u64,
    /// Lines cleared.
    pub lines: u64,
    /// The level, from 1.
    pub level: u32,
    /// Pieces locked.
    pub pieces: u64,
    /// How many locks in a row, up to the latest, have cleared lines.
    pub streak: u32,
    /// Whether the latest clear was four lines or a spin, so that another would be back-to-back.
    pub back_to_back: bool,
}

/// A lock that cleared lines.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Clear {
    /// Bit `y` is set for each row `y` that cleared, counted before any moved down.
    pub rows: u64,
    /// How many rows cleared.
    pub lines: u32,
    /// The spin that cleared them.
    pub spin: Spin,
    /// The combo counter: 0 for the first clear of a streak, 1 for the second, and so on.
    pub combo: u32,
    /// Whether it earned the back-to-back bonus.
    pub back_to_back: bool,
    /// Whether it left the board empty.
    pub perfect: bool,
    /// What it scored, bonuses and level included.
    pub points: u64,
    /// The garbage rows that it is worth in a match, before cancelling.
    pub attack: u32,
}

impl Stats {
    pub(crate) fn add_points(&mut self, points: u64) {
        self.score = self.score.saturating_add(points);
    }

    /// Counts a lock that cleared `rows`.
    #[inline]
    pub(crate) fn count_lock(&mut self, rows: u64, spin: Spin, perfect: bool) -> Option<Clear> {
        self.pieces = self.pieces.saturating_add(1);
        if rows == 0 {
            self.streak = 0;
            self.add_points(POINTS[spin as usize][0] * u64::from(self.level));
            return None;
        }
        let clear = self.value(rows, spin, perfect);
        self.add_points(clear.points);
        self.streak = self.streak.saturating_add(1);
        self.back_to_back = is_difficult(clear.lines, spin);
        self.lines = self.lines.saturating_add(clear.lines.into());
        let earned = u32::try_from(self.lines / LINES_PER_LEVEL + 1).unwrap_or(u32::MAX);
        self.level = self.level.max(earned);
        Some(clear)
    }

    /// What a clear is worth, given the chains and the level before it.
    fn value(&self, rows: u64, spin: Spin, perfect: bool) -> Clear {
        let lines = rows.count_ones();
        let combo = self.streak;
        let back_to_back = self.back_to_back && is_difficult(lines, spin);

        let mut points = POINTS[spin as usize][lines as usize];
        let mut attack = ATTACK[spin as usize][lines as usize];
        if back_to_back {
            points += points / 2;
            attack += 1;
        }
        points += COMBO_POINTS * u64::from(combo);
        attack += COMBO_ATTACK[(combo as usize).min(COMBO_ATTACK.len() - 1)];
        if perfect {
            points += match lines {
                4 if back_to_back => BACK_TO_BACK_PERFECT_FOUR_POINTS,
                _ => PERFECT_POINTS[lines as usize],
            };
            attack = PERFECT_ATTACK;
        }
        let points = points.saturating_mul(self.level.into());
        Clear { rows, lines, spin, combo, back_to_back, perfect, points, attack }
    }
}

/// Whether a clear starts or continues back-to-back.
fn is_difficult(lines: u32, spin: Spin) -> bool {
    lines == 4 || spin != Spin::None
}
