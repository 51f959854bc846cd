use crate::dice::{Dice, Purpose};
use crate::escapes::Escape;
use crate::marks::Rewritten;
use crate::strips::Place;

/// What the strips could not settle among themselves, in no particular order.
#[derive(Debug, Default)]
pub(crate) struct Outcome {
    /// Twice the number of overlapping pairs: each animal reports its own half.
    pub half_contacts: u64,
    pub attacks: Vec<Attack>,
    /// Animals whose `fate` was sealed on their turn.
    pub dying: Vec<Place>,
    pub litters: Vec<Litter>,
    /// The escapes that still hold.
    pub escapes: Vec<Escape>,
    pub marks: Rewritten,
}

impl Outcome {
    pub(super) fn absorb(&mut self, other: &mut Self) {
        self.half_contacts += std::mem::take(&mut other.half_contacts);
        self.attacks.append(&mut other.attacks);
        self.dying.append(&mut other.dying);
        self.litters.append(&mut other.litters);
        self.escapes.append(&mut other.escapes);
        self.marks.append(&mut other.marks);
    }
}

/// The young that one animal conceived on its turn.
#[derive(Debug)]
pub(crate) struct Litter {
    pub parent: Place,
    pub young: u64,
    /// The parent with the lowest draw bears first.
    pub lot: u64,
    /// Among one parent's litters: 0 for its own breeding, and then those that a behaviour asked for.
    pub order: u32,
    /// The marks that the young do not start with as usual, by index.
    pub marks: Vec<(usize, f64)>,
}

impl Litter {
    pub fn new(dice: Dice, parent: Place, id: u64, young: u64) -> Self {
        Self { parent, young, lot: dice.roll(id, Purpose::BirthOrder), order: 0, marks: Vec::new() }
    }
}

/// A predator's try at one prey animal that it touches.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Attack {
    pub predator: Place,
    pub prey: Place,
    /// The lowest draw goes first: among the prey that a predator touches, then among predators.
    pub draw: u64,
    /// Which of the predator's tries in this tick it is.
    pub nth: u8,
}
