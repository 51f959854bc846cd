//! Texts and vector art are slow to draw, so each is drawn once and kept as a picture.

use super::Picture;
use std::collections::HashMap;
use std::hash::{BuildHasher, Hash};
use std::rc::Rc;

/// The cache holds this many pixels, and a few backgrounds of the window's size besides.
const PIXELS: usize = 8_000_000;
const BACKGROUNDS: usize = 4;
/// What an entry costs apart from its picture, in pixels' worth of memory.
const ENTRY_PIXELS: usize = 64;

#[derive(Default)]
pub struct Cache {
    /// By the hash of the key, so that keys may be of any type and may borrow.
    pictures: HashMap<u64, Rc<Picture>>,
    pixels: usize,
    background_pixels: usize,
}

impl Cache {
    pub fn make_room_for(&mut self, frame: &Picture) {
        self.background_pixels = BACKGROUNDS * frame.pixels.len();
    }

    /// The picture for `key`, which `draw` makes if it is not here. A full cache starts afresh.
    pub fn get(&mut self, key: impl Hash, draw: impl FnOnce() -> Picture) -> Rc<Picture> {
        if self.pixels > PIXELS + self.background_pixels {
            self.pictures.clear();
            self.pixels = 0;
        }
        let hash = self.pictures.hasher().hash_one(key);
        let picture = self.pictures.entry(hash).or_insert_with(|| {
            let picture = draw();
            self.pixels += picture.pixels.len() + ENTRY_PIXELS;
            Rc::new(picture)
        });
        picture.clone()
    }
}
