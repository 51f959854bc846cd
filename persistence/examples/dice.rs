//! A third game in a few lines: implementing `Simulation` gives it saves and replays.

use std::convert::Infallible;

use persistence::{MemoryStore, Recording, Shelf, Simulation};
use serde::{Deserialize, Serialize};

/// Each tick rolls a die into the pot. A one empties the pot, unless the player has banked it.
#[derive(Clone, Serialize, Deserialize)]
struct Dice {
    seed: u64,
    tick: u64,
    pot: u64,
    score: u64,
}

#[derive(Clone, Serialize, Deserialize)]
enum Input {
    Bank,
}

fn mix(a: u64, b: u64) -> u64 {
    let product = (a ^ b).wrapping_add(1).wrapping_mul(0x9e37_79b9_7f4a_7c15);
    product ^ product >> 29
}

impl Simulation for Dice {
    const KIND: &'static str = "dice";
    const RULES_VERSION: u32 = 1;
    type Config = ();
    type Input = Input;
    type Snapshot = Self;
    type Summary = u64;
    type Error = Infallible;

    fn new((): (), seed: u64) -> Result<Self, Infallible> {
        Ok(Self { seed, tick: 0, pot: 0, score: 0 })
    }

    fn step(&mut self, inputs: &[Input]) {
        for Input::Bank in inputs {
            self.score = self.score.saturating_add(std::mem::take(&mut self.pot));
        }
        let roll = mix(self.seed, self.tick) % 6 + 1;
        self.pot = if roll == 1 { 0 } else { self.pot.saturating_add(roll) };
        self.tick = self.tick.saturating_add(1);
    }

    fn tick(&self) -> u64 {
        self.tick
    }

    fn seed(&self) -> u64 {
        self.seed
    }

    fn digest(&self) -> u64 {
        [self.tick, self.pot, self.score].into_iter().fold(self.seed, mix)
    }

    fn snapshot(&self) -> Self {
        self.clone()
    }

    fn restore(snapshot: Self) -> Result<Self, Infallible> {
        Ok(snapshot)
    }

    fn summary(&self) -> u64 {
        self.score
    }
}

fn play(recording: &mut Recording<Dice>, until_tick: u64, bank_at: u64) {
    while recording.game().tick < until_tick {
        recording.step(if recording.game().pot >= bank_at { &[Input::Bank] } else { &[] });
    }
}

fn main() -> persistence::Result<()> {
    let Ok(mut recording) = Recording::<Dice>::new((), 7);
    play(&mut recording, 500, 20);

    let store = MemoryStore::default(); // `DirStore::new(folder)` keeps files instead.
    let saves = Shelf::<Dice>::saves(&store);
    let key = saves.put("Player One", &recording)?;
    let mut resumed = saves.load(&key)?;
    play(&mut resumed, 1000, 20);

    let replay = resumed.to_replay()?;
    let mut watched = Recording::<Dice>::from_bytes(&replay)?;
    watched.verify()?;
    println!("{} points, verified from a replay of {} bytes", watched.game().score, replay.len());

    watched.seek(250)?;
    play(&mut watched, 1000, 30);
    println!("{} points when bolder from tick 250", watched.game().score);

    watched.seek(0)?;
    resumed.seek(0)?;
    if let Some(difference) = persistence::diff(&mut resumed, &mut watched)? {
        println!("the two games part at tick {}", difference.tick);
    }
    Ok(())
}
