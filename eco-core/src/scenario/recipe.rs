//! From what a user asks for to a scenario: a base, then changed keys, then a number of animals.

use super::Scenario;
use crate::Error;

/// The built-in scenarios that had other numbers under rules 1.
const FIRST_EDITIONS: &[(&str, &str)] =
    &[("savanna", include_str!("../../scenarios/rules-1/savanna.toml"))];

/// What a [`Recipe`] starts from.
#[derive(Clone, Copy, Debug)]
pub enum Base<'a> {
    /// The name of a built-in scenario. With `world.rules=1` among the changes, it has the numbers
    /// that it had under those rules.
    Builtin(&'a str),
    /// The text of a scenario file.
    Toml(&'a str),
    /// A scenario that is already at hand.
    Scenario(&'a Scenario),
}

/// A scenario as a command line gives it: a base, `--set` and `--animals`, which act in that order.
///
/// ```
/// use eco_core::{Base, Recipe};
///
/// let set = [("species.deer.count".to_string(), "98".to_string())];
/// let recipe = Recipe { base: Base::Builtin("classic"), set: &set, animals: Some(10) };
/// assert_eq!(recipe.scenario()?.population(), 10);
/// assert!(recipe.notes(None)[0].contains("lion")); // too few to leave a lion
/// # Ok::<(), eco_core::Error>(())
/// ```
#[derive(Clone, Copy, Debug)]
pub struct Recipe<'a> {
    /// Where it starts.
    pub base: Base<'a>,
    /// Keys and values for [`Scenario::set`], in order.
    pub set: &'a [(String, String)],
    /// The number for [`Scenario::scale_to`].
    pub animals: Option<u64>,
}

impl Recipe<'_> {
    /// The scenario. Its values are judged later, by [`Scenario::check`] or a new world.
    ///
    /// # Errors
    /// On an unknown name, bad TOML, a change that `set` refuses, or a number that `scale_to` does.
    pub fn scenario(&self) -> Result<Scenario, Error> {
        let mut scenario = self.base_scenario()?;
        for (key, value) in self.set {
            scenario.set(key, value)?;
        }
        if let Some(animals) = self.animals {
            scenario.scale_to(animals)?;
        }
        Ok(scenario)
    }

    /// The base alone, before the changes. As a [`Base::Scenario`] with the same changes it gives the
    /// same scenario, even in a release whose built-in scenarios differ, so it is the thing to store.
    ///
    /// # Errors
    /// On an unknown name or bad TOML.
    pub fn base_scenario(&self) -> Result<Scenario, Error> {
        match self.base {
            Base::Builtin(name) => self.builtin(name),
            Base::Toml(text) => Scenario::from_toml(text),
            Base::Scenario(scenario) => Ok(scenario.clone()),
        }
    }

    /// Sentences about what is allowed but surely not meant: a species that `animals` scales down to
    /// none, and [`Scenario::notes`] for a run that ends at `last_tick`.
    pub fn notes(&self, last_tick: Option<u64>) -> Vec<String> {
        let unscaled = Self { animals: None, ..*self }.scenario();
        let (Ok(unscaled), Ok(scenario)) = (unscaled, self.scenario()) else { return Vec::new() };
        let mut notes = Vec::new();
        for (name, before) in &unscaled.species {
            if before.count > 0 && scenario.species[name].count == 0 {
                let enough = unscaled.population().div_ceil(before.count.into());
                let animals = scenario.population();
                notes.push(format!(
                    "scaled to {animals} animals, the world has no {name}; {enough} are sure to give one"
                ));
            }
        }
        notes.extend(scenario.notes(last_tick));
        notes
    }

    fn builtin(&self, name: &str) -> Result<Scenario, Error> {
        let Some(newest) = Scenario::builtin(name) else {
            let names: Vec<&str> = Scenario::BUILTIN.iter().map(|(name, _)| *name).collect();
            let problem = format!("is not a built-in scenario; those are: {}", names.join(", "));
            return Err(Error::key(name, problem));
        };
        // A trial finds the rules, however they are written. A bad change is reported on the real pass.
        let mut trial = newest.clone();
        for (key, value) in self.set {
            let _ = trial.set(key, value);
        }
        let first =
            FIRST_EDITIONS.iter().find(|(known, _)| known.eq_ignore_ascii_case(name.trim()));
        match first {
            // Rules 1: a seed from that time needs the numbers of that time.
            Some((_, text)) if trial.world.rules == 1 => Scenario::from_toml(text),
            _ => Ok(newest),
        }
    }
}

impl Scenario {
    /// A sentence for each entry of the schedule that never acts, in a run that ends at `last_tick`
    /// or, without one, at the scenario's time limit.
    pub fn notes(&self, last_tick: Option<u64>) -> Vec<String> {
        let mut later = self.clone();
        let mut notes = Vec::new();
        for (tick, name, entry) in self.timetable() {
            let time_limit = later.end.seconds.map(|seconds| self.world.ticks(seconds));
            if let Some(end) = last_tick.or(time_limit).filter(|&end| tick >= end) {
                let at = entry.at;
                let unit = self.units.time.as_deref().unwrap_or("s");
                let end = (self.world.seconds(end) * 1e3).round() / 1e3;
                notes.push(format!(
                    "`schedule.{name}` never acts: it is at {at} {unit}, and the run ends at {end} {unit}"
                ));
                continue;
            }
            // An entry may move the time limit. A bad one is for `check` to report.
            for (key, value) in entry.changes() {
                let _ = later.set(key, value);
            }
        }
        notes
    }
}
