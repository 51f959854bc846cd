//! What a player calls a world, its times and its deaths.

use crate::toolkit::ui::format;
use eco_core::{Cause, Scenario};
use persistence::{Header, WorldSummary};

/// A stored world's notes keep its name under this, and any unit of time under the next.
pub const NOTE: &str = "scenario";
pub const UNIT_NOTE: &str = "unit of time";
/// This built-in scenario is a workload to time, with nothing to watch.
const BENCHMARK: &str = "herd";

/// The built-in scenarios that a player is offered.
pub fn offered() -> impl Iterator<Item = &'static str> {
    Scenario::BUILTIN.iter().map(|&(name, _)| name).filter(|&name| name != BENCHMARK)
}

/// The name of the built-in scenario that has the same species in the same sizes.
pub fn of(scenario: &Scenario) -> String {
    let sizes =
        |scenario: &Scenario| -> Vec<f64> { scenario.species.values().map(|it| it.size).collect() };
    first_builtin(|builtin| {
        builtin.species.keys().eq(scenario.species.keys()) && sizes(builtin) == sizes(scenario)
    })
}

/// A stored world's name: the one in its notes, or else a guess from its species.
pub fn stored(header: &Header<WorldSummary>) -> String {
    let has_them =
        |builtin: &Scenario| builtin.species.keys().eq(header.summary.populations.keys());
    header.notes.get(NOTE).cloned().unwrap_or_else(|| first_builtin(has_them))
}

fn first_builtin(fits: impl Fn(&Scenario) -> bool) -> String {
    let mut names = Scenario::BUILTIN.iter().map(|&(name, _)| name);
    let found = names.find(|name| Scenario::builtin(name).is_some_and(|builtin| fits(&builtin)));
    found.map_or("Own world".into(), format::capitalised)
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
