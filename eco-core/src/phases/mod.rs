//! The phases of a tick that change who lives. Each settles contests between strips, so it runs on one
//! thread, in an order that ids or lots decide. Its arguments are all that it may touch.

mod arrivals;
mod breeding;
mod deaths;
mod directions;
mod hunting;
mod steering;

use crate::body::Life;
use crate::dice::Dice;
use crate::rules::Rules;
pub(crate) use arrivals::{Arrivals, add, place_first_animals};
pub(crate) use breeding::breed;
pub(crate) use deaths::{cull, cull_share, mourn, remove};
pub(crate) use directions::{Direction, direct};
pub(crate) use hunting::hunt;
pub(crate) use steering::steer;

/// What every phase reads.
#[derive(Clone, Copy)]
pub(crate) struct Now<'a> {
    pub rules: &'a Rules,
    pub tick: u64,
    pub dice: Dice,
}

impl<'a> Now<'a> {
    pub fn new(rules: &'a Rules, seed: u64, tick: u64) -> Self {
        Self { rules, tick, dice: Dice::new(seed, tick) }
    }

    /// In seconds.
    pub fn age_of(self, life: &Life) -> f64 {
        self.rules.scenario.world.seconds(life.age(self.tick) as u64)
    }
}
