//! `sameseed`: runs, records, verifies and sweeps both games, with no display.

mod data_folder;
mod eco;
mod outputs;
mod replay;
mod run_files;
mod saves;
mod scores;
mod sweep;
mod terminal;
mod tetris;
mod text_file;

use std::path::PathBuf;
use std::process::ExitCode;

use anyhow::Result;
use clap::{CommandFactory, FromArgMatches, Parser, Subcommand};
use desktop::Interrupt;

/// A predator-prey savanna and Tetris: the same seed and inputs give the same game on any machine.
#[derive(Parser)]
#[command(name = "sameseed", version)]
struct Arguments {
    #[command(subcommand)]
    command: Command,
    /// Keep saves and scores here, not in SAMESEED_DATA_DIR or the platform's data folder
    #[arg(long, global = true, value_name = "DIR", display_order = 100)]
    data_dir: Option<PathBuf>,
}

#[derive(Subcommand)]
enum Command {
    /// Run the predator-prey world, once or over many seeds and parameters
    #[command(subcommand)]
    Eco(EcoCommand),
    /// Let a bot play, deal pieces, convert boards and count placements
    #[command(subcommand)]
    Tetris(tetris::Command),
    /// Verify, inspect and compare replays and saves
    #[command(subcommand)]
    Replay(replay::Command),
    /// The Tetris leaderboard
    #[command(subcommand)]
    Scores(scores::Command),
    /// The games saved from the window
    #[command(subcommand)]
    Saves(saves::Command),
}

#[derive(Subcommand)]
enum EcoCommand {
    /// Run a scenario and tell how it went
    Run(Box<eco::Run>),
    /// List the built-in scenarios, or print one as commented TOML
    Scenario { name: Option<String> },
    /// Print an ESRI ASCII grid as a scenario's map, with a terrain for each value
    Map {
        #[arg(value_name = "FILE.asc")]
        file: PathBuf,
    },
    /// Run every combination of some values with a range of seeds; run it again to resume
    Sweep(Box<sweep::Sweep>),
    /// Print a sweep's results as one sorted CSV
    Collect(sweep::Collect),
}

fn execute(Arguments { command, data_dir }: Arguments) -> Result<()> {
    match command {
        Command::Eco(EcoCommand::Run(run)) => run.execute(),
        Command::Eco(EcoCommand::Scenario { name }) => eco::print_scenario(name.as_deref()),
        Command::Eco(EcoCommand::Map { file }) => eco::print_map(&file),
        Command::Eco(EcoCommand::Sweep(sweep)) => sweep.execute(),
        Command::Eco(EcoCommand::Collect(collect)) => collect.execute(),
        Command::Tetris(command) => command.execute(),
        Command::Replay(command) => command.execute(),
        Command::Scores(command) => command.execute(&desktop::data_folder(data_dir)?),
        Command::Saves(command) => command.execute(&desktop::data_folder(data_dir)?),
    }
}

/// Makes `--ticks -1` a bad value for `--ticks`, rather than an unknown option `-1`.
fn with_negative_numbers(command: clap::Command) -> clap::Command {
    command.allow_negative_numbers(true).mut_subcommands(with_negative_numbers)
}

fn main() -> ExitCode {
    let matches = with_negative_numbers(Arguments::command()).get_matches();
    let arguments = Arguments::from_arg_matches(&matches).unwrap_or_else(|error| error.exit());
    let status = match execute(arguments) {
        Err(error) if !terminal::is_unread(&error) => {
            terminal::note(format_args!("error: {error:#}"));
            ExitCode::FAILURE
        }
        _ => ExitCode::SUCCESS,
    };
    Interrupt::end_if_requested();
    status
}
