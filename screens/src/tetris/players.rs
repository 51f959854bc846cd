//! Who plays a game.

use crate::settings::bindings::Seat;
use crate::settings::{Rival, Settings};
use std::collections::BTreeMap;
use tetris_core::Opponent;

/// A stored game has one name, so its notes keep the second player under one of these.
const PERSON: &str = "second player";
const COMPUTER: &str = "computer";

pub type Notes = BTreeMap<String, String>;

#[derive(Clone)]
pub struct Players {
    pub names: Vec<String>,
    /// The second player, if that is the computer.
    pub computer: Option<Opponent>,
}

impl Players {
    /// What a new game must note of its second player.
    pub fn notes(settings: &Settings) -> Notes {
        let note = match settings.opponent {
            Rival::Person => (PERSON.into(), settings.second_name.trim().into()),
            strength => (COMPUTER.into(), format!("{strength:?}").to_lowercase()),
        };
        (settings.players == 2).then_some(note).into_iter().collect()
    }

    /// The `count` players of a game with this name and these notes.
    pub fn new(name: &str, notes: &Notes, count: usize) -> Self {
        let strength = notes.get(COMPUTER).filter(|_| count == 2);
        let computer = strength.map(|strength| match strength.as_str() {
            "easy" => Opponent::new(30),
            "hard" => Opponent::new(6),
            _ => Opponent::new(14),
        });
        let second = strength
            .map(|strength| format!("Computer ({strength})"))
            .or(notes.get(PERSON).cloned());
        let names = [name.into(), second.unwrap_or_default()].into_iter().zip(1..=count);
        let names = names
            .map(|(name, number)| if name.is_empty() { format!("Player {number}") } else { name });
        Self { names: names.collect(), computer }
    }

    /// Whose keys each person uses.
    pub fn seats(&self) -> &'static [Seat] {
        if self.names.len() == 2 && self.computer.is_none() {
            &[Seat::Left, Seat::Right]
        } else {
            &[Seat::Solo]
        }
    }
}
