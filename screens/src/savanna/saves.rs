//! A run's files.

use super::{names, run::Run};
use crate::shell::table::{Form, Table, newest_first};
use crate::shell::{Context, live::Storable, saved};
use crate::toolkit::ui::format;
use anyhow::{Context as _, Result};
use eco_core::{Sample, World};
use persistence::{Header, WorldSummary};

/// A world with more animals is saved only when the player asks for it.
const MOST_SAVED_UNASKED: u64 = 200_000;

impl Storable for World {
    /// With the tick in its name, each save stands beside the earlier ones.
    fn stored_as(name: &str, tick: u64) -> String {
        format!("{name}, tick {tick}")
    }

    fn is_huge(summary: &WorldSummary) -> bool {
        population(summary) > MOST_SAVED_UNASKED
    }
}

fn population(summary: &WorldSummary) -> u64 {
    summary.populations.values().sum()
}

/// A stored world's name, and how many animals it has.
pub fn describe(header: &Header<WorldSummary>) -> [String; 2] {
    let name = names::stored(header);
    [name, format!("{} animals", format::count(population(&header.summary)))]
}

/// How long a stored world has run.
pub fn length(header: &Header<WorldSummary>) -> String {
    names::time_in(header.notes.get(names::UNIT_NOTE).map(String::as_str), header.summary.seconds)
}

/// The saved and autosaved worlds.
pub fn table(cx: &mut Context) -> Table {
    let form = Form {
        title: "Saved worlds",
        columns: &[("WORLD", 2.4), ("ALIVE", 1.9), ("TIME", 1.1), ("SEED", 1.4), ("SAVED", 1.9)],
        left: 1,
        when_empty: "No world is saved yet. F5 saves a running one.",
    };
    let cells = |header: &Header<WorldSummary>| {
        let [name, animals] = describe(header);
        vec![name, animals, length(header), header.seed.to_string()]
    };
    let rows = saved::rows(cx, cells, |_| true, |recording, _, _| Run::go(recording));
    Table::new(form, newest_first([rows]))
}

/// Writes the samples, and the world as it stands, as the command line's CSV table. Tells where.
pub fn export(cx: &Context, world: &World, samples: &[Sample]) -> Result<String> {
    let mut rows = vec![Sample::header(world.scenario())];
    rows.extend(samples.iter().filter(|sample| sample.tick < world.tick()).map(Sample::row));
    rows.push(Sample::of(world).row());
    let table: String = rows.iter().map(|cells| cells.join(",") + "\n").collect();
    // An export replaces only one of the same world at the same tick.
    let key = format!("exports/{}-{}-{:08x}.csv", world.seed(), world.tick(), world.digest() >> 32);
    cx.store.replace(&key, table.as_bytes()).context("The data was not exported")?;
    Ok(cx.store.place(&key))
}
