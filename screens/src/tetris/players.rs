//! Who plays a game.

use super::computer::Computer;
use crate::settings::bindings::Seat;
use crate::settings::{Rival, Settings};
use std::collections::BTreeMap;

/// A stored game has one name, so its notes keep the second player under one of these.
const PERSON: &str = "second player";
const COMPUTER: &str = "computer";
/// The rounds that each had won before this one.
pub const WINS: &str = "wins";

pub type Notes = BTreeMap<String, String>;

#[derive(Clone)]
pub struct Players {
    pub names: Vec<String>,
    /// The second player, if that is the computer.
    pub computer: Option<Computer>,
    /// How many rounds of this match each has won.
    pub wins: [u32; 2],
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
        let mut players =
            Self { names: vec![or_else(name, "Player 1")], computer: None, wins: [0; 2] };
        if count == 1 {
            return players;
        }
        if let Some((first, second)) = notes.get(WINS).and_then(|wins| wins.split_once(' ')) {
            players.wins = [first, second].map(|wins| wins.parse().unwrap_or(0));
        }
        if let Some(strength) = notes.get(COMPUTER) {
            let known = Rival::ALL.into_iter().find(|rival| rival.name() == strength);
            players.computer = Some(Computer::new(known.unwrap_or(Rival::Medium)));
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
