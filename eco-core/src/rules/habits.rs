//! How a species hunts, grazes and breeds, translated. Rates are for a round of turns.

use super::measures::Measures;
use crate::rounding::Mean;
use crate::{Breeding, Hunting, Scenario, Species};

#[derive(Debug)]
pub(crate) struct Hunter {
    /// The chance that an attack succeeds, by the prey's species.
    pub catch_chance: Vec<f64>,
    pub meal: f64,
    pub hungry_below: i32,
    pub ticks_after_meal: Mean,
    pub ticks_after_miss: Mean,
    /// Set if a prey animal that escapes is safe for the rest of the encounter. By its species, the
    /// time after which a chase counts as a new encounter.
    pub ticks_to_lunge: Option<Vec<Mean>>,
}

#[derive(Debug)]
pub(crate) struct Grazer {
    pub grass: usize,
    /// The share of a whole patch that it wishes for in a round.
    pub bite: f64,
    /// In a whole patch that is fully grown.
    pub patch_energy: f64,
}

#[derive(Debug)]
pub(crate) struct Breeder {
    pub births: Mean,
    pub min_age_ticks: i64,
    pub min_energy: i32,
    /// For each young.
    pub cost: i32,
    pub litter: u64,
}

impl Hunter {
    pub(super) fn new(
        scenario: &Scenario,
        species: &Species,
        hunting: &Hunting,
        units: &Measures,
    ) -> Self {
        let store = species.energy.as_ref();
        let meal = hunting.meal.or(store.map(|it| it.max)).unwrap_or(0.0);
        let catch_chance = |prey: &String| 1.0 - species.escape_of(prey).unwrap_or(1.0);
        let lunge = |prey: &Species| {
            let seconds = (species.size + prey.size) / species.top_speed();
            Mean::of(units.field.exact_ticks(seconds).min(u32::MAX.into()))
        };
        // Rules 1: with no rest after a miss, it attacks again on every tick.
        let one_try = hunting.rest_after_miss == 0.0 && units.field.rules > 1;
        Self {
            catch_chance: scenario.species.keys().map(catch_chance).collect(),
            meal: meal * units.steps_per_point,
            hungry_below: store.and(hunting.hungry_below).map_or(i32::MAX, |it| units.energy(it)),
            ticks_after_meal: units.rest(hunting.rest_after_meal),
            ticks_after_miss: units.rest(hunting.rest_after_miss),
            ticks_to_lunge: one_try.then(|| scenario.species.values().map(lunge).collect()),
        }
    }
}

impl Grazer {
    pub(super) fn new(scenario: &Scenario, species: &Species, units: &Measures) -> Option<Self> {
        let grazing = species.grazing.as_ref()?;
        let grass = scenario.grass.as_ref()?;
        let bite = grazing.bite * units.round_seconds;
        Some(Self {
            grass: grass.regrowth.keys().position(|kind| *kind == grazing.grass)?,
            // Rules 1: it wishes for no more than there is.
            bite: if units.field.rules == 1 { bite.min(1.0) } else { bite },
            patch_energy: grass.energy * units.steps_per_point,
        })
    }
}

impl Breeder {
    pub(super) fn new(breeding: &Breeding, starves: bool, units: &Measures) -> Self {
        let energy = |points| if starves { units.energy(points) } else { 0 };
        let litter = breeding.litter.unwrap_or(1);
        let cost = energy(breeding.cost);
        Self {
            litter: litter.into(),
            births: units.times_a_round(breeding.every, f64::INFINITY),
            min_age_ticks: units.field.ticks(breeding.min_age) as i64,
            min_energy: energy(breeding.min_energy.max(breeding.cost * f64::from(litter))),
            cost,
        }
    }

    /// The young of as many of these births as an animal that has `min_energy` or more can pay for.
    pub fn affordable(&self, births: u64, energy: i32) -> u64 {
        let spare = (energy - self.min_energy) as u64;
        let after_the_first = spare.checked_div(self.cost as u64 * self.litter);
        self.litter * after_the_first.map_or(births, |more| births.min(1 + more))
    }
}
