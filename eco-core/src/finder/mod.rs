//! Finding the animals near a place, at any distance. It serves far sight and the caller's questions.
//!
//! The first searches scan the strips. Once those have cost as much as a tree would, a species gets
//! its tree. So one hawk never pays for a tree, and a thousand never pay for a thousand scans.

mod tree;

use std::sync::OnceLock;
use std::sync::atomic::{AtomicU64, Ordering};

use crate::Counts;
use crate::body::Tag;
use crate::lanes::rare_matches;
use crate::scenario::MAX_SPECIES;
use crate::space::{Space, squared};
use crate::strips::{Place, Shown};
use tree::{Entry, Tree};

/// Putting an animal in a tree costs about as much as scanning this many.
const TREE_COST: u64 = 32;

/// What searches have built so far. It holds until an animal moves, comes or goes.
#[derive(Debug, Default)]
pub(crate) struct Trees(OnceLock<Box<[LazyTree; MAX_SPECIES]>>);

#[derive(Debug, Default)]
struct LazyTree {
    scanned: AtomicU64,
    tree: OnceLock<Tree>,
}

#[derive(Clone, Copy)]
pub(crate) struct Finder<'a> {
    pub space: Space,
    pub shown: &'a [Shown],
    pub strip_height: i32,
    pub counts: &'a [Counts],
    pub trees: &'a Trees,
}

/// One search. It is shown animals in no particular order.
pub(crate) trait Search {
    /// The square of the distance beyond which it now wants none. It may only fall.
    fn limit(&self) -> i64;
    /// Shows it an animal within that limit.
    fn offer(&mut self, place: Place, offset: (i32, i32));
}

impl Finder<'_> {
    /// Shows a search the animals of one species around a place, which is inside a world that wraps.
    pub fn search(&self, species: usize, from: (i32, i32), search: &mut impl Search) {
        let lazy = self.lazy_tree(species);
        let cost_of_a_tree = TREE_COST * self.counts[species].living;
        if lazy.tree.get().is_none() && lazy.scanned.load(Ordering::Relaxed) < cost_of_a_tree {
            lazy.scanned.fetch_add(self.scan(species, from, search), Ordering::Relaxed);
        } else {
            self.tree(species).search(self.space, from, search);
        }
    }

    /// The sum of the offsets to the animals of one species within a range.
    pub fn sum_of_offsets(&self, species: usize, from: (i32, i32), range: i32) -> (i64, i64) {
        self.tree(species).sum_of_offsets(self.space, from, i64::from(range).pow(2))
    }

    fn lazy_tree(&self, species: usize) -> &LazyTree {
        &self.trees.0.get_or_init(Box::default)[species]
    }

    fn tree(&self, species: usize) -> &Tree {
        self.lazy_tree(species).tree.get_or_init(|| {
            let mut entries = Vec::with_capacity(self.counts[species].living as usize);
            for (strip, shown) in self.shown.iter().enumerate() {
                for slot in rare_matches(&shown.tag, |&tag| Tag(tag).species() == species) {
                    entries.push(Entry {
                        at: [shown.x[slot], shown.y[slot]],
                        place: Place::new(strip, slot),
                    });
                }
            }
            Tree::new(entries)
        })
    }

    /// Goes through the strips from the nearest outwards, and tells how much work that was.
    fn scan(&self, species: usize, (x, y): (i32, i32), search: &mut impl Search) -> u64 {
        let count = self.shown.len();
        let own = ((y.max(0) / self.strip_height) as usize).min(count - 1);
        let mut work = 0;
        for nth in 0..count {
            // Its own strip, then by turns one further down and one further up.
            let step = if nth % 2 == 1 { nth.div_ceil(2) } else { count - nth / 2 };
            let strip = (own + step) % count;
            let top = strip as i32 * self.strip_height;
            let bottom = top.saturating_add(self.strip_height).min(self.space.y.length);
            work += 1;
            if i64::from(self.space.y.gap(y, top, bottom - 1)).pow(2) > search.limit() {
                continue;
            }
            let shown = &self.shown[strip];
            work += shown.x.len() as u64;
            let range = search.limit().isqrt().min(i32::MAX.into()) as i32;
            let across = self.space.x;
            for slot in rare_matches(&shown.x, |&other| across.offset(x, other).abs() <= range) {
                let offset = self.space.offset((x, y), (shown.x[slot], shown.y[slot]));
                if Tag(shown.tag[slot]).species() == species && squared(offset) <= search.limit() {
                    search.offer(Place::new(strip, slot), offset);
                }
            }
        }
        work
    }
}
