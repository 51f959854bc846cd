use std::path::{Path, PathBuf};

use anyhow::{Result, ensure};
use clap::Subcommand;
use desktop::format_date;
use persistence::{Category, DirStore, Entry, Leaderboard, Store};
use rayon::prelude::*;
use serde::{Serialize, Serializer};
use serde_json::{Value, json};
use tetris_core::Preset;

use crate::data_folder::{claim_export, export, place, report};
use crate::terminal::{note, print, print_json, print_table, printable, unless_unread};
use crate::tetris::time_played;
use crate::text_file::TextFile;

#[derive(Subcommand)]
pub enum Command {
    /// List the results, best first within each rule set, goal and board size
    List {
        /// Print one JSON object
        #[arg(long)]
        json: bool,
    },
    /// Play each entry's replay and check that it earns its result
    Verify,
    /// Add the names and scores of a record.txt, as unverified entries
    Import(TextFile),
    /// Write every name and score as a record.txt
    Export { file: PathBuf },
}

impl Command {
    pub fn execute(self, store: &DirStore) -> Result<()> {
        match self {
            Self::List { json } => list(store, json),
            Self::Verify => verify(store),
            Self::Import(file) => {
                let added = file.parse(|text| Leaderboard::new(store).import(text))?;
                Ok(print(format_args!("new entries: {added}"))?)
            }
            Self::Export { file } => export_all(store, &file),
        }
    }
}

fn export_all(store: &DirStore, path: &Path) -> Result<()> {
    let board = Leaderboard::new(store);
    let output = claim_export(store, &board.folders(), path)?;
    let listing = report(store, board.list())?;
    // More likely than an empty leaderboard is a mistyped --data-dir.
    ensure!(!listing.entries.is_empty(), "there are no scores to export {}", place(store));
    export(&output, &listing, &listing.to_record_txt())
}

fn list(store: &DirStore, json: bool) -> Result<()> {
    let entries = report(store, Leaderboard::new(store).list())?.entries;
    if json {
        return Ok(print_json(&Listed { scores: Objects { store, entries: &entries } })?);
    }
    if entries.is_empty() {
        print("no scores yet")?;
    }
    for (index, rivals) in entries.chunk_by(|a, b| a.category == b.category).enumerate() {
        if index > 0 {
            print("")?;
        }
        let Category { preset, goal, cols, rows, .. } = rivals[0].category;
        let rules = if preset == Preset::Guideline { String::new() } else { format!(", {preset}") };
        print(format_args!("{goal}, {cols} x {rows}{rules}"))?;
        let head = ["#", "name", "score", "lines", "level", "time", "date", ""];
        print_table(&head, 2, rivals.iter().map(to_row))?;
    }
    Ok(())
}

fn to_row(entry: &Entry) -> Vec<String> {
    let mut row = vec![entry.place.to_string(), entry.name.clone(), entry.score.to_string()];
    let date = format_date(entry.written_ms);
    if entry.replay.is_some() {
        row.extend([
            entry.lines.to_string(),
            entry.level.to_string(),
            time_played(entry.ticks),
            date,
        ]);
    } else {
        row.extend(["-".into(), "-".into(), "-".into(), date, "unverified".into()]);
    }
    row
}

#[derive(Serialize)]
struct Listed<'a> {
    scores: Objects<'a>,
}

/// Makes each entry's object only as it is printed, since an object takes many times its memory.
struct Objects<'a> {
    store: &'a DirStore,
    entries: &'a [Entry],
}

impl Serialize for Objects<'_> {
    fn serialize<Z: Serializer>(&self, serializer: Z) -> Result<Z::Ok, Z::Error> {
        serializer.collect_seq(self.entries.iter().map(|entry| to_json(self.store, entry)))
    }
}

fn to_json(store: &DirStore, entry: &Entry) -> Value {
    let played = entry.replay.as_ref().map(|_| entry);
    json!({
        "name": entry.name,
        "score": entry.score,
        "place": entry.place,
        "lines": played.map(|it| it.lines),
        "level": played.map(|it| it.level),
        "ticks": played.map(|it| it.ticks),
        "date": format_date(entry.written_ms),
        "goal": entry.category.goal,
        "rows": entry.category.rows,
        "cols": entry.category.cols,
        "verified": played.is_some(),
        "replay": entry.replay.as_ref().map(|key| store.place(key)),
        "rules": entry.category.preset,
    })
}

fn verify(store: &DirStore) -> Result<()> {
    let listing = report(store, Leaderboard::new(store).list())?;
    let played: Vec<&Entry> = listing.entries.iter().filter(|it| it.replay.is_some()).collect();
    let verdicts: Vec<_> = played.par_iter().map(|it| Leaderboard::new(store).verify(it)).collect();
    let imported = listing.entries.len() - played.len();
    let mut verified = 0;
    let mut failed = listing.problems.len();
    for (entry, verdict) in played.iter().zip(verdicts) {
        if let Err(error) = verdict {
            note(format_args!("{} with {}: {error}", printable(&entry.name), entry.score));
            failed += 1;
        } else {
            verified += 1;
        }
    }
    unless_unread(print(format_args!(
        "{verified} verified, {imported} imported and unverified, {failed} failed"
    )))?;
    ensure!(failed == 0, "the leaderboard does not verify");
    Ok(())
}
