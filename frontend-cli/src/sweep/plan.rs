//! What a sweep runs for each seed. Combinations are numbered in the order of the final table.

use std::collections::HashMap;

use anyhow::{Context, Result, bail, ensure};
use eco_core::{Base, Recipe, Sample, Scenario, World};
use serde::{Deserialize, Serialize};
use xxhash_rust::xxh3::xxh3_128;

use super::samples::Samples;
use super::seeds::MAX_RUNS;
use super::values::{Varied, tidy_values};
use crate::eco::{Course, sampling_interval};
use crate::terminal::hex;

const MAX_COMBINATIONS: usize = 100_000;
/// A run's samples are in memory until it ends.
const MAX_SAMPLES: u64 = 1_000_000;

/// This is stored data: all that a later release needs to do the same runs.
#[derive(Clone, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Plan {
    /// Of the scenario with `set` applied.
    pub rules_version: u32,
    /// Each of its rows is run with each combination of `vary`.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub samples: Option<Samples>,
    pub vary: Vec<Varied>,
    pub ticks: Option<u64>,
    pub every: Option<u64>,
    /// The names of the cells of a sample.
    pub columns: Vec<String>,
    /// A run applies `set`, its varied values and `animals` to this, as `eco run` would.
    scenario: Scenario,
    #[serde(default)]
    set: Vec<(String, String)>,
    #[serde(default)]
    animals: Option<u64>,
    /// A built-in scenario's numbers under other versions of the rules, if those are varied.
    #[serde(default)]
    editions: Vec<Scenario>,
    /// The digest of the save that every run goes on from.
    #[serde(default)]
    pub start: Option<String>,
}

impl Plan {
    /// It has no columns until it has been [checked](Self::check).
    pub fn new(
        recipe: Recipe,
        samples: Option<Samples>,
        vary: Vec<Varied>,
        ticks: Option<u64>,
        every: Option<u64>,
        start: Option<&World>,
    ) -> Result<Self> {
        let mut plan = Self {
            rules_version: Recipe { animals: None, ..recipe }.scenario()?.world.rules,
            samples,
            vary,
            ticks,
            every,
            columns: Vec::new(),
            scenario: recipe.base_scenario()?,
            set: recipe.set.into(),
            animals: recipe.animals,
            editions: Vec::new(),
            start: start.map(|world| hex(world.digest())),
        };
        if plan.keys().any(|key| key == "world.rules") {
            for rules in 1..=eco_core::RULES_VERSION {
                let set = [("world.rules".into(), rules.to_string())];
                plan.editions.push(Recipe { set: &set, ..recipe }.base_scenario()?);
            }
        }
        Ok(plan)
    }

    /// The keys that differ between runs, in the order that they are set.
    pub fn keys(&self) -> impl Iterator<Item = &String> {
        let sampled = self.samples.iter().flat_map(|samples| &samples.keys);
        sampled.chain(self.vary.iter().map(|(key, _)| key))
    }

    /// The combinations of `vary` alone.
    fn grid_size(&self) -> usize {
        self.vary.iter().map(|(_, values)| values.len()).fold(1, usize::saturating_mul)
    }

    pub fn combinations(&self) -> usize {
        self.samples.as_ref().map_or(1, |it| it.rows.len()).saturating_mul(self.grid_size())
    }

    /// The names of the species, which stand between `tick` and `seconds` among the columns.
    pub fn species(&self) -> &[String] {
        let end = self.columns.iter().position(|name| name == "seconds").unwrap_or(0);
        self.columns.get(1..end).unwrap_or_default()
    }

    pub fn check_size(&self, seeds: usize) -> Result<()> {
        for (key, values) in &self.vary {
            ensure!(!values.is_empty(), "`{key}` needs a list of different values");
        }
        if let Some(Samples { keys, rows }) = &self.samples {
            ensure!(
                !rows.is_empty() && rows.iter().all(|row| row.len() == keys.len()),
                "the samples do not match their keys"
            );
        }
        let combinations = self.combinations();
        ensure!(
            combinations <= MAX_COMBINATIONS,
            "--vary and --samples may make at most {MAX_COMBINATIONS} combinations"
        );
        let runs = combinations.saturating_mul(seeds);
        ensure!(runs <= MAX_RUNS, "a sweep may have at most {MAX_RUNS} runs; use fewer --seeds");
        Ok(())
    }

    /// Makes sure that every combination can run and is a run of its own, and finds the columns.
    pub fn check(&mut self, start: Option<&World>) -> Result<()> {
        self.check_keys()?;
        let mut seen = HashMap::new();
        for combination in 0..self.combinations() {
            let scenario = self
                .checked_scenario(combination, start)
                .with_context(|| format!("cannot run {}", self.name(combination)))?;
            let columns = Sample::header(&scenario);
            if combination == 0 {
                self.columns = columns;
            } else {
                let fault = "every run must have the same species and kinds of grass";
                ensure!(columns == self.columns, fault);
            }
            // A sampling design may repeat a row, and its analysis needs every row in its place.
            let row = combination / self.grid_size();
            if let Some(twin) = seen.insert((row, self.fingerprint(scenario)?), combination) {
                let [a, b] = [twin, combination].map(|it| self.describe(it).unwrap_or_default());
                bail!("{a} and {b} give the same run, which would count twice");
            }
        }
        Ok(())
    }

    /// Refuses a key whose column would not tell the truth.
    fn check_keys(&self) -> Result<()> {
        for (key, values) in &self.vary {
            if let Some(twins) = values.windows(2).find(|pair| pair[0] == pair[1]) {
                bail!("`{key}` needs a list of different values, but has {} twice", twins[0]);
            }
        }
        for (index, key) in self.keys().enumerate() {
            let is_overruled = key == "end.seconds" && self.ticks.is_some();
            ensure!(!is_overruled, "`{key}` has no effect beside --ticks; leave one of them out");
            for later in self.keys().skip(index + 1) {
                ensure!(later != key, "`{key}` is varied twice");
                ensure!(
                    !key.starts_with(&format!("{later}.")),
                    "`{key}` has no effect, since the later --vary replaces `{later}`; swap the two"
                );
            }
        }
        Ok(())
    }

    fn checked_scenario(&self, combination: usize, start: Option<&World>) -> Result<Scenario> {
        let scenario = self.with_recipe(combination, |recipe| recipe.scenario())??;
        self.check_schedule(&scenario, start.map_or(0, World::tick))?;
        let course = match start {
            Some(world) => self.course_from(world, combination, world.seed())?,
            None => {
                scenario.check()?;
                Course::new(self.ticks)
            }
        };
        let endless =
            "nothing says when a run ends: give --ticks, or `end.seconds` in the scenario";
        let last_tick = course.last_tick(&scenario).context(endless)?;
        let ticks = last_tick.saturating_sub(start.map_or(0, World::tick));
        ensure!(
            ticks / sampling_interval(self.every, &scenario) <= MAX_SAMPLES,
            "a run may have at most {MAX_SAMPLES} samples; lower --ticks or raise --every"
        );
        Ok(scenario)
    }

    /// Refuses a varied key that the schedule sets again before the run's first step.
    fn check_schedule(&self, scenario: &Scenario, first_tick: u64) -> Result<()> {
        for (name, entry) in &scenario.schedule {
            if scenario.world.ticks(entry.at) != first_tick {
                continue;
            }
            for (key, _) in entry.set.iter().filter_map(|change| change.split_once('=')) {
                let key = key.trim();
                let is_varied = self.keys().any(|varied| varied == key);
                ensure!(
                    !is_varied,
                    "`{key}` has no effect, since `schedule.{name}` sets it at once"
                );
            }
        }
        Ok(())
    }

    /// Equal for two scenarios that give the same runs.
    fn fingerprint(&self, mut scenario: Scenario) -> Result<u128> {
        if self.ticks.is_some() {
            scenario.end.seconds = None;
        }
        Ok(xxh3_128(&serde_json::to_vec(&scenario)?))
    }

    /// Each varied key with its value in a combination.
    pub fn settings_of(&self, combination: usize) -> Vec<(String, String)> {
        let mut settings = Vec::new();
        // The row of the samples changes most slowly, and then the first key.
        let mut stride = self.grid_size();
        if let Some(Samples { keys, rows }) = &self.samples {
            settings.extend(keys.iter().cloned().zip(rows[combination / stride].iter().cloned()));
        }
        for (key, values) in &self.vary {
            stride /= values.len();
            settings.push((key.clone(), values[combination / stride % values.len()].clone()));
        }
        settings
    }

    /// A varied value is one more `--set`.
    fn set_of(&self, combination: usize) -> Vec<(String, String)> {
        [self.set.clone(), self.settings_of(combination)].concat()
    }

    /// Shows `read` how a combination's scenario is made.
    pub fn with_recipe<T>(&self, combination: usize, read: impl FnOnce(Recipe) -> T) -> Result<T> {
        let set = self.set_of(combination);
        let mut recipe =
            Recipe { base: Base::Scenario(&self.scenario), set: &set, animals: self.animals };
        if !self.editions.is_empty() {
            let rules = recipe.scenario()?.world.rules;
            if let Some(edition) = self.editions.iter().find(|it| it.world.rules == rules) {
                recipe.base = Base::Scenario(edition);
            }
        }
        Ok(read(recipe))
    }

    fn course_from(&self, world: &World, combination: usize, seed: u64) -> Result<Course> {
        Course::resumed(world, self.ticks, Some(seed), &self.set_of(combination))
    }

    /// A run at its first tick.
    pub fn begin(
        &self,
        combination: usize,
        seed: u64,
        start: Option<&World>,
    ) -> Result<(World, Course)> {
        if let Some(world) = start {
            return Ok((world.clone(), self.course_from(world, combination, seed)?));
        }
        let scenario = self.with_recipe(combination, |recipe| recipe.scenario())??;
        Ok((World::new(scenario, seed)?, Course::new(self.ticks)))
    }

    /// A combination, for a message about a mistake in it.
    fn name(&self, combination: usize) -> String {
        let options = self.describe(combination).unwrap_or("the scenario".into());
        match self.samples {
            Some(_) => {
                format!("row {} of --samples, {options}", combination / self.grid_size() + 1)
            }
            None => options,
        }
    }

    /// A combination as the options that give it, if any key is varied.
    pub fn describe(&self, combination: usize) -> Option<String> {
        let mut options = Vec::new();
        for (key, value) in self.settings_of(combination) {
            options.push(format!("--set {}", quote_for_shell(&format!("{key}={value}"))));
        }
        (!options.is_empty()).then(|| options.join(" "))
    }

    /// The option in which the command that made this plan differs from a stored one, if any.
    ///
    /// Release 0.1.0 stored its scenario with `--animals` applied, and its sampling interval
    /// worked out. `is_from_first_release` says that `stored` is such a plan.
    pub fn difference_from(
        &self,
        stored: &Self,
        is_from_first_release: bool,
    ) -> Result<Option<&'static str>> {
        let ours = self.essence(is_from_first_release)?;
        let theirs = stored.essence(is_from_first_release)?;
        let differences = [
            ("--resume", ours.start != theirs.start),
            ("the scenario, --set or --animals", ours.scenario != theirs.scenario),
            ("--animals", ours.animals != theirs.animals),
            ("--samples", ours.samples != theirs.samples),
            ("--vary", ours.vary != theirs.vary),
            ("--ticks", ours.ticks != theirs.ticks),
            ("--every", ours.every != theirs.every),
        ];
        Ok(differences.into_iter().find(|&(_, differs)| differs).map(|(option, _)| option))
    }

    /// The plan without what depends on spelling.
    fn essence(&self, as_first_release: bool) -> Result<Self> {
        let mut plan = self.clone();
        let animals = plan.animals.take_if(|_| as_first_release);
        plan.scenario =
            Recipe { base: Base::Scenario(&self.scenario), set: &self.set, animals }.scenario()?;
        if as_first_release {
            plan.every = Some(sampling_interval(plan.every, &plan.scenario));
        }
        for (key, values) in &mut plan.vary {
            *values = tidy_values(key, values.iter().map(String::as_str));
        }
        Ok(plan)
    }
}

pub fn quote_for_shell(word: &str) -> String {
    let is_plain = |letter: char| letter.is_alphanumeric() || "._-=/".contains(letter);
    if word.chars().all(is_plain) {
        word.into()
    } else {
        format!("'{}'", word.replace('\'', r"'\''"))
    }
}
