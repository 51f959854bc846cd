//! `sameseed tetris`.

mod bot_process;
mod bot_protocol;
mod report;
mod run;

use std::io::{self, BufWriter, Write};

use anyhow::Result;
use clap::{Subcommand, value_parser};
use tetris_core::{Bag, Board, Config, Field, Piece, perft};

use crate::terminal::{note, print};
pub use report::{print_game, print_match, time_played};

#[derive(Subcommand)]
pub enum Command {
    /// Let a bot play until enough pieces have locked or the game ends
    Run(Box<run::Run>),
    /// Print a seed's pieces as one line of letters
    Deal {
        /// The seed [default: a random one]
        #[arg(long, value_name = "N")]
        seed: Option<u64>,
        /// How many pieces
        #[arg(long, value_name = "N", value_parser = value_parser!(u32).range(..=1_000_000_000))]
        count: u32,
    },
    /// Print a board as text, or as a fumen
    Board {
        /// A fumen, or rows from the top joined by /, with . for empty and X for grey
        board: String,
        /// Print a fumen
        #[arg(long)]
        fumen: bool,
    },
    /// Count the ways to place a queue of pieces, on one thread
    Perft {
        /// The pieces in order, such as IOLJ
        queue: String,
        /// Start from this board: a fumen, or rows joined by /
        #[arg(long)]
        board: Option<String>,
    },
}

impl Command {
    pub fn execute(self) -> Result<()> {
        match self {
            Self::Run(run) => run.execute()?,
            Self::Deal { seed, count } => deal(seed, count)?,
            Self::Board { board, fumen: false } => print(board.parse::<Field>()?)?,
            Self::Board { board, fumen: true } => print(board.parse::<Field>()?.to_fumen()?)?,
            Self::Perft { queue, board } => {
                let parse = |text: String| text.parse::<Field>()?.board(Config::default().rows);
                let board = board.map_or(Ok(Board::default()), parse)?;
                print(perft(&board, &Piece::parse_queue(&queue)?)?)?;
            }
        }
        Ok(())
    }
}

fn deal(given_seed: Option<u64>, count: u32) -> io::Result<()> {
    let seed = given_seed.unwrap_or_else(persistence::random_seed);
    if given_seed.is_none() {
        note(format_args!("seed {seed}"));
    }
    let mut out = BufWriter::with_capacity(1 << 16, io::stdout().lock());
    for piece in Bag::new(seed).take(count as usize) {
        out.write_all(&[piece.letter() as u8])?;
    }
    writeln!(out)?;
    out.flush()
}
