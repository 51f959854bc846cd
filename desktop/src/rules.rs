//! Tetris rules as an argument: the name of a preset, or of a file.

use std::path::Path;

use anyhow::{Context, Result, bail};
use persistence::read_text;
use tetris_core::{Config, Preset};

/// The file that the argument names, if it is not a preset.
pub fn rules_file(argument: &str) -> Option<&Path> {
    argument.parse::<Preset>().is_err().then(|| Path::new(argument))
}

/// `config` under the rules that the argument names.
pub fn with_rules(config: Config, argument: &str) -> Result<Config> {
    match argument.parse::<Preset>() {
        Ok(preset) => Ok(config.with_preset(preset)),
        Err(error) if !Path::new(argument).exists() => bail!("{error}, or the name of a file"),
        Err(_) => config.with_rules_toml(&read_text(argument, None)?).context(argument.to_owned()),
    }
}
