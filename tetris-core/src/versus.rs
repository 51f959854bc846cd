//! Two games, with garbage between them.

use std::cmp::Ordering;

use serde::{Deserialize, Serialize};

use crate::config::Config;
use crate::digest::Digest;
use crate::error::{Error, possible};
use crate::event::{End, Event};
use crate::game::{EVENTS_RESERVED, Game};
use crate::input::Input;
use crate::snapshot::Snapshot;

/// A side of a match.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Player {
    /// The first player.
    One,
    /// The second player.
    Two,
}

impl Player {
    /// Both, in the order of `player as usize`.
    pub const ALL: [Self; 2] = [Self::One, Self::Two];
}

/// One player's input.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct VersusInput {
    /// Whose.
    pub player: Player,
    /// What they did.
    pub input: Input,
}

/// An event in one player's game.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct VersusEvent {
    /// Whose.
    pub player: Player,
    /// What happened.
    pub event: Event,
}

/// How a match ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Outcome {
    /// This player outlasted the other, or reached the goal first. If both reach it in one tick,
    /// the higher score wins.
    Winner(Player),
    /// Both lost in one tick, or reached the goal in one tick with equal scores.
    Draw,
}

/// Everything about a [`Versus`], as plain named data.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct VersusSnapshot {
    /// Each player's game.
    pub players: [Snapshot; 2],
}

/// A match: two games with the same rules and pieces, whose clears send each other garbage.
/// Neither side has an edge, and it ends when either game does.
///
/// ```
/// use tetris_core::{Config, Key, Outcome, Player, Versus, VersusInput};
///
/// // The first player drops every piece in the middle, and soon loses.
/// let mut versus = Versus::new(Config::default(), 1)?;
/// let drop = Key::HardDrop.tap().map(|input| VersusInput { player: Player::One, input });
/// while versus.end().is_none() {
///     versus.step(&drop);
/// }
/// assert_eq!(versus.end(), Some(Outcome::Winner(Player::Two)));
/// # Ok::<(), tetris_core::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Versus {
    games: [Game; 2],
    events: Vec<VersusEvent>,
}

impl Versus {
    /// A match at tick 0.
    pub fn new(config: Config, seed: u64) -> Result<Self, Error> {
        let second = config.for_second_player();
        Ok(Self::between([Game::new(config, seed)?, Game::new(second, seed)?]))
    }

    /// The match that a snapshot describes, if the rules allow it.
    pub fn restore(snapshot: VersusSnapshot) -> Result<Self, Error> {
        let [one, two] = snapshot.players;
        possible(
            one.config.for_second_player() == two.config
                && one.seed == two.seed
                && one.tick == two.tick,
            "the players differ in config, seed or tick",
        )?;
        Ok(Self::between([Game::restore(one)?, Game::restore(two)?]))
    }

    fn between(games: [Game; 2]) -> Self {
        Self { games, events: Vec::with_capacity(2 * EVENTS_RESERVED) }
    }

    /// Plays one tick of both games, and then trades the garbage that they sent. Once the match
    /// has ended it does nothing.
    pub fn step(&mut self, inputs: &[VersusInput]) {
        self.events.clear();
        if self.end().is_some() {
            return;
        }
        for (player, game) in Player::ALL.into_iter().zip(&mut self.games) {
            let own = inputs.iter().filter(|input| input.player == player);
            game.step_with(own.map(|own| &own.input));
            self.events.extend(game.events().iter().map(|&event| VersusEvent { player, event }));
        }
        // Only now, so that the first player's attack cannot reach the second within the tick.
        let [one, two] = &mut self.games;
        send_garbage(one, two);
        send_garbage(two, one);
    }

    /// One player's game.
    pub fn game(&self, player: Player) -> &Game {
        &self.games[player as usize]
    }

    /// What the match started with. The second game has its `second_handling`, if any.
    pub fn config(&self) -> &Config {
        self.games[0].config()
    }

    /// The seed of the pieces and garbage.
    pub fn seed(&self) -> u64 {
        self.games[0].seed()
    }

    /// The time played, in ticks.
    pub fn tick(&self) -> u64 {
        self.games[0].tick()
    }

    /// What happened in the last step: the first player's events, then the second's.
    pub fn events(&self) -> &[VersusEvent] {
        &self.events
    }

    /// How the match ended, if it has.
    pub fn end(&self) -> Option<Outcome> {
        let [one, two] = self.games.each_ref().map(Standing::of);
        match one.cmp(&two) {
            Ordering::Greater => Some(Outcome::Winner(Player::One)),
            Ordering::Less => Some(Outcome::Winner(Player::Two)),
            Ordering::Equal => self.games[0].end().map(|_| Outcome::Draw),
        }
    }

    /// Everything needed to go on from here.
    pub fn snapshot(&self) -> VersusSnapshot {
        VersusSnapshot { players: self.games.each_ref().map(Game::snapshot) }
    }

    /// A hash of both games, equal on every platform.
    pub fn digest(&self) -> u64 {
        let mut digest = Digest::default();
        digest.add(self.games.iter().map(Game::digest));
        digest.finish()
    }
}

fn send_garbage(from: &Game, to: &mut Game) {
    for &rows in from.sent() {
        to.receive_garbage(rows, None);
    }
}

/// How a player is doing, from the worst to the best.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
enum Standing {
    Lost,
    Playing,
    ReachedGoal { score: u64 },
}

impl Standing {
    fn of(game: &Game) -> Self {
        match game.end() {
            Some(End::Goal) => Self::ReachedGoal { score: game.stats().score },
            Some(_) => Self::Lost,
            None => Self::Playing,
        }
    }
}
