//! Prey that has got away from a predator which does not rest after a miss. The two may go on touching
//! for many ticks, and a new draw on each would make the chance of escape depend on the tick's length.

use serde::{Deserialize, Serialize};

use crate::dice::absorb;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Escape {
    pub predator: u64,
    pub prey: u64,
    /// From this tick a predator that is chasing may attack again, though the two have not parted.
    pub retry_at: u64,
}

impl Escape {
    fn pair(&self) -> (u64, u64) {
        (self.predator, self.prey)
    }
}

/// The escapes that hold, in order of the two ids.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(transparent)]
pub(crate) struct Escapes(Vec<Escape>);

impl Escapes {
    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub fn is_in_order(&self) -> bool {
        self.0.is_sorted_by(|a, b| a.pair() < b.pair())
    }

    pub fn find(&self, predator: u64, prey: u64) -> Option<Escape> {
        let index = self.0.binary_search_by_key(&(predator, prey), Escape::pair).ok()?;
        Some(self.0[index])
    }

    /// Keeps only these, and leaves their list empty.
    pub fn replace_with(&mut self, escapes: &mut Vec<Escape>) {
        self.0.clear();
        self.0.append(escapes);
        self.0.sort_unstable_by_key(Escape::pair);
    }

    /// Folds them into a digest.
    pub fn absorbed_by(&self, digest: u64) -> u64 {
        self.0.iter().flat_map(|it| [it.predator, it.prey, it.retry_at]).fold(digest, absorb)
    }
}
