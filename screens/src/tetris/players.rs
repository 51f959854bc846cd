//! Who plays a game.

use crate::settings::bindings::Seat;
use crate::settings::{Rival, Settings};
use std::collections::BTreeMap;
use tetris_core::Opponent;

/// A stored game has one name, so its notes keep the second player under one of these.
const PERSON: &str = "second player";
const COMPUTER: &str = "computer";

pub type Notes = BTreeMap<String, String>;

/// The computer player. The stronger it is, the fewer ticks it waits between keys.
pub fn computer(strength: Rival) -> Opponent {
    match strength {
        Rival::Easy => Opponent::new(30),
        Rival::Medium | Rival::Person => Opponent::new(14),
        Rival::Hard => Opponent::new(6),
    }
}

#[derive(Clone)]
pub struct Players {
    pub names: Vec<String>,
    /// The second player, if that is the computer.
    pub computer: Option<Opponent>,
}

impl Players {
    /// What a new game must note of its second player.
    pub fn notes(settings: &Settings) -> Notes {
        if settings.players == 1 {
            return Notes::new();
        }
        let (key, value) = match settings.opponent {
            Rival::Person => (PERSON, settings.second_name.trim()),
            strength => (COMPUTER, strength.name()),
        };
        Notes::from([(key.into(), value.into())])
    }

    /// The `count` players of a game with this name and these notes.
    pub fn new(name: &str, notes: &Notes, count: usize) -> Self {
        let or_else =
            |name: &str, unnamed: &str| if name.is_empty() { unnamed } else { name }.into();
        let mut players = Self { names: vec![or_else(name, "Player 1")], computer: None };
        if count == 1 {
            return players;
        }
        if let Some(strength) = notes.get(COMPUTER) {
            let known = Rival::ALL.into_iter().find(|rival| rival.name() == strength);
            players.computer = Some(computer(known.unwrap_or(Rival::Medium)));
            players.names.push(format!("Computer ({strength})"));
        } else {
            players.names.push(or_else(notes.get(PERSON).map_or("", String::as_str), "Player 2"));
        }
        players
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
