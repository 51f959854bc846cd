use std::path::Path;
use std::time::Duration;

use anyhow::{Context, Result};
use clap::Args;
use desktop::{Interrupt, board_file, whole_number, whole_number_in};
use serde_json::json;
use tetris_core::{Bot, Config, Game, Goal, Input};

use super::board_argument::{BOARD_HELP, PAGE_HELP, read_board};
use super::bot_process::BotProcess;
use super::bot_protocol::{OutsideBot, check_config};
use super::report::print_game;
use super::rules_argument::{RulesArgument, rules_name};
use crate::outputs::{Outputs, all_done};
use crate::run_files::{RunFiles, Session};
use crate::terminal::{hex, print, print_json, progress};

/// An endless game with no `--pieces` stops after this many, since a good bot never loses.
const DEFAULT_PIECES: u64 = 1000;

#[derive(Args)]
#[command(mut_arg("resume", |resume| {
    resume.conflicts_with_all(["seed", "rows", "cols", "level", "goal", "board", "page", "rules"])
}))]
pub struct Run {
    /// The seed [default: a random one]
    #[arg(long, value_name = "N", value_parser = whole_number::<u64>)]
    seed: Option<u64>,
    /// Stop once this many pieces have locked in all [default: at the goal, or else after 1,000 more]
    #[arg(long, value_name = "N", value_parser = whole_number::<u64>)]
    pieces: Option<u64>,
    /// Visible rows
    #[arg(long, value_name = "N", default_value_t = Config::default().rows)]
    #[arg(value_parser = whole_number::<u32>)]
    rows: u32,
    /// Columns [default: 10, or those of --board]
    #[arg(long, value_name = "N", value_parser = whole_number::<u32>)]
    cols: Option<u32>,
    /// The starting level
    #[arg(long, value_name = "N", default_value_t = Config::default().level)]
    #[arg(value_parser = whole_number::<u32>)]
    level: u32,
    /// endless, marathon, sprint, ultra or dig
    #[arg(long, default_value_t)]
    goal: Goal,
    #[command(flatten)]
    rules: RulesArgument,
    #[arg(long, help = BOARD_HELP)]
    board: Option<String>,
    #[arg(long, value_name = "N", help = PAGE_HELP, requires = "board")]
    #[arg(value_parser = whole_number::<usize>)]
    page: Option<usize>,
    /// Play with a bot that speaks the Tetris Bot Protocol, started by this shell command
    #[arg(long, value_name = "COMMAND")]
    bot: Option<String>,
    /// Milliseconds that the bot may think before it is asked for each move
    #[arg(long, value_name = "MS", default_value_t = 10, requires = "bot")]
    #[arg(value_parser = whole_number_in(0..=10_000))]
    bot_think: u64,
    /// Seconds that the bot may take to answer
    #[arg(long, value_name = "SECONDS", default_value_t = 10, requires = "bot")]
    #[arg(value_parser = whole_number_in(1..=86_400))]
    bot_timeout: u64,
    /// Print one JSON object
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    files: RunFiles,
}

impl Run {
    pub fn execute(&self) -> Result<()> {
        let mut outputs = Outputs::default();
        self.protect_inputs(&mut outputs);
        let files = self.files.claim(&mut outputs)?;
        let mut session = files.start::<Game>(self.seed, || self.config())?;
        let last_piece = self.last_piece(session.game());
        let interrupt = Interrupt::catch()?;

        let mut bot = match self.start_bot(session.game(), &interrupt) {
            Err(_) if interrupt.requested() => None,
            started => started?,
        };
        let played = play(&mut session, bot.as_mut(), last_piece, &interrupt);
        let game = session.game();
        let piece = game.stats().pieces.saturating_add(1);
        let played = played.with_context(|| format!("seed {}, piece {piece}", game.seed()));
        let played = if interrupt.requested() { Ok(()) } else { played };
        // A bot's failure is what its author most wants a replay of. The files do not wait for it to quit.
        all_done([files.write_replay(&session), files.write_save(&session), played])?;
        drop(bot);
        self.print(game, last_piece)
    }

    fn protect_inputs(&self, outputs: &mut Outputs) {
        if let Some(path) = self.board.as_deref().and_then(board_file) {
            outputs.protect(path);
        }
        if let Some(path) = self.rules.file() {
            outputs.protect(path);
        }
        // Any word of the bot's command may be a file that it needs.
        for word in self.bot.as_deref().unwrap_or_default().split_whitespace() {
            let path = Path::new(word.trim_matches(['"', '\'']));
            if path.is_file() {
                outputs.protect(path);
            }
        }
    }

    fn last_piece(&self, game: &Game) -> Option<u64> {
        let is_endless = game.config().goal == Goal::Endless;
        self.pieces.or(is_endless.then(|| game.stats().pieces.saturating_add(DEFAULT_PIECES)))
    }

    fn config(&self) -> Result<Config> {
        let mut config = self.rules.config()?;
        if let Some(board) = &self.board {
            config = config.with_board(read_board(board, self.page)?);
        }
        config.cols = self.cols.unwrap_or(config.cols);
        config.rows = self.rows;
        config.level = self.level;
        config.goal = self.goal;
        Ok(config)
    }

    fn start_bot(&self, game: &Game, interrupt: &Interrupt) -> Result<Option<OutsideBot>> {
        let Some(command) = &self.bot else { return Ok(None) };
        check_config(game.config())?;
        if game.end().is_some() {
            return Ok(None);
        }
        let time_limit = Duration::from_secs(self.bot_timeout);
        let process = BotProcess::spawn(command, time_limit, interrupt.clone())?;
        OutsideBot::greet(process, game, Duration::from_millis(self.bot_think)).map(Some)
    }

    fn print(&self, game: &Game, last_piece: Option<u64>) -> Result<()> {
        let end = match game.end() {
            Some(end) => end.to_string(),
            None if has_all_pieces(game, last_piece) => "pieces".into(),
            None => "interrupted".into(),
        };
        let digest = hex(game.digest());
        if self.json {
            let stats = game.stats();
            return Ok(print_json(&json!({
                "seed": game.seed(),
                "seed_text": game.seed().to_string(),
                "tick": game.tick(),
                "pieces": stats.pieces,
                "lines": stats.lines,
                "level": stats.level,
                "score": stats.score,
                "end": end,
                "digest": digest,
                "attack": stats.attack,
                "rules": rules_name(game.config()),
            }))?);
        }
        let interrupted = if end == "interrupted" { ", interrupted" } else { "" };
        print(format_args!("seed {}, tick {}{interrupted}\n", game.seed(), game.tick()))?;
        print_game(game)?;
        Ok(print(format_args!("\ndigest {digest}"))?)
    }
}

fn has_all_pieces(game: &Game, last_piece: Option<u64>) -> bool {
    last_piece.is_some_and(|last| game.stats().pieces >= last)
}

fn play(
    session: &mut Session<Game>,
    mut bot: Option<&mut OutsideBot>,
    last_piece: Option<u64>,
    interrupt: &Interrupt,
) -> Result<()> {
    let game = session.game();
    let bar = progress(format!("seed {}", game.seed()), "pieces", game.stats().pieces, last_piece);
    loop {
        let game = session.game();
        if game.end().is_some() || has_all_pieces(game, last_piece) || interrupt.requested() {
            return Ok(());
        }
        match &mut bot {
            _ if game.active().is_none() => session.step(&[]), // A pause between pieces.
            Some(bot) => session.step(&bot.choose(game)?),
            None => session.step(Bot::choose(game).map(Input::Place).as_slice()),
        }
        bar.set_position(session.game().stats().pieces);
    }
}
