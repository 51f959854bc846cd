use crate::envelope::FileKind;
use crate::error::{Error, Result, in_file};
use crate::header::Header;
use crate::store::Store;

/// A file on a [`Shelf`](crate::Shelf).
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Stored<T> {
    /// What to [`load`](crate::Shelf::load) it by.
    pub key: String,
    /// Whether it is a save or a replay.
    pub kind: FileKind,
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
    /// Decodes each file of these kinds in a folder.
    pub(crate) fn read(
        store: &dyn Store,
        folder: &str,
        kinds: &[FileKind],
        decode: impl Fn(&str, FileKind, &[u8]) -> Result<T>,
    ) -> Result<Self> {
        let mut listing = Self { entries: Vec::new(), problems: Vec::new() };
        for key in in_file(folder, || Ok(store.keys(folder)?))? {
            let Some(kind) = FileKind::of_key(&key).filter(|it| kinds.contains(it)) else {
                continue;
            };
            let decoded = match store.read(&key) {
                Ok(Some(bytes)) => decode(&key, kind, &bytes),
                // Another process has just removed it.
                Ok(None) => continue,
                Err(error) => Err(error.into()),
            };
            match decoded {
                Ok(entry) => listing.entries.push(entry),
                Err(problem) => listing.problems.push(problem.in_file(key)),
            }
        }
        Ok(listing)
    }
}

impl<T> Listing<Stored<T>> {
    /// The newest sound file with this name.
    pub fn latest(&self, name: &str) -> Option<&Stored<T>> {
        self.entries.iter().find(|stored| stored.header.name == name)
    }
}
