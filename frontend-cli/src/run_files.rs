//! `--record`, `--save` and `--resume`, for either game.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail, ensure};
use clap::Args;
use desktop::whole_number_in;
use persistence::{
    DEFAULT_DIGEST_EVERY, FileKind, MAX_DIGEST_EVERY, Recording, Replay, Simulation, random_seed,
    read_file,
};

use crate::outputs::{Output, Outputs};

#[derive(Args)]
#[command(next_help_heading = "Stored files")]
pub struct RunFiles {
    /// Write a replay of the run
    #[arg(long, value_name = "FILE")]
    record: Option<PathBuf>,
    /// Ticks between the digests that a replay is checked against
    #[arg(long, value_name = "N", default_value_t = DEFAULT_DIGEST_EVERY)]
    #[arg(value_parser = whole_number_in(1..=MAX_DIGEST_EVERY))]
    digest_every: u64,
    /// Save the game when the run ends
    #[arg(long, value_name = "FILE")]
    save: Option<PathBuf>,
    /// Go on from a save
    #[arg(long, value_name = "FILE")]
    pub resume: Option<PathBuf>,
}

/// [`RunFiles`] whose outputs have been claimed.
pub struct ClaimedFiles<'a> {
    options: &'a RunFiles,
    record: Option<Output>,
    save: Option<Output>,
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
    /// Call this before claiming the run's other outputs.
    pub fn claim(&self, outputs: &mut Outputs) -> Result<ClaimedFiles<'_>> {
        // The new save holds all that the resumed one does, so it alone may replace that.
        let save = outputs.claim_option(&self.save)?;
        if let Some(resumed) = &self.resume {
            outputs.protect(resumed);
            if let Some(stream) = save.as_ref().filter(|save| save.is_stream()) {
                outputs.spare_inputs(stream)?;
            }
        }
        Ok(ClaimedFiles { options: self, save, record: outputs.claim_option(&self.record)? })
    }
}

impl ClaimedFiles<'_> {
    /// Resumes the save, or else starts a game from `config`.
    pub fn start<S: Simulation>(
        &self,
        seed: Option<u64>,
        config: impl FnOnce() -> Result<S::Config>,
    ) -> Result<Session<S>> {
        let is_kept = self.record.is_some() || self.save.is_some();
        let seed = seed.unwrap_or_else(random_seed);
        let mut recording = match &self.options.resume {
            Some(path) => open_save(path, &read_file(path)?)?,
            None if is_kept => Recording::new(config()?, seed)?,
            None => return Ok(Session::Plain(S::new(config()?, seed)?)),
        };
        if !is_kept {
            return Ok(Session::Plain(recording.into_game()));
        }
        if let Some(old) = self.record.as_ref().and_then(Output::old_file) {
            keep_earlier_replay(old, &recording)?;
        }
        // A person may have begun it in the window.
        recording.mark_assisted();
        Ok(Session::Recorded(Box::new(recording.with_digest_every(self.options.digest_every))))
    }

    pub fn write_replay<S: Simulation>(&self, session: &Session<S>) -> Result<()> {
        match (&self.record, session) {
            (Some(record), Session::Recorded(recording)) => record.write(&recording.to_replay()?),
            _ => Ok(()),
        }
    }

    pub fn write_save<S: Simulation>(&self, session: &Session<S>) -> Result<()> {
        match (&self.save, session) {
            (Some(save), Session::Recorded(recording)) => {
                save.write_with(|out| Ok(recording.write_save(out)?))
            }
            _ => Ok(()),
        }
    }
}

/// A save without a past starts a new replay, which must not replace the one that led up to it.
fn keep_earlier_replay<S: Simulation>(old: &Path, resumed: &Recording<S>) -> Result<()> {
    let start = resumed.first_tick();
    if start > 0
        && let Ok(replay) = read_file(old).and_then(|bytes| Replay::<S>::from_bytes(&bytes))
        && replay.header().seed == resumed.game().seed()
        && replay.first_tick() < start
        && start <= replay.header().tick
    {
        bail!(
            "{} holds this game before tick {start}, which the save does not; give --record another file",
            old.display()
        );
    }
    Ok(())
}

/// Opens the bytes of `path`, which must be a save.
pub fn open_save<S: Simulation>(path: &Path, bytes: &[u8]) -> Result<Recording<S>> {
    let open = || {
        let kind = FileKind::of(bytes)?;
        ensure!(kind == FileKind::Save, "expected a save file, but it is a {} file", kind.name());
        Ok(Recording::from_bytes(bytes)?)
    };
    open().with_context(|| path.display().to_string())
}
