use std::collections::BTreeMap;

use crate::simulation::Simulation;

/// Copies of a game at evenly spaced ticks. The spacing doubles whenever they outgrow the budget.
#[derive(Clone)]
pub(crate) struct Keyframes<S> {
    games: BTreeMap<u64, S>,
    spacing: u64,
    used_bytes: usize,
    budget_bytes: usize,
}

impl<S: Simulation> Keyframes<S> {
    pub const DEFAULT_BUDGET_BYTES: usize = 256 << 20;

    pub fn new(budget_bytes: usize) -> Self {
        Self { games: BTreeMap::new(), spacing: 256, used_bytes: 0, budget_bytes }
    }

    /// Keeps a copy of `game` if one is due.
    pub fn offer(&mut self, game: &S) {
        let tick = game.tick();
        if tick & (self.spacing - 1) != 0 || self.games.contains_key(&tick) {
            return;
        }
        let bytes = game.memory_bytes();
        if tick == 0 || bytes > self.budget_bytes {
            return;
        }
        while self.used_bytes + bytes > self.budget_bytes {
            let spacing = self.spacing * 2;
            self.spacing = spacing;
            self.retain(|at| at.is_multiple_of(spacing));
            if !tick.is_multiple_of(spacing) {
                return;
            }
        }
        self.used_bytes += bytes;
        self.games.insert(tick, game.clone());
    }

    pub fn at_or_before(&self, tick: u64) -> Option<&S> {
        self.games.range(..=tick).next_back().map(|(_, game)| game)
    }

    pub fn retain(&mut self, keep: impl Fn(u64) -> bool) {
        self.games.retain(|&tick, _| keep(tick));
        self.used_bytes = self.games.values().map(S::memory_bytes).sum();
    }
}
