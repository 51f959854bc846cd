//! What a player does, and which keys are down.

use serde::{Deserialize, Serialize};

use crate::config::Config;
use crate::placement::Placement;
use crate::spin::Spin;

/// A control of the game.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Key {
    /// Shifts left, and repeats while held.
    Left,
    /// Shifts right, and repeats while held.
    Right,
    /// Falls one row at once, and faster while held.
    SoftDrop,
    /// Falls all the way and locks.
    HardDrop,
    /// Turns clockwise.
    Clockwise,
    /// Turns anticlockwise.
    Anticlockwise,
    /// Swaps the piece with the held one, once a lock.
    Hold,
}

impl Key {
    /// Every key.
    pub const ALL: &[Self] = &[
        Self::Left,
        Self::Right,
        Self::SoftDrop,
        Self::HardDrop,
        Self::Clockwise,
        Self::Anticlockwise,
        Self::Hold,
    ];

    /// A press and its release.
    pub fn tap(self) -> [Input; 2] {
        [Input::Press(self), Input::Release(self)]
    }

    /// Its bit in a set of keys.
    fn bit(self) -> u8 {
        1 << self as u8
    }
}

/// One thing done in a tick. An input that cannot act does nothing.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "snake_case", deny_unknown_fields)]
#[non_exhaustive]
pub enum Input {
    /// A key goes down. Ignored if it is down already.
    Press(Key),
    /// A key comes up.
    Release(Key),
    /// Locks the active piece there, with the best spin that it can score, and scores as a hard
    /// drop does. Unless [`Game::can_place`](crate::Game::can_place), it is
    /// [refused](crate::Event::Refused).
    Place(Placement),
    /// The same with a chosen spin, which must be one of [`Game::spins`](crate::Game::spins).
    PlaceWithSpin {
        /// Where the piece locks.
        placement: Placement,
        /// The spin that it scores.
        spin: Spin,
    },
}

/// The keys that are down, and the repeats of left and right.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Keyboard {
    /// The set of keys that are down.
    pub down: u8,
    /// -1 or 1 while left or right repeats, or else 0.
    pub direction: i8,
    pub ticks_to_repeat: u32,
}

impl Keyboard {
    pub fn is_down(&self, key: Key) -> bool {
        self.down & key.bit() != 0
    }

    /// Returns whether the key was up.
    pub fn press(&mut self, key: Key) -> bool {
        let was_up = !self.is_down(key);
        self.down |= key.bit();
        was_up
    }

    pub fn release(&mut self, key: Key, config: &Config) {
        self.down &= !key.bit();
        // If the opposite key is still down, it takes over, after a fresh wait.
        let held = i8::from(self.is_down(Key::Right)) - i8::from(self.is_down(Key::Left));
        if matches!(key, Key::Left | Key::Right) && held != self.direction {
            self.charge(held, config);
        }
    }

    /// Starts the wait for the first repeat. The latest direction wins.
    pub fn charge(&mut self, direction: i8, config: &Config) {
        self.direction = direction;
        self.ticks_to_repeat = if direction == 0 { 0 } else { config.das };
    }

    /// Lets a tick pass. Returns whether the held direction repeats in it.
    pub fn repeats(&mut self, config: &Config) -> bool {
        if self.direction == 0 {
            return false;
        }
        let is_due = self.ticks_to_repeat == 0;
        if is_due {
            self.ticks_to_repeat = config.arr;
        }
        self.ticks_to_repeat = self.ticks_to_repeat.saturating_sub(1);
        is_due
    }
}
