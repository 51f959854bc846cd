//! Running totals for each species, so that reading them costs nothing.

use serde::{Deserialize, Serialize};

use crate::Cause;
use crate::body::{Gene, Life};

/// No tick, id or count of a real run comes near this, and sums of many such cannot overflow.
pub(crate) const MAX_COUNTER: u64 = 1 << 52;

/// One species' numbers since the run began.
///
/// ```
/// use eco_core::{Cause, Input, Scenario, World};
///
/// let mut world = World::new(Scenario::builtin("classic").unwrap(), 1)?;
/// world.step(&[Input::Cull { species: "deer".into(), count: 5 }]);
/// let deer = &world.counts()[world.scenario().species_index("deer").unwrap()];
/// assert_eq!(deer.died_of(Cause::Removed), 5);
/// assert_eq!(deer.living, deer.added + deer.born - deer.died());
/// # Ok::<(), eco_core::Error>(())
/// ```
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
    #[serde(skip_serializing_if = "is_zero")]
    other: u64,
}

fn is_zero(count: &u64) -> bool {
    *count == 0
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
            Cause::Other => &mut self.other,
        }
    }

    /// For the digest. A later cause counts only once it has occurred, so that older digests hold.
    pub(crate) fn numbers(&self) -> impl Iterator<Item = u64> {
        let Self {
            living,
            added,
            born,
            turned_away,
            eaten,
            starved,
            thirst,
            old_age,
            removed,
            other,
        } = *self;
        let first = [living, added, born, turned_away, eaten, starved, thirst, old_age, removed];
        first.into_iter().chain((other > 0).then_some(other))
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

/// One species' living genes, as sums from which their means and deviations follow.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct GenePool {
    speed: Sums,
    sight: Sums,
}

impl GenePool {
    pub fn add(&mut self, life: &Life) {
        self.speed.count(life.speed_gene, 1);
        self.sight.count(life.sight_gene, 1);
    }

    pub fn remove(&mut self, life: &Life) {
        self.speed.count(life.speed_gene, -1);
        self.sight.count(life.sight_gene, -1);
    }

    pub fn traits(&self, living: u64, top_speed: f64, sight: f64) -> Traits {
        Traits {
            speed: self.speed.spread(living, top_speed),
            sight: self.sight.spread(living, sight),
        }
    }
}

/// Whole numbers, so that they never drift, however many animals come and go.
#[derive(Clone, Copy, Debug, Default)]
struct Sums {
    genes: i64,
    squares: i64,
}

impl Sums {
    fn count(&mut self, gene: Gene, weight: i64) {
        let gene = i64::from(gene.0);
        self.genes += weight * gene;
        self.squares += weight * gene * gene;
    }

    /// Of a trait whose value is `usual` for the neutral gene.
    fn spread(self, living: u64, usual: f64) -> Spread {
        let scale = usual / f64::from(Gene::NEUTRAL.0) / living as f64;
        let variance =
            i128::from(self.squares) * i128::from(living) - i128::from(self.genes).pow(2);
        Spread { mean: self.genes as f64 * scale, deviation: (variance as f64).sqrt() * scale }
    }
}
