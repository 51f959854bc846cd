//! Stored files, with their length and checksum made right so that the content gets read.

use eco_core::{Scenario, World};
use persistence::{
    Header, KnownGame, Leaderboard, MemoryStore, Recording, Replay, Simulation, Store,
};
use serde::Deserialize;
use serde::de::{DeserializeOwned, IgnoredAny};
use tetris_core::{Game, Versus};
use xxhash_rust::xxh3::xxh3_64;

const PREFIX_BYTES: usize = 24;
const TICKS: usize = 40;

fn resealed(bytes: &[u8]) -> Option<Vec<u8>> {
    let mut bytes = bytes.split_last_chunk::<8>()?.0.to_vec();
    let length = bytes.len().checked_sub(PREFIX_BYTES)? as u64;
    bytes[PREFIX_BYTES - 8..PREFIX_BYTES].copy_from_slice(&length.to_le_bytes());
    bytes.extend(xxh3_64(&bytes).to_le_bytes());
    Some(bytes)
}

/// A world within the limits may still take seconds to build, which would starve the fuzzer.
pub fn is_small(scenario: &Scenario) -> bool {
    let cell =
        scenario.grass.iter().map(|it| it.patch).chain(scenario.water.iter().map(|it| it.spacing));
    let added =
        scenario.schedule.values().flat_map(|it| it.add.values()).map(|&count| u64::from(count));
    scenario.population() + added.sum::<u64>() < 3000
        && cell.into_iter().all(|side| {
            (scenario.world.width / side + 1.0) * (scenario.world.height / side + 1.0) < 2e4
        })
}

/// Plays a game with some inputs, and checks that it then saves and loads.
pub fn play<S: Simulation>(mut game: S, inputs: &[S::Input]) {
    for tick in 0..TICKS {
        game.step(inputs.get(tick..=tick).unwrap_or_default());
        if game.memory_bytes() > 500_000 {
            break;
        }
    }
    let restored = S::restore(game.snapshot()).expect("a played game restores");
    assert_eq!(restored.digest(), game.digest());
}

#[derive(Deserialize)]
#[serde(rename_all = "snake_case")]
enum Start<Config, Snapshot> {
    Seed { config: Config, seed: u64 },
    Snapshot(Snapshot),
}

/// The body of a save or of a replay.
#[derive(Deserialize)]
struct Body<Config, Snapshot> {
    state: Option<Snapshot>,
    start: Option<Start<Config, Snapshot>>,
}

fn body<T: DeserializeOwned>(file: &[u8]) -> Option<T> {
    let mut decoder = rmp_serde::Deserializer::from_read_ref(&file[PREFIX_BYTES..]);
    decoder.set_max_depth(64);
    IgnoredAny::deserialize(&mut decoder).ok()?;
    T::deserialize(&mut decoder).ok()
}

fn open<S: Simulation>(file: &[u8], is_small: fn(&S::Config) -> bool) {
    // A changed state would fail the stored digest, so it is also played without one.
    let game = match body::<Body<S::Config, S::Snapshot>>(file) {
        Some(Body { start: Some(Start::Seed { config, .. }), .. }) if !is_small(&config) => return,
        Some(Body { start: Some(Start::Seed { config, seed }), .. }) => S::new(config, seed).ok(),
        Some(
            Body { state: Some(state), .. } | Body { start: Some(Start::Snapshot(state)), .. },
        ) => S::restore(state).ok(),
        _ => None,
    };
    let replay = Replay::<S>::from_bytes(file).ok();
    let inputs: Vec<_> = replay
        .iter()
        .flat_map(|it| it.inputs())
        .map(|(_, input)| input.clone())
        .take(TICKS)
        .collect();
    if let Some(game) = game {
        play(game, &inputs);
    }

    if let Ok(mut recording) = Recording::<S>::from_bytes(file)
        && (0..TICKS).all(|_| recording.advance().is_ok())
    {
        recording.step(&[]);
        Recording::<S>::from_bytes(&recording.to_save().unwrap()).expect("its own save opens");
    }
}

pub fn game(bytes: &[u8]) {
    let Some(file) = resealed(bytes) else { return };
    let Ok(header) = <Header>::read(&file) else { return };
    match KnownGame::of(&header) {
        Some(KnownGame::Eco) => open::<World>(&file, is_small),
        Some(KnownGame::Tetris) => open::<Game>(&file, |_| true),
        Some(KnownGame::Match) => open::<Versus>(&file, |_| true),
        None => {}
    }
}

pub fn scores(bytes: &[u8]) {
    let Some(file) = resealed(bytes) else { return };
    let store = MemoryStore::default();
    store.replace("scores/1.scores", &file).unwrap();
    store.replace("scores/tetris/1.replay", &file).unwrap();
    let leaderboard = Leaderboard::new(&store);
    let listing = leaderboard.list().unwrap();
    for entry in &listing.entries {
        // Either verdict will do; only a panic is a finding.
        leaderboard.verify(entry).ok();
    }
    leaderboard.import(&listing.to_record_txt()).expect("its own export imports");
}
