//! `--csv`: the table of samples, written while the run goes on.

use std::io::{self, BufWriter, Write};
use std::time::{Duration, Instant};

use anyhow::{Context, Result};
use eco_core::{Sample, World};

use super::earlier_rows::copy_earlier_rows;
use crate::outputs::{Output, Sink};

/// Whoever reads a pipe gets the rows at least this often, and a reader who has left is noticed.
const FLUSH_EVERY: Duration = Duration::from_millis(50);

/// No cell of this table needs quoting.
pub struct Series {
    output: Output,
    out: BufWriter<Sink>,
    first_tick: u64,
    every: u64,
    flushed: Option<Instant>,
    /// The first failure waits for the end, so that the run goes on to write its other files.
    written: io::Result<()>,
}

impl Series {
    /// Starts the table. A resumed world's table goes on from the rows that the file has of its past.
    pub fn open(output: Output, world: &World, every: u64) -> Result<Self> {
        let mut out = output.open()?;
        let header = Sample::header(world.scenario()).join(",");
        let mut is_continued = false;
        if let Some(old) = output.old_file().filter(|_| world.tick() > 0) {
            is_continued = copy_earlier_rows(old, &header, &Sample::of(world), &mut out)
                .with_context(|| old.display().to_string())?;
        }
        let written = if is_continued { Ok(()) } else { writeln!(out, "{header}") };
        Ok(Self { output, out, first_tick: world.tick(), every, flushed: None, written })
    }

    /// Adds a row at the first tick, at each multiple of `every`, and at the last.
    pub fn observe(&mut self, world: &World, is_last: bool) {
        let tick = world.tick();
        let is_due = tick == self.first_tick || is_last || tick.is_multiple_of(self.every);
        if is_due && self.written.is_ok() {
            self.written = self.add_row(world);
        }
    }

    fn add_row(&mut self, world: &World) -> io::Result<()> {
        writeln!(self.out, "{}", Sample::of(world).row().join(","))?;
        if self.output.is_stream() && self.flushed.is_none_or(|at| at.elapsed() >= FLUSH_EVERY) {
            self.flushed = Some(Instant::now());
            self.out.flush()?;
        }
        Ok(())
    }

    /// Whether no more rows can be written: the reader has left, or the disk is full.
    pub fn has_failed(&self) -> bool {
        self.written.is_err()
    }

    pub fn finish(self) -> Result<()> {
        self.output.finish(self.out, self.written.map_err(Into::into))
    }
}
