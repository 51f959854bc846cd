//! A set of seeds, written as `1,2,4..7`.

use std::fmt;
use std::ops::RangeInclusive;
use std::str::FromStr;

use anyhow::{Result, ensure};
use desktop::whole_number;

/// The most runs of a sweep, and so the most seeds.
pub const MAX_RUNS: usize = 10_000_000;

/// In rising order, each once.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Seeds(Vec<u64>);

impl Seeds {
    pub fn of(ranges: &[RangeInclusive<u64>]) -> Result<Self> {
        let mut seeds = Vec::new();
        for range in ranges {
            ensure!(!range.is_empty(), "a range of seeds must go from the lower to the higher");
            let room = (MAX_RUNS - seeds.len()) as u64;
            ensure!(
                range.end() - range.start() < room,
                "a sweep may have at most {MAX_RUNS} seeds"
            );
            seeds.extend(range.clone());
        }
        Ok(Self::from_iter(seeds))
    }

    pub fn union(&self, other: &Self) -> Self {
        self.0.iter().chain(&other.0).copied().collect()
    }

    pub fn as_slice(&self) -> &[u64] {
        &self.0
    }
}

impl FromIterator<u64> for Seeds {
    fn from_iter<I: IntoIterator<Item = u64>>(seeds: I) -> Self {
        let mut seeds = Vec::from_iter(seeds);
        seeds.sort_unstable();
        seeds.dedup();
        Self(seeds)
    }
}

/// Spaces and line breaks part seeds as commas do, so the output of `seq` reads too.
impl FromStr for Seeds {
    type Err = anyhow::Error;

    fn from_str(text: &str) -> Result<Self> {
        let ends: Vec<&str> =
            text.split("..").map(|it| it.trim_start_matches('=').trim()).collect();
        let text = ends.join("..");
        let mut ranges = Vec::new();
        for item in text.split(|letter: char| letter == ',' || letter.is_whitespace()) {
            if !item.is_empty() {
                let (first, last) = item.split_once("..").unwrap_or((item, item));
                ranges.push(whole_number(first)?..=whole_number(last)?);
            }
        }
        ensure!(!ranges.is_empty(), "at least one seed is needed");
        Self::of(&ranges)
    }
}

impl fmt::Display for Seeds {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        for (index, stretch) in self.0.chunk_by(|a, b| b - a == 1).enumerate() {
            let comma = if index > 0 { "," } else { "" };
            match stretch {
                [first, .., last] => write!(f, "{comma}{first}..{last}")?,
                _ => write!(f, "{comma}{}", stretch[0])?,
            }
        }
        Ok(())
    }
}
