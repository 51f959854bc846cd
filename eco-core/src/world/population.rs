//! Every way into and out of the world, so that the counts always agree with the animals.

use rand::Rng;

use super::snapshot::MAX_COUNTER;
use super::{Directory, World};
use crate::body::{Body, Gene, Life};
use crate::dice::{between, fraction};
use crate::geometry::{Heading, to_fixed};
use crate::strips::Place;
use crate::{Activity, Cause, Event, Point, Rect};

impl World {
    /// How many more animals of a species the cap and the ground have room for.
    pub(super) fn room_for(&self, species: usize) -> u64 {
        let kinds = &self.rules.kinds;
        let cover: u64 =
            kinds.iter().zip(&self.counts).map(|(kind, it)| kind.cover() * it.living).sum();
        let ground = self.rules.max_cover.saturating_sub(cover) / kinds[species].cover();
        ground.min(self.rules.max_animals.saturating_sub(self.population()))
    }

    /// One input can ask for billions, so this count stops at the most that a snapshot may hold.
    pub(super) fn turn_away(&mut self, species: usize, count: u64) {
        let total = &mut self.counts[species].turned_away;
        *total = (*total + count).min(MAX_COUNTER - 1);
    }

    /// The life of an animal born on this tick, before anything is inherited.
    pub(super) fn new_life(&self, species: usize) -> Life {
        Life {
            born: self.tick as i64,
            ready_at: 0,
            energy: self.rules.kinds[species].start_energy,
            water: Life::FULL_WATER,
            captures: 0,
            speed_gene: Gene::NEUTRAL,
            sight_gene: Gene::NEUTRAL,
            activity: Activity::Wandering,
            fate: None,
        }
    }

    /// Places an animal that has no parent here. Ages and thirsts differ, or all would die together.
    pub(super) fn place(
        &mut self,
        species: usize,
        area: Option<Rect>,
        heading: Option<Heading>,
        random: &mut impl Rng,
    ) -> Body {
        let (rules, mut life) = (&self.rules, self.new_life(species));
        let kind = &rules.kinds[species];
        let mut coordinate = |side: i32, of: fn(Point) -> f64| {
            let inside = |fixed: i32| fixed.clamp(kind.half, side - kind.half);
            let (low, high) =
                area.map_or((0, side), |area| (to_fixed(of(area.min)), to_fixed(of(area.max))));
            between(random.next_u64(), inside(low), inside(high))
        };
        let position = (coordinate(rules.width, |it| it.x), coordinate(rules.height, |it| it.y));
        let heading = heading.unwrap_or_else(|| Heading::random(random.next_u64()));
        if let Some(lifespan) = kind.lifespan_ticks {
            life.born -= (fraction(random.next_u64()) * lifespan / 2.0) as i64;
        }
        if kind.water_loss > 0.0 {
            life.water = between(random.next_u64(), Life::FULL_WATER / 2, Life::FULL_WATER);
        }
        if kind.evolution.spread > 0.0 {
            life.speed_gene = life.speed_gene.mutated(kind.evolution.spread, random.next_u64());
            life.sight_gene = life.sight_gene.mutated(kind.evolution.spread, random.next_u64());
        }
        self.counts[species].added += 1;
        self.admit(species, position, heading, life)
    }

    /// Gives a new animal the next id, and stores it.
    pub(super) fn admit(
        &mut self,
        species: usize,
        position: (i32, i32),
        heading: Heading,
        life: Life,
    ) -> Body {
        let body = self.rules.body(self.next_id, species, position, heading, life);
        self.next_id += 1;
        self.counts[species].living += 1;
        self.store(body);
        body
    }

    pub(super) fn store(&mut self, body: Body) {
        self.gene_pools[body.tag.species()].count(&body.life, 1);
        self.strips.push(body);
    }

    /// Counts and reports a death. The animal stays stored, so places hold, until it is cleared away.
    pub(super) fn kill(&mut self, place: Place, cause: Cause, killer: Option<u64>) {
        self.strips.life_mut(place).fate = Some(cause);
        let Body { id, x, y, tag, life, .. } = self.strips.body(place);
        let species = tag.species();
        self.counts[species].living -= 1;
        *self.counts[species].deaths(cause) += 1;
        self.gene_pools[species].count(&life, -1);
        self.events.push(Event::Died {
            id,
            species,
            position: Point::from_fixed(x, y),
            cause,
            killer,
        });
        self.scratch.dead.push(place);
    }

    /// Counts those that died on their turn, in order of id.
    pub(super) fn mourn(&mut self) {
        let mut dying = std::mem::take(&mut self.scratch.outcome.dying);
        dying.sort_unstable_by_key(|&place| self.strips.id(place));
        for place in dying.drain(..) {
            let cause = self.strips.life_mut(place).fate.expect("the dying have a fate");
            self.kill(place, cause, None);
        }
        self.scratch.outcome.dying = dying;
    }

    pub(super) fn clear_away_the_dead(&mut self) {
        self.strips.remove_all(&mut self.scratch.dead);
        self.scratch.directory = Directory::default();
    }
}
