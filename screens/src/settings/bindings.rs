//! Which key does what in Tetris.

use crate::toolkit::input::Key::{self, *};
use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;
use tetris_core::Key as Action;

/// Keys that mean the same on every screen.
const RESERVED: [Key; 6] = [Escape, F1, F2, F3, F4, F5];

/// In the order of [`Action::ALL`].
pub type Preset = [Key; 7];
pub const ARROWS: Preset = [Left, Right, Down, Space, Up, Z, C];
pub const WASD: Preset = [A, D, S, Space, W, Q, E];
/// The arrows, out of the way of someone who plays on [`WASD`].
const FAR_ARROWS: Preset = [Left, Right, Down, Enter, Up, Period, Slash];

/// Who sits at the keyboard.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Seat {
    Solo,
    Left,
    Right,
}

impl Seat {
    pub const ALL: [Self; 3] = [Self::Solo, Self::Left, Self::Right];

    pub fn name(self) -> &'static str {
        match self {
            Self::Solo => "Playing alone",
            Self::Left => "Left player",
            Self::Right => "Right player",
        }
    }

    /// Whether both seats can be taken in one game, so that they must not share a key.
    fn plays_with(self, other: Self) -> bool {
        (self == Self::Solo) == (other == Self::Solo)
    }
}

pub fn action_name(action: Action) -> &'static str {
    // In the order of `Action::ALL`.
    [
        "Move left",
        "Move right",
        "Soft drop",
        "Hard drop",
        "Turn clockwise",
        "Turn anticlockwise",
        "Hold",
    ][action as usize]
}

/// The bindings as the settings file holds them.
type Named = BTreeMap<Seat, BTreeMap<Action, Key>>;

/// A key for each seat and action. No key serves twice in one game.
#[derive(Clone, Copy, PartialEq, Serialize, Deserialize)]
#[serde(into = "Named", try_from = "Named")]
pub struct Bindings([Preset; 3]);

impl Default for Bindings {
    fn default() -> Self {
        Self([ARROWS, WASD, FAR_ARROWS])
    }
}

impl Bindings {
    pub fn of(&self, seat: Seat) -> Preset {
        self.0[seat as usize]
    }

    pub fn action(&self, seat: Seat, key: Key) -> Option<Action> {
        let index = self.of(seat).iter().position(|&bound| bound == key)?;
        Some(Action::ALL[index])
    }

    pub fn set_solo(&mut self, preset: Preset) {
        self.0[Seat::Solo as usize] = preset;
    }

    pub fn bind(&mut self, seat: Seat, action: Action, key: Key) -> Result<(), String> {
        self.check(seat, action, key)?;
        self.0[seat as usize][action as usize] = key;
        Ok(())
    }

    fn all(&self) -> impl Iterator<Item = (Seat, Action, Key)> {
        Seat::ALL.into_iter().flat_map(|seat| {
            Action::ALL.iter().zip(self.of(seat)).map(move |(&action, key)| (seat, action, key))
        })
    }

    fn check(&self, seat: Seat, action: Action, key: Key) -> Result<(), String> {
        if RESERVED.contains(&key) {
            return Err(format!("{key} is taken: Escape and F1 to F5 belong to the window"));
        }
        for (other_seat, other_action, other_key) in self.all() {
            let is_itself = (other_seat, other_action) == (seat, action);
            if other_key == key && other_seat.plays_with(seat) && !is_itself {
                let action = action_name(other_action);
                let seat = other_seat.name().to_lowercase();
                return Err(format!("{key} is taken by “{action}” ({seat})"));
            }
        }
        Ok(())
    }
}

impl From<Bindings> for Named {
    fn from(bindings: Bindings) -> Self {
        let mut named = Self::new();
        for (seat, action, key) in bindings.all() {
            named.entry(seat).or_default().insert(action, key);
        }
        named
    }
}

impl TryFrom<Named> for Bindings {
    type Error = String;

    fn try_from(named: Named) -> Result<Self, String> {
        let mut bindings = Self::default();
        for (seat, keys) in named {
            for (action, key) in keys {
                bindings.0[seat as usize][action as usize] = key;
            }
        }
        for (seat, action, key) in bindings.all() {
            bindings.check(seat, action, key)?;
        }
        Ok(bindings)
    }
}
