//! Files that appear whole or not at all.

use std::fs::{self, File, Permissions};
use std::io::{self, ErrorKind, Write};
use std::path::{Path, PathBuf};

use tempfile::TempPath;

use crate::error::{Result, in_file};

/// As many links in a row as Linux follows.
const MOST_LINKS: usize = 40;

/// A file that appears whole or not at all: until [`commit`](Self::commit), and after a crash at
/// any moment, its path holds what it held before.
///
/// A link is followed, even to a file that is not there yet. A device, a pipe or an open descriptor
/// such as `/dev/fd/3` cannot be replaced, so it is appended to directly.
///
/// ```
/// use std::io::Write;
///
/// # let folder = tempfile::tempdir()?;
/// # let path = folder.path().join("table.csv");
/// let mut file = persistence::AtomicFile::create(&path)?;
/// writeln!(file, "tick,deer")?;
/// assert!(!path.exists());
/// file.commit()?;
/// assert!(path.exists());
/// # Ok::<(), std::io::Error>(())
/// ```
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
        let target = Self::target(path)?;
        // Opening the old file also refuses one that is read-only, which a rename would not.
        let old = File::options().append(true).open(path);
        let Some(target) = target else { return Ok(Self { file: old?, rename: None }) };
        let permissions = match old {
            Ok(old) => Some(old.metadata()?.permissions()),
            Err(error) if error.kind() == ErrorKind::NotFound => None,
            Err(error) => return Err(error),
        };
        let create = |at: &Path| create_draft(at, permissions.as_ref());
        let (file, draft) = tempfile::Builder::new().make_in(folder(&target), create)?.into_parts();
        Ok(Self { file, rename: Some((draft, target)) })
    }

    /// The file that writing to `path` would make or replace, as an absolute path without links.
    /// There is none for a device, a pipe or an open descriptor. Nothing is opened.
    pub fn target(path: impl AsRef<Path>) -> io::Result<Option<PathBuf>> {
        let mut path = std::path::absolute(path)?;
        match path.metadata() {
            Ok(found) if found.is_dir() => return Err(ErrorKind::IsADirectory.into()),
            Ok(found) if !found.is_file() => return Ok(None),
            _ => {}
        }
        for _ in 0..MOST_LINKS {
            let real_folder = fs::canonicalize(folder(&path))?;
            if real_folder.starts_with("/proc") || real_folder == Path::new("/dev/fd") {
                return Ok(None);
            }
            let name = file_name(&path)?;
            match fs::read_link(&path) {
                Ok(next) => path = real_folder.join(next),
                Err(_) => return Ok(Some(real_folder.join(name))),
            }
        }
        Err(io::Error::other("its links go round in a circle"))
    }

    /// Puts the new version in place, and returns once it is on the disk. If only that last move
    /// fails, the finished draft stays, and the error names it.
    pub fn commit(self) -> io::Result<()> {
        let Some((draft, target)) = self.rename else { return Ok(()) };
        sync_file(&self.file)?;
        drop(self.file);
        if let Err(mut failed) = draft.persist(&target) {
            failed.path.disable_cleanup(true);
            let cause = failed.error;
            let message =
                format!("{cause}; the finished file is kept as {}", failed.path.display());
            return Err(io::Error::new(cause.kind(), message));
        }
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

/// A new file with the permissions of the one that it will replace, and at no moment with more.
fn create_draft(path: &Path, permissions: Option<&Permissions>) -> io::Result<File> {
    let Some(permissions) = permissions else { return File::create_new(path) };
    let mut options = File::options();
    #[cfg(unix)]
    {
        use std::os::unix::fs::{OpenOptionsExt, PermissionsExt};
        options.mode(permissions.mode());
    }
    let file = options.write(true).create_new(true).open(path)?;
    // This gives back what the umask took away. Some network drives refuse, and no data depends on it.
    file.set_permissions(permissions.clone()).ok();
    Ok(file)
}

/// Waits until a file is on the disk, if its file system can promise that: some network drives cannot.
pub fn sync_file(file: &File) -> io::Result<()> {
    match file.sync_all() {
        Err(error) if matches!(error.kind(), ErrorKind::InvalidInput | ErrorKind::Unsupported) => {
            Ok(())
        }
        other => other,
    }
}

/// Makes a folder's list of names durable.
pub(crate) fn sync_folder(folder: &Path) -> io::Result<()> {
    match File::open(folder) {
        // So it is with every folder on Windows, and elsewhere with one that may only be written to.
        Err(error) if error.kind() == ErrorKind::PermissionDenied => Ok(()),
        opened => sync_file(&opened?),
    }
}

pub(crate) fn folder(path: &Path) -> &Path {
    path.parent().unwrap_or(path)
}

/// Unlike `Path::file_name`, this does not take `name/` for a file.
fn file_name(path: &Path) -> io::Result<&std::ffi::OsStr> {
    let whole = path.as_os_str().as_encoded_bytes();
    match path.file_name() {
        Some(name) if whole.ends_with(name.as_encoded_bytes()) => Ok(name),
        _ => Err(ErrorKind::IsADirectory.into()),
    }
}
