use std::cmp::Reverse;
use std::io;
use std::marker::PhantomData;

use xxhash_rust::xxh3::xxh3_128;

use crate::draft::Draft;
use crate::envelope::{FileKind, is_damaged};
use crate::error::{Error, Result, in_file};
use crate::header::Header;
use crate::listing::{Listing, Stored};
use crate::recording::{Parcel, Recording};
use crate::simulation::Simulation;
use crate::store::{Store, next_ms, replace_keeping_unreadable};

/// One game's saves, replays or autosaves in a store, each under a name such as its player's.
///
/// **Putting a file loses no play.** It replaces only an earlier state of the same play. If the
/// game has gone two ways, as when two windows continue one save, both are kept.
///
/// Names never reach a key, so any name works and stays apart from every other on any file system.
///
/// ```
/// # use persistence::{Recording, Result, Shelf, Simulation, Store};
/// /// The player's latest game, if there is one.
/// fn continue_game<S: Simulation>(store: &dyn Store, name: &str) -> Result<Option<Recording<S>>> {
///     let saves = Shelf::<S>::saves(store);
///     match saves.list()?.latest(name) {
///         Some(stored) => Ok(Some(saves.load(&stored.key)?)),
///         None => Ok(None),
///     }
/// }
/// ```
pub struct Shelf<'a, S> {
    store: &'a dyn Store,
    folder: String,
    purpose: Purpose,
    game: PhantomData<fn() -> S>,
}

#[derive(Clone, Copy)]
pub(crate) enum Purpose {
    Saves,
    Replays,
    Autosaves,
}

impl Purpose {
    /// What such a shelf takes. [`Shelf::put`] writes the first.
    fn kinds(self) -> &'static [FileKind] {
        match self {
            Self::Saves => &[FileKind::Save],
            Self::Replays => &[FileKind::Replay],
            Self::Autosaves => &[FileKind::Save, FileKind::Replay],
        }
    }
}

impl<'a, S: Simulation> Shelf<'a, S> {
    /// The saves. Saving again replaces that game's earlier save of the same name.
    pub fn saves(store: &'a dyn Store) -> Self {
        Self::new(store, "saves", Purpose::Saves)
    }

    /// The replays. A replay is overwritten only by one that ends in the same state.
    pub fn replays(store: &'a dyn Store) -> Self {
        Self::new(store, "replays", Purpose::Replays)
    }

    /// The saves and replays that a program writes unasked. Each replaces that game's earlier
    /// ones, whatever their name or kind. They lie apart from the player's own.
    pub fn autosaves(store: &'a dyn Store) -> Self {
        Self::new(store, "autosaves", Purpose::Autosaves)
    }

    pub(crate) fn new(store: &'a dyn Store, folder: &str, purpose: Purpose) -> Self {
        Self { store, folder: format!("{folder}/{}", S::KIND), purpose, game: PhantomData }
    }

    /// The folder of the store that holds this shelf's files.
    pub fn folder(&self) -> &str {
        &self.folder
    }

    /// Stores the game as it stands, and returns its key.
    pub fn put(&self, name: &str, recording: &Recording<S>) -> Result<String> {
        self.put_draft(name, recording.draft(self.purpose.kinds()[0]))
    }

    /// Stores a parcel, which must be of a kind that this shelf takes, and returns its key.
    pub fn put_parcel(&self, name: &str, parcel: &Parcel<S>) -> Result<String> {
        let draft = parcel.draft()?;
        if !self.purpose.kinds().contains(&draft.kind()) {
            return Err(draft.kind().instead_of(self.purpose.kinds()[0].name()));
        }
        self.put_draft(name, draft)
    }

    fn put_draft(&self, name: &str, mut draft: Draft<S>) -> Result<String> {
        let bytes = self.label_and_encode(name, &mut draft)?;
        let stem = self.stem(&draft.header);
        let mut chosen = String::new();
        self.store.locked(&mut || {
            let outdated = self.files_contained_in(&draft, &stem)?;
            chosen = match outdated.iter().find(|key| FileKind::of_key(key) == Some(draft.kind())) {
                Some(key) => key.clone(),
                None => self.free_key(&stem, draft.kind())?,
            };
            self.write(&chosen, &bytes)?;
            for key in outdated.iter().filter(|&key| *key != chosen) {
                self.remove(key)?;
            }
            Ok(())
        })?;
        Ok(chosen)
    }

    pub(crate) fn label_and_encode(&self, name: &str, draft: &mut Draft<S>) -> Result<Vec<u8>> {
        draft.header.name = name.into();
        draft.header.written_ms = next_ms(self.store);
        draft.header.lineage = Some(draft.log.lineage(draft.header.tick)?);
        draft.to_bytes()
    }

    pub(crate) fn write(&self, key: &str, bytes: &[u8]) -> Result<()> {
        in_file(key, || replace_keeping_unreadable(self.store, key, bytes, |old| !is_damaged(old)))
    }

    /// The start of the keys of all the files that one with this header might replace.
    fn stem(&self, header: &Header<S::Summary>) -> String {
        let (ending, name) = match self.purpose {
            Purpose::Saves => (0, header.name.as_str()),
            Purpose::Replays => (header.digest, header.name.as_str()),
            Purpose::Autosaves => (0, ""),
        };
        let id = header.id.unwrap_or_default();
        let identity = [&id.to_le_bytes(), &ending.to_le_bytes(), name.as_bytes()].concat();
        let twenty_digits = xxh3_128(&identity) >> 48;
        format!("{}/{}-{twenty_digits:020x}", self.folder, header.seed)
    }

    /// The keys that begin with `start` and hold nothing that `draft` lacks.
    fn files_contained_in(&self, draft: &Draft<S>, start: &str) -> Result<Vec<String>> {
        let mut contained = Vec::new();
        for key in in_file(&self.folder, || Ok(self.store.keys(&self.folder)?))? {
            if key.starts_with(start)
                && let Some(kind) = FileKind::of_key(&key)
                && let Some(bytes) = self.read(&key)?
                && let Ok(header) = Header::read(&bytes)
                && draft.contains(kind, &header)?
            {
                contained.push(key);
            }
        }
        Ok(contained)
    }

    /// The first key with this stem that holds no sound file.
    fn free_key(&self, stem: &str, kind: FileKind) -> Result<String> {
        let mut key = format!("{stem}.{}", kind.name());
        let mut number = 1;
        while self.read(&key)?.is_some_and(|bytes| !is_damaged(&bytes)) {
            number += 1;
            key = format!("{stem}-{number}.{}", kind.name());
        }
        Ok(key)
    }

    /// Every file's header, newest first.
    pub fn list(&self) -> Result<Listing<Stored<S::Summary>>> {
        let decode = |key: &str, kind, bytes: &[u8]| {
            Ok(Stored { key: key.into(), kind, header: read_header::<S>(bytes)? })
        };
        let mut listing = Listing::read(self.store, &self.folder, self.purpose.kinds(), decode)?;
        listing.entries.sort_by_key(|stored| Reverse(stored.header.written_ms));
        Ok(listing)
    }

    /// Opens a file as [`Recording::from_bytes`] does.
    pub fn load(&self, key: &str) -> Result<Recording<S>> {
        let bytes = self.read(key)?;
        in_file(key, || {
            Recording::from_bytes(&bytes.ok_or(io::Error::from(io::ErrorKind::NotFound))?)
        })
    }

    /// Deletes a file of this shelf.
    pub fn remove(&self, key: &str) -> Result<()> {
        in_file(key, || Ok(self.store.remove(self.own(key)?)?))
    }

    /// Deletes the files that hold nothing which `parcel` lacks. Once a parcel is stored for good,
    /// this clears away its autosaves.
    pub fn remove_past_of(&self, parcel: &Parcel<S>) -> Result<()> {
        let draft = parcel.draft()?;
        let same_seed = format!("{}/{}-", self.folder, draft.header.seed);
        self.store.locked(&mut || {
            for key in self.files_contained_in(&draft, &same_seed)? {
                self.remove(&key)?;
            }
            Ok(())
        })
    }

    pub(crate) fn read(&self, key: &str) -> Result<Option<Vec<u8>>> {
        in_file(key, || Ok(self.store.read(self.own(key)?)?))
    }

    /// Refuses a key that lies anywhere else in the store.
    fn own<'k>(&self, key: &'k str) -> io::Result<&'k str> {
        if key.rsplit_once('/').is_some_and(|(folder, _)| folder == self.folder) {
            return Ok(key);
        }
        Err(io::Error::new(io::ErrorKind::InvalidInput, format!("it is not in {}", self.folder)))
    }
}

/// If the game's `Summary` has changed since the file was written, the game gives a new one.
pub(crate) fn read_header<S: Simulation>(bytes: &[u8]) -> Result<Header<S::Summary>> {
    match Header::read(bytes) {
        Err(Error::GameChanged(_)) => {
            let mut recording = Recording::<S>::from_bytes(bytes)?;
            while recording.advance()? {}
            let header: Header = Header::read(bytes)?;
            Ok(header.with_summary(recording.game().summary()))
        }
        other => other,
    }
}
