use std::io;

use anyhow::Result;
use desktop::format_date;
use persistence::{FileKind, Header, Simulation};
use serde::Serialize;
use serde_json::{Value, json};

use super::source::{Source, check_at, play_to};
use crate::terminal::{hex, print, print_json, printable};

/// The fields of the header that are printed as text, in order.
const SHOWN: [&str; 8] =
    ["file", "game", "rules_version", "name", "date", "seed", "last_tick", "last_digest"];

#[derive(Serialize)]
struct Shown<State> {
    #[serde(flatten)]
    header: Value,
    tick: u64,
    digest: String,
    state: State,
}

pub fn show<S: Simulation>(
    source: &Source,
    at: Option<u64>,
    json: bool,
    print_state: fn(&S) -> io::Result<()>,
) -> Result<()> {
    let header = read_header(source)?;
    if !json {
        // It comes first, so that it shows even for a game that cannot be played.
        print_fields(&header, &SHOWN)?;
    }
    let mut recording = source.recording::<S>()?;
    let tick = at.unwrap_or(recording.last_tick());
    check_at(&recording, tick)?;
    play_to(&mut recording, tick)?;

    let game = recording.game();
    let digest = hex(game.digest());
    if json {
        return Ok(print_json(&Shown { header, tick, digest, state: game.lazy_snapshot() })?);
    }
    print(format_args!("\nAt tick {tick}, digest {digest}:"))?;
    Ok(print_state(game)?)
}

/// All that can be told of somebody else's game.
pub fn show_header(source: &Source, json: bool) -> Result<()> {
    let header = read_header(source)?;
    if json {
        return Ok(print_json(&header)?);
    }
    print_fields(&header, &SHOWN)?;
    Ok(print_fields(&header, &["result"])?)
}

fn read_header(source: &Source) -> Result<Value> {
    let header: Header = source.open(Header::read)?;
    // Somebody else's summary may hold what JSON cannot.
    let summary = source.open(Header::<Value>::read).ok().map(|header| header.summary);
    Ok(json!({
        "file": source.open(FileKind::of)?.name(),
        "game": header.game,
        "rules_version": header.rules_version,
        "seed": header.seed,
        "seed_text": header.seed.to_string(),
        "last_tick": header.tick,
        "last_digest": hex(header.digest),
        "name": (!header.name.is_empty()).then_some(&header.name),
        "date": (header.written_ms > 0).then(|| format_date(header.written_ms)),
        "result": summary,
    }))
}

fn print_fields(header: &Value, keys: &[&str]) -> io::Result<()> {
    for key in keys {
        let value = match &header[key] {
            Value::Null => continue,
            Value::String(text) => text.clone(),
            other => other.to_string(),
        };
        print(format_args!("{:14}{}", key.replace('_', " "), printable(&value)))?;
    }
    Ok(())
}
