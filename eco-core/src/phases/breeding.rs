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
    let lot =
        |litter: &Litter| now.dice.roll(population.strips.id(litter.parent), Purpose::BirthOrder);
    litters.sort_unstable_by_key(lot);
    for litter in litters.drain(..) {
        let parent = population.strips.body(litter.parent);
        if parent.life.fate.is_some() {
            continue;
        }
        let species = parent.tag.species();
        let kind = &now.rules.kinds[species];
        let cost = kind.breeder.as_ref().expect("only a breeder conceives").cost;
        for nth in 0..population.let_in(now.rules, species, litter.young) {
            let dice = now.dice.nth(nth);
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
            let id = population.admit(now.rules, young).id;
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
