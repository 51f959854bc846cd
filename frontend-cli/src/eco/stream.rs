//! A table that is written while the run goes on, so that memory does not grow with the run.

use std::io::{self, BufWriter, Write};
use std::time::{Duration, Instant};

use anyhow::{Context, Result};

use super::earlier_rows::EarlierRows;
use crate::outputs::{Output, Sink};

/// Whoever reads a pipe gets the rows at least this often, and a reader who has left is noticed.
const FLUSH_EVERY: Duration = Duration::from_millis(50);

/// No cell of these tables needs quoting.
pub struct Stream {
    output: Output,
    out: BufWriter<Sink>,
    flushed: Option<Instant>,
    /// The first failure waits for the end, so that the run goes on to write its other files.
    written: io::Result<()>,
}

impl Stream {
    /// Starts the table. A resumed world's goes on from the rows that the file has of its past.
    pub fn open(output: Output, header: &str, earlier: Option<&dyn EarlierRows>) -> Result<Self> {
        let mut out = output.open()?;
        let mut is_continued = false;
        if let (Some(old), Some(earlier)) = (output.old_file(), earlier) {
            is_continued =
                earlier.copy(old, header, &mut out).with_context(|| old.display().to_string())?;
        }
        let written = if is_continued { Ok(()) } else { writeln!(out, "{header}") };
        Ok(Self { output, out, flushed: None, written })
    }

    /// Lets `rows` write, unless the table has failed.
    pub fn add(&mut self, rows: impl FnOnce(&mut BufWriter<Sink>) -> io::Result<()>) {
        if self.written.is_ok() {
            self.written = rows(&mut self.out).and_then(|()| self.flush_now_and_then());
        }
    }

    fn flush_now_and_then(&mut self) -> io::Result<()> {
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
