//! The garbage that waits to rise under a player's stack.

use std::collections::VecDeque;

use rand::Rng;
use serde::{Deserialize, Serialize};

use crate::bag::{Stream, stream_at, take_digit};

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Garbage {
    /// Oldest first. Each has at least one row.
    pub waiting: VecDeque<Attack>,
    /// Attacks received in all. It picks the draw for the next hole, so that both players get the
    /// same holes in the same order.
    pub received: u64,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Attack {
    pub rows: u32,
    pub hole: u32,
}

impl Garbage {
    pub fn rows(&self) -> u32 {
        self.waiting.iter().fold(0, |rows, attack| rows.saturating_add(attack.rows))
    }

    /// Adds an attack, unless it has no rows or its hole is off the board. The seed picks a hole
    /// that is not given.
    pub fn receive(&mut self, rows: u32, hole: Option<u8>, seed: u64, cols: u32) {
        if rows == 0 || hole.is_some_and(|hole| u32::from(hole) >= cols) {
            return;
        }
        let mut draw = stream_at(seed, Stream::Garbage, self.received).next_u64();
        let hole = hole.map_or_else(|| take_digit(&mut draw, cols), u32::from);
        self.waiting.push_back(Attack { rows, hole });
        self.received = self.received.wrapping_add(1);
    }

    /// Removes the oldest waiting row, and returns its hole.
    pub fn take_row(&mut self) -> Option<u32> {
        let oldest = self.waiting.front_mut()?;
        oldest.rows -= 1;
        let hole = oldest.hole;
        if oldest.rows == 0 {
            self.waiting.pop_front();
        }
        Some(hole)
    }

    /// Spends an attack on waiting rows, one for one, and returns what is left of it.
    pub fn cancel(&mut self, mut attack: u32) -> u32 {
        while let Some(oldest) = self.waiting.front_mut() {
            if oldest.rows > attack {
                oldest.rows -= attack;
                return 0;
            }
            attack -= oldest.rows;
            self.waiting.pop_front();
        }
        attack
    }
}
