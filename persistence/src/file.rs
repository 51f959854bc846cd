use std::fs::{self, File};
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use tempfile::TempPath;

use crate::error::{Result, in_file};

/// A file that appears whole or not at all: until [`commit`](Self::commit), and after a crash at
/// any moment, its path holds what it held before.
///
/// A link is followed. A device or pipe, such as `/dev/stdout`, is written to directly.
#[derive(Debug)]
pub struct AtomicFile {
    file: File,
    /// Where the bytes gather, and where they go when complete.
    rename: Option<(TempPath, PathBuf)>,
}

impl AtomicFile {
    /// Starts a new version of `path`, or fails at once if it cannot be written.
    pub fn create(path: impl AsRef<Path>) -> io::Result<Self> {
        let path = path.as_ref();
        let (target, permissions) = match File::options().append(true).open(path) {
            Ok(file) if !file.metadata()?.is_file() => return Ok(Self { file, rename: None }),
            Ok(old) => (fs::canonicalize(path)?, Some(old.metadata()?.permissions())),
            Err(error) if error.kind() == io::ErrorKind::NotFound && names_a_file(path) => {
                (std::path::absolute(path)?, None)
            }
            Err(error) => return Err(error),
        };
        let draft = tempfile::Builder::new().make_in(folder(&target), |at| File::create_new(at))?;
        let (file, draft) = draft.into_parts();
        if let Some(permissions) = permissions {
            file.set_permissions(permissions)?;
        }
        Ok(Self { file, rename: Some((draft, target)) })
    }

    /// Puts the new version in place, and returns once it is on the disk.
    pub fn commit(self) -> io::Result<()> {
        let Some((draft, target)) = self.rename else { return Ok(()) };
        self.file.sync_all()?;
        drop(self.file);
        draft.persist(&target)?;
        sync_folder(folder(&target))
    }
}

impl Write for AtomicFile {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.file.write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        self.file.flush()
    }
}

/// Replaces a file through an [`AtomicFile`].
pub fn write_file(path: impl AsRef<Path>, bytes: &[u8]) -> Result<()> {
    in_file(path.as_ref().display(), || Ok(replace(path.as_ref(), bytes)?))
}

pub(crate) fn replace(path: &Path, bytes: &[u8]) -> io::Result<()> {
    let mut file = AtomicFile::create(path)?;
    file.write_all(bytes)?;
    file.commit()
}

/// Makes a folder's list of names durable. Windows cannot open a folder to sync it.
pub(crate) fn sync_folder(folder: &Path) -> io::Result<()> {
    if cfg!(unix) { File::open(folder)?.sync_all() } else { Ok(()) }
}

pub(crate) fn folder(path: &Path) -> &Path {
    path.parent().unwrap_or(path)
}

fn names_a_file(path: &Path) -> bool {
    let whole = path.as_os_str().as_encoded_bytes();
    path.file_name().is_some_and(|name| whole.ends_with(name.as_encoded_bytes()))
}
