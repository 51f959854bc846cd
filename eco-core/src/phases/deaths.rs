//! Deaths that no predator causes.

use super::Now;
use crate::dice::Purpose;
use crate::population::Population;
use crate::strips::Place;
use crate::{Cause, Event};

/// Counts those that died on their turn, in order of id, and empties their list.
pub(crate) fn mourn(dying: &mut Vec<Place>, population: &mut Population, events: &mut Vec<Event>) {
    dying.sort_unstable_by_key(|&place| population.strips.id(place));
    for place in dying.drain(..) {
        let cause = population.strips.body(place).life.fate.expect("the dying have a fate");
        events.push(population.kill(place, cause, None));
    }
}

/// Takes an animal away, if it is alive.
pub(crate) fn remove(id: u64, population: &mut Population, events: &mut Vec<Event>) {
    if let Some(place) = population.find(id)
        && population.strips.body(place).life.fate.is_none()
    {
        events.push(population.kill(place, Cause::Removed, None));
    }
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
        events.push(population.kill(place, Cause::Removed, None));
    }
}
