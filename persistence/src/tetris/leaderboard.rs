//! Each played entry is a replay file of its own, and each import one file, so damage to one
//! file hides nothing else.

use std::collections::HashMap;

use serde::{Deserialize, Serialize};
use tetris_core::{Config, End, Game, Input};

use super::entry::{self, Entry};
use super::lines::{Lines, one_line};
use crate::encoding::decode;
use crate::envelope::{self, FileKind, is_damaged};
use crate::error::{Error, Result, in_file};
use crate::header::Header;
use crate::listing::{Listing, Stored};
use crate::recording::{Recording, random_seed};
use crate::shelf::{Purpose, Shelf, read_header};
use crate::store::{Store, next_ms};

const FOLDER: &str = "scores";

/// The results of people's finished games of Tetris, each with the replay that proves it.
///
/// ```
/// use persistence::{Leaderboard, MemoryStore, Recording};
/// use tetris_core::{Config, Game, Key};
///
/// let mut recording = Recording::<Game>::new(Config::default(), 7)?.played_by_person();
/// while recording.game().end().is_none() {
///     recording.step(&Key::HardDrop.tap());
/// }
/// let store = MemoryStore::default();
/// let leaderboard = Leaderboard::new(&store);
/// let rank = leaderboard.add("Player 1", &recording)?;
/// assert_eq!(rank.map(|rank| rank.place), Some(1));
/// assert!(leaderboard.verify(&leaderboard.list()?.entries[0])?);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub struct Leaderboard<'a> {
    store: &'a dyn Store,
    replays: Shelf<'a, Game>,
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
struct Import<Name> {
    written_ms: u64,
    scores: Vec<(Name, u64)>,
}

impl<'a> Leaderboard<'a> {
    /// The leaderboard in `store`.
    pub fn new(store: &'a dyn Store) -> Self {
        Self { store, replays: Shelf::new(store, FOLDER, Purpose::Replays) }
    }

    /// The folders of the store that hold its files.
    pub fn folders(&self) -> [&str; 2] {
        [FOLDER, self.replays.folder()]
    }

    /// Enters a game, or gives `None` if it does not rank.
    ///
    /// To rank, a game must be over and [unassisted](Recording::is_unassisted). It must have been
    /// played with keys, from an empty board, under a preset and its lock delay, and with its
    /// handling if that is [fixed](tetris_core::Preset::has_fixed_handling). A sprint or a dig must
    /// have reached its goal.
    pub fn add(&self, name: &str, recording: &Recording<Game>) -> Result<Option<Rank>> {
        if !recording.is_unassisted() || !ranks(recording) {
            return Ok(None);
        }
        let key = format!("{}/{:016x}.replay", self.replays.folder(), recording.id());
        let standing = Entry::played(None, Header::of(recording.game())).standing();
        let mut is_new = false;
        self.store.locked(&mut || {
            is_new = self.standing_of(&key)?.is_none_or(|earlier| standing < earlier);
            if is_new {
                let mut draft = recording.draft(FileKind::Replay);
                self.replays.write(&key, &self.replays.label_and_encode(name, &mut draft)?)?;
            }
            Ok(())
        })?;
        let Listing { entries, mut problems } = self.list()?;
        match entries.iter().find(|entry| entry.replay.as_ref() == Some(&key)) {
            Some(entry) => Ok(Some(Rank { place: entry.place, key, is_new })),
            None => problems.pop().map_or(Ok(None), Err),
        }
    }

    /// How good the entry under `key` is, if a whole one is there.
    fn standing_of(&self, key: &str) -> Result<Option<u64>> {
        match self.replays.read(key)? {
            Some(bytes) if !is_damaged(&bytes) => {
                let header = in_file(key, || read_header::<Game>(&bytes))?;
                Ok(Some(Entry::played(None, header).standing()))
            }
            _ => Ok(None),
        }
    }

    /// Every entry, by category with the standard board's first, and best first within each.
    pub fn list(&self) -> Result<Listing<Entry>> {
        let Listing { entries: played, mut problems } = self.replays.list()?;
        let imports = Listing::read(self.store, FOLDER, &[FileKind::Scores], |_, _, bytes| {
            read_import(bytes)
        })?;
        problems.extend(imports.problems);

        let imported: usize = imports.entries.iter().map(|import| import.scores.len()).sum();
        let mut entries = Vec::with_capacity(played.len() + imported);
        for Stored { key, header, .. } in played {
            entries.push(Entry::played(Some(key), header));
        }
        for Import { written_ms, scores } in imports.entries {
            for (name, score) in scores {
                entries.push(Entry::imported(name, score, written_ms));
            }
        }
        entry::rank(&mut entries);
        Ok(Listing { entries, problems })
    }

    /// An entry's game, standing at its start.
    pub fn replay(&self, key: &str) -> Result<Recording<Game>> {
        self.replays.load(key)
    }

    /// Plays an entry's replay and checks that it earns the entry. Gives `false` if it has none.
    pub fn verify(&self, entry: &Entry) -> Result<bool> {
        let Some(key) = &entry.replay else { return Ok(false) };
        let mut recording = self.replay(key)?;
        in_file(key, || {
            recording.verify()?;
            let Entry { name, written_ms, place, replay, .. } = entry.clone();
            let played = Entry::played(replay, Header::of(recording.game()));
            let earned = Entry { name, written_ms, place, ..played };
            if ranks(&recording) && *entry == earned {
                Ok(true)
            } else {
                Err(Error::invalid("its replay does not earn its entry"))
            }
        })
    }

    /// Adds a `record.txt`'s pairs of name and score, all or none, and tells how many were new.
    pub fn import(&self, text: &str) -> Result<usize> {
        let mut lines = Lines::new(text);
        let mut pairs = Vec::new();
        while let Some(name) = lines.next() {
            pairs.push((name, lines.number("the score after a name", 0..=u64::MAX)?));
        }
        let mut added = 0;
        self.store.locked(&mut || {
            let known = self.list()?.entries;
            // Counted, since a player may really have made the same score twice.
            let mut unmatched = HashMap::<_, usize>::new();
            for entry in &known {
                *unmatched.entry((one_line(&entry.name), entry.score)).or_default() += 1;
            }
            let mut scores = Vec::new();
            for &(name, score) in &pairs {
                let pair = (one_line(name), score);
                match unmatched.get_mut(&pair) {
                    Some(count) if *count > 0 => *count -= 1,
                    _ => scores.push(pair),
                }
            }
            added = scores.len();
            if added > 0 {
                self.write_import(&Import { written_ms: next_ms(self.store), scores })?;
            }
            Ok(())
        })?;
        Ok(added)
    }

    fn write_import(&self, import: &Import<impl Serialize>) -> Result<()> {
        let key = format!("{FOLDER}/{}-{}.scores", import.written_ms, random_seed());
        let mut bytes = Vec::new();
        envelope::seal(&mut bytes, FileKind::Scores, import, &())?;
        in_file(&key, || Ok(self.store.replace(&key, &bytes)?))
    }
}

fn read_import(bytes: &[u8]) -> Result<Import<String>> {
    match envelope::open(bytes)? {
        (FileKind::Scores, content) => decode(content),
        (other, _) => Err(other.instead_of("scores")),
    }
}

impl Listing<Entry> {
    /// The entries as a `record.txt`.
    pub fn to_record_txt(&self) -> String {
        self.entries.iter().map(|it| format!("{}\n{}\n", one_line(&it.name), it.score)).collect()
    }
}

/// Whether the game itself, whoever played it, is one that ranks.
fn ranks(recording: &Recording<Game>) -> bool {
    let game = recording.game();
    let config = game.config();
    let Some(preset) = config.preset() else { return false };
    let usual = Config::default().with_preset(preset);
    let controls = |config: &Config| (config.das, config.arr, config.previews);
    let is_key = |input: &Input| matches!(input, Input::Press(_) | Input::Release(_));
    game.end().is_some_and(|end| end == End::Goal || !config.goal.ranks_by_time())
        && (!preset.has_fixed_handling() || controls(config) == controls(&usual))
        && recording.log.starts_from_seed()
        && config.lock_delay == usual.lock_delay
        && config.lock_resets == usual.lock_resets
        && config.queue.is_empty()
        && config.board.as_ref().is_none_or(|board| board.stack().len() == 0)
        && recording.log.inputs.values.iter().all(is_key)
}
