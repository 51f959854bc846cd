//! `sameseed replay`: the same commands for a file of any game.

mod diff;
mod extract;
mod show;
mod source;
mod verify;

use std::io;
use std::path::PathBuf;

use anyhow::{Result, bail};
use clap::Subcommand;
use desktop::whole_number;
use persistence::{Header, KnownGame, Simulation};

use crate::{eco, tetris};
use source::Source;

#[derive(Subcommand)]
pub enum Command {
    /// Play a replay, or a save's past, again and check every digest
    Verify {
        file: PathBuf,
        /// Print one JSON object
        #[arg(long)]
        json: bool,
    },
    /// Print a replay's or a save's header and state
    Show {
        file: PathBuf,
        /// Show the state at this tick, not the last
        #[arg(long, value_name = "TICK", value_parser = whole_number::<u64>)]
        at: Option<u64>,
        /// Print the header and the whole state as one JSON object
        #[arg(long)]
        json: bool,
    },
    /// Print a replay's inputs, one a line, each after its tick
    Inputs { file: PathBuf },
    /// Print each tick's digest on this machine, up to the first check that fails
    Digests { file: PathBuf },
    /// Write a save of a replay's state at one tick, even the tick whose check fails
    Save {
        file: PathBuf,
        /// The tick
        #[arg(long, value_name = "TICK", value_parser = whole_number::<u64>)]
        at: u64,
        /// The save to write
        #[arg(long, value_name = "FILE")]
        out: PathBuf,
    },
    /// Find the first tick and the fields at which two replays, or two saves, differ
    Diff {
        a: PathBuf,
        b: PathBuf,
        /// Print one JSON object
        #[arg(long)]
        json: bool,
    },
    /// Print a game of Tetris as a fumen, with a page for each piece
    Fumen { file: PathBuf },
}

impl Command {
    pub fn execute(&self) -> Result<()> {
        let (Self::Verify { file, .. }
        | Self::Show { file, .. }
        | Self::Inputs { file }
        | Self::Digests { file }
        | Self::Save { file, .. }
        | Self::Diff { a: file, .. }
        | Self::Fumen { file }) = self;
        let source = Source::read(file)?;
        let header: Header = source.open(Header::read)?;
        match (KnownGame::of(&header), self) {
            (Some(KnownGame::Eco), _) => self.execute_on(&source, eco::print_world),
            (Some(KnownGame::Tetris), _) => self.execute_on(&source, tetris::print_game),
            (Some(KnownGame::Match), _) => self.execute_on(&source, tetris::print_match),
            (None, &Self::Show { at: None, json, .. }) => show::show_header(&source, json),
            (None, _) => bail!(
                "{} holds the game {:?}, which this program cannot play; `replay show` prints its header",
                file.display(),
                header.game
            ),
        }
    }

    fn execute_on<S: Simulation>(
        &self,
        source: &Source,
        print_state: fn(&S) -> io::Result<()>,
    ) -> Result<()> {
        match *self {
            Self::Verify { json, .. } => verify::verify::<S>(source, json),
            Self::Show { at, json, .. } => show::show(source, at, json, print_state),
            Self::Inputs { .. } => extract::print_inputs::<S>(source),
            Self::Digests { .. } => extract::print_digests::<S>(source.recording()?),
            Self::Save { at, ref out, .. } => extract::save::<S>(source, at, out),
            Self::Diff { ref b, json, .. } => diff::diff::<S>(source, &Source::read(b)?, json),
            Self::Fumen { .. } => extract::print_fumen(source.recording()?),
        }
    }
}
