//! The animals and their running totals. Every way in and out is here, so the two always agree.

mod by_id;
mod directory;

use crate::body::{Body, Life};
use crate::finder::Finder;
use crate::geometry::Heading;
use crate::marks::Marks;
use crate::phases::Now;
use crate::rules::Rules;
use crate::strips::{Crowd, Place, Strips};
use crate::tally::{GenePool, MAX_COUNTER};
use crate::tick::Animals;
use crate::{Cause, Counts, Event, Point, Traits};
pub(crate) use by_id::ById;
use directory::Directory;

/// The layout is reviewed after this many ticks, or once the population has changed by the factor below.
const TICKS_BETWEEN_REVIEWS: u32 = 64;
/// Strips are laid out again when their height is off by this factor.
const OUTGROWN_BY: f64 = 1.25;

#[derive(Clone, Debug)]
pub(crate) struct Population {
    /// Others may move and change the animals, but only this module adds or removes them.
    pub strips: Strips,
    pub marks: Marks,
    pub crowd: Crowd,
    ticks_to_review: u32,
    counts: Vec<Counts>,
    gene_pools: Vec<GenePool>,
    next_id: u64,
    /// Animals that have died and are still stored. It is empty between ticks.
    dead: Vec<Place>,
    directory: Directory,
}

impl Population {
    /// No animals yet, and room for the scenario's first.
    pub fn new(rules: &Rules) -> Self {
        let mut expected = vec![Counts::default(); rules.kinds.len()];
        for (counts, species) in expected.iter_mut().zip(rules.scenario.species.values()) {
            counts.living = species.count.into();
        }
        let mut population = Self::resumed(rules, expected, 0);
        population.counts.fill(Counts::default());
        population
    }

    /// Saved totals, whose living animals have yet to come through [`Population::store`].
    pub fn resumed(rules: &Rules, counts: Vec<Counts>, next_id: u64) -> Self {
        let crowd = Crowd::even(rules, counts.iter().map(|counts| counts.living).sum());
        Self {
            strips: Strips::new(rules, crowd.population, crowd.best_height(rules, &counts)),
            marks: Marks::new(rules),
            crowd,
            ticks_to_review: 0,
            counts,
            gene_pools: vec![GenePool::default(); rules.kinds.len()],
            next_id,
            dead: Vec::new(),
            directory: Directory::default(),
        }
    }

    pub fn counts(&self) -> &[Counts] {
        &self.counts
    }

    pub fn living(&self) -> u64 {
        self.counts.iter().map(|counts| counts.living).sum()
    }

    pub fn next_id(&self) -> u64 {
        self.next_id
    }

    pub fn traits(&self, rules: &Rules, species: usize) -> Option<Traits> {
        let living = self.counts.get(species)?.living;
        let kind = &rules.kinds[species];
        (living > 0).then(|| self.gene_pools[species].traits(living, kind.top_speed, kind.sight))
    }

    /// Where the animal with this id is stored.
    pub fn find(&self, id: u64) -> Option<Place> {
        if id < self.next_id { self.directory.find(&self.strips, id) } else { None }
    }

    /// Where the animals of a list are stored, each with its row in the list.
    pub fn find_all(&self, ids: &[u64]) -> Vec<(u32, Place)> {
        self.directory.find_all(&self.strips, ids)
    }

    /// Finds animals by place, between ticks.
    pub fn finder(&self, rules: &Rules) -> Finder<'_> {
        Finder {
            space: rules.space,
            shown: &self.strips.shown,
            strip_height: self.strips.height,
            counts: &self.counts,
            trees: &self.directory.trees,
        }
    }

    /// What the strips' work on a tick needs.
    pub fn lend(&mut self) -> Animals<'_> {
        Animals {
            strips: &mut self.strips,
            counts: &self.counts,
            marks: &self.marks,
            spacing: self.crowd.spacing,
        }
    }

    /// How many of `wanted` new animals the cap and the ground have room for. The rest are counted as
    /// turned away.
    pub fn let_in(&mut self, rules: &Rules, species: usize, wanted: u64) -> u64 {
        let mut free_ground = rules.max_cover;
        for (kind, counts) in rules.kinds.iter().zip(&self.counts) {
            free_ground = free_ground.saturating_sub(kind.cover() * counts.living);
        }
        let under_the_cap = rules.max_animals.saturating_sub(self.living());
        let fitting = wanted.min(under_the_cap).min(free_ground / rules.kinds[species].cover());
        // One input can ask for billions, so this count stops at the most that a snapshot may hold.
        let turned_away = &mut self.counts[species].turned_away;
        *turned_away = (*turned_away + wanted - fitting).min(MAX_COUNTER - 1);
        fitting
    }

    /// Gives a new animal the next id, counts it and stores it.
    pub fn admit(&mut self, rules: &Rules, newcomer: Newcomer) -> Body {
        let Newcomer { species, position, heading, mut life, has_parent } = newcomer;
        life.marks_row = self.marks.add(&rules.kinds[species].first_marks);
        let body = rules.body(self.next_id, species, position, heading, life);
        self.next_id += 1;
        let counts = &mut self.counts[species];
        counts.living += 1;
        if has_parent {
            counts.born += 1;
        } else {
            counts.added += 1;
        }
        self.store(body);
        body
    }

    /// Stores an animal that is already counted, and whose id is the highest so far.
    pub fn store(&mut self, body: Body) {
        self.gene_pools[body.tag.species()].add(&body.life);
        let place = self.strips.push(body);
        self.directory.note_arrival(body.id, place);
    }

    /// Counts a death and gives its event. The animal stays stored, so that places hold, until
    /// [`Population::clear_away_the_dead`].
    #[must_use]
    pub fn kill(&mut self, now: Now, place: Place, cause: Cause, killer: Option<u64>) -> Event {
        self.strips.life_mut(place).fate = Some(cause);
        let Body { id, x, y, tag, life, .. } = self.strips.body(place);
        let species = tag.species();
        self.counts[species].living -= 1;
        *self.counts[species].deaths(cause) += 1;
        self.gene_pools[species].remove(&life);
        self.marks.remove(life.marks_row);
        self.dead.push(place);
        Event::Died {
            id,
            species,
            position: Point::from_fixed(x, y),
            age: now.age_of(&life),
            cause,
            killer,
        }
    }

    /// Ends any work on the animals. Places found before it no longer hold.
    pub fn clear_away_the_dead(&mut self) {
        self.strips.remove_all(&mut self.dead);
        self.directory = Directory::default();
    }

    /// Goes over from one set of rules to another.
    pub fn adopt(&mut self, old: &Rules, new: &Rules) {
        self.clear_away_the_dead();
        // A new `energy.max` may come with finer or coarser steps.
        let finer: Vec<f64> = (new.kinds.iter().zip(&old.kinds))
            .map(|(new, old)| new.steps_per_point / old.steps_per_point)
            .collect();
        for strip in 0..self.strips.shown.len() {
            for slot in 0..self.strips.shown[strip].id.len() {
                let place = Place::new(strip, slot);
                let Body { id, x, y, tag, heading, mut life, .. } = self.strips.body(place);
                life.energy = (f64::from(life.energy) * finer[tag.species()]) as i32;
                self.strips.replace(place, new.body(id, tag.species(), (x, y), heading, life));
            }
        }
        self.ticks_to_review = 0;
    }

    /// Call it on every tick. Now and then it measures the crowd, and if another height would be clearly
    /// faster, it stores the animals afresh.
    pub fn review_layout(&mut self, rules: &Rules) {
        let is_far = |a: f64, b: f64, factor: f64| a > factor * b || b > factor * a;
        let living = self.living();
        // A height follows the root of the population.
        let has_changed =
            is_far(living as f64, self.crowd.population as f64, OUTGROWN_BY * OUTGROWN_BY);
        if self.ticks_to_review > 0 && !has_changed {
            self.ticks_to_review -= 1;
            return;
        }
        self.ticks_to_review = TICKS_BETWEEN_REVIEWS;
        self.crowd = Crowd::measure(rules, &self.strips, living);
        let height = self.crowd.best_height(rules, &self.counts);
        if is_far(height.into(), self.strips.height.into(), OUTGROWN_BY) {
            self.lay_out(rules, height);
        }
    }

    fn lay_out(&mut self, rules: &Rules, height: i32) {
        let mut strips = Strips::new(rules, self.living(), height);
        for body in self.strips.bodies() {
            strips.push(body);
        }
        self.strips = strips;
        self.strips.fit();
        self.directory = Directory::default();
    }
}

/// An animal that has no id yet.
pub(crate) struct Newcomer {
    pub species: usize,
    pub position: (i32, i32),
    pub heading: Heading,
    pub life: Life,
    pub has_parent: bool,
}
