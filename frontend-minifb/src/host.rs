//! What the screens get from this computer.

use persistence::DirStore;
use screens::{Host, Job, SharedStore, SystemFonts};
use std::hash::{BuildHasher, RandomState};
use std::sync::Arc;
use std::time::{Duration, Instant};

pub struct Desktop {
    store: DirStore,
    started: Instant,
}

impl Desktop {
    pub fn new(store: DirStore) -> Self {
        Self { store, started: Instant::now() }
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
}
