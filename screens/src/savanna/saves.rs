//! A run's files, other than its replay.

use crate::shell::table::{Form, Row, Table, readable};
use crate::shell::{Context, Go};
use crate::toolkit::ui::format;
use anyhow::{Context as _, Result};
use eco_core::{Sample, World};
use persistence::{Recording, Shelf};

/// The saved worlds. The chosen one goes to `resume`.
pub fn table(cx: &mut Context, resume: fn(Recording<World>) -> Result<Go>) -> Table {
    let saves = readable(Shelf::<World>::saves(&*cx.store).list(), cx);
    let rows = saves.into_iter().map(|save| Row {
        cells: vec![
            save.header.name,
            save.header.seed.to_string(),
            format::count(save.header.tick),
            cx.host.date(save.header.written_ms),
        ],
        group: String::new(),
        key: Some(save.key.clone()),
        open: Box::new(move |cx| resume(Shelf::saves(&*cx.store).load(&save.key)?)),
    });
    let columns = &[("WORLD", 3.0), ("SEED", 1.6), ("TICK", 1.0), ("SAVED", 1.8)];
    Table::new(
        Form {
            title: "Saved worlds",
            columns,
            left: 1,
            when_empty: "No world is saved yet. F5 saves a running one.",
        },
        rows.collect(),
    )
}

/// What a run's save or replay is listed as. A save replaces one of the same name, so the
/// start of the digest keeps apart two worlds of the same size and time.
pub fn name(world: &World) -> String {
    let (animals, time) = (format::count(world.population()), format::clock(world.seconds()));
    format!("{animals} animals at {time} · {:06x}", world.digest() >> 40)
}

pub fn save(cx: &Context, recording: &Recording<World>) -> Result<String> {
    Shelf::saves(&*cx.store)
        .put(&name(recording.game()), recording)
        .context("The world was not saved")
}

/// Writes the samples, and the world as it stands, as the command line's CSV table.
pub fn export(cx: &Context, world: &World, samples: &[Sample]) -> Result<String> {
    let earlier = samples.iter().filter(|sample| sample.tick < world.tick()).map(Sample::row);
    let rows = [Sample::header(world.scenario())]
        .into_iter()
        .chain(earlier)
        .chain([Sample::of(world).row()]);
    let table: String = rows.map(|cells| cells.join(",") + "\n").collect();
    let key = format!("exports/{}-{}-{:08x}.csv", world.seed(), world.tick(), world.digest() >> 32);
    cx.store.replace(&key, table.as_bytes()).context("The data was not exported")?;
    Ok(cx.store.place(&key))
}
