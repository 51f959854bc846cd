//! What a replay is made of: a start, tick-stamped inputs, and digests to check against.

use std::sync::Arc;

use serde::{Deserialize, Serialize, Serializer};
use xxhash_rust::xxh3::xxh3_64_with_seed;

use crate::error::{Error, Result};
use crate::header::Header;
use crate::inputs::Inputs;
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

/// A tick, and the game's digest there.
pub(crate) type Check = (u64, u64);

#[derive(Clone)]
pub(crate) struct Log<S: Simulation> {
    /// Shared, so that a copy of the log does not copy a snapshot.
    start: Arc<Start<S>>,
    pub inputs: Inputs<S::Input>,
    /// In rising order. The first is the start's.
    pub checks: Vec<Check>,
    /// Where it was loaded. This is no check, so that a resumed game's replay equals an unbroken one's.
    loaded_at: Option<Check>,
}

/// A log as it is read from a file.
#[derive(Deserialize)]
#[serde(bound = "")]
pub(crate) struct StoredLog<'a, S: Simulation> {
    start: Start<S>,
    #[serde(borrow)]
    inputs: &'a [u8],
    checks: Vec<Check>,
}

/// A log as it is written.
#[derive(Serialize)]
#[serde(bound = "")]
pub(crate) struct LogToStore<'a, S: Simulation> {
    start: &'a Start<S>,
    #[serde(serialize_with = "as_bytes")]
    inputs: Vec<u8>,
    checks: &'a [Check],
}

fn as_bytes<Z: Serializer>(bytes: &[u8], serializer: Z) -> Result<Z::Ok, Z::Error> {
    serializer.serialize_bytes(bytes)
}

impl<S: Simulation> Log<S> {
    pub fn new(start: Start<S>, game: &S) -> Self {
        let checks = vec![(game.tick(), game.digest())];
        Self { start: Arc::new(start), inputs: Inputs::new(), checks, loaded_at: None }
    }

    /// Refuses a log that no recording with this header could have made.
    pub fn load(
        StoredLog { start, inputs, checks }: StoredLog<S>,
        header: &Header,
    ) -> Result<Self> {
        let inputs = Inputs::inflate(inputs)?;
        let (Some(&(first, _)), Some(&(last, _))) = (checks.first(), checks.last()) else {
            return Err(Error::damaged("it has no digests"));
        };
        let is_near = |from: u64, to: u64| from <= to && to - from <= MAX_DIGEST_EVERY;
        let are_in_step =
            checks.is_sorted_by(|&(from, _), &(to, _)| from != to && is_near(from, to));
        if !are_in_step || !is_near(last, header.tick) {
            return Err(Error::damaged("its digests are out of order or too far apart"));
        }
        if !inputs.ticks.iter().all(|tick| (first..header.tick).contains(tick)) {
            return Err(Error::damaged("it has inputs outside its ticks"));
        }
        let loaded_at = Some((header.tick, header.digest));
        Ok(Self { start: Arc::new(start), inputs, checks, loaded_at })
    }

    /// All that happened up to `tick`.
    pub fn to_store(&self, tick: u64) -> Result<LogToStore<'_, S>> {
        let inputs = self.inputs.deflate_before(tick)?;
        Ok(LogToStore {
            start: &self.start,
            inputs,
            checks: &self.checks[..self.checks_up_to(tick)],
        })
    }

    pub fn starts_from_seed(&self) -> bool {
        matches!(*self.start, Start::Seed { .. })
    }

    pub fn first_tick(&self) -> u64 {
        self.checks[0].0
    }

    /// The game at the start, which must be under the version `rules` of its rules.
    pub fn starting_game(&self, rules: u32) -> Result<S> {
        let game = match Start::<S>::clone(&self.start) {
            Start::Seed { config, seed } => S::new(config, seed),
            Start::Snapshot(snapshot) => S::restore(snapshot),
        };
        let game = game.map_err(Error::invalid)?;
        require_rules(&game, rules)?;
        if (game.tick(), game.digest()) != self.checks[0] {
            return Err(self.diverged(self.first_tick()));
        }
        Ok(game)
    }

    pub fn digest_at(&self, tick: u64) -> Option<u64> {
        let index = self.checks.binary_search_by_key(&tick, |&(at, _)| at).ok()?;
        Some(self.checks[index].1)
    }

    pub fn diverged(&self, first_mismatch: u64) -> Error {
        let last_match = self.checks.iter().map(|&(at, _)| at).rfind(|&at| at < first_mismatch);
        Error::Diverged { last_match, first_mismatch }
    }

    /// Forgets all that happened after `tick`.
    pub fn truncate(&mut self, tick: u64) {
        self.inputs.truncate(tick);
        self.checks.truncate(self.checks_up_to(tick));
        self.loaded_at.take_if(|&mut (at, _)| at > tick);
    }

    fn checks_up_to(&self, tick: u64) -> usize {
        self.checks.partition_point(|&(at, _)| at <= tick)
    }

    /// Two games with equal lineages at a tick started alike and had the same inputs until then.
    pub fn lineage(&self, tick: u64) -> Result<u64> {
        let (_, first_digest) = self.checks[0];
        Ok(xxh3_64_with_seed(&self.inputs.encode_before(tick)?, first_digest))
    }

    /// Whether this is the play of a stored file, from the same start, if it came as far.
    pub fn continues(&self, stored: &Header) -> Result<bool> {
        Ok(match stored.lineage {
            Some(lineage) => lineage == self.lineage(stored.tick)?,
            // Release 0.1.0 stored none.
            None => self.loaded_at == Some((stored.tick, stored.digest)),
        })
    }

    pub fn starts_at(&self, stored: &Header) -> bool {
        self.checks[0] == (stored.tick, stored.digest)
    }
}

pub(crate) fn require_rules<S: Simulation>(game: &S, stored: u32) -> Result<()> {
    let known = game.rules_version();
    if known == stored { Ok(()) } else { Err(Error::OtherRules { found: stored, known }) }
}
