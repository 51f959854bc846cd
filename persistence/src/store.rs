use std::collections::BTreeMap;
use std::fs::{self, File};
use std::io;
use std::path::{Path, PathBuf};
use std::sync::{Mutex, MutexGuard, PoisonError};

use etcetera::BaseStrategy;
use xxhash_rust::xxh3::xxh3_64;

use crate::error::{Error, Result, in_file};
use crate::file;

/// What this crate needs from storage. A key is a relative path with `/` between its parts.
pub trait Store {
    /// The bytes under `key`, if there are any.
    fn read(&self, key: &str) -> io::Result<Option<Vec<u8>>>;
    /// After a failure or a crash, `key` holds the old bytes or the new ones, never a mixture.
    fn replace(&self, key: &str, bytes: &[u8]) -> io::Result<()>;
    /// Deletes `key`, if it is there.
    fn remove(&self, key: &str) -> io::Result<()>;
    /// The keys directly inside `folder`, sorted.
    fn keys(&self, folder: &str) -> io::Result<Vec<String>>;
    /// Runs `work` while no other thread or process runs its own on this store.
    fn locked(&self, work: &mut dyn FnMut() -> Result<()>) -> Result<()>;
}

/// Replaces `key`, first setting its bytes aside under another key unless they are `readable`.
pub(crate) fn replace_keeping_unreadable(
    store: &dyn Store,
    key: &str,
    bytes: &[u8],
    readable: impl FnOnce(&[u8]) -> bool,
) -> Result<()> {
    if let Some(old) = store.read(key)?.filter(|old| !readable(old)) {
        store.replace(&format!("{key}.{:08x}.damaged", xxh3_64(&old) as u32), &old)?;
    }
    Ok(store.replace(key, bytes)?)
}

/// The bytes under a key that should be there.
pub(crate) fn read_existing(store: &dyn Store, key: &str) -> Result<Vec<u8>> {
    Ok(store.read(key)?.ok_or(io::Error::from(io::ErrorKind::NotFound))?)
}

/// A store that keeps each key as a file in a folder, which it creates on the first write.
#[derive(Clone, Debug)]
pub struct DirStore {
    root: PathBuf,
}

impl DirStore {
    /// A store in `root`.
    pub fn new(root: impl Into<PathBuf>) -> Self {
        Self { root: root.into() }
    }

    /// The store of the sameseed programs: in `chosen`, else in the folder that the environment
    /// variable `SAMESEED_DATA_DIR` names, else in `sameseed` under the platform's data folder.
    pub fn data_folder(chosen: Option<PathBuf>) -> Result<Self> {
        let from_environment = std::env::var_os("SAMESEED_DATA_DIR").filter(|dir| !dir.is_empty());
        if let Some(root) = chosen.or(from_environment.map(PathBuf::from)) {
            return Ok(Self::new(root));
        }
        let platform = etcetera::base_strategy::choose_native_strategy().map_err(Error::invalid)?;
        Ok(Self::new(platform.data_dir().join("sameseed")))
    }

    /// The file that holds `key`.
    pub fn path(&self, key: &str) -> PathBuf {
        self.root.join(key)
    }
}

fn unless_missing<T>(result: io::Result<T>) -> io::Result<Option<T>> {
    match result {
        Err(error) if error.kind() == io::ErrorKind::NotFound => Ok(None),
        other => other.map(Some),
    }
}

/// Creates a folder so that it survives a crash, as the files synced into it must.
fn create_folder(folder: &Path) -> io::Result<()> {
    let folder = std::path::absolute(folder)?;
    let missing = folder.ancestors().take_while(|folder| !folder.exists()).count();
    fs::create_dir_all(&folder)?;
    folder.ancestors().skip(1).take(missing).try_for_each(file::sync_folder)
}

impl Store for DirStore {
    fn read(&self, key: &str) -> io::Result<Option<Vec<u8>>> {
        unless_missing(fs::read(self.path(key)))
    }

    fn replace(&self, key: &str, bytes: &[u8]) -> io::Result<()> {
        let path = self.path(key);
        create_folder(file::folder(&path))?;
        file::replace(&path, bytes)
    }

    fn remove(&self, key: &str) -> io::Result<()> {
        unless_missing(fs::remove_file(self.path(key))).map(drop)
    }

    fn keys(&self, folder: &str) -> io::Result<Vec<String>> {
        let mut keys = Vec::new();
        for entry in unless_missing(fs::read_dir(self.path(folder)))?.into_iter().flatten() {
            let entry = entry?;
            // A name with a dot in front is the draft of a writer that is running or was killed.
            match entry.file_name().to_str() {
                Some(name) if !name.starts_with('.') && !entry.file_type()?.is_dir() => {
                    keys.push(format!("{folder}/{name}"));
                }
                _ => {}
            }
        }
        keys.sort_unstable();
        Ok(keys)
    }

    fn locked(&self, work: &mut dyn FnMut() -> Result<()>) -> Result<()> {
        let _lock = in_file(self.root.display(), || {
            create_folder(&self.root)?;
            let file = File::create(self.path(".lock"))?;
            file.lock()?;
            Ok(file)
        })?;
        work()
    }
}

/// A store that lasts as long as the value, for tests.
#[derive(Debug, Default)]
pub struct MemoryStore {
    files: Mutex<BTreeMap<String, Vec<u8>>>,
    turn: Mutex<()>,
}

fn acquire<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

impl Store for MemoryStore {
    fn read(&self, key: &str) -> io::Result<Option<Vec<u8>>> {
        Ok(acquire(&self.files).get(key).cloned())
    }

    fn replace(&self, key: &str, bytes: &[u8]) -> io::Result<()> {
        acquire(&self.files).insert(key.into(), bytes.into());
        Ok(())
    }

    fn remove(&self, key: &str) -> io::Result<()> {
        acquire(&self.files).remove(key);
        Ok(())
    }

    fn keys(&self, folder: &str) -> io::Result<Vec<String>> {
        let inside = |key: &&String| key.rsplit_once('/').is_some_and(|(at, _)| at == folder);
        Ok(acquire(&self.files).keys().filter(inside).cloned().collect())
    }

    fn locked(&self, work: &mut dyn FnMut() -> Result<()>) -> Result<()> {
        let _turn = acquire(&self.turn);
        work()
    }
}
