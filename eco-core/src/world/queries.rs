//! Reading a world. Nothing here changes a run.

use std::sync::OnceLock;
use std::sync::atomic::{AtomicU32, Ordering};

use super::World;
use crate::body::{Body, Life, Tag};
use crate::geometry::{to_fixed, to_units};
use crate::land::daylight;
use crate::strips::{Place, Strips};
use crate::{Animal, Counts, Event, GrassMap, Point, Pond, Rect, Scenario, Traits, Weather};

/// Finds animals by id. A tick never pays for it: the first look-ups after a step scan the ids, and an
/// index is built only for a caller who goes on asking.
#[derive(Debug, Default)]
pub(super) struct Directory {
    scans: AtomicU32,
    index: OnceLock<Vec<(u64, Place)>>,
}

impl Directory {
    /// Keeps the index whole when an input has just stored an animal, which has the highest id.
    pub fn note_arrival(&mut self, strips: &Strips, body: &Body) {
        if let Some(index) = self.index.get_mut() {
            let strip = strips.strip_at(body.y);
            index.push((body.id, Place::new(strip, strips.shown[strip].id.len() - 1)));
        }
    }
}

/// Building the index costs about as much as this many scans.
const SCANS_BEFORE_INDEX: u32 = 100;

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
        self.counts.iter().map(|counts| counts.living).sum()
    }

    /// Each species' numbers, by index.
    pub fn counts(&self) -> &[Counts] {
        &self.counts
    }

    /// The inherited traits of a species, by index, if any of it live.
    pub fn traits(&self, species: usize) -> Option<Traits> {
        let living =
            self.counts.get(species).map(|counts| counts.living).filter(|&living| living > 0)?;
        let kind = &self.rules.kinds[species];
        Some(self.gene_pools[species].traits(living, kind.top_speed, kind.sight))
    }

    /// Overlapping pairs, summed over the ticks so far, whether new or not.
    pub fn contacts(&self) -> u64 {
        self.contacts
    }

    /// Roughly the memory that a clone of this world takes.
    pub fn memory_bytes(&self) -> usize {
        let grass = self.grass.as_ref().map_or(0, |map| size_of_val(&map.levels[..]));
        size_of::<Self>() + self.population() as usize * size_of::<Body>() + grass
    }

    /// The grass, if the scenario has any.
    pub fn grass(&self) -> Option<&GrassMap> {
        self.grass.as_ref()
    }

    /// The ponds, dry ones included.
    pub fn ponds(&self) -> impl Iterator<Item = Pond> {
        self.ponds.iter().flat_map(|ponds| ponds.all(self.sky.depth()))
    }

    /// How full the ponds are, from 0 to 1.
    pub fn pond_depth(&self) -> f64 {
        self.sky.depth()
    }

    /// The weather now.
    pub fn weather(&self) -> Weather {
        self.sky.weather
    }

    /// From 0 at night to 1 by day.
    pub fn daylight(&self) -> f64 {
        daylight(&self.rules, self.tick)
    }

    /// Every animal, in order of id.
    pub fn animals(&self) -> impl Iterator<Item = Animal<'_>> {
        self.strips.places_by_id().into_iter().map(|place| self.view(self.strips.body(place)))
    }

    /// The same as [`World::animals`].
    pub fn census(&self) -> impl Iterator<Item = Animal<'_>> {
        self.animals()
    }

    /// Every animal, without the cost of a sort. The order may differ between machines and after a
    /// restore, so let nothing depend on it, not even a sum of floats.
    pub fn animals_unordered(&self) -> impl Iterator<Item = Animal<'_>> {
        self.strips.bodies().map(|body| self.view(body))
    }

    /// Every animal's species and centre, in order of id.
    pub fn positions(&self) -> impl Iterator<Item = (usize, Point)> {
        self.animals().map(|animal| (animal.species, animal.position))
    }

    /// [`World::positions`] in the order of [`World::animals_unordered`]. It is the fastest way to draw
    /// a large world.
    pub fn positions_unordered(&self) -> impl Iterator<Item = (usize, Point)> {
        let columns =
            self.strips.shown.iter().flat_map(|it| it.tag.iter().zip(it.x.iter().zip(&it.y)));
        columns.map(|(&tag, (&x, &y))| (Tag(tag).species(), Point::from_fixed(x, y)))
    }

    /// The animals whose boxes touch an area, in order of id.
    pub fn animals_in(&self, area: Rect) -> impl Iterator<Item = Animal<'_>> {
        let mut animals: Vec<Animal> = self.animals_in_unordered(area).collect();
        animals.sort_unstable_by_key(|animal| animal.id);
        animals.into_iter()
    }

    /// [`World::animals_in`] in the order of [`World::animals_unordered`], for drawing.
    pub fn animals_in_unordered(&self, area: Rect) -> impl Iterator<Item = Animal<'_>> {
        let margin = self.rules.largest_half;
        let fixed = |units: f64, side: i32| to_fixed(units).clamp(-1, side + 1);
        let (left, right) =
            (fixed(area.min.x, self.rules.width), fixed(area.max.x, self.rules.width));
        let (top, bottom) =
            (fixed(area.min.y, self.rules.height), fixed(area.max.y, self.rules.height));
        let near = move |&x: &i32| (x >= left - margin) & (x <= right + margin);

        (self.strips.strip_at(top - margin)..=self.strips.strip_at(bottom + margin)).flat_map(
            move |strip| {
                let shown = &self.strips.shown[strip];
                let touching = positions_where(&shown.x, near).filter(move |&slot| {
                    let (x, y, half) = (shown.x[slot], shown.y[slot], Tag(shown.tag[slot]).half());
                    x + half >= left && x - half <= right && y + half >= top && y - half <= bottom
                });
                touching.map(move |slot| self.view(self.strips.body(Place::new(strip, slot))))
            },
        )
    }

    /// The living animal with this id.
    pub fn animal(&self, id: u64) -> Option<Animal<'_>> {
        self.find(id).map(|place| self.view(self.strips.body(place)))
    }

    pub(super) fn find(&self, id: u64) -> Option<Place> {
        let Directory { scans, index } = &self.scratch.directory;
        if index.get().is_some() || scans.fetch_add(1, Ordering::Relaxed) >= SCANS_BEFORE_INDEX {
            let index = index.get_or_init(|| self.strips.index_by_id());
            return index.binary_search_by_key(&id, |(id, _)| *id).ok().map(|at| index[at].1);
        }
        let mut strips = self.strips.shown.iter().enumerate().filter(|_| id < self.next_id);
        strips.find_map(|(strip, it)| {
            Some(Place::new(strip, positions_where(&it.id, |&it| it == id).next()?))
        })
    }

    #[inline]
    fn view(&self, Body { id, x, y, tag, heading, pace, life }: Body) -> Animal<'_> {
        let (kind, field) = (&self.rules.kinds[tag.species()], &self.scenario().world);
        Animal {
            id,
            species: tag.species(),
            species_name: &kind.name,
            position: Point::from_fixed(x, y),
            size: to_units(2 * tag.half()),
            heading: heading.to_point(),
            speed: pace.to_units() * f64::from(field.ticks_per_second),
            activity: life.activity,
            age: field.seconds((self.tick as i64 - life.born) as u64),
            energy: (kind.max_energy > 0).then(|| f64::from(life.energy) / kind.steps_per_point),
            water: (kind.water_loss > 0.0)
                .then(|| f64::from(life.water) / f64::from(Life::FULL_WATER)),
            captures: life.captures,
            top_speed: kind.top_speed * life.speed_gene.factor(),
            sight: kind.sight * life.sight_gene.factor(),
        }
    }
}

/// The positions of rare matches. Whole blocks are ruled out without a branch, which vectorises.
fn positions_where<T>(
    column: &[T],
    matches: impl Fn(&T) -> bool + Copy,
) -> impl Iterator<Item = usize> {
    const BLOCK: usize = 32;
    let blocks = column.chunks(BLOCK).zip((0..).step_by(BLOCK));
    let promising =
        blocks.filter(move |(block, _)| block.iter().fold(false, |any, it| any | matches(it)));
    promising.flat_map(move |(block, start)| {
        block.iter().zip(start..).filter(move |(it, _)| matches(it)).map(|it| it.1)
    })
}
