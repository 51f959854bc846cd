//! How a run went, on the screen or as JSON.

use std::io;
use std::time::Duration;

use eco_core::{Cause, Counts, End, MAX_ANIMALS, World};
use persistence::Simulation;
use serde::Serialize;
use serde_json::json;

use crate::terminal::{hex, note, print, print_json, print_table};

/// Why a run stopped.
#[derive(Clone, Copy, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Stop {
    Interrupted,
    #[serde(untagged)]
    Ended(End),
}

pub struct Outcome {
    pub stop: Stop,
    pub animal_steps: u64,
    pub elapsed: Duration,
}

pub fn reached_cap(world: &World) -> bool {
    world.counts().iter().any(|counts| counts.turned_away > 0)
}

impl Outcome {
    pub fn print(&self, title: &str, world: &World, json: bool) -> io::Result<()> {
        let total = |count: fn(&Counts) -> u64| world.counts().iter().map(count).sum::<u64>();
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
                "seed": world.seed(),
                "seed_text": world.seed().to_string(),
                "rules_version": world.rules_version(),
                "tick": world.tick(),
                "end": self.stop,
                "digest": hex(world.digest()),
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
            "{title}, {}: {why} at {:.1} {} (tick {})\n",
            seed_and_rules(world),
            world.seconds(),
            world.scenario().units.time.as_deref().unwrap_or("s"),
            world.tick()
        ))?;
        print_world(world)?;
        print(format_args!("\ndigest {}", hex(world.digest())))
    }
}

/// With the scenario, this is all that a bug report needs.
pub fn seed_and_rules(world: &World) -> String {
    format!("seed {} (rules {})", world.seed(), world.rules_version())
}

/// A row for each species, with a column for each cause that any has died of.
pub fn print_world(world: &World) -> io::Result<()> {
    let occurred = |cause: &Cause| world.counts().iter().any(|it| it.died_of(*cause) > 0);
    let causes: Vec<Cause> = Cause::ALL.iter().copied().filter(occurred).collect();
    let titles: Vec<String> = causes.iter().map(Cause::to_string).collect();
    let mut head = vec!["species", "placed", "born"];
    head.extend(titles.iter().map(String::as_str));
    head.push("alive");

    let rows = world.scenario().species.keys().zip(world.counts()).map(|(name, counts)| {
        let mut row = vec![name.clone(), counts.added.to_string(), counts.born.to_string()];
        row.extend(causes.iter().map(|&cause| counts.died_of(cause).to_string()));
        row.push(counts.living.to_string());
        row
    });
    print_table(&head, 1, rows)
}
