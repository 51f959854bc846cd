use tetris_core::{Config, Goal, Preset};

use super::adapter::TetrisSummary;
use crate::header::Header;

/// The games that are ranked against each other.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub struct Category {
    /// The rules.
    pub preset: Preset,
    /// What finishes the game. Sprints and digs rank by time, and the rest by score.
    pub goal: Goal,
    /// The board's visible rows.
    pub rows: u32,
    /// The board's columns.
    pub cols: u32,
}

/// One result. An imported one has no replay, and 0 for its lines, level and ticks.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Entry {
    /// Whose.
    pub name: String,
    /// Points.
    pub score: u64,
    /// Lines cleared.
    pub lines: u64,
    /// The level reached.
    pub level: u32,
    /// The time played.
    pub ticks: u64,
    /// When it was added, in milliseconds since 1970.
    pub written_ms: u64,
    /// What it is ranked among.
    pub category: Category,
    /// Its place there, from 1. Of equal results, the earlier comes first.
    pub place: usize,
    /// The key of its [replay](crate::Leaderboard::replay). Without one, it is unverified.
    pub replay: Option<String>,
}

impl Category {
    /// The category of games with this config. A user's own rules never rank, and are given the
    /// guideline's category.
    pub fn of(config: &Config) -> Self {
        let Config { goal, rows, cols, .. } = *config;
        Self { preset: config.preset().unwrap_or_default(), goal, rows, cols }
    }
}

impl Entry {
    /// Its place is not known until it is [ranked](rank).
    pub(super) fn played(replay: Option<String>, header: Header<TetrisSummary>) -> Self {
        let Header { name, tick: ticks, written_ms, summary, .. } = header;
        let TetrisSummary { score, lines, level, goal, rows, cols, preset, .. } = summary;
        let category = Category { preset: preset.unwrap_or_default(), goal, rows, cols };
        Self { name, score, lines, level, ticks, written_ms, category, place: 0, replay }
    }

    pub(super) fn imported(name: String, score: u64, written_ms: u64) -> Self {
        Self {
            name,
            score,
            lines: 0,
            level: 0,
            ticks: 0,
            written_ms,
            category: Category::of(&Config::default()),
            place: 0,
            replay: None,
        }
    }

    /// Less is better.
    pub(super) fn standing(&self) -> u64 {
        if self.category.goal.ranks_by_time() { self.ticks } else { u64::MAX - self.score }
    }
}

/// Sorts entries by category, with the standard board's first, and gives each its place.
pub(super) fn rank(entries: &mut [Entry]) {
    // The order of arrival settles ties. A stable sort would do that too, but in a second list.
    for (arrival, entry) in entries.iter_mut().enumerate() {
        entry.place = arrival;
    }
    let standard = Category::of(&Config::default());
    entries.sort_unstable_by_key(|entry| {
        let category = entry.category;
        let is_odd_size = category.rows != standard.rows || category.cols != standard.cols;
        (is_odd_size, category, entry.standing(), entry.written_ms, entry.place)
    });
    for rivals in entries.chunk_by_mut(|a, b| a.category == b.category) {
        for (index, entry) in rivals.iter_mut().enumerate() {
            entry.place = index + 1;
        }
    }
}
