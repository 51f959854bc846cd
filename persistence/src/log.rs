//! What a replay is made of: a start, tick-stamped inputs, and digests to check against.

use miniz_oxide::deflate::compress_to_vec;
use miniz_oxide::inflate::decompress_to_vec_with_limit;
use serde::de::{DeserializeOwned, IgnoredAny};
use serde::{Deserialize, Deserializer, Serialize, Serializer, de, ser};

use crate::envelope::decode;
use crate::error::{Error, Result};
use crate::simulation::Simulation;

/// The ticks between a recording's digests, unless it is told otherwise.
pub const DEFAULT_DIGEST_EVERY: u64 = 120;
/// The most ticks between two digests. It bounds the work of finding out that a replay is false.
pub const MAX_DIGEST_EVERY: u64 = 1_000_000;

#[derive(Clone, Serialize, Deserialize)]
#[serde(bound = "", rename_all = "snake_case")]
pub(crate) enum Start<S: Simulation> {
    Seed { config: S::Config, seed: u64 },
    Snapshot(S::Snapshot),
}

#[derive(Clone, Serialize, Deserialize)]
#[serde(bound = "")]
pub(crate) struct Log<S: Simulation> {
    pub start: Start<S>,
    pub inputs: Inputs<S::Input>,
    /// Ticks and their digests, in rising order. The first is the start's.
    pub checks: Vec<(u64, u64)>,
}

impl<S: Simulation> Log<S> {
    pub fn new(start: Start<S>, game: &S) -> Self {
        let inputs = Inputs { ticks: Vec::new(), values: Vec::new() };
        Self { start, inputs, checks: vec![(game.tick(), game.digest())] }
    }

    pub fn starts_from_seed(&self) -> bool {
        matches!(self.start, Start::Seed { .. })
    }

    pub fn first_tick(&self) -> u64 {
        self.checks[0].0
    }

    /// Refuses a loaded log that no recording up to `last_tick` could have made.
    pub fn validate(&self, last_tick: u64) -> Result<()> {
        let Some((&(first, _), &(last, _))) = self.checks.first().zip(self.checks.last()) else {
            return Err(Error::damaged("it has no digests"));
        };
        let near = |from: u64, to: u64| from <= to && to - from <= MAX_DIGEST_EVERY;
        if !self.checks.is_sorted_by(|a, b| a.0 != b.0 && near(a.0, b.0)) || !near(last, last_tick)
        {
            return Err(Error::damaged("its digests are out of order or too far apart"));
        }
        if !self.inputs.ticks.iter().all(|tick| (first..last_tick).contains(tick)) {
            return Err(Error::damaged("it has inputs outside its ticks"));
        }
        Ok(())
    }

    pub fn starting_game(&self) -> Result<S> {
        let game = match self.start.clone() {
            Start::Seed { config, seed } => S::new(config, seed),
            Start::Snapshot(snapshot) => S::restore(snapshot),
        };
        let game = game.map_err(Error::invalid)?;
        if (game.tick(), game.digest()) != self.checks[0] {
            return Err(self.diverged(self.first_tick()));
        }
        Ok(game)
    }

    pub fn digest_at(&self, tick: u64) -> Option<u64> {
        let index = self.checks.binary_search_by_key(&tick, |check| check.0).ok()?;
        Some(self.checks[index].1)
    }

    pub fn diverged(&self, first_mismatch: u64) -> Error {
        let last_match = self.checks.iter().map(|check| check.0).rfind(|&at| at < first_mismatch);
        Error::Diverged { last_match, first_mismatch }
    }

    /// Forgets all that happened after `tick`.
    pub fn truncate(&mut self, tick: u64) {
        let kept = self.inputs.ticks.partition_point(|&at| at < tick);
        self.inputs.ticks.truncate(kept);
        self.inputs.values.truncate(kept);
        self.checks.truncate(self.checks.partition_point(|check| check.0 <= tick));
    }
}

/// Inputs in order, each stamped with the tick that the game was at when it was given.
#[derive(Clone)]
pub(crate) struct Inputs<I> {
    pub ticks: Vec<u64>,
    pub values: Vec<I>,
}

impl<I: Clone> Inputs<I> {
    pub fn push(&mut self, tick: u64, inputs: &[I]) {
        self.values.extend_from_slice(inputs);
        self.ticks.resize(self.values.len(), tick);
    }

    pub fn at(&self, tick: u64) -> &[I] {
        let from = self.ticks.partition_point(|&at| at < tick);
        let count = self.ticks[from..].iter().take_while(|&&at| at == tick).count();
        &self.values[from..from + count]
    }
}

/// Stored inputs are these two columns, deflated: about a byte a key press.
#[derive(Serialize, Deserialize)]
struct Columns<Gaps, Values> {
    /// The ticks since the input before, or since tick 0.
    gaps: Gaps,
    values: Values,
}

/// To keep the memory that a file can ask for in proportion to its size, each deflated byte may
/// stand for one input and this many inflated bytes.
const MAX_RATIO: usize = 32;
/// A smaller file is allowed as much as one of this size.
const FREE_BYTES: usize = 128 << 10;

impl<I: Serialize> Serialize for Inputs<I> {
    fn serialize<Z: Serializer>(&self, serializer: Z) -> Result<Z::Ok, Z::Error> {
        let earlier = std::iter::once(&0).chain(&self.ticks);
        let gaps: Vec<u64> =
            self.ticks.iter().zip(earlier).map(|(at, before)| at - before).collect();
        let columns = Columns { gaps, values: &self.values };
        let plain = rmp_serde::to_vec_named(&columns).map_err(ser::Error::custom)?;
        let mut deflated = compress_to_vec(&plain, 6);
        // Inflating ignores what follows the stream, so padding brings any inputs within the limit.
        let needed = self.values.len().max(plain.len() / MAX_RATIO + 1);
        if needed > deflated.len().max(FREE_BYTES) {
            deflated.resize(needed, 0);
        }
        serializer.serialize_bytes(&deflated)
    }
}

impl<'de, I: DeserializeOwned> Deserialize<'de> for Inputs<I> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let deflated = <&[u8]>::deserialize(deserializer)?;
        let allowed = deflated.len().max(FREE_BYTES);
        let plain = decompress_to_vec_with_limit(deflated, allowed.saturating_mul(MAX_RATIO))
            .map_err(|error| de::Error::custom(format!("its inputs do not inflate: {error}")))?;
        // Counting them takes no memory.
        let counted: Columns<Vec<IgnoredAny>, Vec<IgnoredAny>> =
            decode(&plain).map_err(de::Error::custom)?;
        if counted.gaps.len() != counted.values.len() || counted.values.len() > allowed {
            return Err(de::Error::custom("it has a false number of inputs"));
        }
        let Columns::<Vec<u64>, _> { gaps: mut ticks, values } =
            decode(&plain).map_err(de::Error::custom)?;
        let mut tick = 0u64;
        for gap in &mut ticks {
            tick = tick.saturating_add(*gap);
            *gap = tick;
        }
        Ok(Self { ticks, values })
    }
}
