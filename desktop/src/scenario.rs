//! A scenario as the arguments of either program give it.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail};
use clap::Args;
use eco_core::{Base, Recipe, Scenario};

use crate::arguments::{key_and_value, whole_number};

/// `[SCENARIO] [--animals N] [--set KEY=VALUE]...`
#[derive(Args, Clone, Debug, Default)]
pub struct ScenarioArgs {
    /// savanna, classic, herd, corridor, elk or a TOML file [default: savanna]
    pub scenario: Option<PathBuf>,
    /// Grow or shrink the world to start with N animals, at the scenario's densities
    #[arg(long, value_name = "N", value_parser = whole_number::<u64>)]
    pub animals: Option<u64>,
    /// Change a key of the scenario, such as species.lion.count=5
    #[arg(long, value_name = "KEY=VALUE", value_parser = key_and_value)]
    pub set: Vec<(String, String)>,
}

/// [`ScenarioArgs`] whose file, if they name one, has been read.
pub struct ChosenScenario<'a> {
    args: &'a ScenarioArgs,
    /// None for a built-in scenario.
    text: Option<String>,
}

impl ScenarioArgs {
    /// The scenario's name or path.
    pub fn name(&self) -> &Path {
        let (default, _) = Scenario::BUILTIN[0];
        self.scenario.as_deref().unwrap_or(Path::new(default))
    }

    /// The file that they name. A built-in name comes before a file of that name.
    pub fn file(&self) -> Option<&Path> {
        let is_builtin = self.name().to_str().and_then(Scenario::builtin_toml).is_some();
        (!is_builtin).then(|| self.name())
    }

    /// Reads the file, if they name one.
    pub fn read(&self) -> Result<ChosenScenario<'_>> {
        let Some(file) = self.file() else { return Ok(ChosenScenario { args: self, text: None }) };
        if !file.exists() {
            bail!("{file:?} is neither a file nor a built-in scenario ({})", builtin_names());
        }
        let text = persistence::read_text(file, None)?;
        // Only here can a mistake be blamed on its file.
        Scenario::from_toml(&text).with_context(|| file.display().to_string())?;
        Ok(ChosenScenario { args: self, text: Some(text) })
    }
}

impl ChosenScenario<'_> {
    /// Where the scenario starts from, and the changes to it.
    pub fn recipe(&self) -> Recipe<'_> {
        let base = match &self.text {
            Some(text) => Base::Toml(text),
            None => Base::Builtin(self.args.name().to_str().unwrap_or_default()),
        };
        Recipe { base, set: &self.args.set, animals: self.args.animals }
    }

    /// The scenario, with its changes.
    pub fn scenario(&self) -> Result<Scenario> {
        Ok(self.recipe().scenario()?)
    }

    /// What is allowed but may not be meant, in a run that `last_tick` ends if it is given.
    pub fn notes(&self, last_tick: Option<u64>) -> Vec<String> {
        let mut notes = Vec::from_iter(self.note_on_name());
        notes.extend(self.recipe().notes(last_tick));
        notes
    }

    /// Says which was taken, if the name is both built in and a file's.
    pub fn note_on_name(&self) -> Option<String> {
        let path =
            self.args.scenario.as_ref().filter(|path| self.text.is_none() && path.is_file())?;
        let name = path.display();
        Some(format!("{name} is the built-in scenario; for the file of that name, write ./{name}"))
    }
}

/// The names of the built-in scenarios, for a message.
pub fn builtin_names() -> String {
    let names: Vec<&str> = Scenario::BUILTIN.iter().map(|&(name, _)| name).collect();
    names.join(", ")
}
