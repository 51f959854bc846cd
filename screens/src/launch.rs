//! What the program opens on.

use crate::shell::{Context, Screen};
use crate::{replays, savanna, start::Start, tetris};
use anyhow::Result;
use eco_core::Scenario;
use tetris_core::{Config, Field};

/// The first screen of an [`App`](crate::App).
///
/// ```
/// let scenario = eco_core::Scenario::builtin("classic").unwrap();
/// let launch = screens::Launch::Savanna { scenario: Box::new(scenario), seed: Some(7) };
/// ```
pub enum Launch {
    /// The start screen.
    Start,
    /// A running world.
    Savanna {
        /// The world's rules and animals.
        scenario: Box<Scenario>,
        /// Random unless it is given.
        seed: Option<u64>,
    },
    /// A game of Tetris, with the stored settings.
    Tetris {
        /// Random unless it is given.
        seed: Option<u64>,
        /// The first player's name, in place of the stored one.
        name: Option<String>,
        /// 1 or 2, in place of the stored number.
        players: Option<u32>,
        /// A config whose rules are played, in place of the stored rule set.
        rules: Option<Box<Config>>,
        /// The cells to start with, in place of an empty board.
        board: Option<Field>,
    },
    /// The viewer, on a game of any kind.
    Replay {
        /// A replay or a save.
        bytes: Vec<u8>,
        /// A tick to go to and pause at.
        at: Option<u64>,
    },
}

impl Launch {
    /// The first screen, on top of those that lead back from it.
    pub(crate) fn screens(self, cx: &mut Context) -> Result<Vec<Box<dyn Screen>>> {
        let mut screens: Vec<Box<dyn Screen>> = vec![Box::new(Start)];
        match self {
            Self::Start => {}
            Self::Savanna { scenario, seed } => {
                let run = savanna::Run::new(cx.record(*scenario.clone(), seed)?)?;
                screens.push(Box::new(savanna::Setup::again(cx, &scenario, run.name())));
                screens.push(Box::new(run));
            }
            Self::Tetris { seed, name, players, rules, board } => {
                let mut settings = cx.settings.clone();
                settings.name = name.unwrap_or(settings.name);
                settings.players = players.unwrap_or(settings.players);
                screens.push(Box::new(tetris::Menu::new(cx)));
                let rules = match rules {
                    Some(rules) => *rules,
                    None => tetris::rules(&settings.rules, &*cx.store)?,
                };
                let mut config = settings.config(rules);
                if let Some(board) = board {
                    config = config.with_board(board);
                }
                screens.push(tetris::start(cx, &settings, config, seed)?);
            }
            Self::Replay { bytes, at } => screens.push(replays::open(&bytes, at, cx)?),
        }
        Ok(screens)
    }
}
