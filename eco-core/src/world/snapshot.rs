//! A world as plain data, and the checks that such data must pass to become a world again.

use serde::{Deserialize, Serialize};

use super::World;
use super::columns::{Columns, Rows};
use crate::body::{Gene, Life};
use crate::escapes::Escapes;
use crate::land::{GrassMap, Land, Ponds, Sky};
use crate::population::Population;
use crate::rules::{Kind, Rules};
use crate::tally::MAX_COUNTER;
use crate::{Counts, Error, MAX_ANIMALS, Scenario, Species};

/// A whole world as plain data for serde, the same on any machine. [`World::restore`] checks it.
///
/// The format must store the names of fields, as JSON does, since what is not set is left out.
///
/// ```
/// use eco_core::{Scenario, World};
///
/// let world = World::new(Scenario::default(), 1)?;
/// let text = serde_json::to_string(&world.snapshot())?;
/// let restored = World::restore(serde_json::from_str(&text)?)?;
/// assert_eq!(restored.digest(), world.digest());
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(transparent)]
pub struct Snapshot(Stored<Columns, Vec<u32>>);

/// A snapshot's fields, of which the two large ones are either copied or borrowed.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename = "Snapshot")]
struct Stored<Animals, Levels> {
    scenario: Scenario,
    seed: u64,
    /// The seed that the run began with, if an input has changed it.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    first_seed: Option<u64>,
    tick: u64,
    next_id: u64,
    contacts: u64,
    changes: u64,
    sky: Sky,
    counts: Vec<Counts>,
    animals: Animals,
    grass: Levels,
    #[serde(default, skip_serializing_if = "Escapes::is_empty")]
    escapes: Escapes,
}

fn ensure(holds: bool, problem: &'static str) -> Result<(), Error> {
    if holds { Ok(()) } else { Err(Error::Impossible(problem)) }
}

impl World {
    /// Everything needed to go on from here, on any machine.
    pub fn snapshot(&self) -> Snapshot {
        let animals = Columns::collect(&Rows::of(&self.population.strips));
        Snapshot(self.stored(animals, self.grass_levels().to_vec()))
    }

    /// Serialises exactly as [`World::snapshot`] does, but builds one column at a time. It needs 16
    /// bytes an animal, where a snapshot needs over 60.
    pub fn lazy_snapshot(&self) -> impl Serialize + '_ {
        self.stored(Rows::of(&self.population.strips), self.grass_levels())
    }

    fn grass_levels(&self) -> &[u32] {
        self.grass().map_or(&[], |map| &map.levels)
    }

    fn stored<Animals, Levels>(&self, animals: Animals, grass: Levels) -> Stored<Animals, Levels> {
        Stored {
            scenario: self.scenario().clone(),
            seed: self.seed,
            first_seed: (self.first_seed != self.seed).then_some(self.first_seed),
            tick: self.tick,
            next_id: self.population.next_id(),
            contacts: self.contacts,
            changes: self.changes,
            sky: self.land.sky,
            counts: self.counts().to_vec(),
            animals,
            grass,
            escapes: self.escapes.clone(),
        }
    }

    /// The world that a snapshot was taken of, without the last tick's events.
    ///
    /// # Errors
    /// If the snapshot is not one that a run could have produced.
    pub fn restore(Snapshot(stored): Snapshot) -> Result<Self, Error> {
        stored.check_totals()?;
        let Stored { scenario, seed, tick, contacts, changes, sky, escapes, .. } = stored;
        let first_seed = stored.first_seed.unwrap_or(seed);
        let grass = restore_grass(&scenario, stored.grass)?;
        let land = Land { grass, ponds: Ponds::new(&scenario, first_seed), sky };

        let rules = Rules::new(scenario);
        let living = stored.animals.id.len() as u64;
        let mut population = Population::resumed(&rules, living, stored.counts, stored.next_id);
        restore_animals(&rules, tick, &stored.animals, &mut population)?;
        let start = Self::at_the_start(rules, first_seed, population, land);
        Ok(Self { seed, tick, contacts, changes, escapes, ..start })
    }
}

impl Stored<Columns, Vec<u32>> {
    fn check_totals(&self) -> Result<(), Error> {
        let Self { scenario, counts, animals, next_id, .. } = self;
        scenario.check_values()?;
        ensure(counts.len() == scenario.species.len(), "the counts do not match the species")?;
        let mut counters = counts.iter().flat_map(Counts::numbers).chain([self.tick, *next_id]);
        ensure(counters.all(|counter| counter < MAX_COUNTER), "a counter is too large")?;

        let ever = |counts: &Counts| counts.added + counts.born;
        let adds_up = |counts: &Counts| ever(counts) == counts.living + counts.died();
        ensure(counts.iter().all(adds_up), "the counts do not add up")?;
        ensure(counts.iter().map(ever).sum::<u64>() == *next_id, "ids do not match the counts")?;

        ensure(animals.is_rectangular(), "the animals' columns differ in length")?;
        ensure(animals.id.len() <= MAX_ANIMALS as usize, "there are too many animals")?;
        let ids = animals.id.iter().chain([next_id]);
        ensure(ids.is_sorted_by(|a, b| a < b), "ids repeat or are out of order")?;
        ensure(self.escapes.is_in_order(), "escapes repeat or are out of order")
    }
}

fn restore_grass(scenario: &Scenario, levels: Vec<u32>) -> Result<Option<GrassMap>, Error> {
    const MISFIT: &str = "the grass does not fit the field";
    let Some(grass) = &scenario.grass else {
        ensure(levels.is_empty(), MISFIT)?;
        return Ok(None);
    };
    let map = GrassMap::with_levels(&scenario.world, grass, levels);
    Ok(Some(map.ok_or(Error::Impossible(MISFIT))?))
}

fn restore_animals(
    rules: &Rules,
    tick: u64,
    animals: &Columns,
    population: &mut Population,
) -> Result<(), Error> {
    let highest_genes: Vec<f64> =
        rules.scenario.species.values().map(Species::highest_gene).collect();
    let mut living = vec![0; rules.kinds.len()];
    let mut cover = 0;
    for (row, &id) in animals.id.iter().enumerate() {
        let species = usize::from(animals.species[row]);
        let kind =
            rules.kinds.get(species).ok_or(Error::Impossible("an animal is of no species"))?;
        let x = animals.x[row];
        let y = animals.y[row];
        let heading = animals.heading(row);
        let life = animals.life(row)?;
        ensure(rules.holds(x, y, kind.half), "an animal is outside the world")?;
        ensure(heading.is_unit(), "a heading is not a direction")?;
        check_life(&life, kind, highest_genes[species], tick)?;
        living[species] += 1;
        cover += kind.cover();
        population.store(rules.body(id, species, (x, y), heading, life));
    }
    population.strips.fit();
    // Sizes are rounded to fixed point, so a start that is just allowed can be slightly over.
    ensure(cover <= rules.max_cover + rules.max_cover / 16, "the world is too crowded")?;
    let counted = population.counts().iter().map(|counts| counts.living);
    ensure(counted.eq(living), "the counts do not match the animals")
}

fn check_life(life: &Life, kind: &Kind, highest_gene: f64, tick: u64) -> Result<(), Error> {
    let possible = |gene: Gene| (Species::GENE_RANGE.0..=highest_gene).contains(&gene.factor());
    ensure(possible(life.speed_gene) && possible(life.sight_gene), "a gene is out of range")?;
    let births = -(MAX_COUNTER as i64)..=tick as i64;
    ensure(births.contains(&life.born), "a birth is out of range")?;
    ensure((0..=kind.max_energy).contains(&life.energy), "an animal's energy is out of range")?;
    ensure((1..=Life::FULL_WATER).contains(&life.water), "an animal's water is out of range")
}
