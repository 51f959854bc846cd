//! What a recording keeps for seeking stays within its budget, whatever the game says of its size.

use std::convert::Infallible;

use persistence::{Recording, Simulation};
use serde::{Deserialize, Serialize};

/// A game that is nearly all heap, and does not say so. The config is its number of bytes.
#[derive(Clone, Serialize, Deserialize)]
struct Heavy {
    tick: u64,
    text: String,
}

impl Simulation for Heavy {
    const KIND: &'static str = "heavy";
    const RULES_VERSION: u32 = 1;
    type Config = usize;
    type Input = ();
    type Snapshot = Self;
    type Summary = ();
    type Error = Infallible;

    fn new(bytes: usize, _seed: u64) -> Result<Self, Infallible> {
        Ok(Self { tick: 0, text: "x".repeat(bytes) })
    }

    fn step(&mut self, _inputs: &[()]) {
        self.tick += 1;
    }

    fn tick(&self) -> u64 {
        self.tick
    }

    fn seed(&self) -> u64 {
        0
    }

    fn digest(&self) -> u64 {
        self.tick
    }

    fn snapshot(&self) -> Self {
        self.clone()
    }

    fn restore(game: Self) -> Result<Self, Infallible> {
        Ok(game)
    }

    fn summary(&self) {}

    fn lazy_snapshot(&self) -> impl Serialize {
        self
    }
}

const MEGABYTE: usize = 1 << 20;

/// The megabytes that playing a long game adds to a recording.
fn growth(recording: &mut Recording<Heavy>) -> usize {
    let allocated = allocation_counter::measure(|| {
        for _ in 0..50_000 {
            recording.step(&[]);
        }
    });
    allocated.bytes_current as usize / MEGABYTE
}

#[test]
fn a_recording_that_never_seeks_keeps_no_copies() {
    let Ok(mut recording) = Recording::<Heavy>::new(MEGABYTE, 0);
    assert_eq!(growth(&mut recording), 0);
}

#[test]
fn the_budget_binds_a_game_that_does_not_tell_its_size() {
    let Ok(recording) = Recording::<Heavy>::new(MEGABYTE, 0);
    let mut recording = recording.with_keyframe_budget(10 * MEGABYTE);
    assert!((4..10).contains(&growth(&mut recording)));
    recording.seek_near(40_000).unwrap();
    assert_eq!(recording.game().tick, 32_768);
}

#[test]
fn a_large_save_is_written_without_being_held() {
    let Ok(recording) = Recording::<Heavy>::new(70 * MEGABYTE, 0);
    let mut file = Vec::with_capacity(71 * MEGABYTE);
    let allocated = allocation_counter::measure(|| recording.write_save(&mut file).unwrap());
    assert!(allocated.bytes_max < MEGABYTE as u64, "{allocated:?}");
    assert_eq!(Recording::<Heavy>::from_bytes(&file).unwrap().game().text.len(), 70 * MEGABYTE);
}
