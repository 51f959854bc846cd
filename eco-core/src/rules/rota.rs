//! Whose turn it is. Each animal has a phase, and each tick serves the next few phases.

use crate::Field;
use crate::body::Tag;

/// The length of a round is kept in ticks times this.
const FINE: u64 = 1 << 20;
/// About [`Tag::PHASES`] over the golden ratio, so that the phases of a few animals are evenly spread too.
const SCATTER: u64 = 157;

#[derive(Clone, Copy, Debug)]
pub(crate) struct Rota {
    phases: u64,
    /// From one id's phase to the next one's.
    scatter: u64,
    /// The mean time from one of an animal's turns to its next, in ticks times [`FINE`].
    round: u64,
}

impl Rota {
    pub fn new(field: &Field) -> Self {
        // Rules 1: a round is a whole number of ticks, with a phase for each.
        if field.rules == 1 {
            let ticks = field.ticks(field.turn_every).max(1);
            return Self { phases: ticks, scatter: 1, round: ticks * FINE };
        }
        let ticks = field.exact_ticks(field.turn_every).max(1.0);
        Self { phases: Tag::PHASES, scatter: SCATTER, round: (ticks * FINE as f64).round() as u64 }
    }

    /// The mean time from one of an animal's turns to its next.
    pub fn round_ticks(self) -> f64 {
        self.round as f64 / FINE as f64
    }

    pub fn phase_of(self, id: u64) -> u64 {
        id * self.scatter % self.phases
    }

    /// The first phase that a tick serves, and the first that it does not. The second is the lower
    /// where the range wraps round.
    pub fn due(self, tick: u64) -> (i32, i32) {
        // The pattern repeats after `round` ticks, which keeps the products small.
        let tick = tick % self.round;
        let served_before = |tick: u64| tick * self.phases * FINE / self.round;
        let count = served_before(tick + 1) - served_before(tick);
        if count >= self.phases {
            return (0, self.phases as i32);
        }
        let first = served_before(tick) % self.phases;
        (first as i32, ((first + count) % self.phases) as i32)
    }
}
