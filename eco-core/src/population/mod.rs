//! The animals and their running totals. Every way in and out is here, so the two always agree.

mod directory;

use crate::body::{Body, Life, Tag};
use crate::geometry::Heading;
use crate::rules::Rules;
use crate::strips::{Place, Strips};
use crate::tally::{GenePool, MAX_COUNTER};
use crate::{Cause, Counts, Event, Point, Traits};
use directory::Directory;

#[derive(Clone, Debug)]
pub(crate) struct Population {
    /// Others may move and change the animals, but only this module adds or removes them.
    pub strips: Strips,
    counts: Vec<Counts>,
    gene_pools: Vec<GenePool>,
    next_id: u64,
    /// Animals that have died and are still stored. It is empty between ticks.
    dead: Vec<Place>,
    directory: Directory,
}

impl Population {
    /// No animals yet, and room for the `expected` number.
    pub fn new(rules: &Rules, expected: u64) -> Self {
        Self::resumed(rules, expected, vec![Counts::default(); rules.kinds.len()], 0)
    }

    /// Saved totals, whose living animals have yet to come through [`Population::store`].
    pub fn resumed(rules: &Rules, expected: u64, counts: Vec<Counts>, next_id: u64) -> Self {
        Self {
            strips: Strips::new(rules, expected),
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
        let Newcomer { species, position, heading, life, has_parent } = newcomer;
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
    pub fn kill(&mut self, place: Place, cause: Cause, killer: Option<u64>) -> Event {
        self.strips.life_mut(place).fate = Some(cause);
        let Body { id, x, y, tag, life, .. } = self.strips.body(place);
        let species = tag.species();
        self.counts[species].living -= 1;
        *self.counts[species].deaths(cause) += 1;
        self.gene_pools[species].remove(&life);
        self.dead.push(place);
        Event::Died { id, species, position: Point::from_fixed(x, y), cause, killer }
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
        for (shown, private) in self.strips.shown.iter().zip(&mut self.strips.private) {
            for (&tag, life) in shown.tag.iter().zip(&mut private.life) {
                let steps = |rules: &Rules| rules.kinds[Tag(tag).species()].steps_per_point;
                life.energy = (f64::from(life.energy) * steps(new) / steps(old)) as i32;
            }
        }
        self.lay_out(new);
    }

    /// Stores the animals afresh, in the strips that suit their number now.
    pub fn lay_out(&mut self, rules: &Rules) {
        let mut strips = Strips::new(rules, self.living());
        for Body { id, x, y, tag, heading, life, .. } in self.strips.bodies() {
            strips.push(rules.body(id, tag.species(), (x, y), heading, life));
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
