//! What a player does, and which keys are down.

use serde::{Deserialize, Serialize};

use crate::config::Config;
use crate::piece::Piece;
use crate::placement::Placement;
use crate::rules::Style;
use crate::spin::Spin;

/// A control of the game. One that the [rules](crate::Rules) lack does nothing.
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
    /// Turns upside down, in one move.
    HalfTurn,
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
        Self::HalfTurn,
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
    /// An attack arrives. It waits, is cancelled and rises as one from a match's other player does.
    Garbage {
        /// How many rows.
        rows: u32,
        /// The column that is empty in them, or `None` for the seed's next choice.
        hole: Option<u8>,
    },
    /// A piece joins the queue: after the config's and those given before it, and ahead of the
    /// seed's, even if they already show. Up to 100,000 can wait.
    Piece(Piece),
}

impl Input {
    pub(crate) fn is_sideways(&self) -> bool {
        matches!(self, Self::Press(Key::Left | Key::Right) | Self::Release(Key::Left | Key::Right))
    }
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
    pub fn new(config: &Config) -> Self {
        let is_classic = config.rules.timing.style == Style::Classic;
        Self { ticks_to_repeat: if is_classic { config.das - 1 } else { 0 }, ..Self::default() }
    }

    pub fn is_down(&self, key: Key) -> bool {
        self.down & key.bit() != 0
    }

    /// Returns whether the key was up.
    pub fn press(&mut self, key: Key) -> bool {
        let was_up = !self.is_down(key);
        self.down |= key.bit();
        was_up
    }

    /// Returns the direction that takes over, 0 for none, if this release changes it.
    pub fn release(&mut self, key: Key) -> Option<i8> {
        self.down &= !key.bit();
        let held = i8::from(self.is_down(Key::Right)) - i8::from(self.is_down(Key::Left));
        (matches!(key, Key::Left | Key::Right) && held != self.direction).then_some(held)
    }

    /// Starts the wait for the first repeat. The latest direction wins.
    pub fn charge(&mut self, direction: i8, config: &Config) {
        self.direction = direction;
        self.ticks_to_repeat = match (direction, config.rules.timing.style) {
            (0, Style::Modern) => 0,
            // The count is kept, for a press in a pause to carry on from.
            (0, Style::Classic) => self.ticks_to_repeat.min(config.das - 1),
            _ => config.das,
        };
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
