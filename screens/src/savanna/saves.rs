//! A run's files.

use super::run::Run;
use crate::shell::table::{Form, Table, newest_first};
use crate::shell::{Context, live::Storable, saved};
use crate::toolkit::ui::format;
use anyhow::{Context as _, Result};
use eco_core::{Sample, World};
use persistence::{Header, WorldSummary};

/// A world with more animals is saved only when the player asks for it.
const MOST_SAVED_UNASKED: u64 = 200_000;

impl Storable for World {
    /// The start of the digest keeps apart two worlds of the same size and time.
    fn listed_as(summary: &WorldSummary, digest: u64, _: &str) -> String {
        let animals = format::count(population(summary));
        format!("{animals} animals at {} · {:06x}", format::clock(summary.seconds), digest >> 40)
    }

    fn is_huge(summary: &WorldSummary) -> bool {
        population(summary) > MOST_SAVED_UNASKED
    }
}

fn population(summary: &WorldSummary) -> u64 {
    summary.populations.values().sum()
}

/// The saved and autosaved worlds.
pub fn table(cx: &mut Context) -> Table {
    let form = Form {
        title: "Saved worlds",
        columns: &[("WORLD", 3.5), ("SEED", 1.2), ("TICK", 0.9), ("SAVED", 1.8)],
        left: 1,
        when_empty: "No world is saved yet. F5 saves a running one.",
    };
    let cells = |header: &Header<WorldSummary>| {
        vec![header.name.clone(), header.seed.to_string(), format::count(header.tick)]
    };
    let rows = saved::rows(cx, cells, |recording, _| Run::go(recording));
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
