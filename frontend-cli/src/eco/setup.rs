//! What a run starts from, and when it stops.

use std::path::Path;

use anyhow::{Context, Result, bail};
use clap::{Args, value_parser};
use eco_core::{End, Scenario, World};
use rayon::{ThreadPool, ThreadPoolBuilder};
use serde::Serialize;

use crate::terminal::{print, print_table};

#[derive(Args)]
pub struct Setup {
    /// A built-in scenario (see `eco scenario`) or a TOML file
    #[arg(default_value = Scenario::BUILTIN[0].0)]
    pub scenario: String,
    /// Grow or shrink the world to start with N animals, at the scenario's densities
    #[arg(long, value_name = "N")]
    animals: Option<u64>,
    /// Change a key of the scenario, such as species.lion.count=5
    #[arg(long, value_name = "KEY=VALUE", value_parser = split_setting)]
    pub set: Vec<(String, String)>,
    /// Use at most N threads [default: one a core]
    #[arg(long, value_name = "N", value_parser = value_parser!(u16).range(1..=1024))]
    pub threads: Option<u16>,
}

impl Setup {
    pub fn scenario(&self) -> Result<Scenario> {
        let name = &self.scenario;
        let mut scenario = match Scenario::builtin(name) {
            Some(scenario) => scenario,
            None if Path::new(name).exists() => {
                Scenario::from_toml(&persistence::read_text(name, None)?).context(name.clone())?
            }
            None => {
                bail!("{name:?} is neither a file nor a built-in scenario ({})", builtin_names())
            }
        };
        self.set.iter().try_for_each(|(key, value)| scenario.set(key, value))?;
        self.animals.iter().try_for_each(|&animals| scenario.scale_to(animals))?;
        Ok(scenario)
    }
}

pub fn split_setting(text: &str) -> Result<(String, String)> {
    let (key, value) = text.split_once('=').context("a key, `=` and a value are needed")?;
    Ok((key.into(), value.into()))
}

/// Threads far beyond the cores would only use up memory, and the result is the same without them.
pub fn thread_pool(threads: Option<u16>) -> Result<ThreadPool> {
    let most = std::thread::available_parallelism().map_or(1, usize::from).max(32);
    let builder = ThreadPoolBuilder::new().num_threads(threads.map_or(0, usize::from).min(most));
    builder.build().context("cannot start the threads; try a lower --threads")
}

/// `--every`, or else a simulated second.
pub fn sampling_interval(every: Option<u64>, scenario: &Scenario) -> u64 {
    every.unwrap_or(scenario.world.ticks_per_second.into())
}

pub fn reached_cap(world: &World) -> bool {
    world.counts().iter().any(|counts| counts.turned_away > 0)
}

/// Why a run stopped.
#[derive(Clone, Copy, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Stop {
    Interrupted,
    #[serde(untagged)]
    Ended(End),
}

impl Stop {
    /// The world's end, with `last_tick` in place of its time limit.
    pub fn of(world: &World, last_tick: Option<u64>) -> Option<Self> {
        let end = world.end().filter(|&end| end != End::TimeUp || last_tick.is_none());
        let is_last = last_tick.is_some_and(|last| world.tick() >= last);
        end.or(is_last.then_some(End::TimeUp)).map(Self::Ended)
    }
}

fn builtin_names() -> String {
    Scenario::BUILTIN.iter().map(|(name, _)| *name).collect::<Vec<_>>().join(", ")
}

pub fn print_scenario(name: Option<&str>) -> Result<()> {
    let Some(name) = name else {
        let rows = Scenario::BUILTIN.iter().map(|&(name, text)| {
            vec![name.into(), text.lines().next().unwrap_or_default().replacen("# ", "", 1)]
        });
        return Ok(print_table(&["name", "description"], 2, rows)?);
    };

    let unknown = || format!("{name:?} is not a built-in scenario ({})", builtin_names());
    Ok(print(Scenario::builtin_toml(name).with_context(unknown)?.trim_end())?)
}
