//! Placing animals that have no parent here: the first ones, and those that an input adds.

use rand::{Rng, SeedableRng};
use rand_chacha::ChaCha8Rng;

use super::Now;
use crate::body::Life;
use crate::dice::{Purpose, between, fraction};
use crate::geometry::Heading;
use crate::land::Plots;
use crate::population::{Newcomer, Population};
use crate::{Error, Event, Point};

/// Animals of one species to place.
pub(crate) struct Arrivals {
    pub species: usize,
    pub count: u32,
    pub plots: Plots,
    /// Without it, any.
    pub heading: Option<Heading>,
}

pub(crate) fn place_first_animals(
    now: Now,
    seed: u64,
    population: &mut Population,
) -> Result<(), Error> {
    let scenario = &now.rules.scenario;
    let mut random = ChaCha8Rng::seed_from_u64(seed);
    for (species, description) in scenario.species.values().enumerate() {
        if description.count == 0 {
            continue;
        }
        let plots = Plots::new(scenario, now.rules.ground.as_ref(), species, None)?;
        let arrivals = Arrivals { species, count: description.count, plots, heading: None };
        for _ in 0..arrivals.count {
            population.admit(now.rules, newcomer(now, &arrivals, &mut random));
        }
    }
    population.strips.fit();
    Ok(())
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
            age: now.age_of(&body.life),
        });
    }
}

/// The order of the draws is part of the rules.
fn newcomer(now: Now, arrivals: &Arrivals, random: &mut impl Rng) -> Newcomer {
    let kind = &now.rules.kinds[arrivals.species];
    let position = arrivals.plots.draw(random);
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
    Newcomer { species: arrivals.species, position, heading, life, has_parent: false }
}
