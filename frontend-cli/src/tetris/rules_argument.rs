//! `--rules`, wherever a command takes it, and `tetris rules`.

use std::path::Path;

use anyhow::Result;
use clap::Args;
use desktop::{rules_file, with_rules};
use tetris_core::{Config, Preset};

use crate::terminal::print;

#[derive(Args)]
pub struct RulesArgument {
    /// guideline, league, classic, or a file like those that `tetris rules` prints [default: guideline]
    #[arg(long, value_name = "NAME|FILE")]
    rules: Option<String>,
}

impl RulesArgument {
    /// The default config, under these rules.
    pub fn config(&self) -> Result<Config> {
        match &self.rules {
            Some(rules) => with_rules(Config::default(), rules),
            None => Ok(Config::default()),
        }
    }

    pub fn file(&self) -> Option<&Path> {
        self.rules.as_deref().and_then(rules_file)
    }
}

/// Prints one rule set in full, or else a line on each preset.
pub fn print_rules(name: Option<&str>) -> Result<()> {
    if let Some(name) = name {
        return Ok(print(with_rules(Config::default(), name)?.rules_toml().trim_end())?);
    }
    for preset in Preset::ALL {
        print(format_args!("{preset:<10} {}", preset.description()))?;
    }
    Ok(())
}

/// What to call a game's rules.
pub fn rules_name(config: &Config) -> String {
    config.preset().map_or("custom".into(), |preset| preset.to_string())
}
