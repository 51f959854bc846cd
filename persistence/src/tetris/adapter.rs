use serde::{Deserialize, Serialize};
use tetris_core::{
    Config, End, Error, Game, Goal, Input, Outcome, Player, Preset, Snapshot, Stats, Versus,
    VersusInput, VersusSnapshot,
};

use crate::simulation::{Simulation, forward_to_core};

/// The cells of the largest board, now and at the start.
const MOST_CELL_BYTES: usize = 4096;

/// A game of Tetris in brief. The time played is its header's `tick`.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct TetrisSummary {
    /// Points.
    pub score: u64,
    /// Lines cleared.
    pub lines: u64,
    /// The level reached.
    pub level: u32,
    /// Pieces locked.
    pub pieces: u64,
    /// What finishes the game.
    pub goal: Goal,
    /// The board's visible rows.
    pub rows: u32,
    /// The board's columns.
    pub cols: u32,
    /// Why the game ended, if it has.
    pub end: Option<End>,
    /// Its rules, or `None` if they are the user's own.
    #[serde(default = "guideline", skip_serializing_if = "is_guideline")]
    pub preset: Option<Preset>,
}

fn guideline() -> Option<Preset> {
    Some(Preset::Guideline)
}

fn is_guideline(preset: &Option<Preset>) -> bool {
    *preset == guideline()
}

/// A two-player match in brief.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct MatchSummary {
    /// Each player's game.
    pub players: [TetrisSummary; 2],
    /// How the match ended, if it has.
    pub end: Option<Outcome>,
}

impl Simulation for Game {
    const KIND: &'static str = "tetris";
    const RULES_VERSION: u32 = tetris_core::RULES_VERSION;
    type Config = Config;
    type Input = Input;
    type Snapshot = Snapshot;
    type Summary = TetrisSummary;
    type Error = Error;

    forward_to_core!();

    fn summary(&self) -> TetrisSummary {
        let Config { goal, rows, cols, .. } = *self.config();
        let Stats { score, lines, level, pieces, .. } = *self.stats();
        let preset = self.config().preset();
        TetrisSummary { score, lines, level, pieces, goal, rows, cols, end: self.end(), preset }
    }

    fn memory_bytes(&self) -> usize {
        size_of::<Self>() + MOST_CELL_BYTES + self.config().queue.len()
    }

    fn name_item(&self, field: &str, indices: &[usize]) -> Option<String> {
        let [y, x] = indices else { return None };
        (field == "field").then(|| format!("cell ({x}, {y})"))
    }
}

impl Simulation for Versus {
    const KIND: &'static str = "match";
    const RULES_VERSION: u32 = tetris_core::RULES_VERSION;
    type Config = Config;
    type Input = VersusInput;
    type Snapshot = VersusSnapshot;
    type Summary = MatchSummary;
    type Error = Error;

    forward_to_core!();

    fn summary(&self) -> MatchSummary {
        MatchSummary { players: Player::ALL.map(|side| self.game(side).summary()), end: self.end() }
    }

    fn memory_bytes(&self) -> usize {
        2 * self.game(Player::One).memory_bytes()
    }

    fn name_item(&self, field: &str, indices: &[usize]) -> Option<String> {
        self.game(Player::One).name_item(field.strip_prefix("players.")?, indices.get(1..)?)
    }
}
