//! Texts and vector art are slow to draw, so each is drawn once and kept as a picture.

use super::Picture;
use std::collections::HashMap;
use std::hash::{BuildHasher, Hash, RandomState};
use std::rc::Rc;

/// A generation holds this many pixels, and a few backgrounds of the window's size besides.
const PIXELS: usize = 4_000_000;
const BACKGROUNDS: usize = 3;
/// What an entry costs apart from its picture, in pixels' worth of memory.
const ENTRY_PIXELS: usize = 64;

/// Pictures go by the hash of their key, so that keys may be of any type and may borrow.
#[derive(Default)]
pub struct Cache {
    hasher: RandomState,
    recent: HashMap<u64, Rc<Picture>>,
    /// The generation before. What is still in use moves out of it, so that a running clock's many
    /// readings never push out the background.
    older: HashMap<u64, Rc<Picture>>,
    pixels: usize,
    background_pixels: usize,
}

impl Cache {
    pub fn make_room_for(&mut self, frame: &Picture) {
        self.background_pixels = BACKGROUNDS * frame.pixels.len();
    }

    /// The picture for `key`, which `draw` makes if it is not here.
    pub fn get(&mut self, key: impl Hash, draw: impl FnOnce() -> Picture) -> Rc<Picture> {
        if self.pixels > PIXELS + self.background_pixels {
            self.older = std::mem::take(&mut self.recent);
            self.pixels = 0;
        }
        let hash = self.hasher.hash_one(key);
        let picture = self.recent.entry(hash).or_insert_with(|| {
            let picture = self.older.remove(&hash).unwrap_or_else(|| Rc::new(draw()));
            self.pixels += picture.pixels.len() + ENTRY_PIXELS;
            picture
        });
        picture.clone()
    }
}

#[test]
fn a_picture_in_use_outlasts_any_number_of_others() {
    let mut cache = Cache::default();
    let kept = cache.get("kept", || Picture::blank(9, 9));
    for other in 0..200 {
        cache.get(other, || Picture::blank(400, 400));
        assert!(Rc::ptr_eq(&kept, &cache.get("kept", || Picture::blank(9, 9))));
    }
    assert!(cache.recent.len() + cache.older.len() < 60);
}
