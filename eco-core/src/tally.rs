//! Running totals for each species, so that reading them costs nothing.

use serde::{Deserialize, Serialize};

use crate::Cause;
use crate::body::{Gene, Life};

/// One species' numbers since the run began: `living = added + born - died()`.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
#[non_exhaustive]
pub struct Counts {
    /// Alive now.
    pub living: u64,
    /// Placed at the start or by an input.
    pub added: u64,
    /// Born in the world.
    pub born: u64,
    /// Not born or not added, because the world was full.
    pub turned_away: u64,
    eaten: u64,
    starved: u64,
    thirst: u64,
    old_age: u64,
    removed: u64,
}

impl Counts {
    /// Deaths from one cause.
    pub fn died_of(&self, cause: Cause) -> u64 {
        *self.clone().deaths(cause)
    }

    /// Deaths from every cause.
    pub fn died(&self) -> u64 {
        Cause::ALL.iter().map(|&cause| self.died_of(cause)).sum()
    }

    pub(crate) fn deaths(&mut self, cause: Cause) -> &mut u64 {
        match cause {
            Cause::Eaten => &mut self.eaten,
            Cause::Starved => &mut self.starved,
            Cause::Thirst => &mut self.thirst,
            Cause::OldAge => &mut self.old_age,
            Cause::Removed => &mut self.removed,
        }
    }

    pub(crate) fn numbers(&self) -> impl Iterator<Item = u64> {
        let deaths = Cause::ALL.iter().map(|&cause| self.died_of(cause));
        [self.living, self.added, self.born, self.turned_away].into_iter().chain(deaths)
    }
}

/// The inherited traits of a species' living animals.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Traits {
    /// Top speed, in world units a second.
    pub speed: Spread,
    /// Sight by day, in world units.
    pub sight: Spread,
}

/// How a trait is distributed.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Spread {
    /// The mean.
    pub mean: f64,
    /// The standard deviation.
    pub deviation: f64,
}

/// The sums of one species' genes and of their squares.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct GenePool {
    speed: [i64; 2],
    sight: [i64; 2],
}

impl GenePool {
    /// Counts an animal in, with a `weight` of 1, or out, with -1.
    pub fn count(&mut self, life: &Life, weight: i64) {
        for (sums, gene) in [(&mut self.speed, life.speed_gene), (&mut self.sight, life.sight_gene)]
        {
            let gene = i64::from(gene.0);
            *sums = [sums[0] + weight * gene, sums[1] + weight * gene * gene];
        }
    }

    pub fn traits(&self, living: u64, top_speed: f64, sight: f64) -> Traits {
        let spread = |[sum, squares]: [i64; 2], base: f64| {
            let scale = base / f64::from(Gene::NEUTRAL.0) / living as f64;
            let variance = i128::from(squares) * i128::from(living) - i128::from(sum).pow(2);
            Spread { mean: sum as f64 * scale, deviation: (variance as f64).sqrt() * scale }
        };
        Traits { speed: spread(self.speed, top_speed), sight: spread(self.sight, sight) }
    }
}
