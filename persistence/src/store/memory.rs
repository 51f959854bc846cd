use std::collections::BTreeMap;
use std::io;
use std::sync::{Mutex, MutexGuard, PoisonError};

use super::{Store, check_key};
use crate::error::Result;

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
        check_key(key)?;
        Ok(acquire(&self.files).get(key).cloned())
    }

    fn replace(&self, key: &str, bytes: &[u8]) -> io::Result<()> {
        check_key(key)?;
        acquire(&self.files).insert(key.into(), bytes.into());
        Ok(())
    }

    fn remove(&self, key: &str) -> io::Result<()> {
        check_key(key)?;
        acquire(&self.files).remove(key);
        Ok(())
    }

    fn keys(&self, folder: &str) -> io::Result<Vec<String>> {
        check_key(folder)?;
        let is_inside = |key: &&String| key.rsplit_once('/').is_some_and(|(at, _)| at == folder);
        Ok(acquire(&self.files).keys().filter(is_inside).cloned().collect())
    }

    fn locked(&self, work: &mut dyn FnMut() -> Result<()>) -> Result<()> {
        let _turn = acquire(&self.turn);
        work()
    }
}
