//! A game small enough to reason about, which can be made nondeterministic on purpose.

use std::cell::Cell;

use persistence::{Recording, Simulation};
use proptest::test_runner::{Config, RngSeed};
use serde::{Deserialize, Serialize};

thread_local! {
    /// The tick on which this "machine" computes the third cell wrongly.
    pub static FAULT_AT: Cell<Option<u64>> = const { Cell::new(None) };
    pub static STEPS: Cell<u64> = const { Cell::new(0) };
}

pub const FATAL: &[u8] = &[9, 9, 9, 9];
pub const LAST_TICK: u64 = 100_000;

/// Each input adds one to a cell. The config is the number of cells.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Toy<const RULES: u32 = 2> {
    pub seed: u64,
    pub tick: u64,
    pub cells: Vec<u64>,
}

#[derive(Debug, thiserror::Error)]
#[error("a toy needs 3 to 99 cells")]
pub struct BadSize;

impl<const RULES: u32> Simulation for Toy<RULES> {
    const KIND: &'static str = "toy";
    const RULES_VERSION: u32 = RULES;
    type Config = u8;
    type Input = u8;
    type Snapshot = Self;
    type Summary = u64;
    type Error = BadSize;

    fn new(cells: u8, seed: u64) -> Result<Self, BadSize> {
        Self::restore(Self { seed, tick: 0, cells: vec![seed % 10; cells.into()] })
    }

    fn step(&mut self, inputs: &[u8]) {
        if self.tick >= LAST_TICK {
            return;
        }
        assert!(inputs != FATAL, "a fault in the game");
        STEPS.set(STEPS.get() + 1);
        self.tick += 1;
        let fault = (FAULT_AT.get() == Some(self.tick)).then_some(&2);
        for &input in inputs.iter().chain(fault) {
            let index = usize::from(input) % self.cells.len();
            self.cells[index] = self.cells[index].wrapping_add(1);
        }
    }

    fn tick(&self) -> u64 {
        self.tick
    }

    fn seed(&self) -> u64 {
        self.seed
    }

    fn digest(&self) -> u64 {
        self.cells.iter().fold(self.tick, |sum, &cell| sum.wrapping_mul(1_000_003) ^ cell)
    }

    fn snapshot(&self) -> Self {
        self.clone()
    }

    fn restore(toy: Self) -> Result<Self, BadSize> {
        if (3..100).contains(&toy.cells.len()) { Ok(toy) } else { Err(BadSize) }
    }

    fn summary(&self) -> u64 {
        self.cells[0]
    }

    fn memory_bytes(&self) -> usize {
        100
    }

    fn name_item(&self, field: &str, indices: &[usize]) -> Option<String> {
        Some(format!("{field} number {}", indices.first()?))
    }
}

/// Plays on to `last_tick`, with an input on every third tick.
pub fn play<const RULES: u32>(recording: &mut Recording<Toy<RULES>>, last_tick: u64) {
    for tick in recording.game().tick..last_tick {
        recording.step(&[(tick % 251) as u8][..usize::from(tick % 3 == 0)]);
    }
}

pub fn played(last_tick: u64) -> Recording<Toy> {
    let mut recording = Recording::new(4, 7).unwrap();
    play(&mut recording, last_tick);
    recording
}

pub fn open(bytes: &[u8]) -> persistence::Result<Recording<Toy>> {
    Recording::from_bytes(bytes)
}

pub fn seeded(cases: u32) -> Config {
    Config { cases, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() }
}
