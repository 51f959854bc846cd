//! Finding animals by id. A tick never pays for it: the first look-ups after a step scan the ids, and an
//! index is built only for a caller who goes on asking.

use std::sync::OnceLock;
use std::sync::atomic::{AtomicU32, Ordering};

use super::by_id::ById;
use crate::finder::Trees;
use crate::lanes::rare_matches;
use crate::strips::{Place, Strips};

/// Building the index costs about as much as this many scans.
const SCANS_BEFORE_INDEX: u32 = 100;
/// Matching a whole list of ids in one pass over the animals costs about this many.
const SCANS_IN_A_PASS: u32 = 12;
const NO_ROW: u32 = u32::MAX;

#[derive(Debug, Default)]
pub(super) struct Directory {
    scans: AtomicU32,
    index: OnceLock<Vec<(u64, Place)>>,
    /// For finding animals by place.
    pub trees: Trees,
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

    /// The place of each animal that a list names, with its row in the list. One animal's rows come in
    /// order, but the animals in none.
    pub fn find_all(&self, strips: &Strips, ids: &[u64]) -> Vec<(u32, Place)> {
        if !self.is_better_one_by_one(ids.len())
            && let Some(found) = match_in_one_pass(strips, ids)
        {
            return found;
        }
        (0..).zip(ids).filter_map(|(row, &id)| Some((row, self.find(strips, id)?))).collect()
    }

    /// A pass counts as the scans that it costs, so a caller with many lists gets the index too.
    fn is_better_one_by_one(&self, ids: usize) -> bool {
        ids < SCANS_IN_A_PASS as usize
            || self.index.get().is_some()
            || self.scans.fetch_add(SCANS_IN_A_PASS, Ordering::Relaxed) >= SCANS_BEFORE_INDEX
    }
}

fn match_in_one_pass(strips: &Strips, ids: &[u64]) -> Option<Vec<(u32, Place)>> {
    let animals = strips.shown.iter().map(|shown| shown.id.len() as u64).sum();
    let by_id = ById::new(ids, 0.., NO_ROW, animals)?;
    let mut rows = Vec::new();
    let mut found = Vec::new();
    for (strip, shown) in strips.shown.iter().enumerate() {
        by_id.gather(&shown.id, &mut rows);
        let slots = rare_matches(&rows, |&row| row != NO_ROW);
        found.extend(slots.map(|slot| (rows[slot], Place::new(strip, slot))));
    }
    Some(found)
}

fn scan(strips: &Strips, id: u64) -> Option<Place> {
    for (strip, shown) in strips.shown.iter().enumerate() {
        if let Some(slot) = rare_matches(&shown.id, |&other| other == id).next() {
            return Some(Place::new(strip, slot));
        }
    }
    None
}
