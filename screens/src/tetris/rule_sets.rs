//! The rule sets on offer: the presets, and the player's own.

use crate::settings::Settings;
use crate::toolkit::ui::format;
use anyhow::{Context, Result};
use persistence::{Store, decode_text};
use tetris_core::{Config, Handling, Preset};

/// In the data folder.
const FOLDER: &str = "rules";
const EXTENSION: &str = ".toml";

/// Each rule set, as the settings name it.
pub fn names(store: &dyn Store) -> Vec<String> {
    let mut names: Vec<_> = Preset::ALL.iter().map(Preset::to_string).collect();
    for key in store.keys(FOLDER).unwrap_or_default() {
        if key.to_ascii_lowercase().ends_with(EXTENSION) {
            names.push(key[FOLDER.len() + 1..].into());
        }
    }
    names
}

/// A name of the settings, as a player reads it.
pub fn title(name: String) -> String {
    match name.parse::<Preset>() {
        Ok(preset) => format::capitalised(preset),
        Err(_) => format::capitalised(name.rsplit_once('.').map_or(&*name, |(stem, _)| stem)),
    }
}

/// What the rules of a game are called.
pub fn title_of(preset: Option<Preset>) -> String {
    preset.map_or("Own rules".into(), format::capitalised)
}

/// A config with the rule set of this name.
pub fn rules(name: &str, store: &dyn Store) -> Result<Config> {
    if let Ok(preset) = name.parse() {
        return Ok(Config::default().with_preset(preset));
    }
    let key = format!("{FOLDER}/{name}");
    let read = || -> Result<Config> {
        let bytes = store.read(&key)?.context("these rules are gone")?;
        Ok(Config::default().with_rules_toml(&decode_text(&bytes, None)?)?)
    };
    read().with_context(|| store.place(&key))
}

/// Whether the handling is a part of these rules, and not for the players to choose.
pub fn fixes_handling(config: &Config) -> bool {
    config.preset().map_or(config.handling() != Handling::default(), Preset::has_fixed_handling)
}

/// `config` with the handling of one player or two, where the rules allow it.
pub fn handled(config: Config, settings: &Settings, people: usize) -> Config {
    if fixes_handling(&config) {
        return config;
    }
    let [first, second] = settings.handlings();
    let mut config = config.with_handling(first);
    config.second_handling = (people == 2 && second != first).then_some(second);
    config
}
