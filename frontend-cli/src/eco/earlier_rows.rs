//! Keeping the first part of a run's table when the run is resumed into the same file.

use std::fs::File;
use std::io::{self, BufRead, BufReader, Read, Write};
use std::path::Path;

use anyhow::{Result, bail};
use eco_core::Sample;
use encoding_rs_io::DecodeReaderBytes;

/// A header that is not within this much of a file's start is not looked for.
const HEAD_BYTES: u64 = 64 << 10;

/// If `path` is the table of the run that has come to `now`, copies all that it holds before that
/// sample and gives `true`. A file that is surely something else is left to be replaced.
pub fn copy_earlier_rows(
    path: &Path,
    header: &str,
    now: &Sample,
    out: &mut impl Write,
) -> Result<bool> {
    if !has_same_species(path, header)? {
        return Ok(false);
    }
    let Some(count) = count_earlier_lines(path, header, now)? else { return Ok(false) };
    for line in lines(File::open(path)?).take(count) {
        writeln!(out, "{}", line?)?;
    }
    Ok(true)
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

fn count_earlier_lines(path: &Path, header: &str, now: &Sample) -> Result<Option<usize>> {
    let tick = now.tick as f64;
    let living = now.counts.iter().map(|counts| counts.living as f64);
    let mut has_same_header = false;
    let mut has_earlier_rows = false;
    for (index, line) in lines(File::open(path)?).enumerate() {
        let line = line?;
        has_same_header |= line == header;
        let mut numbers = cells(&line).map_while(|cell| cell.parse::<f64>().ok());
        match numbers.next() {
            Some(row) if row < tick => has_earlier_rows = true,
            Some(row) if row == tick && has_same_header => {
                // Only other numbers of animals prove that it is another run's table.
                if !numbers.take(now.counts.len()).eq(living) {
                    return Ok(None);
                }
                if says_the_same(&line, &now.row().join(",")) {
                    return Ok(Some(index));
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
