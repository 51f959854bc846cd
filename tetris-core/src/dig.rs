//! The garbage of the dig goal.

use rand::Rng;
use serde::{Deserialize, Serialize};

use crate::bag::{Stream, stream_at, take_digit};

/// The rows of garbage to clear.
pub(crate) const DIG_ROWS: u32 = 18;
/// How many of them show at a time, if that is at most half of the visible rows.
const SHOWING: u32 = 10;

/// How far a dig has got. Neither count passes [`DIG_ROWS`].
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Dig {
    /// Rows that have risen.
    pub raised: u32,
    /// Cleared rows that held a grey cell.
    pub cleared: u32,
}

impl Dig {
    pub fn left(self) -> u32 {
        DIG_ROWS - self.cleared
    }

    pub fn count_cleared(&mut self, rows: u32) {
        self.cleared = DIG_ROWS.min(self.cleared + rows);
    }

    /// Whether another row must rise, with `showing` on a board of `rows` visible rows.
    pub fn needs_row(self, showing: u32, rows: u32) -> bool {
        self.raised < DIG_ROWS && showing < self.left().min(SHOWING).min(rows / 2)
    }

    /// Counts a row as risen, and returns its hole, which is never under that of the row before.
    pub fn take_row(&mut self, seed: u64, cols: u32) -> u32 {
        let mut rng = stream_at(seed, Stream::Dig, 0);
        let mut hole = take_digit(&mut rng.next_u64(), cols);
        for _ in 0..self.raised {
            hole = (hole + 1 + take_digit(&mut rng.next_u64(), cols - 1)) % cols;
        }
        self.raised += 1;
        hole
    }
}
