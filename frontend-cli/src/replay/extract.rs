//! Taking something out of a replay: its inputs, its digests, a save or a fumen.

use std::io::Write;
use std::path::Path;

use anyhow::{Context, Result};
use persistence::{Recording, Replay, Simulation};
use tetris_core::{FumenWriter, Game};

use super::source::{Source, check_at, play_to};
use crate::outputs::Outputs;
use crate::terminal::{hex, print, results};

pub fn print_inputs<S: Simulation>(source: &Source) -> Result<()> {
    let mut out = results();
    for (tick, input) in source.open(Replay::<S>::from_bytes)?.inputs() {
        writeln!(out, "{tick} {}", serde_json::to_string(input)?)?;
    }
    Ok(out.flush()?)
}

pub fn print_digests<S: Simulation>(mut recording: Recording<S>) -> Result<()> {
    let mut out = results();
    let mut write = |game: &S| writeln!(out, "{} {}", game.tick(), hex(game.digest()));
    recording.seek_near(0)?;
    write(recording.game())?;
    while recording.game().tick() < recording.last_tick() {
        let checked = recording.advance();
        write(recording.game())?;
        checked?;
    }
    Ok(out.flush()?)
}

pub fn save<S: Simulation>(source: &Source, tick: u64, path: &Path) -> Result<()> {
    let mut outputs = Outputs::default();
    outputs.protect(source.path);
    let output = outputs.claim(path)?;

    let mut recording = source.recording::<S>()?;
    check_at(&recording, tick)?;
    let played = play_to(&mut recording, tick);
    // A check that fails at that very tick is what the save is wanted for.
    if recording.game().tick() != tick {
        played?;
    }
    // Without its past, whose digests may be another machine's.
    let alone = Recording::from_game(recording.into_game());
    output.write_with(|out| Ok(alone.write_save(out)?))
}

pub fn print_fumen(mut recording: Recording<Game>) -> Result<()> {
    recording.seek_near(0)?;
    let mut fumen = FumenWriter::new(recording.game().field()).context("a fumen cannot hold it")?;
    let mut recorded = Ok(());
    while recorded.is_ok() && recording.advance()? {
        recorded = fumen.record(recording.game());
    }
    print(fumen)?;
    recorded.with_context(|| format!("the fumen stops at tick {}", recording.game().tick()))
}
