//! What a solo game and a match have in common, so that one set of screens serves both.

use crate::shell::live::Storable;
use persistence::{
    Leaderboard, MatchSummary, Rank, Recording, Result, Simulation, Store, TetrisSummary,
};
use tetris_core::{Config, End, Error, Game, Input, Outcome, Player, Versus, VersusInput};

pub trait Contest: Simulation<Config = Config, Error = Error> + Storable {
    const PLAYERS: usize;

    fn boards(&self) -> Vec<&Game>;

    fn first_player(summary: &Self::Summary) -> &TetrisSummary;

    /// An input of the player on board number `board`.
    fn input(board: usize, input: Input) -> Self::Input;

    /// How it ended, if it has.
    fn verdict(&self, names: &[String]) -> Option<String>;

    /// The board of the player who has won a match.
    fn winner(&self) -> Option<usize> {
        None
    }

    fn has_ended(summary: &Self::Summary) -> bool;

    /// Puts a finished game on the leaderboard, if it belongs there.
    fn rank(_recording: &Recording<Self>, _name: &str, _store: &dyn Store) -> Result<Option<Rank>> {
        Ok(None)
    }
}

impl Storable for Game {}
impl Storable for Versus {}

impl Contest for Game {
    const PLAYERS: usize = 1;

    fn first_player(summary: &TetrisSummary) -> &TetrisSummary {
        summary
    }

    fn has_ended(summary: &TetrisSummary) -> bool {
        summary.end.is_some()
    }

    fn boards(&self) -> Vec<&Game> {
        vec![self]
    }

    fn input(_: usize, input: Input) -> Input {
        input
    }

    fn verdict(&self, _: &[String]) -> Option<String> {
        Some(if self.end()? == End::Goal { "Goal reached" } else { "Game over" }.into())
    }

    fn rank(recording: &Recording<Self>, name: &str, store: &dyn Store) -> Result<Option<Rank>> {
        Leaderboard::new(store).add(name, recording)
    }
}

impl Contest for Versus {
    const PLAYERS: usize = 2;

    fn first_player(summary: &MatchSummary) -> &TetrisSummary {
        &summary.players[0]
    }

    fn has_ended(summary: &MatchSummary) -> bool {
        summary.end.is_some()
    }

    fn winner(&self) -> Option<usize> {
        match self.end()? {
            Outcome::Winner(player) => Some(player as usize),
            Outcome::Draw => None,
        }
    }

    fn boards(&self) -> Vec<&Game> {
        Player::ALL.map(|player| self.game(player)).to_vec()
    }

    fn input(board: usize, input: Input) -> VersusInput {
        VersusInput { player: Player::ALL[board], input }
    }

    fn verdict(&self, names: &[String]) -> Option<String> {
        Some(match self.end()? {
            Outcome::Winner(player) => format!("{} wins", names[player as usize]),
            Outcome::Draw => "A draw".into(),
        })
    }
}
