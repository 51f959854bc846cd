//! Asking which animals are near a point or touch each other. Nothing here changes a run.

use super::World;
use crate::finder::Search;
use crate::geometry::{STEPS_PER_UNIT, to_fixed};
use crate::space::squared;
use crate::strips::{Place, Reach, Strips};
use crate::tick::touching_pairs;
use crate::{Animal, Point};

impl World {
    /// The ids of every two animals whose boxes overlap now, the lower id first, and in order.
    ///
    /// These are the contacts of the last tick, without those who died in it and with those who were
    /// born. It costs about a tick, and a world that is never asked pays nothing.
    ///
    /// ```
    /// let mut world = eco_core::World::new(eco_core::Scenario::builtin("herd").unwrap(), 1)?;
    /// world.step(&[]);
    /// assert_eq!(world.touching_pairs().len() as u64, world.contacts());
    /// # Ok::<(), eco_core::Error>(())
    /// ```
    pub fn touching_pairs(&self) -> Vec<(u64, u64)> {
        let population = &self.population;
        let reach = Reach::new(&self.rules, self.counts(), population.crowd.spacing);
        let mut pairs = touching_pairs(self.level, self.rules.space, reach, &population.strips);
        pairs.sort_unstable();
        pairs
    }

    /// The animals whose centres are at most `radius` from a point, in order of id. In a world that
    /// wraps, distances are the short way round.
    ///
    /// ```
    /// use eco_core::{Point, Scenario, World};
    ///
    /// let world = World::new(Scenario::default(), 1)?;
    /// let camp = Point::new(1000.0, 1000.0);
    /// let around: Vec<_> = world.neighbours(camp, 200.0).collect();
    /// assert!(around.contains(&world.nearest(camp).unwrap()));
    /// # Ok::<(), eco_core::Error>(())
    /// ```
    pub fn neighbours(&self, point: Point, radius: f64) -> impl Iterator<Item = Animal<'_>> {
        let mut within = Within { strips: &self.population.strips, limit: -1, found: Vec::new() };
        if radius >= 0.0 && point.is_finite() {
            within.limit = (radius * STEPS_PER_UNIT * (radius * STEPS_PER_UNIT)) as i64;
            self.search(0..self.counts().len(), self.origin(point), &mut within);
        }
        within.found.sort_unstable_by_key(|(id, _)| *id);
        within.found.into_iter().map(|(_, place)| self.view(self.population.strips.body(place)))
    }

    /// The animal whose centre is nearest to a point. Of two that are as near, it is the lower id.
    pub fn nearest(&self, point: Point) -> Option<Animal<'_>> {
        self.nearest_among(0..self.counts().len(), point)
    }

    /// [`World::nearest`] of one species, by its name.
    pub fn nearest_of(&self, species: &str, point: Point) -> Option<Animal<'_>> {
        let species = self.scenario().species_index(species)?;
        self.nearest_among(species..species + 1, point)
    }

    /// The shortest way from one point to another, which may be over the seam of a world that wraps.
    pub fn offset(&self, from: Point, to: Point) -> Point {
        let space = self.rules.space;
        if !space.wraps() {
            return to - from;
        }
        let (dx, dy) = space.offset(space.nearest_place(from, 0), space.nearest_place(to, 0));
        Point::from_fixed(dx, dy)
    }

    fn nearest_among(&self, species: std::ops::Range<usize>, point: Point) -> Option<Animal<'_>> {
        let strips = &self.population.strips;
        let mut nearest = Nearest { strips, best: None };
        if point.is_finite() {
            self.search(species, self.origin(point), &mut nearest);
        }
        nearest.best.map(|(.., place)| self.view(strips.body(place)))
    }

    /// A point in fixed point. Far outside any world, it is brought as near as differences allow.
    fn origin(&self, point: Point) -> (i32, i32) {
        const FURTHEST: i32 = 1 << 30;
        let space = self.rules.space;
        if space.wraps() {
            return space.nearest_place(point, 0);
        }
        (to_fixed(point.x).clamp(-FURTHEST, FURTHEST), to_fixed(point.y).clamp(-FURTHEST, FURTHEST))
    }

    fn search(&self, species: std::ops::Range<usize>, from: (i32, i32), search: &mut impl Search) {
        let finder = self.population.finder(&self.rules);
        for species in species {
            finder.search(species, from, search);
        }
    }
}

struct Within<'a> {
    strips: &'a Strips,
    limit: i64,
    found: Vec<(u64, Place)>,
}

impl Search for Within<'_> {
    fn limit(&self) -> i64 {
        self.limit
    }

    fn offer(&mut self, place: Place, _: (i32, i32)) {
        self.found.push((self.strips.id(place), place));
    }
}

struct Nearest<'a> {
    strips: &'a Strips,
    /// The squared distance, and then the id.
    best: Option<(i64, u64, Place)>,
}

impl Search for Nearest<'_> {
    fn limit(&self) -> i64 {
        self.best.map_or(i64::MAX, |(squared, ..)| squared)
    }

    fn offer(&mut self, place: Place, offset: (i32, i32)) {
        let offered = (squared(offset), self.strips.id(place), place);
        self.best = Some(self.best.map_or(offered, |best| best.min(offered)));
    }
}
