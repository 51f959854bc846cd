//! `sameseed tetris`.

mod board_argument;
mod bot_process;
mod bot_protocol;
mod report;
mod rules_argument;
mod run;

use std::io::{self, BufWriter, Write};

use anyhow::Result;
use clap::Subcommand;
use desktop::{whole_number, whole_number_in};
use tetris_core::{Bag, Board, Config, Piece};

use crate::terminal::{note, print};
use board_argument::{BOARD_HELP, PAGE_HELP, read_board};
pub use report::{print_game, print_match, time_played};
use rules_argument::{RulesArgument, print_rules};

#[derive(Subcommand)]
pub enum Command {
    /// Let a bot play until enough pieces have locked or the game ends
    Run(Box<run::Run>),
    /// Print a seed's pieces as one line of letters
    Deal {
        /// The seed [default: a random one]
        #[arg(long, value_name = "N", value_parser = whole_number::<u64>)]
        seed: Option<u64>,
        /// How many pieces
        #[arg(long, value_name = "N", value_parser = whole_number_in(0..=1_000_000_000))]
        count: u64,
        #[command(flatten)]
        rules: RulesArgument,
    },
    /// List the rule sets, or print one as commented TOML to edit and give to --rules
    Rules {
        /// guideline, league, classic, or a file to check and print in full
        name: Option<String>,
    },
    /// Print a board as text, or as a fumen
    Board {
        #[arg(help = BOARD_HELP)]
        board: String,
        #[arg(long, value_name = "N", help = PAGE_HELP)]
        #[arg(value_parser = whole_number::<usize>)]
        page: Option<usize>,
        /// Print a fumen
        #[arg(long)]
        fumen: bool,
    },
    /// Count the ways to place a queue of pieces, on one thread
    Perft {
        /// The pieces in order, such as IOLJ
        queue: String,
        #[arg(long, help = BOARD_HELP)]
        board: Option<String>,
        #[arg(long, value_name = "N", help = PAGE_HELP, requires = "board")]
        #[arg(value_parser = whole_number::<usize>)]
        page: Option<usize>,
        #[command(flatten)]
        rules: RulesArgument,
    },
}

impl Command {
    pub fn execute(self) -> Result<()> {
        match self {
            Self::Run(run) => run.execute()?,
            Self::Deal { seed, count, rules } => deal(&rules.config()?, seed, count)?,
            Self::Rules { name } => print_rules(name.as_deref())?,
            Self::Board { board, page, fumen: false } => print(read_board(&board, page)?)?,
            Self::Board { board, page, fumen: true } => {
                print(read_board(&board, page)?.to_fumen()?)?
            }
            Self::Perft { queue, board, page, rules } => {
                let config = rules.config()?;
                let board = match board {
                    Some(board) => read_board(&board, page)?.board(config.rows)?,
                    None => Board::default(),
                };
                print(config.rules.perft(&board, &Piece::parse_queue(&queue)?)?)?;
            }
        }
        Ok(())
    }
}

fn deal(config: &Config, given_seed: Option<u64>, count: u64) -> io::Result<()> {
    let seed = given_seed.unwrap_or_else(persistence::random_seed);
    if given_seed.is_none() {
        note(format_args!("seed {seed}"));
    }
    let mut out = BufWriter::with_capacity(1 << 16, io::stdout().lock());
    for piece in Bag::with_randomizer(config.rules.randomizer, seed).take(count as usize) {
        out.write_all(&[piece.letter() as u8])?;
    }
    writeln!(out)?;
    out.flush()
}
