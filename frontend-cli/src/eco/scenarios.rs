use anyhow::{Context, Result};
use desktop::builtin_names;
use eco_core::Scenario;

use crate::terminal::{print, print_table};

/// Prints a built-in scenario, or with no name lists them all.
pub fn print_scenario(name: Option<&str>) -> Result<()> {
    let Some(name) = name else {
        let rows = Scenario::BUILTIN.iter().map(|&(name, text)| {
            let first_comment = text.lines().next().unwrap_or_default();
            vec![name.into(), first_comment.replacen("# ", "", 1)]
        });
        return Ok(print_table(&["name", "description"], 2, rows)?);
    };
    let unknown = || format!("{name:?} is not a built-in scenario ({})", builtin_names());
    Ok(print(Scenario::builtin_toml(name).with_context(unknown)?.trim_end())?)
}
