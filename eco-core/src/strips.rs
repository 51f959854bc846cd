//! Where the animals are stored: the world cut into horizontal strips, each with its own columns.
//!
//! A strip fits in the cache, is the unit of work for a thread, and is taller than any animal's reach,
//! so its animals meet only those of the two strips beside it. Within a strip there is no order.

use crate::body::{Body, Life, Pace, Tag};
use crate::geometry::{Heading, to_fixed};
use crate::rules::Rules;

/// Fewer animals than this do not repay a strip's overhead.
const MIN_ANIMALS_PER_STRIP: f64 = 400.0;
/// Sorting an animal costs about as much as comparing it with this many others.
const SORT_COST: f64 = 24.0;
/// Strips are laid out again when the population has grown or shrunk by this factor.
const OUTGROWN_BY: f64 = 1.4;

#[derive(Clone, Debug)]
pub(crate) struct Strips {
    /// In fixed point; a whole number of grass patches.
    pub height: i32,
    /// The population that the height was chosen for.
    planned_for: u64,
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

/// The strips above and below one. At the world's edge, one of them does not exist.
pub(crate) fn beside(strip: usize) -> impl Iterator<Item = usize> {
    strip.checked_sub(1).into_iter().chain([strip + 1])
}

/// Room for a strip's count to drift without doubling its memory, as `Vec` would: an eighth for the
/// population's swings, and two deviations of chance.
fn with_slack(len: usize) -> usize {
    len + len / 8 + 2 * len.isqrt() + 8
}

impl Strips {
    /// Empty strips, of the best height for `population` animals spread evenly.
    pub fn new(rules: &Rules, population: u64) -> Self {
        Self::with_height(rules, population, Self::best_height(rules, population))
    }

    /// Taller strips copy fewer animals from their neighbours, but compare more that are far apart in y.
    fn best_height(rules: &Rules, population: u64) -> i32 {
        let height_per_animal = f64::from(rules.height) / population.max(1) as f64;
        let area_per_animal = height_per_animal * f64::from(rules.width);
        let reach_in_boxes = f64::from(rules.reach) / f64::from(2 * rules.largest_half);
        // The cost of the first falls as 1/height and that of the second grows with it. Here they are equal.
        let balanced = (2.0 * SORT_COST * reach_in_boxes * area_per_animal).sqrt();
        balanced.max(MIN_ANIMALS_PER_STRIP * height_per_animal) as i32
    }

    pub fn with_height(rules: &Rules, population: u64, height: i32) -> Self {
        let patch = rules.scenario.grass.as_ref().map_or(1, |grass| to_fixed(grass.patch)) as u32;
        // Whole patches, so that no two strips share any grass.
        let height = (height.max(rules.reach).min(rules.height) as u32).next_multiple_of(patch);
        let count = (rules.height as u32).div_ceil(height) as usize;
        let mut strips = Self {
            height: height as i32,
            planned_for: population,
            shown: vec![Shown::default(); count],
            private: vec![Private::default(); count],
        };
        strips.make_room(|_| population as usize / count);
        strips
    }

    /// Whether the population has changed so much that another height would be clearly faster.
    pub fn is_outgrown(&self, population: u64) -> bool {
        let now = (population as f64).max(MIN_ANIMALS_PER_STRIP);
        let then = (self.planned_for as f64).max(MIN_ANIMALS_PER_STRIP);
        now > OUTGROWN_BY * then || then > OUTGROWN_BY * now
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
fn read(shown: &Shown, private: &Private, slot: usize) -> Body {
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
