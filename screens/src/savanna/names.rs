//! What a player calls a world, its times and its deaths.

use crate::toolkit::ui::format;
use eco_core::{Cause, Scenario};
use std::collections::BTreeMap;

/// A stored world's notes keep its name under this, and any unit of time under the next.
pub const NOTE: &str = "scenario";
pub const UNIT_NOTE: &str = "unit of time";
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
pub fn time(scenario: &Scenario, seconds: f64) -> String {
    time_in(scenario.units.time.as_deref(), seconds)
}

pub fn time_in(unit: Option<&str>, time: f64) -> String {
    match unit {
        None => format::clock(time),
        Some(unit) if time == 1.0 => format!("1 {unit}"),
        Some(unit) if time < 10.0 => format!("{} {}", (10.0 * time).floor() / 10.0, plural(unit)),
        Some(unit) => format!("{} {}", format::count(time as u64), plural(unit)),
    }
}

/// A word such as `day` gets an s. A symbol such as `h` does not.
pub fn plural(unit: &str) -> String {
    let is_word = unit.len() > 2 && unit.bytes().all(|letter| letter.is_ascii_lowercase());
    if is_word && !unit.ends_with('s') { format!("{unit}s") } else { unit.into() }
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
