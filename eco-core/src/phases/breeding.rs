//! Births.

use super::Now;
use crate::body::{Body, Life};
use crate::dice::{Dice, Purpose};
use crate::geometry::Heading;
use crate::population::{Newcomer, Population};
use crate::rules::Kind;
use crate::tick::Litter;
use crate::{Event, Point};

/// Bears the litters and empties their list. Lots decide their order, and so the ids and who gets the
/// last of the room.
pub(crate) fn breed(
    now: Now,
    litters: &mut Vec<Litter>,
    population: &mut Population,
    events: &mut Vec<Event>,
) {
    litters.sort_unstable_by_key(|litter| (litter.lot, litter.order));
    for litter in litters.drain(..) {
        let parent = population.strips.body(litter.parent);
        if parent.life.fate.is_some() {
            continue;
        }
        let species = parent.tag.species();
        let kind = &now.rules.kinds[species];
        let cost = kind.breeder.as_ref().map_or(0, |breeder| breeder.cost);
        // A behaviour may ask for a birth that the parent cannot pay for.
        let affordable =
            parent.life.energy.checked_div(cost).map_or(u64::MAX, |young| young as u64);
        for nth in 0..population.let_in(now.rules, species, litter.young.min(affordable)) {
            let dice = now.dice.nth(u64::from(litter.order) << 32 | nth);
            let energy = if cost > 0 { cost } else { kind.start_energy };
            let young = Newcomer {
                species,
                // On its parent's spot it is sure to be inside the world, and the two part on the next tick.
                position: (parent.x, parent.y),
                heading: Heading::random(dice.roll(population.next_id(), Purpose::Part)),
                life: with_genes_of(&parent, kind, dice, Life::new(now.tick, energy)),
                has_parent: true,
            };
            population.strips.life_mut(litter.parent).energy -= cost;
            let Body { id, life, .. } = population.admit(now.rules, young);
            for &(index, value) in &litter.marks {
                population.marks.row_mut(life.marks_row)[index] = value;
            }
            let position = Point::from_fixed(parent.x, parent.y);
            events.push(Event::Born { id, species, position, parent: parent.id });
        }
    }
}

fn with_genes_of(parent: &Body, kind: &Kind, dice: Dice, life: Life) -> Life {
    let mutation = kind.mutation;
    Life {
        speed_gene: parent
            .life
            .speed_gene
            .mutated(mutation, dice.roll(parent.id, Purpose::SpeedGene)),
        sight_gene: parent
            .life
            .sight_gene
            .mutated(mutation, dice.roll(parent.id, Purpose::SightGene)),
        ..life
    }
}
