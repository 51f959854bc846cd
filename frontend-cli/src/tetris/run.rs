use std::time::Duration;

use anyhow::{Context, Result};
use clap::{Args, value_parser};
use serde_json::json;
use tetris_core::{Bot, Config, Game, Goal, Input};

use super::bot_process::BotProcess;
use super::bot_protocol::OutsideBot;
use super::report::print_game;
use crate::run_files::{RunFiles, Session, all_done};
use crate::terminal::{Interrupt, hex, print, print_json, progress};

#[derive(Args)]
#[command(mut_arg("resume", |resume| {
    resume.conflicts_with_all(["seed", "rows", "cols", "level", "goal", "board"])
}))]
pub struct Run {
    /// The seed [default: a random one]
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
    /// Stop once this many pieces have locked in all
    #[arg(long, value_name = "N")]
    pieces: Option<u64>,
    /// Visible rows
    #[arg(long, value_name = "N", default_value_t = Config::default().rows)]
    rows: u32,
    /// Columns [default: 10, or those of --board]
    #[arg(long, value_name = "N")]
    cols: Option<u32>,
    /// The starting level
    #[arg(long, value_name = "N", default_value_t = Config::default().level)]
    level: u32,
    /// endless, marathon, sprint or ultra
    #[arg(long, default_value_t)]
    goal: Goal,
    /// Start from this board: a fumen, or rows joined by /
    #[arg(long)]
    board: Option<String>,
    /// Play with a bot that speaks the Tetris Bot Protocol, started by this shell command
    #[arg(long, value_name = "COMMAND")]
    bot: Option<String>,
    /// Milliseconds that the bot may think before it is asked for each move
    #[arg(long, value_name = "MS", default_value_t = 10, requires = "bot")]
    #[arg(value_parser = value_parser!(u64).range(..=10_000))]
    bot_think: u64,
    /// Seconds that the bot may take to answer
    #[arg(long, value_name = "SECONDS", default_value_t = 10, requires = "bot")]
    #[arg(value_parser = value_parser!(u64).range(1..=86_400))]
    bot_timeout: u64,
    /// Print one JSON object
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    files: RunFiles,
}

impl Run {
    pub fn execute(&self) -> Result<()> {
        self.files.check_outputs(&[])?;
        let mut session = self.files.start::<Game>(self.seed, || self.config())?;
        let interrupt = Interrupt::catch()?;
        let bot = self.start_bot(session.game(), &interrupt)?;
        let played = self.play(&mut session, bot, &interrupt);
        let played = if interrupt.requested() { Ok(()) } else { played };
        let (seed, piece) =
            (session.game().seed(), session.game().stats().pieces.saturating_add(1));
        let played = played.with_context(|| format!("seed {seed}, piece {piece}"));
        // A bot's failure is what its author most wants a replay of.
        all_done([self.files.write(&session), played])?;
        self.print(session.game())
    }

    fn config(&self) -> Result<Config> {
        let mut config = Config::default();
        if let Some(board) = &self.board {
            config = config.with_board(board.parse()?);
        }
        config.cols = self.cols.unwrap_or(config.cols);
        (config.rows, config.level, config.goal) = (self.rows, self.level, self.goal);
        Ok(config)
    }

    fn start_bot(&self, game: &Game, interrupt: &Interrupt) -> Result<Option<OutsideBot>> {
        let Some(command) = &self.bot else { return Ok(None) };
        let time_limit = Duration::from_secs(self.bot_timeout);
        let process = BotProcess::spawn(command, time_limit, interrupt.clone())?;
        OutsideBot::greet(process, game, Duration::from_millis(self.bot_think)).map(Some)
    }

    fn has_all_pieces(&self, game: &Game) -> bool {
        self.pieces.is_some_and(|pieces| game.stats().pieces >= pieces)
    }

    fn play(
        &self,
        session: &mut Session<Game>,
        mut bot: Option<OutsideBot>,
        interrupt: &Interrupt,
    ) -> Result<()> {
        let game = session.game();
        let bar =
            progress(format!("seed {}", game.seed()), "pieces", game.stats().pieces, self.pieces);
        loop {
            let game = session.game();
            if game.end().is_some() || self.has_all_pieces(game) || interrupt.requested() {
                return Ok(());
            }
            match &mut bot {
                Some(bot) => session.step(&bot.choose(game)?),
                None => session.step(Bot::choose(game).map(Input::Place).as_slice()),
            }
            bar.set_position(session.game().stats().pieces);
        }
    }

    fn print(&self, game: &Game) -> Result<()> {
        let unfinished = if self.has_all_pieces(game) { "pieces" } else { "interrupted" };
        let end = game.end().map_or(unfinished.into(), |end| end.to_string());
        let (seed, tick, stats, digest) =
            (game.seed(), game.tick(), game.stats(), hex(game.digest()));
        if self.json {
            return Ok(print_json(&json!({
                "seed": seed,
                "tick": tick,
                "pieces": stats.pieces,
                "lines": stats.lines,
                "level": stats.level,
                "score": stats.score,
                "end": end,
                "digest": digest,
            }))?);
        }
        let interrupted = if end == "interrupted" { ", interrupted" } else { "" };
        print(format_args!("seed {seed}, tick {tick}{interrupted}\n"))?;
        print_game(game)?;
        Ok(print(format_args!("\ndigest {digest}"))?)
    }
}
