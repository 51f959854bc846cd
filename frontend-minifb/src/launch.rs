//! The command line, and the screens that it opens.

use crate::screen::{Context, Screen};
use crate::{replays, savanna, start::Start, tetris};
use anyhow::{Context as _, Result};
use clap::{Parser, Subcommand};
use persistence::{Recording, random_seed};
use std::path::PathBuf;
use tetris_core::Field;

/// Watch a savanna or play Tetris. The same seed and moves give the same game on any machine.
#[derive(Parser)]
#[command(name = "sameseed-play", version)]
pub struct Options {
    #[command(subcommand)]
    command: Option<Command>,
    /// Fill the screen
    #[arg(long, global = true)]
    pub fullscreen: bool,
    /// Draw the first screen to this file and exit; needs no display
    #[arg(long, global = true, value_name = "FILE.png")]
    pub screenshot: Option<PathBuf>,
    /// Where saves, replays and settings live [default: SAMESEED_DATA_DIR, or the platform's folder]
    #[arg(long, global = true, value_name = "DIR")]
    pub(crate) data_dir: Option<PathBuf>,
}

// A negative number gets as far as its option, so that the refusal names the option.
#[derive(Subcommand)]
enum Command {
    /// Run a predator-prey world
    #[command(allow_negative_numbers = true)]
    Eco {
        /// savanna, classic, herd or a TOML file
        #[arg(default_value = "savanna")]
        scenario: PathBuf,
        /// The seed [default: random]
        #[arg(long, value_name = "N")]
        seed: Option<u64>,
        /// Grow or shrink the world to start with this many animals
        #[arg(long, value_name = "N")]
        animals: Option<u64>,
        /// Change a key of the scenario, such as species.lion.count=0
        #[arg(long, value_name = "KEY=VALUE", value_parser = key_and_value)]
        set: Vec<(String, String)>,
    },
    /// Start a game of Tetris, with the stored settings
    #[command(allow_negative_numbers = true)]
    Tetris {
        /// The seed [default: random]
        #[arg(long, value_name = "N")]
        seed: Option<u64>,
        /// The first player's name
        #[arg(long)]
        name: Option<String>,
        /// One player or two
        #[arg(long, value_name = "1|2", value_parser = clap::value_parser!(u32).range(1..=2))]
        players: Option<u32>,
        /// Start from a fumen, or from rows joined by /
        #[arg(long)]
        board: Option<String>,
    },
    /// Play a replay of either game
    #[command(allow_negative_numbers = true)]
    Replay {
        /// A replay, or a save
        file: PathBuf,
        /// Go to this tick and pause
        #[arg(long, value_name = "TICK")]
        at: Option<u64>,
    },
}

fn key_and_value(text: &str) -> Result<(String, String), &'static str> {
    text.split_once('=')
        .map(|(key, value)| (key.into(), value.into()))
        .ok_or("write it as KEY=VALUE")
}

impl Options {
    /// The first screen, on top of those that lead back from it.
    pub(crate) fn screens(&self, cx: &mut Context) -> Result<Vec<Box<dyn Screen>>> {
        let mut screens: Vec<Box<dyn Screen>> = vec![Box::new(Start)];
        match &self.command {
            None => {}
            Some(Command::Eco { scenario, seed, animals, set }) => {
                let mut scenario = savanna::read_scenario(scenario)?;
                set.iter().try_for_each(|(key, value)| scenario.set(key, value))?;
                animals.map(|animals| scenario.scale_to(animals)).transpose()?;
                screens.push(Box::new(savanna::Setup::new(cx, Some(scenario.clone()))));
                let recording = Recording::new(scenario, seed.unwrap_or_else(random_seed))?;
                screens.push(Box::new(savanna::Run::new(recording)?));
            }
            Some(Command::Tetris { seed, name, players, board }) => {
                let mut settings = cx.settings.clone();
                settings.name = name.clone().unwrap_or(settings.name);
                settings.players = players.unwrap_or(settings.players);
                let board = board.as_deref().map(str::parse::<Field>).transpose()?;
                screens.push(Box::new(tetris::Menu::new(cx)));
                screens.push(tetris::start(&settings, *seed, board)?);
            }
            Some(Command::Replay { file, at }) => screens
                .push(replays::open(file, *at, cx).with_context(|| file.display().to_string())?),
        }
        Ok(screens)
    }
}
