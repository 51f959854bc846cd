use std::fs::{self, File};
use std::io::{self, ErrorKind};
use std::path::{Path, PathBuf};

use super::{Store, check_key};
use crate::error::{Result, in_file};
use crate::file;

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

    /// The folder that holds the store.
    pub fn root(&self) -> &Path {
        &self.root
    }

    /// The file that holds `key`.
    pub fn path(&self, key: &str) -> PathBuf {
        self.root.join(key)
    }

    fn checked_path(&self, key: &str) -> io::Result<PathBuf> {
        check_key(key)?;
        Ok(self.path(key))
    }
}

/// A folder holds no bytes of its own, so as a key it is missing too.
fn unless_missing<T>(result: io::Result<T>) -> io::Result<Option<T>> {
    match result {
        Err(error) if matches!(error.kind(), ErrorKind::NotFound | ErrorKind::IsADirectory) => {
            Ok(None)
        }
        other => other.map(Some),
    }
}

/// Creates a folder so that it survives a crash, as the files synced into it must.
fn create_folder(folder: &Path) -> io::Result<()> {
    let folder = std::path::absolute(folder)?;
    let missing: Vec<&Path> = folder.ancestors().take_while(|it| !it.exists()).collect();
    fs::create_dir_all(&folder)?;
    for created in missing {
        file::sync_folder(file::folder(created))?;
    }
    Ok(())
}

impl Store for DirStore {
    fn read(&self, key: &str) -> io::Result<Option<Vec<u8>>> {
        unless_missing(fs::read(self.checked_path(key)?))
    }

    fn replace(&self, key: &str, bytes: &[u8]) -> io::Result<()> {
        let path = self.checked_path(key)?;
        create_folder(file::folder(&path))?;
        file::replace(&path, bytes)
    }

    fn remove(&self, key: &str) -> io::Result<()> {
        unless_missing(fs::remove_file(self.checked_path(key)?))?;
        Ok(())
    }

    fn keys(&self, folder: &str) -> io::Result<Vec<String>> {
        let mut keys = Vec::new();
        let Some(entries) = unless_missing(fs::read_dir(self.checked_path(folder)?))? else {
            return Ok(keys);
        };
        for entry in entries {
            let entry = entry?;
            // A name with a dot in front is the draft of a writer that is running or was killed.
            if let Some(name) = entry.file_name().to_str()
                && !name.starts_with('.')
                && !entry.file_type()?.is_dir()
            {
                keys.push(format!("{folder}/{name}"));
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

    fn place(&self, key: &str) -> String {
        self.path(key).display().to_string()
    }
}
