//! Deaths that no predator causes.

use super::Now;
use crate::dice::Purpose;
use crate::population::Population;
use crate::rounding::Mean;
use crate::strips::Place;
use crate::{Cause, Event};

/// Counts those that died on their turn, in order of id, and empties their list.
pub(crate) fn mourn(
    now: Now,
    dying: &mut Vec<Place>,
    population: &mut Population,
    events: &mut Vec<Event>,
) {
    dying.sort_unstable_by_key(|&place| population.strips.id(place));
    for place in dying.drain(..) {
        let cause = population.strips.body(place).life.fate.expect("the dying have a fate");
        events.push(population.kill(now, place, cause, None));
    }
}

/// Takes away those of these animals that are alive, in the order of the list.
pub(crate) fn remove(now: Now, ids: &[u64], population: &mut Population, events: &mut Vec<Event>) {
    let mut found = population.find_all(ids);
    found.sort_unstable_by_key(|(row, _)| *row);
    for (_, place) in found {
        if population.strips.body(place).life.fate.is_none() {
            events.push(population.kill(now, place, Cause::Removed, None));
        }
    }
}

/// Takes away a share of a species, rounded by lot.
pub(crate) fn cull_share(
    now: Now,
    species: usize,
    share: f64,
    population: &mut Population,
    events: &mut Vec<Event>,
) {
    let living = population.counts()[species].living;
    let draw = now.dice.roll_for_pair(species as u64, living, Purpose::Harvest);
    cull(now, species, Mean::of(share * living as f64).draw(draw) as usize, population, events);
}

/// Takes away the `count` animals of a species that draw the lowest lots.
pub(crate) fn cull(
    now: Now,
    species: usize,
    count: usize,
    population: &mut Population,
    events: &mut Vec<Event>,
) {
    let mut lots = Vec::new();
    for (place, body) in population.strips.places().zip(population.strips.bodies()) {
        if body.tag.species() == species && body.life.fate.is_none() {
            lots.push((now.dice.roll(body.id, Purpose::Cull), place));
        }
    }
    if count < lots.len() {
        lots.select_nth_unstable(count);
        lots.truncate(count);
    }
    lots.sort_unstable();
    for (_, place) in lots {
        events.push(population.kill(now, place, Cause::Removed, None));
    }
}
