//! The command line.

use crate::host::Desktop;
use anyhow::{Context, Result};
use clap::{Parser, Subcommand};
use desktop::{ScenarioArgs, board_file, read_board, whole_number};
use persistence::{DirStore, KnownGame, Store, read_file};
use screens::{App, Launch};
use std::io::{Write, stderr};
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
        #[command(flatten)]
        scenario: ScenarioArgs,
        /// The seed [default: random]
        #[arg(long, value_name = "N", value_parser = whole_number::<u64>)]
        seed: Option<u64>,
    },
    /// Start a game of Tetris, with the stored settings
    #[command(allow_negative_numbers = true)]
    Tetris {
        /// The seed [default: random]
        #[arg(long, value_name = "N", value_parser = whole_number::<u64>)]
        seed: Option<u64>,
        /// The first player's name
        #[arg(long)]
        name: Option<String>,
        /// One player or two
        #[arg(long, value_name = "1|2", value_parser = clap::value_parser!(u32).range(1..=2))]
        players: Option<u32>,
        /// guideline, league, classic, or a file of your own rules
        #[arg(long, value_name = "NAME|FILE")]
        rules: Option<String>,
        /// Start from a fumen, from rows joined by /, or from a file that holds either
        #[arg(long)]
        board: Option<String>,
        /// The page of the fumen, from 1
        #[arg(long, value_name = "N", value_parser = whole_number::<usize>, requires = "board")]
        page: Option<usize>,
    },
    /// Play a replay of either game
    #[command(allow_negative_numbers = true)]
    Replay {
        /// A replay, or a save
        file: PathBuf,
        /// Go to this tick and pause
        #[arg(long, value_name = "TICK", value_parser = whole_number::<u64>)]
        at: Option<u64>,
    },
}

impl Options {
    /// The program, on the screen that was asked for.
    pub fn open(&self) -> Result<App> {
        let store = desktop::data_folder(self.data_dir.clone())?;
        if let Some(screenshot) = &self.screenshot {
            let inputs = self.inputs(&store);
            let inputs: Vec<&Path> = inputs.iter().map(PathBuf::as_path).collect();
            desktop::check_overlap(&inputs, &[screenshot])?;
        }
        let mut notes = Vec::new();
        let opened = App::new(Desktop::new(store), self.launch(&mut notes)?);
        let mut app = match &self.command {
            Some(Command::Replay { file, .. }) => {
                opened.with_context(|| file.display().to_string())?
            }
            _ => opened?,
        };
        // On screen a long note is cut short, and goes away.
        for note in &notes {
            _ = writeln!(stderr(), "note: {note}");
        }
        if !notes.is_empty() && self.screenshot.is_none() {
            app.notify(&notes.join("; "));
        }
        Ok(app)
    }

    /// The files that opening reads: those in the arguments, the settings, and what Continue lists.
    fn inputs(&self, store: &DirStore) -> Vec<PathBuf> {
        let mut inputs = vec![store.path("settings.toml")];
        for game in KnownGame::ALL {
            for shelf in ["saves", "autosaves"] {
                let keys = store.keys(&format!("{shelf}/{}", game.kind())).unwrap_or_default();
                inputs.extend(keys.iter().map(|key| store.path(key)));
            }
        }
        match &self.command {
            Some(Command::Eco { scenario, .. }) => {
                inputs.extend(scenario.file().map(PathBuf::from))
            }
            Some(Command::Replay { file, .. }) => inputs.push(file.clone()),
            Some(Command::Tetris { board, rules, .. }) => {
                inputs.extend(board.as_deref().and_then(board_file).map(PathBuf::from));
                inputs.extend(rules.as_ref().map(PathBuf::from));
            }
            None => {}
        }
        inputs
    }

    /// Adds to `notes` what is allowed in the arguments, but may not be meant.
    fn launch(&self, notes: &mut Vec<String>) -> Result<Launch> {
        Ok(match &self.command {
            None => Launch::Start,
            Some(Command::Eco { scenario, seed }) => {
                let chosen = scenario.read()?;
                notes.extend(chosen.notes(None));
                Launch::Savanna { scenario: Box::new(chosen.scenario()?), seed: *seed }
            }
            Some(Command::Tetris { seed, name, players, rules, board, page }) => {
                let read = |rules| desktop::with_rules(Default::default(), rules).map(Box::new);
                let rules = rules.as_deref().map(read).transpose()?;
                let mut field = None;
                if let Some(board) = board {
                    let page = read_board(board, *page)?;
                    notes.extend(page.note());
                    field = Some(page.field);
                }
                let name = name.clone();
                Launch::Tetris { seed: *seed, name, players: *players, rules, board: field }
            }
            Some(Command::Replay { file, at }) => {
                let bytes = read_file(file).with_context(|| file.display().to_string())?;
                Launch::Replay { bytes, at: *at }
            }
        })
    }
}
