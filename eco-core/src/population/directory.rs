//! Finding animals by id. A tick never pays for it: the first look-ups after a step scan the ids, and an
//! index is built only for a caller who goes on asking.

use std::sync::OnceLock;
use std::sync::atomic::{AtomicU32, Ordering};

use crate::lanes::rare_matches;
use crate::strips::{Place, Strips};

/// Building the index costs about as much as this many scans.
const SCANS_BEFORE_INDEX: u32 = 100;

#[derive(Debug, Default)]
pub(super) struct Directory {
    scans: AtomicU32,
    index: OnceLock<Vec<(u64, Place)>>,
}

impl Clone for Directory {
    /// It holds no state, so a copy starts afresh.
    fn clone(&self) -> Self {
        Self::default()
    }
}

impl Directory {
    /// Keeps the index whole when an animal with the highest id so far has been stored.
    pub fn note_arrival(&mut self, id: u64, place: Place) {
        if let Some(index) = self.index.get_mut() {
            index.push((id, place));
        }
    }

    pub fn find(&self, strips: &Strips, id: u64) -> Option<Place> {
        if self.index.get().is_none()
            && self.scans.fetch_add(1, Ordering::Relaxed) < SCANS_BEFORE_INDEX
        {
            return scan(strips, id);
        }
        let index = self.index.get_or_init(|| strips.index_by_id());
        let found = index.binary_search_by_key(&id, |(id, _)| *id).ok()?;
        Some(index[found].1)
    }
}

fn scan(strips: &Strips, id: u64) -> Option<Place> {
    for (strip, shown) in strips.shown.iter().enumerate() {
        if let Some(slot) = rare_matches(&shown.id, |&other| other == id).next() {
            return Some(Place::new(strip, slot));
        }
    }
    None
}
