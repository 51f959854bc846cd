//! Keeping the first part of a run's table when the run is resumed into the same file.

use std::fs::File;
use std::io::{BufRead, BufReader, Read, Write};
use std::path::Path;

use anyhow::{Result, bail};
use eco_core::Sample;

/// A header that is not within this much of a file's start is not looked for.
const HEAD_BYTES: u64 = 64 << 10;

/// If `path` is the table of the run that has come to `now`, copies all that it holds before that
/// sample and gives `true`. Any other file is left to be replaced.
pub fn copy_earlier_rows(
    path: &Path,
    header: &str,
    now: &Sample,
    out: &mut impl Write,
) -> Result<bool> {
    let Some(count) = count_earlier_lines(path, header, now)? else { return Ok(false) };
    for line in lines(File::open(path)?).take(count) {
        writeln!(out, "{}", line?)?;
    }
    Ok(true)
}

fn count_earlier_lines(path: &Path, header: &str, now: &Sample) -> Result<Option<usize>> {
    if !has_same_species(path, header)? {
        return Ok(None);
    }
    let tick = now.tick;
    let mut has_same_header = false;
    let mut has_earlier_rows = false;
    for (index, line) in lines(File::open(path)?).enumerate() {
        let line = line?;
        has_same_header |= line == header;
        match words(&line).next().and_then(|cell| cell.parse::<u64>().ok()) {
            Some(row) if row < tick => has_earlier_rows = true,
            // At the save's tick, the run's own table has the save's numbers.
            Some(row) if row == tick && has_same_header => {
                return Ok((line == now.row().join(",")).then_some(index));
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

/// Whether the file has a header for the same species, even one that a spreadsheet has saved again.
fn has_same_species(path: &Path, header: &str) -> Result<bool> {
    for line in lines(File::open(path)?.take(HEAD_BYTES)) {
        if tick_and_species(&line?).eq(tick_and_species(header)) {
            return Ok(true);
        }
    }
    Ok(false)
}

fn tick_and_species(header: &str) -> impl Iterator<Item = &str> {
    words(header).take_while(|&word| word != "seconds")
}

fn words(line: &str) -> impl Iterator<Item = &str> {
    line.split([',', ';', '\t', '"']).filter(|word| !word.is_empty())
}

fn lines(file: impl Read) -> impl Iterator<Item = Result<String>> {
    BufReader::new(file)
        .split(b'\n')
        .map(|line| Ok(String::from_utf8_lossy(&line?).trim_matches(['\u{feff}', '\r']).into()))
}
