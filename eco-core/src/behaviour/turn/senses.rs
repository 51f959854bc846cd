//! What an animal can tell of the others, the land and the time.

use super::{Occasion, Turn};
use crate::{Herd, Neighbours, Point, Weather};

/// # What is around it
impl<'a> Turn<'a> {
    /// The other animals whose centres are within a radius. Terrain and night hide none.
    ///
    /// # Panics
    /// Unless the radius is from 0 to the behaviour's [`reach`](crate::Behaviour::reach).
    #[inline]
    #[track_caller]
    pub fn neighbours(&self, radius: f64) -> Neighbours<'a> {
        self.require_within_reach(radius);
        Neighbours::new(self.outlook, self.index, Some(radius))
    }

    /// The number, the offsets and the headings of those [`neighbours`](Turn::neighbours) that are of its
    /// own species, each added up. That is all that flocking needs, and much faster than a loop
    /// when all animals ask with the same few radii.
    ///
    /// # Panics
    /// As [`Turn::neighbours`] does.
    #[inline(always)]
    #[track_caller]
    pub fn herd(&self, radius: f64) -> Herd {
        self.require_within_reach(radius);
        self.herds.borrow_mut().of(self.outlook, self.calls, self.nth, radius)
    }

    /// The other animals whose boxes overlap its own.
    #[inline]
    pub fn touching(&self) -> Neighbours<'a> {
        Neighbours::new(self.outlook, self.index, None)
    }

    /// The name of the terrain that it is in, or nothing on open ground.
    pub fn terrain(&self) -> Option<&'a str> {
        self.terrain_at(self.position())
    }

    /// The name of the terrain at any point, or nothing for open ground.
    pub fn terrain_at(&self, point: Point) -> Option<&'a str> {
        self.outlook.now.rules.terrain_at(point)
    }

    /// How much of one kind of grass stands on its patch, where 1 is fully grown open ground. Nothing
    /// if the scenario has no such grass.
    pub fn grass(&self, kind: &str) -> Option<f64> {
        let grass = self.outlook.now.rules.scenario.grass.as_ref()?;
        let kind = grass.regrowth.keys().position(|known| known == kind)?;
        let (x, y) = self.fixed_position();
        Some(self.outlook.pasture?.standing(x, y, kind))
    }

    /// The way to the centre of the nearest pond that has water, if one is near.
    pub fn way_to_water(&self) -> Option<Point> {
        let now = self.outlook.now;
        let (x, y) = self.fixed_position();
        let (dx, dy) = now.ponds?.nearest(x, y, now.pond_depth)?.offset;
        Some(Point::from_fixed(dx, dy))
    }

    /// From 0 at night to 1 by day.
    pub fn daylight(&self) -> f64 {
        self.outlook.now.daylight
    }

    /// The weather now.
    pub fn weather(&self) -> Weather {
        self.outlook.now.weather
    }

    /// The simulated time so far.
    pub fn seconds(&self) -> f64 {
        let now = self.outlook.now;
        now.rules.scenario.world.seconds(now.tick)
    }

    /// The seconds that this call stands for: the time between two turns, or a tick for a touch.
    #[inline]
    pub fn dt(&self) -> f64 {
        let rules = self.outlook.now.rules;
        let ticks = if self.occasion == Occasion::Turn { rules.rota.round_ticks() } else { 1.0 };
        ticks / f64::from(rules.scenario.world.ticks_per_second)
    }

    #[inline]
    #[track_caller]
    fn require_within_reach(&self, radius: f64) {
        let reach = self.outlook.reach;
        assert!(
            (0.0..=reach).contains(&radius),
            "a radius of {radius} is not from 0 to {reach}, which `Behaviour::reach` gives"
        );
    }
}
