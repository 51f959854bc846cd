//! A sweep's results on disk. Each process appends a line a run to a file of its own, so shards
//! need no coordination. A line that a kill cut short fails its checksum, and that run is run again.
//!
//! A line is `CHECKSUM COMBINATION:SEED OUTCOME`.

use std::collections::BTreeSet;
use std::fs::{self, File};
use std::io::{BufRead, BufReader, Seek, SeekFrom};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use xxhash_rust::xxh3::xxh3_64_with_seed;

use super::outcome::Outcome;
use super::seeds::Seeds;
use crate::terminal::hex;

const EXTENSION: &str = "runs";

#[derive(Clone, Copy)]
pub struct Run {
    pub combination: usize,
    pub seed: u64,
}

/// The runs of some seeds are numbered in the order of the table: by combination, then by seed.
impl Run {
    pub fn numbered(number: usize, seeds: &Seeds) -> Self {
        let seeds = seeds.as_slice();
        Self { combination: number / seeds.len(), seed: seeds[number % seeds.len()] }
    }

    fn number(self, seeds: &Seeds) -> Option<usize> {
        let seeds = seeds.as_slice();
        self.combination
            .checked_mul(seeds.len())?
            .checked_add(seeds.binary_search(&self.seed).ok()?)
    }
}

/// The journals in one folder that belong to one sweep.
pub struct Journals {
    pub folder: PathBuf,
    /// Seeds the checksums, so that another sweep's lines never pass.
    pub key: u64,
    pub first_lines: Option<FirstLines>,
}

/// How to read the lines of release 0.1.0, which give a run by its number.
pub struct FirstLines {
    pub key: u64,
    pub seeds: Seeds,
}

pub struct Survey {
    /// Seeds that have runs of this sweep, although the folder does not list them.
    pub other_seeds: Seeds,
    /// Whole lines that are no run of this sweep.
    pub foreign_lines: usize,
}

/// Where a run's line is.
#[derive(Clone, Copy)]
pub struct Place<'a> {
    file: &'a Path,
    offset: u64,
}

impl Journals {
    pub fn files(&self) -> Result<Vec<PathBuf>> {
        let mut files = Vec::new();
        for entry in fs::read_dir(&self.folder)? {
            let path = entry?.path();
            if path.extension().is_some_and(|extension| extension == EXTENSION) {
                files.push(path);
            }
        }
        files.sort();
        Ok(files)
    }

    /// Where each run of these seeds is in `files`, by its number, if it is done.
    pub fn find<'a>(
        &self,
        files: &'a [PathBuf],
        combinations: usize,
        seeds: &Seeds,
    ) -> Result<Vec<Option<Place<'a>>>> {
        let mut places = vec![None; combinations * seeds.as_slice().len()];
        for_each_line(files, |line, at| {
            if let Some((run, _)) = self.parse(line)
                && let Some(place) = run.number(seeds).and_then(|number| places.get_mut(number))
            {
                *place = Some(at);
            }
        })?;
        Ok(places)
    }

    /// Looks through the journals for what a copy from another folder may have brought.
    pub fn survey(&self, known: &Seeds) -> Result<Survey> {
        let mut seeds = BTreeSet::new();
        let mut foreign_lines = 0;
        for_each_line(&self.files()?, |line, _| match self.parse(line) {
            Some((run, _)) if known.as_slice().binary_search(&run.seed).is_err() => {
                seeds.insert(run.seed);
            }
            // A line that a kill cut short has no end.
            None if line.ends_with(b"\n") && !line.trim_ascii().is_empty() => foreign_lines += 1,
            _ => {}
        })?;
        Ok(Survey { other_seeds: Seeds::from_iter(seeds), foreign_lines })
    }

    pub fn read(&self, place: Place) -> Result<Outcome> {
        let mut reader = BufReader::new(File::open(place.file)?);
        reader.seek(SeekFrom::Start(place.offset))?;
        let mut line = Vec::new();
        reader.read_until(b'\n', &mut line)?;
        let changed = || format!("{} changed while it was read", place.file.display());
        let (_, outcome) = self.parse(&line).with_context(changed)?;
        Ok(serde_json::from_str(outcome)?)
    }

    /// A new journal, for this process.
    pub fn create(&self) -> Result<File> {
        let name = format!("{}-{}.{EXTENSION}", std::process::id(), persistence::random_seed());
        let path = self.folder.join(name);
        File::create_new(&path).with_context(|| path.display().to_string())
    }

    pub fn line(&self, run: Run, outcome: &Outcome) -> Result<String> {
        let entry = format!("{}:{} {}", run.combination, run.seed, serde_json::to_string(outcome)?);
        Ok(format!("{} {entry}\n", checksum(&entry, self.key)))
    }

    /// A sound line's run, and its outcome as JSON.
    fn parse<'a>(&self, line: &'a [u8]) -> Option<(Run, &'a str)> {
        let line = str::from_utf8(line).ok()?.trim_start_matches('\u{feff}').trim_end();
        let (stated, entry) = line.split_once(' ')?;
        let (label, outcome) = entry.split_once(' ')?;
        let (run, key) = match label.split_once(':') {
            Some((combination, seed)) => {
                (Run { combination: combination.parse().ok()?, seed: seed.parse().ok()? }, self.key)
            }
            None => {
                let first = self.first_lines.as_ref()?;
                (Run::numbered(label.parse().ok()?, &first.seeds), first.key)
            }
        };
        (stated == checksum(entry, key)).then_some((run, outcome))
    }
}

fn for_each_line<'a>(files: &'a [PathBuf], mut visit: impl FnMut(&[u8], Place<'a>)) -> Result<()> {
    for file in files {
        let mut reader =
            BufReader::new(File::open(file).with_context(|| file.display().to_string())?);
        let mut line = Vec::new();
        let mut offset = 0;
        while reader.read_until(b'\n', &mut line)? > 0 {
            visit(&line, Place { file, offset });
            offset += line.len() as u64;
            line.clear();
        }
    }
    Ok(())
}

fn checksum(entry: &str, key: u64) -> String {
    hex(xxh3_64_with_seed(entry.as_bytes(), key))
}
