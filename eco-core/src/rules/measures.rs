//! From a species' seconds, points and speeds to ticks and whole steps.

use super::{Rota, ticks};
use crate::body::{Life, Pace};
use crate::geometry::{STEPS_PER_UNIT, to_fixed};
use crate::rounding::Mean;
use crate::{Field, Species};

/// The coarsest that energy is kept. The largest store then just fits [`FULL_STORE`].
const LEAST_STEPS_PER_POINT: f64 = 65_536.0;
/// No store has more steps than this.
const FULL_STORE: f64 = (1 << 30) as f64;

/// One species' units of time and energy.
pub(super) struct Measures<'a> {
    pub field: &'a Field,
    pub round_seconds: f64,
    pub steps_per_point: f64,
}

impl<'a> Measures<'a> {
    pub fn new(field: &'a Field, species: &Species, rota: Rota) -> Self {
        let mut steps_per_point = LEAST_STEPS_PER_POINT;
        // Rules 1: a small store is kept no finer than a large one.
        if let Some(energy) = species.energy.as_ref().filter(|_| field.rules > 1) {
            while 2.0 * steps_per_point * energy.max <= FULL_STORE {
                steps_per_point *= 2.0;
            }
        }
        let round_seconds = rota.round_ticks() / f64::from(field.ticks_per_second);
        Self { field, round_seconds, steps_per_point }
    }

    pub fn energy(&self, points: f64) -> i32 {
        (points * self.steps_per_point).ceil() as i32
    }

    /// How often in a round something happens that has this mean time between, up to `most`.
    pub fn times_a_round(&self, every: f64, most: f64) -> Mean {
        let times = self.round_seconds / every;
        // Rules 1: nothing happens twice in a round.
        if self.field.rules == 1 { Mean::once_at_most(times) } else { Mean::of(times.min(most)) }
    }

    /// The ticks from an attack to the next.
    pub fn rest(&self, seconds: f64) -> Mean {
        let ticks = ticks(self.field, seconds);
        // Rules 1: a rest takes one tick more than it should.
        Mean::of(if self.field.rules == 1 && ticks > 0.0 { ticks + 1.0 } else { ticks })
    }

    pub fn pace_shift(&self) -> u32 {
        // Rules 1: a pace has no fraction.
        if self.field.rules == 1 { Pace::FRACTION_BITS } else { 0 }
    }

    pub fn pace(&self, speed: f64) -> f64 {
        let a_second = match self.field.rules {
            // Rules 1: nor has the distance of a second.
            1 => f64::from(to_fixed(speed)),
            _ => speed * STEPS_PER_UNIT * f64::from(1 << Pace::FRACTION_BITS),
        };
        a_second / f64::from(self.field.ticks_per_second)
    }

    /// The water that is lost, or drunk, in a round if all of it is in this time.
    pub fn water(&self, seconds: f64) -> f64 {
        f64::from(Life::FULL_WATER) * self.round_seconds / seconds
    }
}
