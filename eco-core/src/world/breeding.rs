use super::World;
use crate::dice::Purpose;
use crate::geometry::Heading;
use crate::strips::Place;
use crate::{Event, Point};

impl World {
    /// Births happen in an order drawn by lot, which decides the ids and who gets the last of the room.
    pub(super) fn breed(&mut self) {
        let (dice, mut parents) = (self.dice(), std::mem::take(&mut self.scratch.outcome.parents));
        parents
            .sort_unstable_by_key(|&place| dice.roll(self.strips.id(place), Purpose::BirthOrder));
        parents.drain(..).for_each(|place| self.give_birth(place));
        self.scratch.outcome.parents = parents;
    }

    fn give_birth(&mut self, place: Place) {
        let (dice, parent) = (self.dice(), self.strips.body(place));
        let species = parent.tag.species();
        let kind = &self.rules.kinds[species];
        let (Some(breeder), None) = (&kind.breeder, parent.life.fate) else { return };
        if self.room_for(species) == 0 {
            return self.turn_away(species, 1);
        }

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
