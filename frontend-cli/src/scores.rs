use std::path::PathBuf;

use anyhow::{Result, ensure};
use clap::Subcommand;
use desktop::format_date;
use persistence::{DirStore, Entry, Leaderboard, Listing, write_file};
use rayon::prelude::*;
use serde_json::{Value, json};

use crate::saves::report;
use crate::terminal::{note, print, print_json, print_table, printable, unless_unread};
use crate::tetris::time_played;
use crate::text_file::TextFile;

#[derive(Subcommand)]
pub enum Command {
    /// List the results, best first within each goal and board size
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
        let board = Leaderboard::new(store);
        match self {
            Self::List { json } => {
                let listing = report(store, board.list())?;
                if json {
                    let scores = listing.entries.iter().map(|entry| to_json(store, entry));
                    print_json(&json!({"scores": scores.collect::<Value>()}))?;
                } else {
                    list(&listing.entries)?;
                }
            }
            Self::Verify => verify(store, &report(store, board.list())?)?,
            Self::Import(file) => {
                print(format_args!("new entries: {}", file.parse(|text| board.import(text))?))?;
            }
            Self::Export { file } => {
                let listing = report(store, board.list())?;
                write_file(file, listing.to_record_txt().as_bytes())?;
                ensure!(listing.problems.is_empty(), "the export lacks what could not be read");
            }
        }
        Ok(())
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
        "replay": entry.replay.as_ref().map(|key| store.path(key).display().to_string()),
    })
}

fn list(entries: &[Entry]) -> Result<()> {
    if entries.is_empty() {
        print("no scores yet")?;
    }
    for (index, entries) in entries.chunk_by(|a, b| a.category == b.category).enumerate() {
        let (it, gap) = (entries[0].category, "\n".repeat(index.min(1)));
        print(format_args!("{gap}{}, {} x {}", it.goal, it.cols, it.rows))?;
        let rows = entries.iter().map(|entry| {
            let [lines, level, time, mark] = match entry.replay {
                Some(_) => [
                    entry.lines.to_string(),
                    entry.level.to_string(),
                    time_played(entry.ticks),
                    String::new(),
                ],
                None => ["-", "-", "-", "unverified"].map(String::from),
            };
            let (place, date) = (entry.place.to_string(), format_date(entry.written_ms));
            vec![place, entry.name.clone(), entry.score.to_string(), lines, level, time, date, mark]
        });
        print_table(&["#", "name", "score", "lines", "level", "time", "date", ""], 2, rows)?;
    }
    Ok(())
}

fn verify(store: &DirStore, listing: &Listing<Entry>) -> Result<()> {
    let verify = |entry| Leaderboard::new(store).verify(entry);
    let verdicts: Vec<_> = listing.entries.par_iter().map(verify).collect();
    let (mut verified, mut imported, mut failed) = (0, 0, listing.problems.len());
    for (entry, verdict) in listing.entries.iter().zip(verdicts) {
        match verdict {
            Ok(true) => verified += 1,
            Ok(false) => imported += 1,
            Err(error) => {
                note(format_args!("{} with {}: {error}", printable(&entry.name), entry.score));
                failed += 1;
            }
        }
    }
    unless_unread(print(format_args!(
        "{verified} verified, {imported} imported and unverified, {failed} failed"
    )))?;
    ensure!(failed == 0, "the leaderboard does not verify");
    Ok(())
}
