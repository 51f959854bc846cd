use serde::{Deserialize, Serialize};

use super::World;
use super::queries::places_by_id;
use crate::body::{Body, Gene, Life};
use crate::geometry::Heading;
use crate::land::{GrassMap, Sky};
use crate::{Activity, Counts, Error, MAX_ANIMALS, Scenario, Species};

/// No tick, id or count of a real run comes near this, and sums of many such cannot overflow.
pub(super) const MAX_COUNTER: u64 = 1 << 52;

/// A whole world as plain data for serde, the same on any machine. [`World::restore`] checks it.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Snapshot {
    scenario: Scenario,
    seed: u64,
    tick: u64,
    next_id: u64,
    contacts: u64,
    changes: u64,
    sky: Sky,
    counts: Vec<Counts>,
    animals: Animals,
    grass: Vec<u16>,
}

/// Declares the columns of the animals, each with how it is read from a body.
macro_rules! animal_columns {
    ($body:ident; $($column:ident: $type:ty = $value:expr,)+) => {
        /// In order of id.
        #[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
        struct Animals {
            $($column: Vec<$type>,)+
        }

        impl Animals {
            fn collect(bodies: impl ExactSizeIterator<Item = Body>) -> Self {
                let mut animals = Self { $($column: Vec::with_capacity(bodies.len()),)+ };
                for $body in bodies {
                    $(animals.$column.push($value);)+
                }
                animals
            }

            fn is_rectangular(&self) -> bool {
                [$(self.$column.len(),)+].iter().all(|&len| len == self.id.len())
            }
        }
    };
}

animal_columns! {
    body;
    id: u64 = body.id,
    species: u8 = body.tag.species() as u8,
    x: i32 = body.x,
    y: i32 = body.y,
    heading_x: i16 = body.heading.parts().0 as i16,
    heading_y: i16 = body.heading.parts().1 as i16,
    born: i64 = body.life.born,
    ready_at: u64 = body.life.ready_at,
    energy: i32 = body.life.energy,
    water: i32 = body.life.water,
    captures: u32 = body.life.captures,
    speed_gene: u16 = body.life.speed_gene.0,
    sight_gene: u16 = body.life.sight_gene.0,
    activity: u8 = body.life.activity as u8,
}

fn ensure(holds: bool, problem: &'static str) -> Result<(), Error> {
    if holds { Ok(()) } else { Err(Error::Impossible(problem)) }
}

impl World {
    /// Everything needed to go on from here, on any machine.
    pub fn snapshot(&self) -> Snapshot {
        let bodies =
            places_by_id(&self.strips).into_iter().map(|(_, place)| self.strips.body(place));
        Snapshot {
            scenario: self.scenario().clone(),
            seed: self.seed,
            tick: self.tick,
            next_id: self.next_id,
            contacts: self.contacts,
            changes: self.changes,
            sky: self.sky,
            counts: self.counts.clone(),
            animals: Animals::collect(bodies),
            grass: self.grass.as_ref().map_or_else(Vec::new, |map| map.levels.clone()),
        }
    }

    /// The world that a snapshot was taken of, without the last tick's events.
    ///
    /// # Errors
    /// If the snapshot is not one that a run could have produced.
    pub fn restore(snapshot: Snapshot) -> Result<Self, Error> {
        let Snapshot {
            scenario,
            seed,
            tick,
            next_id,
            contacts,
            changes,
            sky,
            counts,
            animals,
            grass,
        } = snapshot;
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

        let fits = grass.is_empty() == scenario.grass.is_none();
        let map = scenario
            .grass
            .as_ref()
            .and_then(|it| GrassMap::with_levels(&scenario.world, it, grass));
        ensure(
            fits && map.is_some() == scenario.grass.is_some(),
            "the grass does not fit the field",
        )?;

        let empty = Self::empty(scenario, seed, map, animals.id.len() as u64);
        let mut world = Self { tick, next_id, contacts, changes, sky, counts, ..empty };
        world.restore_animals(&animals)?;
        Ok(world)
    }

    fn restore_animals(&mut self, animals: &Animals) -> Result<(), Error> {
        let rules = std::sync::Arc::clone(&self.rules);
        let highest_genes: Vec<f64> =
            rules.scenario.species.values().map(Species::highest_gene).collect();
        let (mut living, mut cover) = (vec![0; rules.kinds.len()], 0);
        for (row, &id) in animals.id.iter().enumerate() {
            let species = usize::from(animals.species[row]);
            let kind =
                rules.kinds.get(species).ok_or(Error::Impossible("an animal is of no species"))?;
            let activity = Activity::ALL.get(usize::from(animals.activity[row]));
            let life = Life {
                born: animals.born[row],
                ready_at: animals.ready_at[row],
                energy: animals.energy[row],
                water: animals.water[row],
                captures: animals.captures[row],
                speed_gene: Gene(animals.speed_gene[row]),
                sight_gene: Gene(animals.sight_gene[row]),
                activity: *activity
                    .ok_or(Error::Impossible("an animal has an unknown activity"))?,
                fate: None,
            };
            let (x, y) = (animals.x[row], animals.y[row]);
            let heading =
                Heading::from_parts(animals.heading_x[row].into(), animals.heading_y[row].into());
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
