//! The trait for storage, and the two stores that come with it.

mod conformance;
mod dir;
mod memory;

use std::io;
use std::path::{Component, Path};
use std::sync::atomic::{AtomicU64, Ordering};
use std::time::SystemTime;

use xxhash_rust::xxh3::xxh3_64;

use crate::error::Result;
pub use conformance::assert_store_conforms;
pub use dir::DirStore;
pub use memory::MemoryStore;

/// What this crate needs from storage.
///
/// A key is a relative path with `/` between its parts. A store refuses any key or folder that
/// [`check_key`] does, and [`assert_store_conforms`] tests one of your own.
///
/// ```
/// use persistence::{MemoryStore, Store};
///
/// let store = MemoryStore::default();
/// store.replace("notes/today.txt", b"a good game")?;
/// assert_eq!(store.keys("notes")?, ["notes/today.txt"]);
/// assert!(store.replace("../outside", b"").is_err());
/// # Ok::<(), std::io::Error>(())
/// ```
pub trait Store {
    /// The bytes under `key`, if there are any.
    fn read(&self, key: &str) -> io::Result<Option<Vec<u8>>>;
    /// After a failure or a crash, `key` holds the old bytes or the new ones, never a mixture.
    fn replace(&self, key: &str, bytes: &[u8]) -> io::Result<()>;
    /// Deletes `key`, if it is there.
    fn remove(&self, key: &str) -> io::Result<()>;
    /// The keys directly inside `folder`, sorted.
    fn keys(&self, folder: &str) -> io::Result<Vec<String>>;
    /// Runs `work` while no other thread or process runs its own on this store. A
    /// [`Shelf`](crate::Shelf) takes this lock to put a file, so `work` must not do that.
    fn locked(&self, work: &mut dyn FnMut() -> Result<()>) -> Result<()>;

    /// The time by which files are dated, in milliseconds since 1970 (UTC).
    fn now_ms(&self) -> u64 {
        SystemTime::UNIX_EPOCH.elapsed().map_or(0, |time| time.as_millis() as u64)
    }

    /// Where a person can find `key`, for a message.
    fn place(&self, key: &str) -> String {
        key.into()
    }
}

/// Refuses a key that could lead out of a store, or to a file that a store hides: each part must
/// be one name that does not start with a dot.
pub fn check_key(key: &str) -> io::Result<()> {
    let is_name = |part: &str| {
        // On Windows this also refuses `C:` and backslashes.
        let is_whole = Path::new(part).components().eq([Component::Normal(part.as_ref())]);
        is_whole && !part.starts_with('.') && !part.contains('\0')
    };
    if key.split('/').all(is_name) {
        return Ok(());
    }
    let message = format!("{key:?} is not a key: give names that start with no dot, joined by `/`");
    Err(io::Error::new(io::ErrorKind::InvalidInput, message))
}

/// Replaces `key`. Bytes there that are not `readable` are first kept as `<key>.<hash>.damaged`.
pub fn replace_keeping_unreadable(
    store: &dyn Store,
    key: &str,
    bytes: &[u8],
    readable: impl FnOnce(&[u8]) -> bool,
) -> Result<()> {
    if let Some(old) = store.read(key)?
        && !readable(&old)
    {
        store.replace(&format!("{key}.{:08x}.damaged", xxh3_64(&old) as u32), &old)?;
    }
    Ok(store.replace(key, bytes)?)
}

/// The store's time, made to rise with each call so that two quick saves still have an order.
pub(crate) fn next_ms(store: &dyn Store) -> u64 {
    static LATEST: AtomicU64 = AtomicU64::new(0);
    LATEST.fetch_max(store.now_ms(), Ordering::Relaxed);
    LATEST.fetch_add(1, Ordering::Relaxed)
}
