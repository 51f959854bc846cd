//! Checks that this target plays as the host did. The exit status is 0, or else the number of the
//! first check that failed, since wasm32 cannot print.

#[path = "../../eco-core/tests/eco/scenes.rs"]
mod eco;
#[path = "../../tetris-core/tests/tetris/scenes.rs"]
mod tetris;

use std::process::ExitCode;

use eco_core::World;
use persistence::{Recording, Result, Simulation};
use tetris_core::Game;

/// A run that the host wrote: its name, its replay, and a save from its middle.
macro_rules! host_run {
    ($game:ty, $name:literal) => {{
        let replay = include_bytes!(concat!(env!("HOST_RUNS"), "/", $name, ".replay"));
        let save = include_bytes!(concat!(env!("HOST_RUNS"), "/", $name, ".save"));
        (
            $name,
            agrees::<$game>(replay, save)
                .inspect_err(|error| eprintln!("{error}"))
                .unwrap_or(false),
        )
    }};
}

/// Whether the replay verifies, and the save goes on to give the host's replay byte for byte.
fn agrees<S: Simulation>(replay: &[u8], save: &[u8]) -> Result<bool> {
    let mut watched = Recording::<S>::from_bytes(replay)?;
    watched.verify()?;
    let mut resumed = Recording::<S>::from_bytes(save)?;
    for tick in resumed.last_tick()..watched.last_tick() {
        resumed.step(watched.inputs_at(tick));
    }
    Ok(resumed.to_replay()? == replay)
}

fn main() -> ExitCode {
    let runs = [host_run!(World, "eco"), host_run!(Game, "tetris")];
    let eco = eco::SCENES.iter().map(|scene| (scene.name, (scene.run)() == scene.digest));
    let tetris = tetris::SCENES.iter().map(|scene| (scene.name, (scene.run)() == scene.digest));
    for (number, (name, agrees)) in (1..).zip(runs.into_iter().chain(eco).chain(tetris)) {
        if !agrees {
            eprintln!("{name} differs on this target");
            return ExitCode::from(number);
        }
    }
    ExitCode::SUCCESS
}
