//! How a run went: on the screen, as JSON, and animal by animal.

use std::path::Path;
use std::time::Duration;
use std::{fmt, io};

use anyhow::Result;
use eco_core::{Cause, Counts, MAX_ANIMALS, World};
use persistence::Simulation;
use serde_json::json;

use super::setup::{Stop, reached_cap};
use crate::run_files::Table;
use crate::terminal::{hex, note, print, print_json, print_table};

pub struct Outcome {
    pub stop: Stop,
    pub animal_steps: u64,
    pub elapsed: Duration,
}

impl Outcome {
    pub fn print(&self, title: &str, world: &World, json: bool) -> io::Result<()> {
        let total = |count: fn(&Counts) -> u64| world.counts().iter().map(count).sum::<u64>();
        let (seed, tick, digest) = (world.seed(), world.tick(), hex(world.digest()));
        if reached_cap(world) {
            note(format_args!(
                "note: the population cap was reached, and {} animals were turned away. It is \
                 `world.max_animals` ({}), or as many as the field has room for.",
                total(|counts| counts.turned_away),
                world.scenario().world.max_animals.unwrap_or(MAX_ANIMALS),
            ));
        }
        if json {
            return print_json(&json!({
                "seed": seed,
                "tick": tick,
                "end": self.stop,
                "digest": digest,
                "populations": world.summary().populations,
                "births": total(|counts| counts.born),
                "deaths": total(Counts::died),
                "contacts": world.contacts(),
                "reached_cap": reached_cap(world),
                "animal_steps": self.animal_steps,
                "seconds": self.elapsed.as_secs_f64(),
            }));
        }
        let why = match self.stop {
            Stop::Interrupted => "interrupted".into(),
            Stop::Ended(end) => end.to_string(),
        };
        print(format_args!(
            "{title}, seed {seed}: {why} at {:.1} s (tick {tick})\n",
            world.seconds()
        ))?;
        print_world(world)?;
        print(format_args!("\ndigest {digest}"))
    }
}

/// A row for each species, with a column for each cause that any has died of.
pub fn print_world(world: &World) -> io::Result<()> {
    let occurred = |cause: &Cause| world.counts().iter().any(|it| it.died_of(*cause) > 0);
    let causes: Vec<Cause> = Cause::ALL.iter().copied().filter(occurred).collect();
    let titles: Vec<String> = causes.iter().map(Cause::to_string).collect();
    let head = ["species", "placed", "born"].into_iter().chain(titles.iter().map(String::as_str));
    let rows = world.scenario().species.keys().zip(world.counts()).map(|(name, counts)| {
        let deaths = causes.iter().map(|&cause| counts.died_of(cause));
        let numbers = [counts.added, counts.born].into_iter().chain(deaths).chain([counts.living]);
        [name.clone()].into_iter().chain(numbers.map(|number| number.to_string())).collect()
    });
    print_table(&head.chain(["alive"]).collect::<Vec<_>>(), 1, rows)
}

pub fn write_census(path: &Path, world: &World) -> Result<()> {
    let header = "id,species,x,y,age,energy,water,speed,sight,captures,activity";
    let mut table = Table::create(path, header)?;
    for it in world.census() {
        let (x, y, age) = (it.position.x, it.position.y, it.age);
        let [x, y, age, speed, sight] = [x, y, age, it.top_speed, it.sight].map(Some).map(decimal);
        let [energy, water] = [it.energy, it.water].map(decimal);
        table.row(format_args!(
            "{},{},{x},{y},{age},{energy},{water},{speed},{sight},{},{}",
            it.id, it.species_name, it.captures, it.activity
        ));
    }
    table.finish()
}

/// Three decimals of a measure that is never negative, several times quicker than `{:.3}`.
fn decimal(value: Option<f64>) -> impl fmt::Display {
    let thousandths = value.map(|value| (value * 1000.0 + 0.5) as u64);
    fmt::from_fn(move |f| {
        thousandths.map_or(Ok(()), |it| write!(f, "{}.{:03}", it / 1000, it % 1000))
    })
}
