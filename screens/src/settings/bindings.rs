//! Which key does what in Tetris.

use crate::toolkit::input::Key::{self, *};
use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;
use tetris_core::Key as Control;

/// Keys that mean the same on every screen.
const RESERVED: [Key; 6] = [Escape, F1, F2, F3, F4, F5];

/// Keys in the order of [`Action::ALL`].
pub type Layout = &'static [Key];
pub const ARROWS: Layout = &[Left, Right, Down, Space, Up, Z, C, A, R, H];
/// R lies too near to hold to be the key that starts again.
pub const WASD: Layout = &[A, D, S, Space, W, Q, E, F, T, H];
/// The arrows, out of the way of someone who plays on [`WASD`].
const FAR_ARROWS: Layout = &[Left, Right, Down, Enter, Up, Period, Slash, Comma];

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Action {
    Left,
    Right,
    SoftDrop,
    HardDrop,
    Clockwise,
    Anticlockwise,
    Hold,
    HalfTurn,
    Retry,
    Hint,
}

impl Action {
    pub const ALL: [Self; 10] = [
        Self::Left,
        Self::Right,
        Self::SoftDrop,
        Self::HardDrop,
        Self::Clockwise,
        Self::Anticlockwise,
        Self::Hold,
        Self::HalfTurn,
        Self::Retry,
        Self::Hint,
    ];

    pub fn name(self) -> &'static str {
        self.meaning().0
    }

    /// The game's control that it works, unless it is for the window.
    pub fn control(self) -> Option<Control> {
        self.meaning().1
    }

    fn meaning(self) -> (&'static str, Option<Control>) {
        match self {
            Self::Left => ("Move left", Some(Control::Left)),
            Self::Right => ("Move right", Some(Control::Right)),
            Self::SoftDrop => ("Soft drop", Some(Control::SoftDrop)),
            Self::HardDrop => ("Hard drop", Some(Control::HardDrop)),
            Self::Clockwise => ("Turn clockwise", Some(Control::Clockwise)),
            Self::Anticlockwise => ("Turn anticlockwise", Some(Control::Anticlockwise)),
            Self::Hold => ("Hold", Some(Control::Hold)),
            Self::HalfTurn => ("Half turn", Some(Control::HalfTurn)),
            Self::Retry => ("Start again", None),
            Self::Hint => ("Show the bot's move", None),
        }
    }
}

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

    /// Neither of two people may start again or ask the bot.
    fn has(self, action: Action) -> bool {
        self == Self::Solo || action.control().is_some()
    }

    /// Whether both seats can be taken in one game, so that they must not share a key.
    fn plays_with(self, other: Self) -> bool {
        (self == Self::Solo) == (other == Self::Solo)
    }
}

type Named = BTreeMap<Seat, BTreeMap<Action, Key>>;

/// A key for each action of each seat. No key serves twice in one game.
#[derive(Clone, PartialEq, Serialize, Deserialize)]
#[serde(try_from = "Named")]
pub struct Bindings(Named);

impl Default for Bindings {
    fn default() -> Self {
        let mut bindings = Self(Named::new());
        for (seat, layout) in Seat::ALL.into_iter().zip([ARROWS, WASD, FAR_ARROWS]) {
            bindings.lay_out(seat, layout);
        }
        bindings
    }
}

impl Bindings {
    /// A seat's actions in their order, each with its key.
    pub fn of(&self, seat: Seat) -> impl Iterator<Item = (Action, Key)> {
        self.0[&seat].iter().map(|(&action, &key)| (action, key))
    }

    /// The key of someone who plays alone.
    pub fn solo(&self, action: Action) -> Key {
        self.0[&Seat::Solo][&action]
    }

    pub fn action(&self, seat: Seat, key: Key) -> Option<Action> {
        self.of(seat).find(|&(_, bound)| bound == key).map(|(action, _)| action)
    }

    /// Gives a seat these keys, in the order of its actions. [`Self::check`] tells if they clash.
    pub fn lay_out(&mut self, seat: Seat, keys: &[Key]) {
        let actions = Action::ALL.into_iter().filter(|&action| seat.has(action));
        self.0.entry(seat).or_default().extend(actions.zip(keys.iter().copied()));
    }

    pub fn bind(&mut self, seat: Seat, action: Action, key: Key) -> Result<(), String> {
        self.check_one(seat, action, key)?;
        self.0.entry(seat).or_default().insert(action, key);
        Ok(())
    }

    pub fn check(&self) -> Result<(), String> {
        self.all().try_for_each(|(seat, action, key)| self.check_one(seat, action, key))
    }

    fn all(&self) -> impl Iterator<Item = (Seat, Action, Key)> {
        Seat::ALL
            .into_iter()
            .flat_map(|seat| self.of(seat).map(move |(action, key)| (seat, action, key)))
    }

    fn check_one(&self, seat: Seat, action: Action, key: Key) -> Result<(), String> {
        if !seat.has(action) {
            return Err(format!("“{}” is only for playing alone", action.name()));
        }
        if RESERVED.contains(&key) {
            return Err(format!("{key} is taken: Escape and F1 to F5 belong to the window"));
        }
        for (other_seat, other_action, other_key) in self.all() {
            let is_itself = (other_seat, other_action) == (seat, action);
            if other_key == key && other_seat.plays_with(seat) && !is_itself {
                let seat = other_seat.name().to_lowercase();
                return Err(format!("{key} is taken by “{}” ({seat})", other_action.name()));
            }
        }
        Ok(())
    }
}

impl TryFrom<Named> for Bindings {
    type Error = String;

    fn try_from(named: Named) -> Result<Self, String> {
        let mut bindings = Self::default();
        for (&seat, keys) in &named {
            bindings.0.entry(seat).or_default().extend(keys);
        }
        // Settings from before an action existed may use its key. It then gets the first free one.
        for (seat, action, key) in Self::default().all() {
            let is_named = named.get(&seat).is_some_and(|keys| keys.contains_key(&action));
            if action > Action::Hold && !is_named {
                let is_free = |&wish: &Key| bindings.check_one(seat, action, wish).is_ok();
                let free = [key].iter().chain(Key::ALL).copied().find(is_free);
                bindings.bind(seat, action, free.unwrap_or(key))?;
            }
        }
        bindings.check()?;
        Ok(bindings)
    }
}
