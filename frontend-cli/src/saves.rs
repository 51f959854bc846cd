use std::path::PathBuf;

use anyhow::{Context, Result};
use clap::Subcommand;
use desktop::format_date;
use eco_core::World;
use persistence::{
    DirStore, Listing, Shelf, Simulation, Stored, random_seed, read_player_txt, write_file,
    write_player_txt,
};
use serde_json::{Value, json};
use tetris_core::{Game, Versus};

use crate::terminal::{note, print, print_json, print_table, printable};
use crate::tetris::time_played;
use crate::text_file::TextFile;

#[derive(Subcommand)]
pub enum Command {
    /// List the saves of each game, newest first
    List {
        /// Print one JSON object
        #[arg(long)]
        json: bool,
    },
    /// Add a player.txt as a save of its player
    Import(TextFile),
    /// Write a player's latest Tetris save as a player.txt
    Export { name: String, file: PathBuf },
}

impl Command {
    pub fn execute(self, store: &DirStore) -> Result<()> {
        let saves = Shelf::<Game>::saves(store);
        match self {
            Self::List { json } => list(store, json),
            Self::Import(file) => {
                let seed = random_seed();
                let (name, recording) = file.parse(|text| read_player_txt(text, seed))?;
                saves.put(&name, &recording).with_context(|| place(store))?;
                Ok(print(format_args!("imported {}'s game, with seed {seed}", printable(&name)))?)
            }
            Self::Export { name, file } => {
                let listing = report(store, saves.list())?;
                let missing = || format!("{name:?} has no Tetris save; see `sameseed saves list`");
                let recording = saves.load(&listing.latest(&name).with_context(missing)?.key)?;
                Ok(write_file(file, write_player_txt(&name, &recording)?.as_bytes())?)
            }
        }
    }
}

fn place(store: &DirStore) -> String {
    format!("in {}", store.path("").display())
}

/// Warns of each file that a listing could not read.
pub fn report<T>(store: &DirStore, listing: persistence::Result<Listing<T>>) -> Result<Listing<T>> {
    let listing = listing.with_context(|| place(store))?;
    for problem in &listing.problems {
        note(format_args!("warning: {}: {problem}", place(store)));
    }
    Ok(listing)
}

fn read<S: Simulation>(store: &DirStore) -> Result<Vec<Stored<S::Summary>>> {
    Ok(report(store, Shelf::<S>::saves(store).list())?.entries)
}

fn list(store: &DirStore, json: bool) -> Result<()> {
    let games = read::<Game>(store)?.into_iter().map(|stored| {
        let (it, time) = (&stored.header.summary, time_played(stored.header.tick));
        let progress =
            format!("score {}, level {}, {} lines, {time}", it.score, it.level, it.lines);
        row(store, &stored, format!("{progress}; {}, {} x {}", it.goal, it.cols, it.rows))
    });
    let matches = read::<Versus>(store)?.into_iter().map(|stored| {
        let ([one, two], time) = (&stored.header.summary.players, time_played(stored.header.tick));
        row(store, &stored, format!("{} against {}, {time}", one.score, two.score))
    });
    let worlds = read::<World>(store)?.into_iter().map(|stored| {
        let it = &stored.header.summary;
        let animals = it.populations.values().fold(0u64, |sum, &count| sum.saturating_add(count));
        row(store, &stored, format!("{animals} animals at {:.0} s", it.seconds))
    });
    let (cells, objects): (Vec<_>, Vec<_>) = games.chain(matches).chain(worlds).unzip();
    if json {
        print_json(&json!({"saves": objects}))?;
    } else if cells.is_empty() {
        print("no saves yet")?;
    } else {
        print_table(&["name", "game", "saved", "state"], 4, cells)?;
    }
    Ok(())
}

fn row<T: serde::Serialize>(
    store: &DirStore,
    stored: &Stored<T>,
    state: String,
) -> (Vec<String>, Value) {
    let (header, date) = (&stored.header, format_date(stored.header.written_ms));
    let mut object = json!(header.summary);
    object["name"] = json!(header.name);
    object["game"] = json!(header.game);
    object["seed"] = json!(header.seed);
    object["tick"] = json!(header.tick);
    object["date"] = json!(date);
    object["file"] = json!(store.path(&stored.key).display().to_string());
    (vec![header.name.clone(), header.game.clone(), date, state], object)
}
