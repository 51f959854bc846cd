//! The command line.

use crate::host::Desktop;
use anyhow::{Context, Result};
use clap::{Parser, Subcommand};
use eco_core::Scenario;
use persistence::{read_file, read_text};
use screens::{App, Launch};
use std::path::{Path, PathBuf};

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
    data_dir: Option<PathBuf>,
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
        #[arg(long, value_name = "KEY=VALUE", value_parser = desktop::key_and_value)]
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

/// A built-in scenario by its name, or else the one in a file.
fn read_scenario(source: &Path) -> Result<Scenario> {
    if let Some(scenario) = source.to_str().and_then(Scenario::builtin) {
        return Ok(scenario);
    }
    let text = read_text(source, None).context("not savanna, classic, herd or a readable file")?;
    Scenario::from_toml(&text).with_context(|| source.display().to_string())
}

impl Options {
    /// The program, on the screen that was asked for.
    pub fn open(&self) -> Result<App> {
        let desktop = Desktop::new(desktop::data_folder(self.data_dir.clone())?);
        let app = App::new(desktop, self.launch()?);
        match &self.command {
            Some(Command::Replay { file, .. }) => app.with_context(|| file.display().to_string()),
            _ => app,
        }
    }

    fn launch(&self) -> Result<Launch> {
        Ok(match &self.command {
            None => Launch::Start,
            Some(Command::Eco { scenario, seed, animals, set }) => {
                let mut scenario = read_scenario(scenario)?;
                for (key, value) in set {
                    scenario.set(key, value)?;
                }
                if let Some(animals) = *animals {
                    scenario.scale_to(animals)?;
                }
                Launch::Savanna { scenario: Box::new(scenario), seed: *seed }
            }
            Some(Command::Tetris { seed, name, players, board }) => {
                let board = board.as_deref().map(str::parse).transpose()?;
                Launch::Tetris { seed: *seed, name: name.clone(), players: *players, board }
            }
            Some(Command::Replay { file, at }) => {
                let bytes = read_file(file).with_context(|| file.display().to_string())?;
                Launch::Replay { bytes, at: *at }
            }
        })
    }
}
