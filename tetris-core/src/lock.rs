//! What a lock does to the totals, and what it tells of itself.

use serde::{Deserialize, Serialize};

use crate::rules::Rules;
use crate::snapshot::is_default;
use crate::spin::Spin;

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
    /// How many clears in a row, up to the latest, were [difficult](crate::Attack).
    #[serde(default, skip_serializing_if = "is_default")]
    pub chain: u32,
    /// Rows of garbage that the clears were worth, before cancelling.
    #[serde(default, skip_serializing_if = "is_default")]
    pub attack: u64,
}

/// What one lock did.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Lock {
    /// How many rows cleared.
    pub lines: u32,
    /// What it scored, without the points for dropping the piece.
    pub points: u64,
    /// The rows of garbage that it is worth, before cancelling.
    pub attack: u32,
    /// More about the rows that cleared, if any did.
    pub clear: Option<Clear>,
    /// Whether the rules end the game because the piece locked above the visible rows.
    pub locks_out: bool,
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
    /// Whether it was four lines or a spin, after another such clear.
    pub back_to_back: bool,
    /// Whether it left the board empty.
    pub perfect: bool,
    /// What it scored, bonuses and level included.
    pub points: u64,
    /// The garbage rows that it is worth in a match, before cancelling.
    pub attack: u32,
    parts: Parts,
}

/// The rows of an attack, by their cause.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Parts {
    pub surge: u32,
    pub lines: u32,
    pub perfect: u32,
}

impl Clear {
    /// The parts of its `attack` in the order sent: a surge in thirds, the clear itself, and a
    /// perfect clear. Those of no rows are left out.
    pub fn attacks(&self) -> impl Iterator<Item = u32> + use<> {
        let Parts { surge, lines, perfect } = self.parts;
        let third = surge.saturating_add(1) / 3;
        [third, third, surge - 2 * third, lines, perfect].into_iter().filter(|&rows| rows > 0)
    }

    pub(crate) fn is_difficult(&self) -> bool {
        self.lines == 4 || self.spin != Spin::None
    }
}

/// What the board says of a lock that cleared lines.
pub(crate) struct Cleared {
    pub rows: u64,
    pub spin: Spin,
    pub is_perfect: bool,
    pub held_garbage: bool,
}

impl Stats {
    #[inline]
    pub(crate) fn add_points(&mut self, points: u64) {
        self.score = self.score.saturating_add(points);
    }

    /// Counts a lock that cleared nothing, and returns its points.
    #[inline]
    pub(crate) fn count_lock(&mut self, rules: &Rules, spin: Spin) -> u64 {
        let points = rules.scores.base(0, spin) * u64::from(self.level);
        self.pieces = self.pieces.saturating_add(1);
        self.streak = 0;
        self.add_points(points);
        points
    }

    /// Counts a lock that cleared lines, in a game that began at `start_level`.
    pub(crate) fn count_clear(
        &mut self,
        rules: &Rules,
        start_level: u32,
        cleared: Cleared,
    ) -> Clear {
        let mut clear = Clear {
            rows: cleared.rows,
            lines: cleared.rows.count_ones(),
            spin: cleared.spin,
            combo: self.streak,
            back_to_back: false,
            perfect: cleared.is_perfect,
            points: 0,
            attack: 0,
            parts: Parts::default(),
        };
        clear.back_to_back = self.back_to_back && clear.is_difficult();

        let level_before = self.level;
        self.lines = self.lines.saturating_add(clear.lines.into());
        self.level = self.level.max(rules.timing.level(start_level, self.lines));
        let level = if rules.scores.level_after_clear { self.level } else { level_before };
        clear.points = rules.scores.of(&clear).saturating_mul(level.into());

        // Release 0.1.0 stored `back_to_back` and no chain.
        let chain = self.chain.max(self.back_to_back.into());
        clear.parts = rules.attack.of(&clear, chain, cleared.held_garbage);
        clear.attack = clear.attacks().fold(0, u32::saturating_add);

        self.add_points(clear.points);
        self.pieces = self.pieces.saturating_add(1);
        self.streak = self.streak.saturating_add(1);
        self.back_to_back = clear.is_difficult();
        self.chain = if rules.attack.continues_chain(&clear) { chain.saturating_add(1) } else { 0 };
        self.attack = self.attack.saturating_add(clear.attack.into());
        clear
    }
}
