//! Reading a world. Nothing here changes a run.

use super::World;
use crate::body::{Body, Tag};
use crate::geometry::to_fixed;
use crate::land::daylight;
use crate::lanes::rare_matches;
use crate::strips::Place;
use crate::{
    Animal, Counts, Event, GrassMap, Point, Pond, Rect, Scenario, TerrainMap, Traits, Weather,
};

impl World {
    /// The scenario, with the changes that inputs have made to it.
    pub fn scenario(&self) -> &Scenario {
        &self.rules.scenario
    }

    /// The version of the rules that it runs under: its scenario's `world.rules`.
    pub fn rules_version(&self) -> u32 {
        self.scenario().world.rules
    }

    /// The seed that the run began with, or that of the last [`Input::Reseed`](crate::Input::Reseed).
    pub fn seed(&self) -> u64 {
        self.seed
    }

    /// The number of steps so far.
    pub fn tick(&self) -> u64 {
        self.tick
    }

    /// The simulated time so far.
    pub fn seconds(&self) -> f64 {
        self.scenario().world.seconds(self.tick)
    }

    /// What happened in the last step, in order.
    pub fn events(&self) -> &[Event] {
        &self.events
    }

    /// The number of living animals.
    pub fn population(&self) -> u64 {
        self.population.living()
    }

    /// Each species' numbers, by index.
    pub fn counts(&self) -> &[Counts] {
        self.population.counts()
    }

    /// The inherited traits of a species, by index, if any of it live.
    pub fn traits(&self, species: usize) -> Option<Traits> {
        self.population.traits(&self.rules, species)
    }

    /// Overlapping pairs, summed over the ticks so far, whether new or not.
    pub fn contacts(&self) -> u64 {
        self.contacts
    }

    /// Roughly the memory that a clone of this world takes.
    pub fn memory_bytes(&self) -> usize {
        let grass = self.land.grass.as_ref().map_or(0, |map| size_of_val(&map.levels[..]));
        let animal = size_of::<Body>() + self.population.marks.width() * size_of::<f64>();
        size_of::<Self>() + self.population() as usize * animal + grass
    }

    /// The grass, if the scenario has any.
    pub fn grass(&self) -> Option<&GrassMap> {
        self.land.grass.as_ref()
    }

    /// The map, if the scenario has one.
    pub fn terrain(&self) -> Option<&TerrainMap> {
        self.rules.ground.as_ref().map(|ground| &*ground.map)
    }

    /// The name of the terrain at a point, or nothing for open ground.
    pub fn terrain_at(&self, point: Point) -> Option<&str> {
        self.rules.terrain_at(point)
    }

    /// The ponds, dry ones included.
    pub fn ponds(&self) -> impl Iterator<Item = Pond> {
        self.land.ponds.iter().flat_map(|ponds| ponds.all(self.land.sky.depth()))
    }

    /// How full the ponds are, from 0 to 1.
    pub fn pond_depth(&self) -> f64 {
        self.land.sky.depth()
    }

    /// The weather now.
    pub fn weather(&self) -> Weather {
        self.land.sky.weather
    }

    /// From 0 at night to 1 by day.
    pub fn daylight(&self) -> f64 {
        daylight(&self.rules, self.tick)
    }

    /// Every animal, in order of id.
    pub fn animals(&self) -> impl Iterator<Item = Animal<'_>> {
        self.population
            .strips
            .places_by_id()
            .into_iter()
            .map(|place| self.view(self.population.strips.body(place)))
    }

    /// The same as [`World::animals`].
    pub fn census(&self) -> impl Iterator<Item = Animal<'_>> {
        self.animals()
    }

    /// Every animal, without the cost of a sort. The order may differ between machines and after a
    /// restore, so let nothing depend on it, not even a sum of floats.
    pub fn animals_unordered(&self) -> impl Iterator<Item = Animal<'_>> {
        self.population.strips.bodies().map(|body| self.view(body))
    }

    /// Every animal's species and centre, in order of id.
    pub fn positions(&self) -> impl Iterator<Item = (usize, Point)> {
        self.animals().map(|animal| (animal.species, animal.position))
    }

    /// [`World::positions`] in the order of [`World::animals_unordered`]. It is the fastest way to draw
    /// a large world.
    pub fn positions_unordered(&self) -> impl Iterator<Item = (usize, Point)> {
        self.population.strips.shown.iter().flat_map(|shown| {
            let centres = shown.x.iter().zip(&shown.y).map(|(&x, &y)| Point::from_fixed(x, y));
            shown.tag.iter().map(|&tag| Tag(tag).species()).zip(centres)
        })
    }

    /// The animals whose boxes touch an area, in order of id.
    pub fn animals_in(&self, area: Rect) -> impl Iterator<Item = Animal<'_>> {
        let mut animals: Vec<Animal> = self.animals_in_unordered(area).collect();
        animals.sort_unstable_by_key(|animal| animal.id);
        animals.into_iter()
    }

    /// [`World::animals_in`] in the order of [`World::animals_unordered`], for drawing.
    pub fn animals_in_unordered(&self, area: Rect) -> impl Iterator<Item = Animal<'_>> {
        // Just outside the world is as good as any distance, and cannot overflow.
        let fixed = |units: f64, side: i32| to_fixed(units).clamp(-1, side + 1);
        let left = fixed(area.min.x, self.rules.space.x.length);
        let right = fixed(area.max.x, self.rules.space.x.length);
        let top = fixed(area.min.y, self.rules.space.y.length);
        let bottom = fixed(area.max.y, self.rules.space.y.length);
        let touches = move |Body { x, y, tag, .. }: &Body| {
            let half = tag.half();
            x + half >= left && x - half <= right && y + half >= top && y - half <= bottom
        };

        // A scan of one column rules out most animals.
        let strips = &self.population.strips;
        let margin = self.rules.largest_half;
        let is_near = move |&x: &i32| (x >= left - margin) & (x <= right + margin);
        let near_in = move |strip: usize| {
            let slots = rare_matches(&strips.shown[strip].x, is_near);
            slots.map(move |slot| strips.body(Place::new(strip, slot)))
        };
        let near_strips = strips.strip_at(top - margin)..=strips.strip_at(bottom + margin);
        near_strips.flat_map(near_in).filter(touches).map(|body| self.view(body))
    }

    /// The living animal with this id.
    pub fn animal(&self, id: u64) -> Option<Animal<'_>> {
        let place = self.population.find(id)?;
        Some(self.view(self.population.strips.body(place)))
    }

    #[inline]
    pub(super) fn view(&self, body: Body) -> Animal<'_> {
        Animal::of(&self.rules, self.tick, body, self.population.marks.row(body.life.marks_row))
    }
}
