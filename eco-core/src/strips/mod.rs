//! Where the animals are stored: the world cut into horizontal strips, each with its own columns.
//!
//! A strip fits in the cache and is the unit of work for a thread. Within it there is no order. Any
//! height gives the same run, and `layout` chooses one that gives it quickly.

mod layout;

use crate::body::{Body, Life, Pace, Tag};
use crate::geometry::{Heading, to_fixed};
use crate::rules::Rules;
use crate::space::Axis;
pub(crate) use layout::{Crowd, Reach};

#[derive(Clone, Debug)]
pub(crate) struct Strips {
    /// In fixed point; a whole number of grass patches.
    pub height: i32,
    pub shown: Vec<Shown>,
    pub private: Vec<Private>,
}

/// The columns that neighbouring strips may read while this one works.
#[derive(Clone, Debug, Default)]
pub(crate) struct Shown {
    pub x: Vec<i32>,
    pub y: Vec<i32>,
    pub tag: Vec<i32>,
    pub id: Vec<u64>,
}

/// The columns that only this strip touches.
#[derive(Clone, Debug, Default)]
pub(crate) struct Private {
    pub heading: Vec<Heading>,
    pub pace: Vec<Pace>,
    pub life: Vec<Life>,
}

impl Private {
    /// Becomes a copy, in the memory that it has.
    pub fn copy_from(&mut self, other: &Self) {
        self.heading.clone_from(&other.heading);
        self.pace.clone_from(&other.pace);
        self.life.clone_from(&other.life);
    }
}

/// Where an animal is stored, until the next one leaves its strip.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Place {
    pub strip: u32,
    pub slot: u32,
}

impl Place {
    pub fn new(strip: usize, slot: usize) -> Self {
        Self { strip: strip as u32, slot: slot as u32 }
    }

    pub fn indices(self) -> (usize, usize) {
        (self.strip as usize, self.slot as usize)
    }
}

/// Runs one expression on each column of a strip.
macro_rules! each_column {
    ($shown:expr, $private:expr, |$column:ident| $work:expr) => {
        each_column!($column, $work; $shown.x, $shown.y, $shown.tag, $shown.id);
        each_column!($column, $work; $private.heading, $private.pace, $private.life);
    };
    ($column:ident, $work:expr; $($source:expr),+) => {
        $({ let $column = &mut $source; $work; })+
    };
}

/// The strips of this height that reach into the span from `top` up to `bottom`. Each comes with what
/// must be added to its y, which is not 0 over the seam of a world that wraps.
#[inline]
pub(crate) fn strips_between(
    axis: Axis,
    height: i32,
    (top, bottom): (i32, i32),
) -> impl Iterator<Item = (usize, i32)> {
    axis.shifts().flat_map(move |shift| {
        let first = (top - shift).max(0);
        let last = (bottom - shift).min(axis.length) - 1;
        let strips = if first <= last { first / height..last / height + 1 } else { 0..0 };
        strips.map(move |strip| (strip as usize, shift))
    })
}

/// Room for a strip's count to drift without doubling its memory, as `Vec` would: an eighth for the
/// population's swings, and two deviations of chance.
fn with_slack(len: usize) -> usize {
    len + len / 8 + 2 * len.isqrt() + 8
}

impl Strips {
    /// Empty strips of about this height, with room for `population` animals spread evenly.
    pub fn new(rules: &Rules, population: u64, height: i32) -> Self {
        let height = Self::fitted(rules, height);
        let count = (rules.space.y.length as u32).div_ceil(height as u32) as usize;
        let mut strips = Self {
            height,
            shown: vec![Shown::default(); count],
            private: vec![Private::default(); count],
        };
        strips.make_room(|_| population as usize / count);
        strips
    }

    /// The nearest height that is a whole number of patches, so that no two strips share any grass.
    pub fn fitted(rules: &Rules, height: i32) -> i32 {
        let patch = rules.scenario.grass.as_ref().map_or(1, |grass| to_fixed(grass.patch));
        (height.clamp(1, rules.space.y.length) as u32).next_multiple_of(patch as u32) as i32
    }

    /// The first y of a strip, and the first of the next.
    pub fn span(height: i32, strip: usize) -> (i32, i32) {
        (strip as i32 * height, (strip as i32 + 1) * height)
    }

    pub fn strip_at(&self, y: i32) -> usize {
        ((y.max(0) / self.height) as usize).min(self.shown.len() - 1)
    }

    pub fn push(&mut self, body: Body) -> Place {
        let strip = self.strip_at(body.y);
        let place = Place::new(strip, self.shown[strip].x.len());
        put(&mut self.shown[strip], &mut self.private[strip], body);
        place
    }

    /// Frees the room that strips do not need, after many animals were placed.
    pub fn fit(&mut self) {
        self.make_room(|len| len);
    }

    fn make_room(&mut self, expected: impl Fn(usize) -> usize) {
        for (shown, private) in self.shown.iter_mut().zip(&mut self.private) {
            let len = shown.x.len();
            let capacity = with_slack(expected(len));
            each_column!(shown, private, |column| {
                column.shrink_to(capacity);
                column.reserve_exact(capacity - len);
            });
        }
    }

    #[inline]
    pub fn body(&self, place: Place) -> Body {
        let (strip, slot) = place.indices();
        read(&self.shown[strip], &self.private[strip], slot)
    }

    /// Overwrites an animal. If that puts it off its strip, the next tick's movement hands it on.
    #[inline]
    pub fn replace(&mut self, place: Place, body: Body) {
        let (strip, slot) = place.indices();
        let shown = &mut self.shown[strip];
        let private = &mut self.private[strip];
        shown.x[slot] = body.x;
        shown.y[slot] = body.y;
        shown.tag[slot] = body.tag.0;
        private.heading[slot] = body.heading;
        private.pace[slot] = body.pace;
        private.life[slot] = body.life;
    }

    pub fn id(&self, place: Place) -> u64 {
        self.shown[place.strip as usize].id[place.slot as usize]
    }

    pub fn life_mut(&mut self, place: Place) -> &mut Life {
        &mut self.private[place.strip as usize].life[place.slot as usize]
    }

    pub fn pace_mut(&mut self, place: Place) -> &mut Pace {
        &mut self.private[place.strip as usize].pace[place.slot as usize]
    }

    pub fn places(&self) -> impl Iterator<Item = Place> {
        let strips = self.shown.iter().enumerate();
        strips
            .flat_map(|(strip, shown)| (0..shown.x.len()).map(move |slot| Place::new(strip, slot)))
    }

    /// Every animal's id and place, in order of id.
    pub fn index_by_id(&self) -> Vec<(u64, Place)> {
        let mut index = Vec::with_capacity(self.shown.iter().map(|shown| shown.id.len()).sum());
        index.extend(self.places().map(|place| (self.id(place), place)));
        index.sort_unstable_by_key(|(id, _)| *id);
        index
    }

    /// Every animal's place, in order of id.
    pub fn places_by_id(&self) -> Vec<Place> {
        let mut places: Vec<Place> =
            self.index_by_id().into_iter().map(|(_, place)| place).collect();
        // Collecting reuses the index's memory, and half of it can go back before a snapshot needs it.
        places.shrink_to_fit();
        places
    }

    pub fn bodies(&self) -> impl Iterator<Item = Body> {
        let strips = self.shown.iter().zip(&self.private);
        strips
            .flat_map(|(shown, private)| (0..shown.x.len()).map(|slot| read(shown, private, slot)))
    }

    /// Takes out the animals at `places`, and empties that list.
    pub fn remove_all(&mut self, places: &mut Vec<Place>) {
        places.sort_unstable();
        // Last first, so that the animal that fills a slot is never one that is still to go.
        while let Some((strip, slot)) = places.pop().map(Place::indices) {
            let shown = &mut self.shown[strip];
            let private = &mut self.private[strip];
            take(shown, private, slot);
            let len = shown.x.len();
            // Memory goes back only when much is unused, so that a wavering count does not reallocate.
            if shown.x.capacity() > with_slack(len + len / 2 + 64) {
                each_column!(shown, private, |column| column.shrink_to(with_slack(len)));
            }
        }
    }
}

#[inline(always)]
pub(crate) fn read(shown: &Shown, private: &Private, slot: usize) -> Body {
    Body {
        id: shown.id[slot],
        x: shown.x[slot],
        y: shown.y[slot],
        tag: Tag(shown.tag[slot]),
        heading: private.heading[slot],
        pace: private.pace[slot],
        life: private.life[slot],
    }
}

#[inline]
pub(crate) fn put(shown: &mut Shown, private: &mut Private, body: Body) {
    let len = shown.x.len();
    if len == shown.x.capacity() {
        each_column!(shown, private, |column| column.reserve_exact(with_slack(len) - len));
    }
    shown.x.push(body.x);
    shown.y.push(body.y);
    shown.tag.push(body.tag.0);
    shown.id.push(body.id);
    private.heading.push(body.heading);
    private.pace.push(body.pace);
    private.life.push(body.life);
}

/// Takes an animal out of a strip. The strip's last animal gets its slot.
#[inline]
pub(crate) fn take(shown: &mut Shown, private: &mut Private, slot: usize) -> Body {
    let body = read(shown, private, slot);
    each_column!(shown, private, |column| column.swap_remove(slot));
    body
}
