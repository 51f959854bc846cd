use anyhow::Result;
use persistence::{Error, Recording, Simulation};
use serde_json::json;

use super::source::{Source, play_to};
use crate::terminal::{hex, print, print_json, unless_unread};

pub fn verify<S: Simulation>(source: &Source, json: bool) -> Result<()> {
    let played = play_again::<S>(source);
    if json
        && let Err(error) = &played
        && let Error::Diverged { last_match, first_mismatch } = error.without_file()
    {
        let verdict =
            json!({"verified": false, "last_match": last_match, "first_mismatch": first_mismatch});
        unless_unread(print_json(&verdict))?;
    }
    let recording = played?;
    let tick = recording.last_tick();
    let digest = hex(recording.game().digest());
    if json {
        print_json(&json!({"verified": true, "tick": tick, "digest": digest}))?;
    } else {
        print(format_args!(
            "verified ticks {} to {tick}, digest {digest}",
            recording.first_tick()
        ))?;
    }
    Ok(())
}

fn play_again<S: Simulation>(source: &Source) -> Result<Recording<S>, Error> {
    let mut recording = source.recording::<S>()?;
    let last_tick = recording.last_tick();
    recording.seek_near(0)?;
    play_to(&mut recording, last_tick)?;
    Ok(recording)
}
