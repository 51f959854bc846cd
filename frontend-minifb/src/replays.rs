//! The replays of every game.

use crate::savanna::Savanna;
use crate::screen::{Context, Go, Screen};
use crate::table::{Form, Row, Table, newest_first, readable};
use crate::tetris;
use crate::ui::format;
use crate::viewer::{Scene, Viewer};
use anyhow::{Result, bail};
use desktop::format_date;
use eco_core::World;
use persistence::{Header, Recording, Shelf, Simulation, read_file};
use std::path::Path;
use tetris_core::{Game, Versus};

/// The viewer of a replay or a save. With `at`, it waits at that tick.
pub fn open(path: &Path, at: Option<u64>, cx: &mut Context) -> Result<Box<dyn Screen>> {
    fn boxed<S: Simulation + 'static>(
        mut viewer: Viewer<S, impl Scene<S> + 'static>,
        at: Option<u64>,
        cx: &mut Context,
    ) -> Result<Box<dyn Screen>> {
        at.map(|tick| viewer.pause_at(tick, cx)).transpose()?;
        Ok(Box::new(viewer))
    }
    let bytes = read_file(path)?;
    let header: Header = Header::read(&bytes)?;
    match header.game.as_str() {
        Game::KIND => boxed(tetris::viewer(from_start::<Game>(&bytes)?, &header.name), at, cx),
        Versus::KIND => boxed(tetris::viewer(from_start::<Versus>(&bytes)?, &header.name), at, cx),
        World::KIND => {
            let recording = from_start::<World>(&bytes)?;
            let scene = Savanna::new(recording.game());
            boxed(Viewer::new(recording, scene), at, cx)
        }
        other => bail!("the window does not know the game {other:?}"),
    }
}

fn from_start<S: Simulation>(bytes: &[u8]) -> Result<Recording<S>> {
    let mut recording = Recording::from_bytes(bytes)?;
    recording.seek(0)?;
    Ok(recording)
}

/// The replays in the data folder, newest first.
pub fn table(cx: &mut Context) -> Table {
    let shelves = [
        shelf::<World>(cx, "Savanna"),
        shelf::<Game>(cx, "Tetris"),
        shelf::<Versus>(cx, "Tetris match"),
    ];
    let columns = &[("GAME", 1.4), ("NAME", 2.6), ("SEED", 1.5), ("TICKS", 1.0), ("WRITTEN", 1.9)];
    let form = Form {
        title: "Replays",
        columns,
        left: 2,
        when_empty: "No replay is here yet. F2 writes one in any game.",
    };
    Table::new(form, newest_first(shelves))
}

fn shelf<S: Simulation>(cx: &mut Context, game: &str) -> Vec<(u64, Row)> {
    let replays = readable(Shelf::<S>::replays(&cx.store).list(), cx).into_iter().map(|replay| {
        let (header, path) = (replay.header, cx.store.path(&replay.key));
        let cells = vec![
            game.into(),
            header.name,
            header.seed.to_string(),
            format::count(header.tick),
            format_date(header.written_ms),
        ];
        let open = Box::new(move |cx: &mut Context| Ok(Go::To(open(&path, None, cx)?)));
        (header.written_ms, Row { cells, group: String::new(), key: Some(replay.key), open })
    });
    replays.collect()
}
