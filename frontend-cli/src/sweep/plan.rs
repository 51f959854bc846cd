//! What a sweep runs. Runs are numbered in the order of the final table: by each key, then by seed.

use std::ops::RangeInclusive;
use std::path::Path;

use anyhow::{Context, Result, ensure};
use eco_core::{Sample, Scenario};
use persistence::{DirStore, Store};
use serde::{Deserialize, Serialize};
use xxhash_rust::xxh3::xxh3_64;

use super::journal::Journals;

const FILE: &str = "sweep.json";
const MAX_COMBINATIONS: usize = 100_000;
const MAX_RUNS: u64 = 10_000_000;

#[derive(Serialize, Deserialize)]
pub struct Plan {
    rules_version: u32,
    /// Each key with its values, sorted.
    pub vary: Vec<(String, Vec<String>)>,
    seeds: RangeInclusive<u64>,
    pub ticks: u64,
    pub every: u64,
    /// The names of the cells of a sample.
    pub columns: Vec<String>,
    scenario: Scenario,
}

impl Plan {
    /// A plan whose every run can start.
    pub fn new(
        scenario: Scenario,
        vary: &[(String, String)],
        seeds: RangeInclusive<u64>,
        ticks: u64,
        every: u64,
    ) -> Result<Self> {
        let vary = vary.iter().map(|(key, list)| (tidy(key), sorted_values(list))).collect();
        let rules_version = eco_core::RULES_VERSION;
        let mut plan =
            Self { rules_version, vary, seeds, ticks, every, columns: Vec::new(), scenario };
        plan.check_size()?;
        plan.columns = Sample::header(&plan.scenario_of(0)?);
        for run in (0..plan.runs()).step_by(plan.seed_count()) {
            let checked = plan.scenario_of(run).and_then(|scenario| {
                scenario.check()?;
                let same_columns = Sample::header(&scenario) == plan.columns;
                ensure!(same_columns, "every run must have the same species and kinds of grass");
                Ok(())
            });
            checked.with_context(|| format!("cannot run {}", plan.describe(run)))?;
        }
        Ok(plan)
    }

    fn check_size(&self) -> Result<()> {
        let mut combinations = 1usize;
        for (index, (key, values)) in self.vary.iter().enumerate() {
            ensure!(self.vary[..index].iter().all(|it| it.0 != *key), "`{key}` is varied twice");
            let distinct = !values.is_empty() && values.is_sorted_by(|a, b| a != b);
            ensure!(distinct, "`{key}` needs a list of different values");
            combinations = combinations.saturating_mul(values.len());
        }
        ensure!(
            combinations <= MAX_COMBINATIONS,
            "--vary may make at most {MAX_COMBINATIONS} combinations"
        );
        let more_seeds = self.seeds.end().checked_sub(*self.seeds.start());
        let more_seeds = more_seeds.context("--seeds must go from the lower to the higher")?;
        let runs = more_seeds.saturating_add(1).saturating_mul(combinations as u64);
        ensure!(runs <= MAX_RUNS, "a sweep may have at most {MAX_RUNS} runs; use fewer --seeds");
        Ok(())
    }

    /// Makes `folder` this sweep's, unless it is another's.
    pub fn claim(&self, folder: &Path) -> Result<Journals> {
        let (store, ours) = (DirStore::new(folder), serde_json::to_vec_pretty(self)?);
        let mut is_ours = true;
        let claimed = store.locked(&mut || {
            match store.read(FILE)? {
                Some(theirs) => is_ours = theirs == ours,
                None => store.replace(FILE, &ours)?,
            }
            Ok(())
        });
        claimed.context("cannot write in --out")?;
        let described = store.path(FILE);
        ensure!(
            is_ours,
            "{} describes a different sweep; choose another --out",
            described.display()
        );
        Ok(Journals { folder: folder.into(), sweep_hash: xxh3_64(&ours) })
    }

    pub fn open(folder: &Path) -> Result<(Self, Journals)> {
        let path = folder.join(FILE);
        let text = persistence::read_text(&path, None).context("no sweep is there")?;
        let plan: Self = serde_json::from_str(&text).with_context(|| path.display().to_string())?;
        plan.check_size()?;
        Ok((plan, Journals { folder: folder.into(), sweep_hash: xxh3_64(text.as_bytes()) }))
    }

    fn seed_count(&self) -> usize {
        (self.seeds.end() - self.seeds.start()) as usize + 1
    }

    pub fn runs(&self) -> usize {
        self.vary.iter().map(|(_, values)| values.len()).product::<usize>() * self.seed_count()
    }

    pub fn seed_of(&self, run: usize) -> u64 {
        self.seeds.start() + (run % self.seed_count()) as u64
    }

    /// Each varied key with its value in a run.
    pub fn settings_of(&self, run: usize) -> impl Iterator<Item = (&str, &str)> {
        let mut stride = self.runs();
        self.vary.iter().map(move |(key, values)| {
            stride /= values.len();
            (key.as_str(), values[run / stride % values.len()].as_str())
        })
    }

    pub fn scenario_of(&self, run: usize) -> Result<Scenario> {
        let mut scenario = self.scenario.clone();
        self.settings_of(run).try_for_each(|(key, value)| scenario.set(key, value))?;
        Ok(scenario)
    }

    /// A run as the options that give it alone.
    pub fn describe(&self, run: usize) -> String {
        let settings = self.settings_of(run).map(|(key, value)| format!("--set {key}={value} "));
        format!("{}--seed {}", settings.collect::<String>(), self.seed_of(run))
    }
}

fn tidy(text: &str) -> String {
    text.trim().to_lowercase()
}

/// Numbers by size, and then words.
fn sorted_values(list: &str) -> Vec<String> {
    let mut values: Vec<String> = list.split(',').map(tidy).filter(|it| !it.is_empty()).collect();
    let size = |value: &str| value.parse().unwrap_or(f64::INFINITY);
    values.sort_by(|a, b| size(a).total_cmp(&size(b)).then_with(|| a.cmp(b)));
    values
}
