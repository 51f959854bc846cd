use crate::escapes::Escape;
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
}

impl Outcome {
    pub(super) fn absorb(&mut self, other: &mut Self) {
        self.half_contacts += std::mem::take(&mut other.half_contacts);
        self.attacks.append(&mut other.attacks);
        self.dying.append(&mut other.dying);
        self.litters.append(&mut other.litters);
        self.escapes.append(&mut other.escapes);
    }
}

/// The young that one animal conceived on its turn.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Litter {
    pub parent: Place,
    pub young: u64,
}

/// A predator's try at one prey animal that it touches.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Attack {
    pub predator: Place,
    pub prey: Place,
    /// The lowest draw goes first: among the prey that a predator touches, then among predators.
    pub draw: u64,
}
