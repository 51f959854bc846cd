use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use clap::Subcommand;
use desktop::format_date;
use eco_core::World;
use persistence::{
    DirStore, Header, KnownGame, MatchSummary, Shelf, Simulation, Store, TetrisSummary,
    WorldSummary, random_seed, read_player_txt, write_player_txt,
};
use serde_json::{Value, json};
use tetris_core::{Game, Versus};

use crate::data_folder::{claim_export, export, place, report};
use crate::terminal::{print, print_json, print_table, printable};
use crate::tetris::time_played;
use crate::text_file::TextFile;

#[derive(Subcommand)]
pub enum Command {
    /// List the saves and autosaves of each game, newest first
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

/// One save, as a row of the table and as JSON.
struct Listed {
    cells: Vec<String>,
    object: Value,
}

impl Command {
    pub fn execute(self, store: &DirStore) -> Result<()> {
        match self {
            Self::List { json } => list(store, json),
            Self::Import(file) => import(store, &file),
            Self::Export { name, file } => export_latest(store, &name, &file),
        }
    }
}

fn import(store: &DirStore, file: &TextFile) -> Result<()> {
    let seed = random_seed();
    let (name, recording) = file.parse(|text| read_player_txt(text, seed))?;
    Shelf::saves(store).put(&name, &recording).with_context(|| place(store))?;
    Ok(print(format_args!("imported {}'s game, with seed {seed}", printable(&name)))?)
}

fn export_latest(store: &DirStore, name: &str, path: &Path) -> Result<()> {
    let saves = Shelf::<Game>::saves(store);
    let output = claim_export(store, &[saves.folder()], path)?;
    let listing = report(store, saves.list())?;
    let missing =
        || format!("{name:?} has no Tetris save {}; see `sameseed saves list`", place(store));
    let recording = saves.load(&listing.latest(name).with_context(missing)?.key)?;
    export(&output, &listing, &write_player_txt(name, &recording)?)
}

fn list(store: &DirStore, json: bool) -> Result<()> {
    let mut saves = Vec::new();
    for game in KnownGame::ALL {
        saves.extend(match game {
            KnownGame::Tetris => read::<Game>(store, describe_game)?,
            KnownGame::Match => read::<Versus>(store, describe_match)?,
            KnownGame::Eco => read::<World>(store, describe_world)?,
        });
    }
    if json {
        let objects: Vec<&Value> = saves.iter().map(|save| &save.object).collect();
        print_json(&json!({"saves": objects}))?;
    } else if saves.is_empty() {
        print("no saves yet")?;
    } else {
        let rows = saves.iter().map(|save| save.cells.clone());
        print_table(&["name", "game", "saved", "state"], 4, rows)?;
    }
    Ok(())
}

/// A game's saves, and then its autosaves.
fn read<S: Simulation>(
    store: &DirStore,
    describe: fn(&Header<S::Summary>) -> String,
) -> Result<Vec<Listed>> {
    let mut saves = Vec::new();
    for (shelf, is_autosave) in [(Shelf::<S>::saves(store), false), (Shelf::autosaves(store), true)]
    {
        for stored in report(store, shelf.list())?.entries {
            let header = &stored.header;
            let date = format_date(header.written_ms);
            let mut object = json!(header.summary);
            object["name"] = json!(header.name);
            object["game"] = json!(header.game);
            object["seed"] = json!(header.seed);
            object["seed_text"] = json!(header.seed.to_string());
            object["tick"] = json!(header.tick);
            object["date"] = json!(date);
            object["autosave"] = json!(is_autosave);
            object["file"] = json!(store.place(&stored.key));
            let state = describe(header) + if is_autosave { " (autosave)" } else { "" };
            saves.push(Listed {
                cells: vec![header.name.clone(), header.game.clone(), date, state],
                object,
            });
        }
    }
    Ok(saves)
}

fn describe_game(header: &Header<TetrisSummary>) -> String {
    let TetrisSummary { score, level, lines, goal, cols, rows, .. } = header.summary;
    let time = time_played(header.tick);
    format!("score {score}, level {level}, {lines} lines, {time}; {goal}, {cols} x {rows}")
}

fn describe_match(header: &Header<MatchSummary>) -> String {
    let [one, two] = &header.summary.players;
    format!("{} against {}, {}", one.score, two.score, time_played(header.tick))
}

fn describe_world(header: &Header<WorldSummary>) -> String {
    let animals = header.summary.populations.values().copied().fold(0, u64::saturating_add);
    format!("{animals} animals at {:.0} s", header.summary.seconds)
}
