//! A sweep's results on disk. Each process appends a line a run to a file of its own, so shards
//! need no coordination. A line that a kill cut short fails its checksum, and that run is run again.

use std::fs::{self, File};
use std::io::{BufRead, BufReader, Seek, SeekFrom, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use serde::{Deserialize, Serialize};
use xxhash_rust::xxh3::xxh3_64_with_seed;

const EXTENSION: &str = "runs";

/// What one run gave, as CSV cells.
#[derive(Serialize, Deserialize)]
pub struct Outcome {
    pub end: String,
    pub digest: String,
    pub reached_cap: bool,
    /// A line of numbers a sample. The last is the run's end.
    pub samples: Vec<String>,
}

/// The journals in one folder that belong to one sweep.
pub struct Journals {
    pub folder: PathBuf,
    /// Seeds the checksums, so that another sweep's lines never pass.
    pub sweep_hash: u64,
}

/// Where a run's line is.
#[derive(Clone, Copy)]
pub struct Place<'a> {
    pub file: &'a Path,
    offset: u64,
}

impl Journals {
    pub fn files(&self) -> Result<Vec<PathBuf>> {
        let entries = fs::read_dir(&self.folder)?.map(|entry| Ok(entry?.path()));
        let mut files = entries.collect::<Result<Vec<_>>>()?;
        files.retain(|file| file.extension().is_some_and(|extension| extension == EXTENSION));
        files.sort();
        Ok(files)
    }

    /// Tells `found` the number and place of each sound run in `file`.
    pub fn scan<'a>(&self, file: &'a Path, mut found: impl FnMut(usize, Place<'a>)) -> Result<()> {
        let mut reader =
            BufReader::new(File::open(file).with_context(|| file.display().to_string())?);
        let (mut line, mut offset) = (Vec::new(), 0);
        while reader.read_until(b'\n', &mut line)? > 0 {
            if let Some((run, _)) = self.parse(&line) {
                found(run, Place { file, offset });
            }
            offset += line.len() as u64;
            line.clear();
        }
        Ok(())
    }

    pub fn read(&self, place: Place) -> Result<Outcome> {
        let (mut reader, mut line) = (BufReader::new(File::open(place.file)?), Vec::new());
        reader.seek(SeekFrom::Start(place.offset))?;
        reader.read_until(b'\n', &mut line)?;
        let changed = || format!("{} changed while it was read", place.file.display());
        Ok(serde_json::from_str(self.parse(&line).with_context(changed)?.1)?)
    }

    pub fn create(&self) -> Result<File> {
        let name = format!("{}-{}.{EXTENSION}", std::process::id(), persistence::random_seed());
        let path = self.folder.join(name);
        File::create_new(&path).with_context(|| path.display().to_string())
    }

    pub fn line(&self, run: usize, outcome: &Outcome) -> Result<String> {
        let entry = format!("{run} {}", serde_json::to_string(outcome)?);
        Ok(format!("{} {entry}\n", self.checksum(&entry)))
    }

    pub fn append(&self, file: &mut File, line: &str) -> Result<()> {
        let failed = || format!("cannot write in {}", self.folder.display());
        file.write_all(line.as_bytes()).with_context(failed)
    }

    fn parse<'a>(&self, line: &'a [u8]) -> Option<(usize, &'a str)> {
        let (checksum, entry) = str::from_utf8(line).ok()?.trim_end().split_once(' ')?;
        let (run, outcome) = entry.split_once(' ').filter(|_| checksum == self.checksum(entry))?;
        Some((run.parse().ok()?, outcome))
    }

    fn checksum(&self, entry: &str) -> String {
        format!("{:016x}", xxh3_64_with_seed(entry.as_bytes(), self.sweep_hash))
    }
}
