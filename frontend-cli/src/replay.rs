//! `sameseed replay`: the same commands for a file of any game.

use std::io::{self, BufWriter, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail, ensure};
use clap::Subcommand;
use desktop::format_date;
use eco_core::World;
use persistence::{
    Difference, Error, FileKind, Header, Recording, Replay, Simulation, read_file, write_file,
};
use serde::Serialize;
use serde_json::{Value, json};
use tetris_core::{FumenWriter, Game, Versus};

use crate::terminal::{hex, print, print_json, printable, progress, unless_unread};
use crate::{eco, tetris};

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
        #[arg(long, value_name = "TICK")]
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
        #[arg(long, value_name = "TICK")]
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

/// A stored file's bytes, and where they came from.
struct Source<'a> {
    path: &'a Path,
    bytes: Vec<u8>,
}

impl<'a> Source<'a> {
    fn read(path: &'a Path) -> Result<Self> {
        Ok(Self { path, bytes: read_file(path)? })
    }

    fn open<T>(&self, open: impl FnOnce(&[u8]) -> Result<T, Error>) -> Result<T, Error> {
        open(&self.bytes).map_err(|error| error.in_file(self.path.display()))
    }

    /// Nothing here goes back more than once, so keyframes would only take memory.
    fn recording<S: Simulation>(&self) -> Result<Recording<S>, Error> {
        Ok(self.open(Recording::from_bytes)?.with_keyframe_budget(0))
    }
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
        match header.game.as_str() {
            World::KIND => self.execute_on(&source, eco::print_world),
            Game::KIND => self.execute_on(&source, tetris::print_game),
            Versus::KIND => self.execute_on(&source, tetris::print_match),
            other => bail!("{} holds the unknown game {other:?}", file.display()),
        }
    }

    fn execute_on<S: Simulation>(
        &self,
        source: &Source,
        print_state: fn(&S) -> io::Result<()>,
    ) -> Result<()> {
        match *self {
            Self::Verify { json, .. } => verify::<S>(source, json),
            Self::Show { at, json, .. } => show(source, at, json, print_state),
            Self::Inputs { .. } => print_inputs::<S>(source),
            Self::Digests { .. } => print_digests::<S>(source.recording()?),
            Self::Save { at, ref out, .. } => save::<S>(source, at, out),
            Self::Diff { ref b, json, .. } => diff::<S>(source, &Source::read(b)?, json),
            Self::Fumen { .. } => print_fumen(source.recording()?),
        }
    }
}

fn play_to<S: Simulation>(recording: &mut Recording<S>, tick: u64) -> Result<(), Error> {
    recording.seek_near(tick)?;
    let bar = progress("playing".into(), "ticks", recording.game().tick(), Some(tick));
    while recording.game().tick() < tick && recording.advance()? {
        bar.inc(1);
    }
    Ok(())
}

fn verify<S: Simulation>(source: &Source, json: bool) -> Result<()> {
    let verified = source.recording::<S>().and_then(|mut recording| {
        let last_tick = recording.last_tick();
        recording.seek_near(0)?;
        play_to(&mut recording, last_tick)?;
        Ok((recording.first_tick(), last_tick, hex(recording.game().digest())))
    });
    if let Err(error) = &verified
        && let Error::Diverged { last_match, first_mismatch } = error.without_file()
        && json
    {
        let verdict =
            json!({"verified": false, "last_match": last_match, "first_mismatch": first_mismatch});
        unless_unread(print_json(&verdict))?;
    }
    let (first_tick, tick, digest) = verified?;
    if json {
        print_json(&json!({"verified": true, "tick": tick, "digest": digest}))?;
    } else {
        print(format_args!("verified ticks {first_tick} to {tick}, digest {digest}"))?;
    }
    Ok(())
}

fn show<S: Simulation>(
    source: &Source,
    at: Option<u64>,
    json: bool,
    print_state: fn(&S) -> io::Result<()>,
) -> Result<()> {
    let (header, kind) = (source.open(Header::<S::Summary>::read)?, source.open(FileKind::of)?);
    let front = json!({
        "file": kind.name(),
        "game": header.game,
        "rules_version": header.rules_version,
        "seed": header.seed,
        "last_tick": header.tick,
        "last_digest": hex(header.digest),
        "name": (!header.name.is_empty()).then_some(&header.name),
        "date": (header.written_ms > 0).then(|| format_date(header.written_ms)),
        "result": header.summary,
    });
    if !json {
        let order =
            ["file", "game", "rules_version", "name", "date", "seed", "last_tick", "last_digest"];
        for key in order.into_iter().filter(|&key| !front[key].is_null()) {
            let value = front[key].as_str().map_or_else(|| front[key].to_string(), printable);
            print(format_args!("{:14}{value}", key.replace('_', " ")))?;
        }
    }
    if kind == FileKind::Replay && header.rules_version < S::RULES_VERSION && at.is_none() {
        if json {
            return Ok(print_json(&front)?);
        }
        print(format_args!("{:14}{}\n", "result", front["result"]))?;
        print("These rules are no longer played. The inputs were:")?;
        return print_inputs::<S>(source);
    }

    let mut recording = source.recording::<S>()?;
    let tick = at.unwrap_or(recording.last_tick());
    check_at(&recording, tick)?;
    play_to(&mut recording, tick)?;
    let (game, digest) = (recording.game(), hex(recording.game().digest()));
    if json {
        return Ok(print_json(&Shown { front, tick, digest, state: game.snapshot() })?);
    }
    print(format_args!("\nAt tick {tick}, digest {digest}:"))?;
    Ok(print_state(game)?)
}

fn check_at<S: Simulation>(recording: &Recording<S>, tick: u64) -> Result<()> {
    let (first, last) = (recording.first_tick(), recording.last_tick());
    ensure!((first..=last).contains(&tick), "--at must be from {first} to {last}, not {tick}");
    Ok(())
}

#[derive(Serialize)]
struct Shown<State> {
    #[serde(flatten)]
    front: Value,
    tick: u64,
    digest: String,
    state: State,
}

fn print_inputs<S: Simulation>(source: &Source) -> Result<()> {
    let mut out = BufWriter::new(io::stdout().lock());
    for (tick, input) in source.open(Replay::<S>::from_bytes)?.inputs() {
        writeln!(out, "{tick} {}", serde_json::to_string(input)?)?;
    }
    Ok(out.flush()?)
}

fn print_digests<S: Simulation>(mut recording: Recording<S>) -> Result<()> {
    let mut out = BufWriter::new(io::stdout().lock());
    let mut write = |game: &S| writeln!(out, "{} {}", game.tick(), hex(game.digest()));
    recording.seek_near(0)?;
    write(recording.game())?;
    while recording.game().tick() < recording.last_tick() {
        let checked = recording.advance();
        write(recording.game())?;
        checked?;
    }
    Ok(out.flush()?)
}

fn save<S: Simulation>(source: &Source, tick: u64, out: &Path) -> Result<()> {
    let is_source =
        out.canonicalize().is_ok_and(|out| Some(out) == source.path.canonicalize().ok());
    ensure!(!is_source, "--out would replace {} itself", source.path.display());
    let mut recording = source.recording::<S>()?;
    check_at(&recording, tick)?;
    let played = play_to(&mut recording, tick);
    if recording.game().tick() != tick {
        played?;
    }
    // Without its past, whose digests may be another machine's.
    Ok(write_file(out, &Recording::from_game(recording.game().clone()).to_save()?)?)
}

fn diff<S: Simulation>(a: &Source, b: &Source, json: bool) -> Result<()> {
    let difference = persistence::diff::<S>(&mut a.recording()?, &mut b.recording()?)?;
    unless_unread(match &difference {
        _ if json => print_json(&json!({"difference": difference})),
        Some(difference) => print_difference(difference),
        None => print("no difference"),
    })?;
    ensure!(difference.is_none(), "{} and {} differ", a.path.display(), b.path.display());
    Ok(())
}

fn print_difference(difference: &Difference) -> io::Result<()> {
    let Difference { tick, last_match, field_ticks: [a, b], .. } = *difference;
    match last_match {
        Some(same) => {
            print(format_args!("They differ at tick {tick}, and last agree at tick {same}."))
        }
        None => print(format_args!("They differ at tick {tick}.")),
    }?;
    if a != b {
        print(format_args!("At their ticks {a} and {b}:"))?;
    } else if a != tick {
        print(format_args!("At tick {a}:"))?;
    }
    difference.fields.iter().try_for_each(|field| {
        let item = field.item.as_ref().map_or_else(String::new, |item| format!(", {item}"));
        let [a, b] = &field.values;
        print(printable(&format!("  {}{item}: {a} against {b}", field.path)))
    })
}

fn print_fumen(mut recording: Recording<Game>) -> Result<()> {
    recording.seek_near(0)?;
    let mut fumen = FumenWriter::new(recording.game().field()).context("a fumen cannot hold it")?;
    let mut recorded = Ok(());
    while recorded.is_ok() && recording.advance()? {
        recorded = fumen.record(recording.game());
    }
    print(fumen)?;
    recorded.with_context(|| format!("the fumen stops at tick {}", recording.game().tick()))
}
