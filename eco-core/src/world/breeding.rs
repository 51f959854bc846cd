use super::World;
use crate::dice::{Dice, Purpose};
use crate::geometry::Heading;
use crate::strips::Place;
use crate::tick::Litter;
use crate::{Event, Point};

impl World {
    /// Births happen in an order drawn by lot, which decides the ids and who gets the last of the room.
    pub(super) fn breed(&mut self) {
        let (dice, mut litters) = (self.dice(), std::mem::take(&mut self.scratch.outcome.litters));
        litters
            .sort_unstable_by_key(|it| dice.roll(self.strips.id(it.parent), Purpose::BirthOrder));
        for Litter { parent: place, young } in litters.drain(..) {
            let parent = self.strips.body(place);
            if parent.life.fate.is_none() {
                let fitting = young.min(self.room_for(parent.tag.species()));
                self.turn_away(parent.tag.species(), young - fitting);
                for nth in 0..fitting {
                    self.give_birth(place, dice.nth(nth));
                }
            }
        }
        self.scratch.outcome.litters = litters;
    }

    fn give_birth(&mut self, place: Place, dice: Dice) {
        let parent = self.strips.body(place);
        let species = parent.tag.species();
        let kind = &self.rules.kinds[species];
        let Some(breeder) = &kind.breeder else { return };
        let mut life = self.new_life(species);
        let mutation = kind.evolution.mutation;
        life.speed_gene =
            parent.life.speed_gene.mutated(mutation, dice.roll(parent.id, Purpose::SpeedGene));
        life.sight_gene =
            parent.life.sight_gene.mutated(mutation, dice.roll(parent.id, Purpose::SightGene));
        if breeder.cost > 0 {
            life.energy = breeder.cost;
            self.strips.life_mut(place).energy -= breeder.cost;
        }
        // On its parent's spot it is sure to be inside the world, and the two part on the next tick.
        let heading = Heading::random(dice.roll(self.next_id, Purpose::Part));
        let id = self.admit(species, (parent.x, parent.y), heading, life).id;
        self.counts[species].born += 1;
        let position = Point::from_fixed(parent.x, parent.y);
        self.events.push(Event::Born { id, species, position, parent: parent.id });
    }
}
