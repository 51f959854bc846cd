//! `sameseed eco sweep`: from its arguments to a folder, and the runs that are still to do there.

use std::collections::BTreeSet;
use std::path::PathBuf;

use anyhow::{Context, Result, bail, ensure};
use clap::Args;
use desktop::{ChosenScenario, ScenarioArgs, key_and_value, whole_number, whole_number_in};
use eco_core::{Base, Recipe, World};
use persistence::read_file;

use super::folder::Folder;
use super::journal::Run;
use super::plan::{Plan, quote_for_shell};
use super::samples::Samples;
use super::seeds::Seeds;
use super::values::read_varied;
use super::work::work;
use crate::eco::Threads;
use crate::run_files::open_save;
use crate::terminal::{note, print, printable, progress};

/// Notes are looked for in this many combinations, since each look costs as much as a short run.
const COMBINATIONS_NOTED: usize = 200;
const MOST_NOTES: usize = 10;

#[derive(Args)]
pub struct Sweep {
    /// A key of the scenario and its values; give it again for more keys
    #[arg(long, value_name = "KEY=A,B,C", value_parser = key_and_value)]
    vary: Vec<(String, String)>,
    /// A table with a key at the head of each column, and a combination to run in each row
    #[arg(long, value_name = "FILE.csv")]
    samples: Option<PathBuf>,
    /// The seeds of each combination, such as 1..30 or 1,2,4..7; both ends are included
    #[arg(long, value_name = "SEEDS")]
    seeds: Option<Seeds>,
    /// Run until this tick, in place of the scenario's time limit
    #[arg(long, value_name = "N", value_parser = whole_number::<u64>)]
    ticks: Option<u64>,
    /// The folder for the results. Given alone, it finishes the sweep that is there
    #[arg(long, value_name = "DIR")]
    out: PathBuf,
    /// Ticks between the rows of `collect --series` [default: a simulated second]
    #[arg(long, value_name = "N", value_parser = whole_number_in(1..=u64::MAX))]
    every: Option<u64>,
    /// Start every run from this save, with its own seed for what is to come
    #[arg(long, value_name = "FILE", conflicts_with_all = ["scenario", "animals"])]
    resume: Option<PathBuf>,
    /// Do only part I of N, counting from 0
    #[arg(long, value_name = "I/N", default_value = "0/1", value_parser = parse_shard)]
    shard: Shard,
    #[command(flatten)]
    scenario: ScenarioArgs,
    #[command(flatten)]
    threads: Threads,
}

#[derive(Clone, Copy)]
struct Shard {
    index: usize,
    count: usize,
}

fn parse_shard(text: &str) -> Result<Shard> {
    let (index, count) =
        text.split_once('/').context("a part and a count are needed, as in 0/4")?;
    let shard = Shard { index: whole_number(index)?, count: whole_number(count)? };
    ensure!(shard.index < shard.count, "shards count from 0, so I must be less than N");
    Ok(shard)
}

impl Sweep {
    pub fn execute(&self) -> Result<()> {
        let mut folder = match Folder::open(&self.out)? {
            Some(folder) if !self.describes_runs() => folder,
            stored => self.claim_folder(stored)?,
        };
        if let Some(seeds) = &self.seeds {
            folder.add_seeds(seeds)?;
        }
        let seeds = self.seeds.as_ref().unwrap_or(&folder.seeds);
        show_plan(&folder.plan, seeds)?;

        let (waiting, total) = self.waiting_runs(&folder, seeds)?;
        let earlier = total - waiting.len();
        let out = quote_for_shell(&self.out.to_string_lossy());
        if !waiting.is_empty() {
            let bar = progress("sweep".into(), "runs", earlier as u64, Some(total as u64));
            let done = earlier + work(&folder, &waiting, &self.threads.pool()?, &bar)?;
            ensure!(
                done == total,
                "stopped with {done} of {total} runs done; `sameseed eco sweep --out {out}` goes on"
            );
        }
        Ok(print(format_args!(
            "{total} runs done, {earlier} of them earlier; see `sameseed eco collect {out}`"
        ))?)
    }

    /// Whether any argument says what to run, as opposed to which seeds and where.
    fn describes_runs(&self) -> bool {
        let ScenarioArgs { scenario, animals, set } = &self.scenario;
        scenario.is_some()
            || animals.is_some()
            || !set.is_empty()
            || !self.vary.is_empty()
            || self.samples.is_some()
            || self.ticks.is_some()
            || self.every.is_some()
            || self.resume.is_some()
    }

    /// Begins the sweep that the arguments describe, or makes sure that it is the stored one.
    fn claim_folder(&self, stored: Option<Folder>) -> Result<Folder> {
        let chosen = self.scenario.read()?;
        if let Some(text) = chosen.note_on_name() {
            note(format_args!("note: {text}"));
        }
        let samples = self.samples.as_deref().map(Samples::read).transpose()?;
        let mut save = None;
        let mut start = None;
        if let Some(path) = &self.resume {
            let bytes = save.insert(read_file(path)?);
            start = Some(open_save::<World>(path, bytes)?.into_game());
        }
        let folder = match stored {
            Some(folder) => folder,
            None => {
                let out = self.out.display();
                let seeds = self.seeds.as_ref();
                let seeds = seeds.with_context(|| {
                    format!("no sweep is in {out}, and a new one needs --seeds")
                })?;
                let mut plan = self.plan(&chosen, samples.clone(), start.as_ref(), None)?;
                plan.check_size(seeds.as_slice().len())?;
                plan.check(start.as_ref())?;
                Folder::create(&self.out, &plan, seeds, save.as_deref())?
            }
        };
        // A sweep keeps the rules that it began under, even once the default has moved on.
        let asked = self.plan(&chosen, samples, start.as_ref(), Some(folder.plan.rules_version))?;
        if let Some(option) = asked.difference_from(&folder.plan, folder.is_from_first_release())? {
            bail!(
                "{} holds a different sweep, which differs in {option}; choose another --out, or \
                 give --out alone to finish that one",
                self.out.display()
            );
        }
        Ok(folder)
    }

    /// The plan of the arguments, under `rules` unless they `--set` others.
    fn plan(
        &self,
        chosen: &ChosenScenario,
        samples: Option<Samples>,
        start: Option<&World>,
        rules: Option<u32>,
    ) -> Result<Plan> {
        let mut set = self.scenario.set.clone();
        if let Some(rules) = rules {
            set.insert(0, ("world.rules".into(), rules.to_string()));
        }
        let mut recipe = Recipe { set: &set, ..chosen.recipe() };
        if let Some(world) = start {
            recipe.base = Base::Scenario(world.scenario());
        }
        let vary = self.vary.iter().map(|(key, list)| read_varied(key, list)).collect();
        Plan::new(recipe, samples, vary, self.ticks, self.every, start)
    }

    /// This shard's runs that are not done, and how many it has in all.
    fn waiting_runs(&self, folder: &Folder, seeds: &Seeds) -> Result<(Vec<Run>, usize)> {
        let files = folder.journals.files()?;
        let places = folder.journals.find(&files, folder.plan.combinations(), seeds)?;
        let numbers = (self.shard.index..places.len()).step_by(self.shard.count);
        let waiting = numbers.clone().filter(|&number| places[number].is_none());
        Ok((waiting.map(|number| Run::numbered(number, seeds)).collect(), numbers.len()))
    }
}

/// Shows the values as they were understood, since `1,200` is two of them.
fn show_plan(plan: &Plan, seeds: &Seeds) -> Result<()> {
    let runs = plan.combinations() * seeds.as_slice().len();
    let end =
        plan.ticks.map_or("the scenario's time limit".into(), |ticks| format!("tick {ticks}"));
    note(format_args!("plan: {runs} runs under rules {}, each to {end}", plan.rules_version));
    if let Some(Samples { keys, rows }) = &plan.samples {
        note(printable(&format!("  {} rows of {}", rows.len(), keys.join(", "))));
        note(printable(&format!("  the first: {}", rows[0].join(", "))));
    }
    for (key, values) in &plan.vary {
        note(printable(&format!("  {key}: {}", values.join(", "))));
    }
    note(format_args!("  seeds: {seeds}"));

    let mut notes = BTreeSet::new();
    for combination in 0..plan.combinations().min(COMBINATIONS_NOTED) {
        notes.extend(plan.with_recipe(combination, |recipe| recipe.notes(plan.ticks))?);
    }
    for text in notes.iter().take(MOST_NOTES) {
        note(format_args!("note: {text}"));
    }
    Ok(())
}
