//! How tall strips should be, and how far around itself each one looks. These choices change only the
//! speed of a run, so they may rest on rough measures.

use super::Strips;
use crate::Counts;
use crate::geometry::to_fixed;
use crate::rules::{Rules, SpeciesSet};

/// Fewer animals than this do not repay a strip's overhead.
const MIN_ANIMALS_PER_STRIP: f64 = 400.0;
/// Where animals gather, most strips are empty. There is at most one for this many animals.
const MIN_ANIMALS_PER_ANY_STRIP: f64 = 64.0;
/// Sorting an animal costs about as much as comparing it with this many others.
const SORT_COST: f64 = 24.0;
/// A behaviour needs more columns, which multiplies that cost by this.
const DEARER_WITH_A_BEHAVIOUR: f64 = 1.75;
/// Within this many spacings a plentiful species is nearly always found, so a strip looks no further.
/// A box that is wider is a giant's.
const NEAR_IN_SPACINGS: f64 = 3.5;
/// A herd is added up animal by animal as far as this.
const HERD_IN_SPACINGS: f64 = 16.0;
/// Giants are at most one in this many animals.
const GIANTS_ONE_IN: u64 = 8;
/// A plentiful species is at least one in this many.
const PLENTIFUL_ONE_IN: u64 = 16;

/// How closely the animals stand, as most of them find it. Distances are in fixed point.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Crowd {
    /// The population when it was measured.
    pub population: u64,
    /// The side of the square that an animal has to itself.
    pub spacing: f64,
    /// How much of a strip's width has animals on it.
    width: f64,
}

impl Crowd {
    /// Of animals that are spread over the whole world.
    pub fn even(rules: &Rules, population: u64) -> Self {
        let spacing = (rules.space.area() / population.max(1) as f64).sqrt();
        Self { population, spacing, width: rules.space.x.length.into() }
    }

    /// From the rectangle that each strip's animals fill.
    pub fn measure(rules: &Rules, strips: &Strips, population: u64) -> Self {
        let even = Self::even(rules, population);
        if (population as f64) < 2.0 * MIN_ANIMALS_PER_STRIP {
            return even;
        }
        let extent = |column: &[i32]| {
            let low = column.iter().copied().fold(i32::MAX, i32::min);
            let high = column.iter().copied().fold(0, i32::max);
            f64::from(high - low + 1)
        };
        // Means of logarithms, so that a few lone or piled animals do not decide.
        let mut area = 0.0;
        let mut width = 0.0;
        for shown in strips.shown.iter().filter(|shown| !shown.x.is_empty()) {
            let count = shown.x.len() as f64;
            let across = extent(&shown.x);
            area += count * (across * extent(&shown.y) / count).log2();
            width += count * across.log2();
        }
        let mean = |sum: f64| (sum / population as f64).exp2();
        Self { population, spacing: mean(area).sqrt().min(even.spacing), width: mean(width) }
    }

    /// Taller strips copy fewer animals from their neighbours, but compare more that are far apart in y.
    pub fn best_height(self, rules: &Rules, counts: &[Counts]) -> i32 {
        let reach = Reach::new(rules, counts, self.spacing);
        let mut compared = f64::from(2 * reach.common_half.max(1));
        let mut sort_cost = SORT_COST;
        if let Some(behaviour) = &rules.behaviour {
            compared += 2.0 * f64::from(to_fixed(behaviour.reach())) / rules.rota.round_ticks();
            sort_cost *= DEARER_WITH_A_BEHAVIOUR;
        }
        let area = self.spacing * self.spacing;
        let fringe = f64::from(reach.fringe);
        // The cost of the first falls as 1/height and that of the second grows with it. Here they are equal.
        let balanced = (2.0 * sort_cost * area * fringe / compared).sqrt();
        let per_animal = f64::from(rules.space.y.length) / self.population.max(1) as f64;
        let least =
            (MIN_ANIMALS_PER_STRIP * area / self.width).max(MIN_ANIMALS_PER_ANY_STRIP * per_animal);
        Strips::fitted(rules, balanced.max(fringe).max(least) as i32)
    }
}

/// How far a strip looks on one tick, in fixed point. It follows from the species that are alive.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Reach {
    /// Every animal this near to a strip is in its neighbourhood.
    pub fringe: i32,
    /// A look that goes no further than this needs only the neighbourhood.
    pub sight: i32,
    /// Of the largest box that is not a giant's. Giants meet others beyond the fringe.
    pub common_half: i32,
    pub largest_half: i32,
    pub living: SpeciesSet,
    pub plentiful: SpeciesSet,
}

impl Reach {
    /// The widest fringe, in world units. With it a coordinate over the seam still fits the vector loops.
    pub const MAX_FRINGE: f64 = 40_000.0;

    pub fn new(rules: &Rules, counts: &[Counts], spacing: f64) -> Self {
        let population: u64 = counts.iter().map(|it| it.living).sum();
        let alive =
            || rules.kinds.iter().zip(counts).enumerate().filter(|(_, (_, it))| it.living > 0);
        let near = NEAR_IN_SPACINGS * spacing;
        let mut reach =
            Self { fringe: 0, sight: 0, common_half: 0, largest_half: 0, living: 0, plentiful: 0 };
        for (species, (kind, counts)) in alive() {
            reach.living |= 1 << species;
            reach.plentiful |= u32::from(counts.living * PLENTIFUL_ONE_IN >= population) << species;
            reach.largest_half = reach.largest_half.max(kind.half);
            let as_large = alive().filter(|(_, (other, _))| other.half >= kind.half);
            let is_giant = f64::from(2 * kind.half) > near
                && as_large.map(|(_, (_, it))| it.living).sum::<u64>() * GIANTS_ONE_IN
                    <= population;
            if !is_giant {
                reach.common_half = reach.common_half.max(kind.half);
            }
        }

        let mut sight = 0.0_f64;
        for (species, (kind, _)) in alive() {
            let sought = kind.hunted_by | rules.catches[species];
            let range = kind.furthest_sight * rules.most_cover + 1.0;
            // A far look for a rare species does not begin in the neighbourhood at all.
            if sought & reach.plentiful != 0 || sought & reach.living != 0 && range <= near {
                sight = sight.max(range.min(near));
            }
            if kind.herding > 0.0 && kind.furthest_sight <= HERD_IN_SPACINGS * spacing {
                sight = sight.max(kind.furthest_sight + 1.0);
            }
        }
        reach.sight =
            (sight as i32).min(to_fixed(Self::MAX_FRINGE)).min(rules.space.longest_unique_way());
        let own_rules = rules.behaviour.as_ref().map_or(0, |it| to_fixed(it.reach()) + 1);
        reach.fringe = reach.sight.max(2 * reach.common_half).max(own_rules);
        reach
    }

    #[inline]
    pub fn has_giants(&self) -> bool {
        self.largest_half > self.common_half
    }
}
