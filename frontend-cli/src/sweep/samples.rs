//! `--samples`: a table with a key at the head of each column and a combination in each row.

use std::path::Path;

use anyhow::{Context, Result, bail, ensure};
use serde::{Deserialize, Serialize};

use super::values::{plain, tidy_key};

/// This is stored data.
#[derive(Clone, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Samples {
    pub keys: Vec<String>,
    pub rows: Vec<Vec<String>>,
}

/// Those that a line may part its cells with. Spaces are NumPy's, and come last since keys may have
/// them around the others.
const SEPARATORS: [u8; 4] = [b'\t', b';', b',', b' '];

impl Samples {
    pub fn read(path: &Path) -> Result<Self> {
        let text = persistence::read_text(path, None)?;
        Self::parse(&text).with_context(|| path.display().to_string())
    }

    fn parse(text: &str) -> Result<Self> {
        let text = text.replace("\r\n", "\n").replace('\r', "\n");
        let lines: Vec<&str> = text.lines().collect();
        let no_header = "no line names scenario keys, such as species.lion.count, as a header must";
        let (above, separator) = find_header(&lines)?.context(no_header)?;
        let body = lines[above..].join("\n");
        // NumPy writes its header as a comment.
        let mut records =
            records(body.trim_start_matches([' ', '#']), separator, above)?.into_iter();
        let (_, head) = records.next().context(no_header)?;

        // pandas writes its index under no name, and a spreadsheet may end each line with empty cells.
        let columns: Vec<usize> =
            (0..head.len()).filter(|&column| !head[column].is_empty()).collect();
        let keys: Vec<String> = columns.iter().map(|&column| tidy_key(&head[column])).collect();
        let mut rows = Vec::new();
        for (line, cells) in records {
            let used = cells.iter().rposition(|cell| !cell.is_empty()).map_or(0, |last| last + 1);
            let named = columns.last().map_or(0, |last| last + 1);
            ensure!(used <= named, "line {line} has {used} cells, but the header names {named}");
            let mut row = Vec::new();
            for (&column, key) in columns.iter().zip(&keys) {
                match cells.get(column).filter(|cell| !cell.is_empty()) {
                    Some(cell) => row
                        .push(value(key, cell, separator).with_context(|| format!("line {line}"))?),
                    None => bail!(
                        "line {line} has no value for `{key}`; to switch a key off, write off"
                    ),
                }
            }
            rows.push(row);
        }
        ensure!(!rows.is_empty(), "it has a header, but no rows");
        Ok(Self { keys, rows })
    }
}

/// The first line that holds nothing but keys, and its separator. Any line above it is a title.
fn find_header(lines: &[&str]) -> Result<Option<(usize, u8)>> {
    let mut near_miss = None;
    for (index, line) in lines.iter().enumerate() {
        let line = line.trim_start_matches([' ', '#']).trim_end_matches(' ');
        let separator = SEPARATORS.into_iter().find(|&it| line.contains(char::from(it)));
        // With one column, a comma is part of a value.
        let separator = separator.unwrap_or(b'\t');
        let cells = line.split(char::from(separator)).map(|cell| cell.trim().trim_matches('"'));
        let names: Vec<&str> = cells.filter(|cell| !cell.is_empty()).collect();
        if !names.iter().any(|name| is_a_key(name)) {
            continue;
        }
        match names.into_iter().find(|name| !is_a_key(name)) {
            Some(name) => near_miss = near_miss.or(Some((index + 1, name))),
            None => return Ok(Some((index, separator))),
        }
    }
    match near_miss {
        Some((line, name)) => {
            bail!("line {line}: the column {name:?} is not a scenario key; take it out")
        }
        None => Ok(None),
    }
}

/// Whether it starts in a section of a scenario. The scenario itself judges the rest.
fn is_a_key(cell: &str) -> bool {
    let key = tidy_key(cell);
    let section = key.split('.').next().unwrap_or_default();
    eco_core::Scenario::SECTIONS.contains(&section)
}

/// The cells of each line that has any, with its number in the file.
fn records(text: &str, separator: u8, lines_above: usize) -> Result<Vec<(usize, Vec<String>)>> {
    let mut reader = csv::ReaderBuilder::new();
    reader.has_headers(false).flexible(true).delimiter(separator).trim(csv::Trim::All);
    let mut records = Vec::new();
    for record in reader.from_reader(text.as_bytes()).into_records() {
        let record = record?;
        let line = lines_above + record.position().map_or(0, |at| at.line() as usize);
        // Any number of spaces is one separator.
        let cells = record.iter().filter(|cell| separator != b' ' || !cell.is_empty());
        let cells: Vec<String> = cells.map(String::from).collect();
        // A spreadsheet's `#N/A` is no comment. pandas writes a missing value that stands alone as `""`.
        let is_comment = cells.first().is_some_and(|first| first == "#" || first.starts_with("# "));
        let start = record.position().map_or(0, |at| at.byte() as usize);
        let is_missing =
            text[start..].trim_start_matches('\n').starts_with("\"\"") && record.len() == 1;
        if !is_comment && (cells.iter().any(|cell| !cell.is_empty()) || is_missing) {
            records.push((line, cells));
        }
    }
    Ok(records)
}

/// A cell in its plain form. Spreadsheets in many countries write a decimal comma.
fn value(key: &str, cell: &str, separator: u8) -> Result<String> {
    let groups_thousands = |mark| {
        let parts = cell.split_once(mark);
        parts.is_some_and(|(whole, rest)| {
            rest.len() == 3 && (1..=3).contains(&whole.len()) && whole != "0"
        })
    };
    // Where semicolons part the cells, a comma is the decimal mark and a point may group thousands.
    let unsure = if separator == b';' { '.' } else { ',' };
    let without_mark = cell.replacen(unsure, "", 1);
    let with_point = cell.replacen(',', ".", 1);
    if groups_thousands(unsure) && without_mark.parse::<u32>().is_ok() {
        let as_decimals = format!("{with_point}0");
        bail!(
            "{cell} for `{key}` may be {with_point} or {without_mark}; write {as_decimals} or {without_mark}"
        );
    }
    Ok(plain(key, if with_point.parse::<f64>().is_ok() { &with_point } else { cell }))
}
