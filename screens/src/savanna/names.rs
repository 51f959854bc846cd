//! What a player calls a world, its times and its deaths.

use crate::toolkit::ui::format;
use eco_core::{Cause, Scenario};
use std::collections::BTreeMap;

/// A stored world's notes keep its name under this.
pub const NOTE: &str = "scenario";
/// This built-in scenario is a workload to time, with nothing to watch.
const BENCHMARK: &str = "herd";

/// The built-in scenarios that a player is offered.
pub fn offered() -> impl Iterator<Item = &'static str> {
    Scenario::BUILTIN.iter().map(|&(name, _)| name).filter(|&name| name != BENCHMARK)
}

/// A world's name: the one in its notes, or else that of the built-in scenario with its species.
pub fn world<'a>(
    notes: &BTreeMap<String, String>,
    species: impl Iterator<Item = &'a String> + Clone,
) -> String {
    if let Some(name) = notes.get(NOTE) {
        return name.clone();
    }
    let has_them = |name: &&str| {
        Scenario::builtin(name).is_some_and(|builtin| {
            builtin.species.keys().map(String::as_str).eq(species.clone().map(String::as_str))
        })
    };
    offered().find(has_them).map_or("Own world".into(), format::capitalised)
}

/// A time in a world: a clock's reading, unless the scenario has a unit of its own.
pub fn time(_scenario: &Scenario, seconds: f64) -> String {
    format::clock(seconds)
}

/// As a row of the chart of deaths, and as the end of "It …".
pub fn death(cause: Cause) -> (&'static str, &'static str) {
    match cause {
        Cause::Eaten => ("Eaten", "was eaten"),
        Cause::Starved => ("Hunger", "starved"),
        Cause::Thirst => ("Thirst", "died of thirst"),
        Cause::OldAge => ("Old age", "died of old age"),
        Cause::Removed => ("Removed", "was removed"),
        _ => ("Other", "died"),
    }
}
