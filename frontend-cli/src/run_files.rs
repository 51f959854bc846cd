//! `--record`, `--save` and `--resume`, for either game.

use std::io::{self, BufWriter, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use clap::{Args, value_parser};
use persistence::{
    AtomicFile, DEFAULT_DIGEST_EVERY, FileKind, MAX_DIGEST_EVERY, Recording, Simulation,
    random_seed, read_file, write_file,
};

use crate::terminal::{note, unless_unread};

#[derive(Args)]
#[command(next_help_heading = "Stored files")]
pub struct RunFiles {
    /// Write a replay of the run
    #[arg(long, value_name = "FILE")]
    record: Option<PathBuf>,
    /// Ticks between the digests that a replay is checked against
    #[arg(long, value_name = "N", default_value_t = DEFAULT_DIGEST_EVERY)]
    #[arg(value_parser = value_parser!(u64).range(1..=MAX_DIGEST_EVERY))]
    digest_every: u64,
    /// Save the game when the run ends
    #[arg(long, value_name = "FILE")]
    save: Option<PathBuf>,
    /// Go on from a save
    #[arg(long, value_name = "FILE")]
    pub resume: Option<PathBuf>,
}

/// A game in play. Its past takes memory, so it is kept only if a file needs it.
pub enum Session<S: Simulation> {
    Plain(S),
    Recorded(Box<Recording<S>>),
}

impl<S: Simulation> Session<S> {
    pub fn game(&self) -> &S {
        match self {
            Self::Plain(game) => game,
            Self::Recorded(recording) => recording.game(),
        }
    }

    pub fn step(&mut self, inputs: &[S::Input]) {
        match self {
            Self::Plain(game) => game.step(inputs),
            Self::Recorded(recording) => recording.step(inputs),
        }
    }
}

impl RunFiles {
    /// Refuses now what could not be written after the run: these files, and the run's `others`.
    pub fn check_outputs(&self, others: &[&Option<PathBuf>]) -> Result<()> {
        let mut seen = Vec::new();
        for path in [&self.record, &self.save].iter().chain(others).copied().flatten() {
            // Opening and closing a pipe would tell its reader that there is no more.
            if path.metadata().is_ok_and(|it| !it.is_file() && !it.is_dir()) {
                continue;
            }
            create(path)?;
            let place = path.canonicalize().or_else(|_| std::path::absolute(path))?;
            ensure!(!seen.contains(&place), "{} is named for two outputs", path.display());
            seen.push(place);
        }
        Ok(())
    }

    /// Resumes the save, or else starts a game from `config`.
    pub fn start<S: Simulation>(
        &self,
        seed: Option<u64>,
        config: impl FnOnce() -> Result<S::Config>,
    ) -> Result<Session<S>> {
        let (is_kept, seed) =
            (self.record.is_some() || self.save.is_some(), seed.unwrap_or_else(random_seed));
        let mut recording = match &self.resume {
            Some(path) => {
                resume::<S>(&read_file(path)?).with_context(|| path.display().to_string())?
            }
            None if is_kept => Recording::new(config()?, seed)?,
            None => return Ok(Session::Plain(S::new(config()?, seed)?)),
        };
        if !is_kept {
            return Ok(Session::Plain(recording.game().clone()));
        }
        recording.mark_assisted();
        let recording = recording.with_digest_every(self.digest_every).with_keyframe_budget(0);
        Ok(Session::Recorded(Box::new(recording)))
    }

    pub fn write<S: Simulation>(&self, session: &Session<S>) -> Result<()> {
        let Session::Recorded(recording) = session else { return Ok(()) };
        all_done([
            self.save.iter().try_for_each(|path| Ok(write_file(path, &recording.to_save()?)?)),
            self.record.iter().try_for_each(|path| Ok(write_file(path, &recording.to_replay()?)?)),
        ])
    }
}

fn resume<S: Simulation>(bytes: &[u8]) -> Result<Recording<S>> {
    let kind = FileKind::of(bytes)?;
    ensure!(kind == FileKind::Save, "expected a save file, but it is a {} file", kind.name());
    Ok(Recording::from_bytes(bytes)?)
}

/// Reports each failure among jobs that were all tried, since one file is no reason to lose another.
pub fn all_done(results: impl IntoIterator<Item = Result<()>>) -> Result<()> {
    let mut errors: Vec<_> = results.into_iter().filter_map(Result::err).collect();
    let last = errors.pop();
    errors.iter().for_each(|error| note(format_args!("error: {error:#}")));
    last.map_or(Ok(()), Err)
}

fn create(path: &Path) -> Result<AtomicFile> {
    AtomicFile::create(path).with_context(|| format!("cannot write {}", path.display()))
}

/// A CSV file that appears once it is complete. No cell that this program writes needs quoting.
pub struct Table {
    path: PathBuf,
    file: BufWriter<AtomicFile>,
    /// The first failure waits for the end, so that the run goes on to write its other files.
    written: io::Result<()>,
}

impl Table {
    pub fn create(path: &Path, header: &str) -> Result<Self> {
        let file = BufWriter::with_capacity(1 << 16, create(path)?);
        let mut table = Self { path: path.into(), file, written: Ok(()) };
        table.row(header);
        Ok(table)
    }

    pub fn row(&mut self, line: impl std::fmt::Display) {
        if self.written.is_ok() {
            self.written = writeln!(self.file, "{line}");
        }
    }

    pub fn finish(self) -> Result<()> {
        let Self { path, file, written } = self;
        let committed = written.and_then(|()| file.into_inner()?.commit());
        unless_unread(committed).with_context(|| format!("cannot write {}", path.display()))
    }
}
