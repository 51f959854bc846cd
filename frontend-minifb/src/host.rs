//! What the screens get from this computer.

use arboard::Clipboard;
use persistence::DirStore;
use screens::{Host, Job, SharedStore, SystemFonts};
use std::cell::RefCell;
use std::hash::{BuildHasher, RandomState};
use std::io;
use std::sync::Arc;
use std::time::{Duration, Instant};

pub struct Desktop {
    store: DirStore,
    started: Instant,
    /// It stays open, because under X11 what is copied lasts only as long as this does.
    clipboard: RefCell<Option<Clipboard>>,
}

impl Desktop {
    pub fn new(store: DirStore) -> Self {
        Self { store, started: Instant::now(), clipboard: RefCell::default() }
    }

    fn with_clipboard<T>(
        &self,
        act: impl FnOnce(&mut Clipboard) -> Result<T, arboard::Error>,
    ) -> io::Result<T> {
        let outcome = match &mut *self.clipboard.borrow_mut() {
            Some(clipboard) => act(clipboard),
            unopened => Clipboard::new().and_then(|opened| act(unopened.insert(opened))),
        };
        outcome.map_err(io::Error::other)
    }
}

impl Host for Desktop {
    fn store(&self) -> SharedStore {
        Arc::new(self.store.clone())
    }

    fn clock(&self) -> Duration {
        self.started.elapsed()
    }

    fn random(&self) -> u64 {
        // The standard library gets each hasher's keys from the system's random source.
        RandomState::new().hash_one(())
    }

    fn date(&self, ms: u64) -> String {
        desktop::format_date(ms)
    }

    fn in_background(&self, job: Job) {
        std::thread::spawn(job);
    }

    fn fonts(&self) -> SystemFonts {
        let mut database = fontdb::Database::new();
        database.load_system_fonts();
        SystemFonts { database, locale: sys_locale::get_locale().unwrap_or_default() }
    }

    fn copy(&self, text: &str) -> io::Result<()> {
        self.with_clipboard(|clipboard| clipboard.set_text(text))
    }

    fn paste(&self) -> io::Result<String> {
        self.with_clipboard(Clipboard::get_text)
    }

    fn read_text(&self, path: &str, encoding: &str) -> persistence::Result<String> {
        persistence::read_text(path, Some(encoding))
    }
}
