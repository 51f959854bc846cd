//! The animals around one, as a behaviour sees them.

use std::ops::Range;

use super::lineup::Seen;
use super::outlook::Outlook;
use crate::body::Tag;
use crate::{Animal, Point};

/// The animals around one, each once and without itself.
///
/// Their order depends only on the state of the world. So a sum of floats over them, or taking the
/// first, gives the same at any thread count and after a save.
#[derive(Clone)]
pub struct Neighbours<'a> {
    outlook: &'a Outlook<'a>,
    seen: &'a [Seen],
    indices: &'a [i32],
    origin: Point,
    /// It is filled beforehand, so that the caller's loop has no call in it and keeps its sums in registers.
    list: Vec<i32>,
    to_come: Range<usize>,
}

impl<'a> Neighbours<'a> {
    /// Those within a radius of the sorted animal `me`, or without one those that it touches.
    #[inline]
    pub(super) fn new(outlook: &'a Outlook<'a>, me: usize, radius: Option<f64>) -> Self {
        let lineup = outlook.lineup();
        let mut list = outlook.spare_list.take();
        let len = lineup.list(outlook, me, radius, &mut list).min(list.len());
        let indices = &lineup.indices[..];
        let seen = &lineup.seen[..indices.len()];
        Self { outlook, seen, indices, origin: outlook.position(me), list, to_come: 0..len }
    }
}

impl Drop for Neighbours<'_> {
    #[inline]
    fn drop(&mut self) {
        self.outlook.spare_list.set(std::mem::take(&mut self.list));
    }
}

impl<'a> Iterator for Neighbours<'a> {
    type Item = Neighbour<'a>;

    #[inline]
    fn next(&mut self) -> Option<Neighbour<'a>> {
        let place = *self.list.get(self.to_come.next()?)? as usize;
        let index = *self.indices.get(place)? as usize;
        Some(Neighbour {
            outlook: self.outlook,
            index,
            origin: self.origin,
            seen: self.seen.get(place)?,
        })
    }

    #[inline]
    fn size_hint(&self) -> (usize, Option<usize>) {
        self.to_come.size_hint()
    }

    #[inline]
    fn count(self) -> usize {
        self.len()
    }
}

impl ExactSizeIterator for Neighbours<'_> {}

/// Another animal, as it was before any turn of this tick.
#[derive(Clone, Copy)]
pub struct Neighbour<'a> {
    outlook: &'a Outlook<'a>,
    index: usize,
    origin: Point,
    seen: &'a Seen,
}

impl<'a> Neighbour<'a> {
    /// The way to it. In a world that wraps, that is the short way round.
    #[inline]
    pub fn offset(&self) -> Point {
        self.seen.position - self.origin
    }

    /// The length of that way, from centre to centre.
    #[inline]
    pub fn distance(&self) -> f64 {
        self.offset().length()
    }

    /// Where it faces, as a vector of length 1.
    #[inline]
    pub fn heading(&self) -> Point {
        self.seen.heading
    }

    /// Its id.
    #[inline]
    pub fn id(&self) -> u64 {
        self.outlook.nearby.id(self.index)
    }

    /// Its species' index in the scenario.
    #[inline]
    pub fn species(&self) -> usize {
        Tag(self.outlook.nearby.tag[self.index]).species()
    }

    /// Whether its species has this name.
    #[inline]
    pub fn is(&self, species: &str) -> bool {
        self.outlook.kind(self.index).name == species
    }

    /// One of its marks, or 0 if its species lacks that mark.
    ///
    /// # Panics
    /// If no species has a mark of that name.
    #[inline]
    #[track_caller]
    pub fn mark(&self, name: &str) -> f64 {
        let outlook = self.outlook;
        let Some(mark) = outlook.mark_index(outlook.kind(self.index), name) else { return 0.0 };
        outlook.marks.row(outlook.body(self.index).life.marks_row)[mark]
    }

    /// All else about it, such as its energy, age, speed and activity.
    #[inline]
    pub fn animal(&self) -> Animal<'a> {
        let Outlook { now, marks, .. } = self.outlook;
        let body = self.outlook.body(self.index);
        Animal::of(now.rules, now.tick, body, marks.row(body.life.marks_row))
    }
}
