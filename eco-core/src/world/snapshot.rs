//! A world as plain data, and the checks that such data must pass to become a world again.

use serde::{Deserialize, Serialize};

use super::World;
use super::columns::{Columns, Rows};
use crate::behaviour::{self, Loader};
use crate::body::{Gene, Life, Throttle};
use crate::escapes::Escapes;
use crate::land::{GrassMap, Ground, Land, Sky};
use crate::population::Population;
use crate::rules::{Kind, Rules};
use crate::tally::MAX_COUNTER;
use crate::{Activity, Behaviour, Counts, Error, MAX_ANIMALS, Scenario, Species};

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
    /// One for each animal, if any is steered or has had its speed set.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    throttles: Vec<u16>,
    /// Animal by animal, each one's marks in order of name.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    marks: Vec<f64>,
}

fn ensure(holds: bool, problem: &'static str) -> Result<(), Error> {
    if holds { Ok(()) } else { Err(Error::Impossible(problem)) }
}

impl World {
    /// Everything needed to go on from here, on any machine.
    pub fn snapshot(&self) -> Snapshot {
        Snapshot(self.stored(|rows| Columns::collect(&rows), self.grass_levels().to_vec()))
    }

    /// Serialises exactly as [`World::snapshot`] does, but builds one column at a time. It needs 16
    /// bytes an animal, where a snapshot needs over 60.
    pub fn lazy_snapshot(&self) -> impl Serialize + '_ {
        self.stored(|rows| rows, self.grass_levels())
    }

    fn grass_levels(&self) -> &[u32] {
        self.grass().map_or(&[], |map| &map.levels)
    }

    fn stored<'a, Animals, Levels>(
        &'a self,
        animals: impl FnOnce(Rows<'a>) -> Animals,
        grass: Levels,
    ) -> Stored<Animals, Levels> {
        let Population { strips, marks: table, .. } = &self.population;
        let rows = Rows::of(strips);
        let mut throttles = Vec::new();
        if strips.bodies().any(|body| body.life.throttle != Throttle::UNSET) {
            throttles.extend(rows.bodies().map(|body| body.life.throttle.0));
        }
        let mut marks = Vec::new();
        if table.width() > 0 {
            for body in rows.bodies() {
                let count = self.rules.kinds[body.tag.species()].mark_names.len();
                marks.extend_from_slice(&table.row(body.life.marks_row)[..count]);
            }
        }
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
            animals: animals(rows),
            grass,
            escapes: self.escapes.clone(),
            throttles,
            marks,
        }
    }

    /// The world that a snapshot was taken of, without the last tick's events.
    ///
    /// # Errors
    /// If the snapshot is not one that a run could have produced, or its world has a behaviour.
    pub fn restore(snapshot: Snapshot) -> Result<Self, Error> {
        Self::resume(snapshot, behaviour::load_none)
    }

    /// [`World::restore`] for a world with a behaviour, whose parameters are in the snapshot.
    ///
    /// # Errors
    /// If the snapshot is not one that a run could have produced, or its behaviour is not a `B`.
    pub fn restore_with<B: Behaviour>(snapshot: Snapshot) -> Result<Self, Error> {
        Self::resume(snapshot, behaviour::load::<B>)
    }

    fn resume(Snapshot(mut stored): Snapshot, load: Loader) -> Result<Self, Error> {
        let behaviour = load(&stored.scenario)?;
        stored.check_totals()?;
        let ground = Ground::new(&stored.scenario)?;
        let rules = Rules::new(stored.scenario.clone(), ground, behaviour);
        let first_seed = stored.first_seed.unwrap_or(stored.seed);
        let grass = restore_grass(&rules.scenario, std::mem::take(&mut stored.grass))?;
        let land = Land::with(&rules, first_seed, grass, stored.sky);
        let population = stored.population(&rules)?;

        let Stored { seed, tick, contacts, changes, escapes, .. } = stored;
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
        let living: u64 = counts.iter().map(|counts| counts.living).sum();
        ensure(living == animals.id.len() as u64, "the counts do not match the animals")?;
        ensure(
            [0, animals.id.len()].contains(&self.throttles.len()),
            "the throttles do not match the animals",
        )?;
        ensure(self.marks.iter().all(|mark| mark.is_finite()), "a mark is not a finite number")?;
        ensure(self.escapes.is_in_order(), "escapes repeat or are out of order")
    }

    fn population(&self, rules: &Rules) -> Result<Population, Error> {
        const MISFIT_MARKS: &str = "the marks do not match the animals";
        let animals = &self.animals;
        let highest_genes: Vec<f64> =
            rules.scenario.species.values().map(Species::highest_gene).collect();
        let mut population = Population::resumed(rules, self.counts.clone(), self.next_id);
        let mut living = vec![0; rules.kinds.len()];
        let mut cover = 0;
        let mut marks = &self.marks[..];
        for (row, &id) in animals.id.iter().enumerate() {
            let species = usize::from(animals.species[row]);
            let kind =
                rules.kinds.get(species).ok_or(Error::Impossible("an animal is of no species"))?;
            let x = animals.x[row];
            let y = animals.y[row];
            ensure(rules.space.holds(x, y, kind.half), "an animal is outside the world")?;
            let is_open = rules.ground.as_ref().is_none_or(|ground| ground.is_open(species, x, y));
            ensure(is_open, "an animal is on terrain that blocks it")?;
            let heading = animals.heading(row);
            ensure(heading.is_unit(), "a heading is not a direction")?;

            let mut life = animals.life(row)?;
            life.throttle = self.throttles.get(row).map_or(Throttle::UNSET, |&it| Throttle(it));
            check_life(&life, kind, highest_genes[species], self.tick)?;
            let own = marks.split_off(..kind.mark_names.len());
            life.marks_row = population.marks.add(own.ok_or(Error::Impossible(MISFIT_MARKS))?);
            living[species] += 1;
            cover += kind.cover();
            population.store(rules.body(id, species, (x, y), heading, life));
        }
        population.strips.fit();
        ensure(marks.is_empty(), MISFIT_MARKS)?;
        // Sizes are rounded to fixed point, so a start that is just allowed can be slightly over.
        ensure(cover <= rules.max_cover + rules.max_cover / 16, "the world is too crowded")?;
        let counted = self.counts.iter().map(|counts| counts.living);
        ensure(counted.eq(living), "the counts do not match the animals")?;
        Ok(population)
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

fn check_life(life: &Life, kind: &Kind, highest_gene: f64, tick: u64) -> Result<(), Error> {
    let possible = |gene: Gene| (Species::GENE_RANGE.0..=highest_gene).contains(&gene.factor());
    ensure(possible(life.speed_gene) && possible(life.sight_gene), "a gene is out of range")?;
    let is_driven = life.activity != Activity::Steered || life.throttle != Throttle::UNSET;
    ensure(is_driven && life.throttle.0 <= Throttle::FULL.0, "a throttle is out of range")?;
    let births = -(MAX_COUNTER as i64)..=tick as i64;
    ensure(births.contains(&life.born), "a birth is out of range")?;
    ensure((0..=kind.max_energy).contains(&life.energy), "an animal's energy is out of range")?;
    ensure((1..=Life::FULL_WATER).contains(&life.water), "an animal's water is out of range")
}
