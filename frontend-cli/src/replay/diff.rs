use std::io;

use anyhow::{Result, ensure};
use persistence::{Difference, Simulation};
use serde_json::json;

use super::source::Source;
use crate::terminal::{print, print_json, printable, unless_unread};

pub fn diff<S: Simulation>(a: &Source, b: &Source, json: bool) -> Result<()> {
    let difference = persistence::diff::<S>(&mut a.recording()?, &mut b.recording()?)?;
    unless_unread(match &difference {
        _ if json => print_json(&json!({"difference": difference})),
        Some(difference) => print_difference(difference),
        None => print("no difference"),
    })?;
    ensure!(difference.is_none(), "{} and {} differ", a.path.display(), b.path.display());
    Ok(())
}

fn print_difference(difference: &Difference) -> io::Result<()> {
    let Difference { tick, last_match, field_ticks: [a, b], .. } = *difference;
    let agreement = last_match.map(|same| format!(", and last agree at tick {same}"));
    print(format_args!("They differ at tick {tick}{}.", agreement.unwrap_or_default()))?;
    if a != b {
        print(format_args!("At their ticks {a} and {b}:"))?;
    } else if a != tick {
        print(format_args!("At tick {a}:"))?;
    }
    for field in &difference.fields {
        let item = field.item.as_ref().map(|item| format!(", {item}")).unwrap_or_default();
        let [a, b] = &field.values;
        print(printable(&format!("  {}{item}: {a} against {b}", field.path)))?;
    }
    Ok(())
}
