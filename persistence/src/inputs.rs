//! A recording's inputs, and their compact stored form.

use miniz_oxide::deflate::compress_to_vec;
use miniz_oxide::inflate::decompress_to_vec_with_limit;
use serde::de::{DeserializeOwned, IgnoredAny};
use serde::{Deserialize, Serialize};

use crate::encoding::{decode, encode};
use crate::error::{Error, Result};

/// To keep the memory that a file can ask for in proportion to its size, each deflated byte may
/// stand for one input and this many inflated bytes.
const MAX_RATIO: usize = 32;
/// A smaller file is allowed as much as one of this size.
const FREE_BYTES: usize = 128 << 10;
const DEFLATE_LEVEL: u8 = 6;

/// Inputs in order, each stamped with the tick that the game was at when it was given.
#[derive(Clone)]
pub(crate) struct Inputs<I> {
    pub ticks: Vec<u64>,
    pub values: Vec<I>,
}

/// Stored inputs are these two columns, deflated: about a byte a key press.
#[derive(Serialize, Deserialize)]
struct Columns<Gaps, Values> {
    /// The ticks since the input before, or since tick 0.
    gaps: Gaps,
    values: Values,
}

impl<I: Clone + Serialize + DeserializeOwned> Inputs<I> {
    pub fn new() -> Self {
        Self { ticks: Vec::new(), values: Vec::new() }
    }

    pub fn push(&mut self, tick: u64, inputs: &[I]) {
        self.values.extend_from_slice(inputs);
        self.ticks.resize(self.values.len(), tick);
    }

    pub fn count_before(&self, tick: u64) -> usize {
        self.ticks.partition_point(|&at| at < tick)
    }

    pub fn at(&self, tick: u64) -> &[I] {
        let from = self.count_before(tick);
        let count = self.ticks[from..].iter().take_while(|&&at| at == tick).count();
        &self.values[from..from + count]
    }

    /// Forgets the inputs of `tick` and later.
    pub fn truncate(&mut self, tick: u64) {
        let kept = self.count_before(tick);
        self.ticks.truncate(kept);
        self.values.truncate(kept);
    }

    /// The inputs before `tick`, encoded but not yet deflated.
    pub fn encode_before(&self, tick: u64) -> Result<Vec<u8>> {
        let count = self.count_before(tick);
        let mut gaps = Vec::with_capacity(count);
        let mut previous = 0;
        for &at in &self.ticks[..count] {
            gaps.push(at - previous);
            previous = at;
        }
        encode(&Columns { gaps, values: &self.values[..count] })
    }

    pub fn deflate_before(&self, tick: u64) -> Result<Vec<u8>> {
        let plain = self.encode_before(tick)?;
        let mut deflated = compress_to_vec(&plain, DEFLATE_LEVEL);
        // Inflating ignores what follows the stream, so padding brings any inputs within the limit.
        let needed = self.count_before(tick).max(plain.len() / MAX_RATIO + 1);
        if needed > deflated.len().max(FREE_BYTES) {
            deflated.resize(needed, 0);
        }
        Ok(deflated)
    }

    pub fn inflate(deflated: &[u8]) -> Result<Self> {
        let allowed = deflated.len().max(FREE_BYTES);
        let plain = decompress_to_vec_with_limit(deflated, allowed.saturating_mul(MAX_RATIO))
            .map_err(|error| Error::damaged(format!("its inputs do not inflate: {error}")))?;
        // Counting them first takes no memory.
        let counted: Columns<Vec<IgnoredAny>, Vec<IgnoredAny>> = decode(&plain)?;
        if counted.gaps.len() != counted.values.len() || counted.values.len() > allowed {
            return Err(Error::damaged("it has a false number of inputs"));
        }
        let Columns::<Vec<u64>, Vec<I>> { gaps: mut ticks, values } = decode(&plain)?;
        for index in 1..ticks.len() {
            ticks[index] = ticks[index].saturating_add(ticks[index - 1]);
        }
        Ok(Self { ticks, values })
    }
}
