//! A player's best games, and their record in matches.

use super::{figures, players::Players};
use crate::shell::Context;
use crate::shell::table::readable;
use persistence::{Category, Entry, Header, Leaderboard, MatchSummary, Shelf};
use tetris_core::{Config, Outcome, Player, Versus};

/// Each player's best entry in each category.
pub struct Bests(Vec<Entry>);

impl Bests {
    /// Entries that cannot be read are for the leaderboard to tell of.
    pub fn of(name: &str, cx: &Context) -> Self {
        let listing = Leaderboard::new(&*cx.store).list();
        let mut entries = listing.map(|listing| listing.entries).unwrap_or_default();
        entries.retain(|entry| entry.name == name.trim());
        // They come best first within each category.
        entries.dedup_by_key(|entry| entry.category);
        Self(entries)
    }

    /// The best of the games that rank with one of this config.
    pub fn like(&self, config: &Config) -> Option<&Entry> {
        config.preset()?;
        self.0.iter().find(|entry| entry.category == Category::of(config))
    }
}

/// An entry's time or its score, whichever it is ranked by.
pub fn result(entry: &Entry) -> String {
    figures::result(entry.category.goal, entry.score, entry.ticks).1
}

/// The finished matches in which a player had the first board.
pub struct Matches(Vec<Header<MatchSummary>>);

impl Matches {
    pub fn of(name: &str, cx: &mut Context) -> Self {
        let replays = readable(Shelf::<Versus>::replays(&*cx.store).list(), cx);
        let headers = replays.into_iter().map(|replay| replay.header);
        Self(
            headers
                .filter(|header| header.name == name.trim() && header.summary.end.is_some())
                .collect(),
        )
    }

    /// How many were won, and how many played, under the rules of `config`.
    pub fn tally(&self, config: &Config, against_computer: bool) -> (usize, usize) {
        let (mut won, mut played) = (0, 0);
        for header in &self.0 {
            let is_computer = Players::new("", &header.notes, 2).computer.is_some();
            if is_computer == against_computer
                && header.summary.players[0].preset == config.preset()
            {
                played += 1;
                won += usize::from(header.summary.end == Some(Outcome::Winner(Player::One)));
            }
        }
        (won, played)
    }
}
