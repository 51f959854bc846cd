//! Keeping the first part of a run's table when the run is resumed into the same file.

use std::fs::File;
use std::io::{self, BufRead, BufReader, Read, Write};
use std::path::Path;

use anyhow::{Result, bail};
use eco_core::Sample;
use encoding_rs_io::DecodeReaderBytes;

/// A header that is not within this much of a file's start is not looked for.
const HEAD_BYTES: u64 = 64 << 10;
/// Release 0.1.0's table of samples ended with this column.
const LAST_OF_THE_FIRST_COLUMNS: &str = ",weather.now";

/// The place that a run has come to, in one kind of table.
pub trait EarlierRows {
    /// If `path` is this run's table, copies its header and all rows before that place, and gives
    /// `true`. A file that is surely something else is left to be replaced.
    fn copy(&self, path: &Path, header: &str, out: &mut dyn Write) -> Result<bool>;
}

/// In the table of samples, the row of this sample shows that it is the same run.
impl EarlierRows for Sample {
    fn copy(&self, path: &Path, header: &str, out: &mut dyn Write) -> Result<bool> {
        if !has_same_species(path, header)? {
            return Ok(false);
        }
        let Some((count, old_header)) = count_earlier_lines(path, header, self)? else {
            return Ok(false);
        };
        // A table from an earlier release gains the later columns, which stay empty in its rows.
        let padding = ",".repeat(header[old_header.len()..].matches(',').count());
        let mut is_past_header = false;
        for line in lines(File::open(path)?).take(count) {
            let line = line?;
            if line == old_header {
                is_past_header = true;
                writeln!(out, "{header}")?;
            } else if is_past_header && !line.is_empty() {
                writeln!(out, "{line}{padding}")?;
            } else {
                writeln!(out, "{line}")?;
            }
        }
        Ok(true)
    }
}

/// The rows before a tick, in a table that has any number of rows for each.
pub struct RowsBefore(pub u64);

impl EarlierRows for RowsBefore {
    fn copy(&self, path: &Path, header: &str, out: &mut dyn Write) -> Result<bool> {
        let mut is_ours = false;
        for line in lines(File::open(path)?.take(HEAD_BYTES)) {
            is_ours |= cells(&line?).eq(cells(header));
        }
        if !is_ours {
            return Ok(false);
        }
        let mut rows = lines(File::open(path)?);
        if rows.next().transpose()?.is_none_or(|first| first != header) {
            bail!(
                "it may hold this run's first part, but another program has rewritten it, so it cannot be continued; name another file"
            );
        }
        writeln!(out, "{header}")?;
        for line in rows {
            let line = line?;
            if cells(&line)
                .next()
                .and_then(|tick| tick.parse().ok())
                .is_some_and(|tick: u64| tick >= self.0)
            {
                break;
            }
            writeln!(out, "{line}")?;
        }
        Ok(true)
    }
}

/// Whether the file has a header for the same species, even one that a spreadsheet has saved again.
fn has_same_species(path: &Path, header: &str) -> Result<bool> {
    fn species(line: &str) -> impl Iterator<Item = &str> {
        cells(line).skip_while(|&cell| cell != "tick").take_while(|&cell| cell != "seconds")
    }
    for line in lines(File::open(path)?.take(HEAD_BYTES)) {
        if species(&line?).eq(species(header)) {
            return Ok(true);
        }
    }
    Ok(false)
}

/// The lines before the row of a sample, and the header that the file has.
fn count_earlier_lines(path: &Path, header: &str, now: &Sample) -> Result<Option<(usize, String)>> {
    let tick = now.tick as f64;
    let living = now.counts.iter().map(|counts| counts.living as f64);
    let mut old_header = String::new();
    let mut has_earlier_rows = false;
    for (index, line) in lines(File::open(path)?).enumerate() {
        let line = line?;
        if line == header || line.ends_with(LAST_OF_THE_FIRST_COLUMNS) && header.starts_with(&line)
        {
            old_header.clone_from(&line);
        }
        let mut numbers = cells(&line).map_while(|cell| cell.parse::<f64>().ok());
        match numbers.next() {
            Some(row) if row < tick => has_earlier_rows = true,
            Some(row) if row == tick && !old_header.is_empty() => {
                // Only other numbers of animals prove that it is another run's table.
                if !numbers.take(now.counts.len()).eq(living) {
                    return Ok(None);
                }
                if says_the_same(&line, &now.row()[..old_header.split(',').count()].join(",")) {
                    return Ok(Some((index, old_header)));
                }
                break;
            }
            _ => {}
        }
    }
    if has_earlier_rows {
        bail!(
            "it may hold this run's first part, but it cannot be continued, since it has no row as \
             this program writes it for tick {tick}, where the save is; give --csv another file"
        );
    }
    Ok(None)
}

/// Another program may have written `2` as `2.0`.
fn says_the_same(a: &str, b: &str) -> bool {
    fn values(line: &str) -> impl Iterator<Item = Result<f64, &str>> {
        cells(line).map(|cell| cell.parse().map_err(|_| cell))
    }
    values(a).eq(values(b))
}

/// The cells that are not empty, whatever parts or quotes them.
fn cells(line: &str) -> impl Iterator<Item = &str> {
    line.split([',', ';', '\t', '"']).filter(|cell| !cell.is_empty())
}

fn lines(file: impl Read) -> impl Iterator<Item = io::Result<String>> {
    // A file of any kind may be there, so bytes that are not text are no error.
    let lines = BufReader::new(DecodeReaderBytes::new(file)).split(b'\n');
    lines.map(|line| Ok(String::from_utf8_lossy(&line?).trim_matches(['\u{feff}', '\r']).into()))
}
