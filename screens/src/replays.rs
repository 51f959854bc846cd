//! The replays of every game.

use crate::shell::table::{Form, Row, Table, newest_first, readable};
use crate::shell::viewer::{Scene, Viewer};
use crate::shell::{Context, Go, Screen};
use crate::{savanna, tetris};
use anyhow::{Context as _, Result, bail};
use eco_core::World;
use persistence::{Header, KnownGame, Recording, Shelf, Simulation};
use tetris_core::{Game, Versus};

/// The viewer of a replay or a save. With `at`, it waits at that tick.
pub fn open(bytes: &[u8], at: Option<u64>, cx: &mut Context) -> Result<Box<dyn Screen>> {
    fn boxed<S: Simulation + 'static>(
        mut viewer: Viewer<S, impl Scene<S> + 'static>,
        at: Option<u64>,
        cx: &mut Context,
    ) -> Result<Box<dyn Screen>> {
        if let Some(tick) = at {
            viewer.pause_at(tick, cx)?;
        }
        Ok(Box::new(viewer))
    }
    let header: Header = Header::read(bytes)?;
    match KnownGame::of(&header) {
        Some(KnownGame::Tetris) => {
            boxed(tetris::viewer(from_start::<Game>(bytes)?, &header.name), at, cx)
        }
        Some(KnownGame::Match) => {
            boxed(tetris::viewer(from_start::<Versus>(bytes)?, &header.name), at, cx)
        }
        Some(KnownGame::Eco) => boxed(savanna::viewer(from_start(bytes)?), at, cx),
        None => bail!("the window does not know the game “{}”", header.game),
    }
}

fn from_start<S: Simulation>(bytes: &[u8]) -> Result<Recording<S>> {
    let mut recording = Recording::from_bytes(bytes)?;
    recording.seek(0)?;
    Ok(recording)
}

/// The replays in the data folder, newest first.
pub fn table(cx: &mut Context) -> Table {
    // The replay of a game that has just ended may still be on its way to the store.
    cx.writer.finish();
    let shelves = [
        shelf::<World>(cx, savanna::describe, savanna::length),
        shelf::<Game>(cx, tetris::describe::<Game>, tetris::length),
        shelf::<Versus>(cx, tetris::describe::<Versus>, tetris::length),
    ];
    let columns = &[("GAME", 2.0), ("WHO", 2.7), ("TIME", 1.1), ("SEED", 1.4), ("PLAYED", 1.9)];
    let form = Form {
        title: "Replays",
        columns,
        left: 2,
        when_empty: "No replay is here yet. Every game that ends leaves one, and F2 keeps one at any time.",
    };
    Table::new(form, newest_first(shelves))
}

/// `describe` gives the kind of game, and who was in it.
fn shelf<S: Simulation>(
    cx: &mut Context,
    describe: fn(&Header<S::Summary>) -> [String; 2],
    length: fn(&Header<S::Summary>) -> String,
) -> Vec<(u64, Row)> {
    let mut rows = Vec::new();
    for replay in readable(Shelf::<S>::replays(&*cx.store).list(), cx) {
        let (key, header) = (replay.key, replay.header);
        let [game, who] = describe(&header);
        let date = cx.host.date(header.written_ms);
        let cells = vec![game, who, length(&header), header.seed.to_string(), date];
        let row = Row {
            cells,
            group: String::new(),
            key: Some(key.clone()),
            open: Box::new(move |cx| watch(&key, cx)),
        };
        rows.push((header.written_ms, row));
    }
    rows
}

fn watch(key: &str, cx: &mut Context) -> Result<Go> {
    let bytes = cx.store.read(key)?.context("The replay has been deleted.")?;
    Ok(Go::To(open(&bytes, None, cx)?))
}
