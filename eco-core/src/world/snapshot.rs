use serde::{Deserialize, Serialize};

use super::World;
use super::columns::{Columns, Rows};
use crate::body::{Gene, Life};
use crate::escapes::Escapes;
use crate::land::{GrassMap, Sky};
use crate::{Counts, Error, MAX_ANIMALS, Scenario, Species};

/// No tick, id or count of a real run comes near this, and sums of many such cannot overflow.
pub(super) const MAX_COUNTER: u64 = 1 << 52;

/// A whole world as plain data for serde, the same on any machine. [`World::restore`] checks it.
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
        let animals = Columns::collect(&Rows::of(&self.strips));
        Snapshot(self.stored(animals, self.grass_levels().to_vec()))
    }

    /// Serialises exactly as [`World::snapshot`] does, but builds one column at a time. It needs 16
    /// bytes an animal, where a snapshot needs over 60.
    pub fn lazy_snapshot(&self) -> impl Serialize + '_ {
        self.stored(Rows::of(&self.strips), self.grass_levels())
    }

    fn grass_levels(&self) -> &[u32] {
        self.grass.as_ref().map_or(&[], |map| &map.levels)
    }

    fn stored<Animals, Levels>(&self, animals: Animals, grass: Levels) -> Stored<Animals, Levels> {
        Stored {
            scenario: self.scenario().clone(),
            seed: self.seed,
            first_seed: (self.first_seed != self.seed).then_some(self.first_seed),
            tick: self.tick,
            next_id: self.next_id,
            contacts: self.contacts,
            changes: self.changes,
            sky: self.sky,
            counts: self.counts.clone(),
            animals,
            grass,
            escapes: self.escapes.clone(),
        }
    }

    /// The world that a snapshot was taken of, without the last tick's events.
    ///
    /// # Errors
    /// If the snapshot is not one that a run could have produced.
    pub fn restore(snapshot: Snapshot) -> Result<Self, Error> {
        let Stored {
            scenario,
            seed,
            first_seed,
            tick,
            next_id,
            contacts,
            changes,
            sky,
            counts,
            animals,
            grass,
            escapes,
        } = snapshot.0;
        scenario.check_values()?;
        ensure(counts.len() == scenario.species.len(), "the counts do not match the species")?;
        let largest = counts.iter().flat_map(Counts::numbers).fold(tick.max(next_id), u64::max);
        ensure(largest < MAX_COUNTER, "a counter is too large")?;
        ensure(
            counts.iter().all(|it| it.added + it.born == it.living + it.died()),
            "the counts do not add up",
        )?;
        ensure(
            counts.iter().map(|it| it.added + it.born).sum::<u64>() == next_id,
            "ids do not match the counts",
        )?;
        ensure(animals.is_rectangular(), "the animals' columns differ in length")?;
        ensure(animals.id.len() <= MAX_ANIMALS as usize, "there are too many animals")?;
        ensure(
            animals.id.iter().chain([&next_id]).is_sorted_by(|a, b| a < b),
            "ids repeat or are out of order",
        )?;

        ensure(escapes.is_in_order(), "escapes repeat or are out of order")?;

        let fits = grass.is_empty() == scenario.grass.is_none();
        let map = scenario
            .grass
            .as_ref()
            .and_then(|it| GrassMap::with_levels(&scenario.world, it, grass));
        ensure(
            fits && map.is_some() == scenario.grass.is_some(),
            "the grass does not fit the field",
        )?;

        let empty = Self::empty(scenario, first_seed.unwrap_or(seed), map, animals.id.len() as u64);
        let mut world =
            Self { seed, tick, next_id, contacts, changes, sky, counts, escapes, ..empty };
        world.restore_animals(&animals)?;
        Ok(world)
    }

    fn restore_animals(&mut self, animals: &Columns) -> Result<(), Error> {
        let rules = std::sync::Arc::clone(&self.rules);
        let highest_genes: Vec<f64> =
            rules.scenario.species.values().map(Species::highest_gene).collect();
        let (mut living, mut cover) = (vec![0; rules.kinds.len()], 0);
        for (row, &id) in animals.id.iter().enumerate() {
            let species = usize::from(animals.species[row]);
            let kind =
                rules.kinds.get(species).ok_or(Error::Impossible("an animal is of no species"))?;
            let life = animals.life(row)?;
            let (x, y) = (animals.x[row], animals.y[row]);
            let heading = animals.heading(row);
            let possible = |gene: Gene| {
                (Species::GENE_RANGE.0..=highest_genes[species]).contains(&gene.factor())
            };
            ensure(rules.holds(x, y, kind.half), "an animal is outside the world")?;
            ensure(heading.is_unit(), "a heading is not a direction")?;
            ensure(
                possible(life.speed_gene) && possible(life.sight_gene),
                "a gene is out of range",
            )?;
            ensure(
                (-(MAX_COUNTER as i64)..=self.tick as i64).contains(&life.born),
                "a birth is out of range",
            )?;
            ensure(
                (0..=kind.max_energy).contains(&life.energy),
                "an animal's energy is out of range",
            )?;
            ensure(
                (1..=Life::FULL_WATER).contains(&life.water),
                "an animal's water is out of range",
            )?;
            living[species] += 1;
            cover += kind.cover();
            self.store(rules.body(id, species, (x, y), heading, life));
        }
        self.strips.fit();
        // Sizes are rounded to fixed point, so a start that is just allowed can be slightly over.
        ensure(cover <= rules.max_cover + rules.max_cover / 16, "the world is too crowded")?;
        ensure(
            self.counts.iter().map(|it| it.living).eq(living),
            "the counts do not match the animals",
        )
    }
}
