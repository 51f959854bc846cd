//! Placing animals that have no parent here: the first ones, and those that an input adds.

use rand::{Rng, SeedableRng};
use rand_chacha::ChaCha8Rng;

use super::Now;
use crate::body::Life;
use crate::dice::{Purpose, between, fraction};
use crate::geometry::{Heading, to_fixed};
use crate::population::{Newcomer, Population};
use crate::{Event, Point, Rect};

/// Animals of one species to place.
pub(crate) struct Arrivals {
    pub species: usize,
    pub count: u32,
    /// Without it, anywhere.
    pub area: Option<Rect>,
    /// Without it, any.
    pub heading: Option<Heading>,
}

pub(crate) fn place_first_animals(now: Now, seed: u64, population: &mut Population) {
    let mut random = ChaCha8Rng::seed_from_u64(seed);
    for (species, description) in now.rules.scenario.species.values().enumerate() {
        let arrivals = Arrivals { species, count: description.count, area: None, heading: None };
        for _ in 0..arrivals.count {
            population.admit(now.rules, newcomer(now, &arrivals, &mut random));
        }
    }
    population.strips.fit();
}

/// Places as many as there is room for.
pub(crate) fn add(
    now: Now,
    arrivals: &Arrivals,
    population: &mut Population,
    events: &mut Vec<Event>,
) {
    let species = arrivals.species;
    let mut random =
        ChaCha8Rng::seed_from_u64(now.dice.roll(population.next_id(), Purpose::Arrival));
    for _ in 0..population.let_in(now.rules, species, arrivals.count.into()) {
        let body = population.admit(now.rules, newcomer(now, arrivals, &mut random));
        events.push(Event::Added {
            id: body.id,
            species,
            position: Point::from_fixed(body.x, body.y),
        });
    }
}

/// The order of the draws is part of the rules.
fn newcomer(now: Now, arrivals: &Arrivals, random: &mut impl Rng) -> Newcomer {
    let kind = &now.rules.kinds[arrivals.species];
    let mut coordinate = |side: i32, span: Option<(f64, f64)>| {
        let (low, high) = span.map_or((0, side), |(low, high)| (to_fixed(low), to_fixed(high)));
        let inside = |fixed: i32| fixed.clamp(kind.half, side - kind.half);
        between(random.next_u64(), inside(low), inside(high))
    };
    let x = coordinate(now.rules.width, arrivals.area.map(|area| (area.min.x, area.max.x)));
    let y = coordinate(now.rules.height, arrivals.area.map(|area| (area.min.y, area.max.y)));
    let heading = arrivals.heading.unwrap_or_else(|| Heading::random(random.next_u64()));

    // Ages and thirsts differ, or all would die together.
    let mut life = Life::new(now.tick, kind.start_energy);
    if let Some(lifespan) = kind.lifespan_ticks {
        life.born -= (fraction(random.next_u64()) * lifespan / 2.0) as i64;
    }
    if kind.water_loss > 0.0 {
        life.water = between(random.next_u64(), Life::FULL_WATER / 2, Life::FULL_WATER);
    }
    if kind.evolution.spread > 0.0 {
        life.speed_gene = life.speed_gene.mutated(kind.spread, random.next_u64());
        life.sight_gene = life.sight_gene.mutated(kind.spread, random.next_u64());
    }
    Newcomer { species: arrivals.species, position: (x, y), heading, life, has_parent: false }
}
