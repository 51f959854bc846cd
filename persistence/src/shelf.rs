use std::cmp::Reverse;
use std::marker::PhantomData;

use xxhash_rust::xxh3::xxh3_128;

use crate::clock::now_ms;
use crate::envelope::{FileKind, Header};
use crate::error::{Error, Result, in_file};
use crate::recording::Recording;
use crate::simulation::Simulation;
use crate::store::{Store, read_existing, replace_keeping_unreadable};

/// One game's saves, or its replays, in a store, each under a name such as its player's.
///
/// Names never reach a key, so any name works and stays apart from every other on any file system.
pub struct Shelf<'a, S> {
    store: &'a dyn Store,
    folder: String,
    kind: FileKind,
    game: PhantomData<fn() -> S>,
}

/// A file on a shelf.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Stored<T> {
    /// What to [`load`](Shelf::load) it by.
    pub key: String,
    /// Its name, date and summary.
    pub header: Header<T>,
}

/// What could be read, and what could not.
#[derive(Debug)]
#[non_exhaustive]
pub struct Listing<T> {
    /// All that is sound.
    pub entries: Vec<T>,
    /// For each unreadable file, an error that names it. The files stay where they are.
    pub problems: Vec<Error>,
}

impl<T> Listing<T> {
    /// Decodes each file of a kind in a folder.
    pub(crate) fn read(
        store: &dyn Store,
        folder: &str,
        kind: FileKind,
        decode: impl Fn(&str, &[u8]) -> Result<T>,
    ) -> Result<Self> {
        let mut listing = Self { entries: Vec::new(), problems: Vec::new() };
        let keys = in_file(folder, || Ok(store.keys(folder)?))?;
        let of_kind = |key: &&String| key.rsplit('.').next() == Some(kind.name());
        for key in keys.iter().filter(of_kind) {
            // A file that another process has just removed is neither an entry nor a problem.
            match in_file(key, || store.read(key)?.map(|bytes| decode(key, &bytes)).transpose()) {
                Ok(entry) => listing.entries.extend(entry),
                Err(problem) => listing.problems.push(problem),
            }
        }
        Ok(listing)
    }
}

impl<'a, S: Simulation> Shelf<'a, S> {
    /// The saves. Saving again replaces only that same game's save of that same name.
    pub fn saves(store: &'a dyn Store) -> Self {
        Self::new(store, "saves", FileKind::Save)
    }

    /// The replays. None replaces another that ends differently.
    pub fn replays(store: &'a dyn Store) -> Self {
        Self::new(store, "replays", FileKind::Replay)
    }

    pub(crate) fn new(store: &'a dyn Store, folder: &str, kind: FileKind) -> Self {
        Self { store, folder: format!("{folder}/{}", S::KIND), kind, game: PhantomData }
    }

    /// Stores the game as it stands, and returns its key.
    pub fn put(&self, name: &str, recording: &Recording<S>) -> Result<String> {
        let ending = if self.kind == FileKind::Replay { recording.game().digest() } else { 0 };
        let identity = [&recording.id().to_le_bytes(), &ending.to_le_bytes(), name.as_bytes()];
        let hash = xxh3_128(&identity.concat()) >> 48;
        let key = self.key(&format!("{}-{hash:020x}", recording.game().seed()));
        self.put_at(&key, name, recording)?;
        Ok(key)
    }

    pub(crate) fn key(&self, stem: &str) -> String {
        format!("{}/{stem}.{}", self.folder, self.kind.name())
    }

    pub(crate) fn put_at(&self, key: &str, name: &str, recording: &Recording<S>) -> Result<()> {
        let (name, id) = (name.into(), Some(recording.id()));
        let header = Header { name, id, written_ms: now_ms(), ..Header::of(recording.game()) };
        in_file(key, || {
            let bytes = recording.encode(self.kind, header)?;
            replace_keeping_unreadable(self.store, key, &bytes, |old| FileKind::of(old).is_ok())
        })
    }

    /// Every file's header, newest first.
    pub fn list(&self) -> Result<Listing<Stored<S::Summary>>> {
        let mut listing = Listing::read(self.store, &self.folder, self.kind, |key, bytes| {
            Ok(Stored { key: key.into(), header: Header::read(bytes)? })
        })?;
        listing.entries.sort_by_key(|stored| Reverse(stored.header.written_ms));
        Ok(listing)
    }

    /// Opens a file as [`Recording::from_bytes`] does.
    pub fn load(&self, key: &str) -> Result<Recording<S>> {
        in_file(key, || Recording::from_bytes(&read_existing(self.store, key)?))
    }

    /// Deletes a file.
    pub fn remove(&self, key: &str) -> Result<()> {
        in_file(key, || Ok(self.store.remove(key)?))
    }
}

impl<T> Listing<Stored<T>> {
    /// The newest sound file with this name.
    pub fn latest(&self, name: &str) -> Option<&Stored<T>> {
        self.entries.iter().find(|stored| stored.header.name == name)
    }
}
