//! Opening a stored file, and moving about in it.

use std::path::Path;

use anyhow::{Result, ensure};
use persistence::{Error, Recording, Simulation, read_file};

use crate::terminal::progress;

/// A stored file's bytes, and where they came from.
pub struct Source<'a> {
    pub path: &'a Path,
    bytes: Vec<u8>,
}

impl<'a> Source<'a> {
    pub fn read(path: &'a Path) -> Result<Self> {
        Ok(Self { path, bytes: read_file(path)? })
    }

    pub fn open<T>(&self, open: impl FnOnce(&[u8]) -> Result<T, Error>) -> Result<T, Error> {
        open(&self.bytes).map_err(|error| error.in_file(self.path.display()))
    }

    /// Nothing here goes back more than once, so keyframes would only take memory.
    pub fn recording<S: Simulation>(&self) -> Result<Recording<S>, Error> {
        Ok(self.open(Recording::from_bytes)?.with_keyframe_budget(0))
    }
}

pub fn play_to<S: Simulation>(recording: &mut Recording<S>, tick: u64) -> Result<(), Error> {
    recording.seek_near(tick)?;
    let bar = progress("playing".into(), "ticks", recording.game().tick(), Some(tick));
    while recording.game().tick() < tick && recording.advance()? {
        bar.inc(1);
    }
    Ok(())
}

pub fn check_at<S: Simulation>(recording: &Recording<S>, tick: u64) -> Result<()> {
    let first = recording.first_tick();
    let last = recording.last_tick();
    ensure!((first..=last).contains(&tick), "--at must be from {first} to {last}, not {tick}");
    Ok(())
}
