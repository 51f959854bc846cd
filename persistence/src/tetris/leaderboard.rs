//! Each played entry is a replay file of its own, and each import one file, so damage to one
//! file hides nothing else.

use std::collections::HashMap;

use serde::{Deserialize, Serialize};
use tetris_core::{Config, End, Game, Goal, Input};

use super::adapter::TetrisSummary;
use super::lines::{Lines, one_line};
use crate::clock::now_ms;
use crate::envelope::{self, FileKind, Header};
use crate::error::{Error, Result, in_file};
use crate::recording::{Recording, random_seed};
use crate::shelf::{Listing, Shelf, Stored};
use crate::store::Store;

const FOLDER: &str = "scores";

/// The results of people's finished games of Tetris, each with the replay that proves it.
pub struct Leaderboard<'a> {
    store: &'a dyn Store,
    replays: Shelf<'a, Game>,
}

/// The games that are ranked against each other.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub struct Category {
    /// What finishes the game. Sprints rank by time, and the rest by score.
    pub goal: Goal,
    /// The board's visible rows.
    pub rows: u32,
    /// The board's columns.
    pub cols: u32,
}

/// One result. An imported one has no replay, and 0 for its lines, level and ticks.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Entry {
    /// Whose.
    pub name: String,
    /// Points.
    pub score: u64,
    /// Lines cleared.
    pub lines: u64,
    /// The level reached.
    pub level: u32,
    /// The time played.
    pub ticks: u64,
    /// When it was added, in milliseconds since 1970.
    pub written_ms: u64,
    /// What it is ranked among.
    pub category: Category,
    /// Its place there, from 1. Of equal results, the earlier comes first.
    pub place: usize,
    /// The key of its [replay](Leaderboard::replay). Without one, it is unverified.
    pub replay: Option<String>,
}

/// Where a game stands on the leaderboard.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Rank {
    /// Its place in its category, from 1.
    pub place: usize,
    /// Its entry's [`replay`](Entry::replay).
    pub key: String,
    /// `false` if the same game, resumed from a save, once ended at least as well and kept its entry.
    pub is_new: bool,
}

#[derive(Serialize, Deserialize)]
struct Import {
    written_ms: u64,
    scores: Vec<(String, u64)>,
}

impl Category {
    /// The category of games with this config.
    pub fn of(&Config { goal, rows, cols, .. }: &Config) -> Self {
        Self { goal, rows, cols }
    }
}

impl Entry {
    fn played(replay: Option<String>, header: Header<TetrisSummary>) -> Self {
        let Header { name, tick: ticks, written_ms, summary, .. } = header;
        let TetrisSummary { score, lines, level, goal, rows, cols, .. } = summary;
        let category = Category { goal, rows, cols };
        Self { name, score, lines, level, ticks, written_ms, category, place: 0, replay }
    }

    fn imported(name: String, score: u64, written_ms: u64) -> Self {
        let category = Category::of(&Config::default());
        Self {
            name,
            score,
            lines: 0,
            level: 0,
            ticks: 0,
            written_ms,
            category,
            place: 0,
            replay: None,
        }
    }

    /// Less is better.
    fn standing(&self) -> u64 {
        if self.category.goal == Goal::Sprint { self.ticks } else { u64::MAX - self.score }
    }
}

impl<'a> Leaderboard<'a> {
    /// The leaderboard in `store`.
    pub fn new(store: &'a dyn Store) -> Self {
        Self { store, replays: Shelf::new(store, FOLDER, FileKind::Replay) }
    }

    /// Enters a game, or gives `None` if it does not rank: it must be [unassisted], played with keys
    /// from an empty board under the usual lock delay, and over; and a sprint must have reached its goal.
    ///
    /// [unassisted]: Recording::is_unassisted
    pub fn add(&self, name: &str, recording: &Recording<Game>) -> Result<Option<Rank>> {
        if !recording.is_unassisted() || !ranks(recording) {
            return Ok(None);
        }
        let key = self.replays.key(&format!("{:016x}", recording.id()));
        let standing = Entry::played(None, Header::of(recording.game())).standing();
        let mut is_new = false;
        self.store.locked(&mut || {
            let earlier = self.store.read(&key)?.and_then(|bytes| Header::read(&bytes).ok());
            is_new = earlier.is_none_or(|header| standing < Entry::played(None, header).standing());
            if is_new { self.replays.put_at(&key, name, recording) } else { Ok(()) }
        })?;
        let Listing { entries, mut problems } = self.list()?;
        match entries.iter().find(|entry| entry.replay.as_ref() == Some(&key)) {
            Some(entry) => Ok(Some(Rank { place: entry.place, key, is_new })),
            None => problems.pop().map_or(Ok(None), Err),
        }
    }

    /// Every entry, by category with the standard board's first, and best first within each.
    pub fn list(&self) -> Result<Listing<Entry>> {
        let Listing { entries: played, mut problems } = self.replays.list()?;
        let played =
            played.into_iter().map(|Stored { key, header }| Entry::played(Some(key), header));
        let imports =
            Listing::read(self.store, FOLDER, FileKind::Scores, |_, bytes| match envelope::open(
                bytes,
            )? {
                (FileKind::Scores, content) => envelope::decode::<Import>(content),
                (other, _) => Err(other.instead_of("scores")),
            })?;
        problems.extend(imports.problems);
        let imported = imports.entries.into_iter().flat_map(|Import { written_ms, scores }| {
            scores.into_iter().map(move |(name, score)| Entry::imported(name, score, written_ms))
        });

        let mut entries: Vec<Entry> = played.chain(imported).collect();
        let standard = Category::of(&Config::default());
        entries.sort_by_key(|entry @ &Entry { category, written_ms, .. }| {
            let odd_size = (category.rows, category.cols) != (standard.rows, standard.cols);
            (odd_size, category, entry.standing(), written_ms)
        });
        for category in entries.chunk_by_mut(|a, b| a.category == b.category) {
            category.iter_mut().zip(1..).for_each(|(entry, place)| entry.place = place);
        }
        Ok(Listing { entries, problems })
    }

    /// An entry's game, standing at its start.
    pub fn replay(&self, key: &str) -> Result<Recording<Game>> {
        self.replays.load(key)
    }

    /// Plays an entry's replay and checks that it earns the entry. Gives `false` if it has none.
    pub fn verify(&self, entry: &Entry) -> Result<bool> {
        let Some(key) = &entry.replay else { return Ok(false) };
        let mut recording = self.replay(key)?.with_keyframe_budget(0);
        in_file(key, || {
            recording.verify()?;
            let Entry { name, written_ms, place, replay, .. } = entry.clone();
            let earned = Entry::played(replay, Header::of(recording.game()));
            if ranks(&recording) && *entry == (Entry { name, written_ms, place, ..earned }) {
                Ok(true)
            } else {
                Err(Error::invalid("its replay does not earn its entry"))
            }
        })
    }

    /// Adds a `record.txt`'s pairs of name and score, all or none, and tells how many were new.
    pub fn import(&self, text: &str) -> Result<usize> {
        let (mut lines, mut pairs) = (Lines::new(text), Vec::new());
        while let Some(name) = lines.next() {
            pairs.push((one_line(name), lines.number("the score after a name", 0..=u64::MAX)?));
        }
        let mut added = 0;
        self.store.locked(&mut || {
            // Counted, since a player may really have made the same score twice.
            let mut known = HashMap::<_, usize>::new();
            for entry in self.list()?.entries {
                *known.entry((one_line(&entry.name), entry.score)).or_default() += 1;
            }
            let mut scores = pairs.clone();
            scores
                .retain(|pair| known.get_mut(pair).filter(|n| **n > 0).map(|n| *n -= 1).is_none());
            added = scores.len();
            if added == 0 {
                return Ok(());
            }
            let written_ms = now_ms();
            let key = format!("{FOLDER}/{written_ms}-{}.scores", random_seed());
            let bytes = envelope::seal(FileKind::Scores, &Import { written_ms, scores }, &())?;
            in_file(&key, || Ok(self.store.replace(&key, &bytes)?))
        })?;
        Ok(added)
    }
}

impl Listing<Entry> {
    /// The entries as a `record.txt`.
    pub fn to_record_txt(&self) -> String {
        self.entries.iter().map(|it| format!("{}\n{}\n", one_line(&it.name), it.score)).collect()
    }
}

fn ranks(recording: &Recording<Game>) -> bool {
    let (game, log) = (recording.game(), &recording.log);
    let (config, usual) = (game.config(), Config::default());
    game.end().is_some_and(|end| end == End::Goal || config.goal != Goal::Sprint)
        && log.starts_from_seed()
        && (config.lock_delay, config.lock_resets) == (usual.lock_delay, usual.lock_resets)
        && config.queue.is_empty()
        && config.board.as_ref().is_none_or(|board| board.stack().len() == 0)
        && log
            .inputs
            .values
            .iter()
            .all(|input| matches!(input, Input::Press(_) | Input::Release(_)))
}
