//! Samples of a run, for tables and charts.

use crate::{Cause, Counts, GrassMap, Scenario, Traits, Weather, World};

/// These stand among a species' columns. A later cause goes after all columns, so that none moves.
const FIRST_CAUSES: [Cause; 5] =
    [Cause::Eaten, Cause::Starved, Cause::Thirst, Cause::OldAge, Cause::Removed];

/// A world's totals at one tick. Lists by species are in the order of the scenario's species.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Sample {
    /// The tick.
    pub tick: u64,
    /// The simulated time.
    pub seconds: f64,
    /// Each species' numbers since the start.
    pub counts: Vec<Counts>,
    /// Each species' traits, if any of it live.
    pub traits: Vec<Option<Traits>>,
    /// How grown each kind of grass is, from 0 to 1.
    pub grass: Vec<f64>,
    /// How full the ponds are, from 0 to 1.
    pub pond_depth: f64,
    /// The weather.
    pub weather: Weather,
}

fn mean_levels(map: &GrassMap) -> Vec<f64> {
    (0..map.kinds()).map(|kind| map.mean_level(kind)).collect()
}

/// Rounded to four places.
fn decimal(value: f64) -> String {
    ((value * 1e4).round() / 1e4).to_string()
}

impl Sample {
    /// The world's totals now.
    pub fn of(world: &World) -> Self {
        Self {
            tick: world.tick(),
            seconds: world.seconds(),
            counts: world.counts().to_vec(),
            traits: (0..world.counts().len()).map(|species| world.traits(species)).collect(),
            grass: world.grass().map_or_else(Vec::new, mean_levels),
            pond_depth: world.pond_depth(),
            weather: world.weather(),
        }
    }

    /// The names of a table's columns: `tick`, each species' living count under its name, `seconds`, then
    /// for each species its totals and traits as `lion.born`, the land and the weather, and last
    /// each species' deaths from other causes.
    pub fn header(scenario: &Scenario) -> Vec<String> {
        let mut details = vec!["born".to_string(), "added".to_string()];
        details.extend(FIRST_CAUSES.iter().map(|cause| cause.key().to_string()));
        details.extend(["speed_mean", "speed_sd", "sight_mean", "sight_sd"].map(String::from));

        let mut header = vec!["tick".to_string()];
        header.extend(scenario.species.keys().cloned());
        header.push("seconds".into());
        for species in scenario.species.keys() {
            header.extend(details.iter().map(|detail| format!("{species}.{detail}")));
        }
        if let Some(grass) = &scenario.grass {
            header.extend(grass.regrowth.keys().map(|kind| format!("grass.{kind}")));
        }
        header.extend(["water.depth".into(), "weather.now".into()]);
        header.extend(scenario.species.keys().map(|species| format!("{species}.other")));
        header
    }

    /// The cells under [`Sample::header`]. None needs quoting; the traits of an extinct species are empty.
    pub fn row(&self) -> Vec<String> {
        let mut row = vec![self.tick.to_string()];
        row.extend(self.counts.iter().map(|counts| counts.living.to_string()));
        row.push(decimal(self.seconds));
        for (counts, traits) in self.counts.iter().zip(&self.traits) {
            row.push(counts.born.to_string());
            row.push(counts.added.to_string());
            row.extend(FIRST_CAUSES.iter().map(|&cause| counts.died_of(cause).to_string()));
            row.extend(match traits {
                Some(Traits { speed, sight }) => {
                    [speed.mean, speed.deviation, sight.mean, sight.deviation].map(decimal)
                }
                None => Default::default(),
            });
        }
        row.extend(self.grass.iter().copied().map(decimal));
        row.extend([decimal(self.pond_depth), self.weather.to_string()]);
        row.extend(self.counts.iter().map(|counts| counts.died_of(Cause::Other).to_string()));
        row
    }
}

/// Samples at even intervals, in bounded memory, that follow a run when it is rewound.
///
/// ```
/// use eco_core::{History, Sample, Scenario, World};
///
/// let mut world = World::new(Scenario::builtin("classic").unwrap(), 1)?;
/// let mut history = History::new(60, 1000);
/// history.observe(&world);
/// while world.tick() < 180 {
///     world.step(&[]);
///     history.observe(&world);
/// }
/// assert_eq!(history.samples().len(), 4);
/// assert_eq!(Sample::header(world.scenario())[..3], ["tick", "deer", "lion"]);
/// assert_eq!(history.samples()[0].row()[..3], ["0", "20", "2"]);
/// # Ok::<(), eco_core::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct History {
    every: u64,
    max_samples: usize,
    samples: Vec<Sample>,
}

impl History {
    /// Keeps the first tick that it sees and each multiple of `every`. When that makes more than
    /// `max_samples`, the interval doubles and the samples between are dropped.
    pub fn new(every: u64, max_samples: usize) -> Self {
        Self { every: every.max(1), max_samples: max_samples.max(2), samples: Vec::new() }
    }

    /// Call it on a new world, and after every step or rewind. It forgets samples from the world's future.
    pub fn observe(&mut self, world: &World) {
        self.samples.truncate(self.samples.partition_point(|sample| sample.tick < world.tick()));
        if self.samples.is_empty() || world.tick().is_multiple_of(self.every) {
            self.samples.push(Sample::of(world));
        }
        while self.samples.len() > self.max_samples {
            self.every = self.every.saturating_mul(2);
            let first = self.samples[0].tick;
            self.samples
                .retain(|sample| sample.tick == first || sample.tick.is_multiple_of(self.every));
        }
    }

    /// The samples, oldest first.
    pub fn samples(&self) -> &[Sample] {
        &self.samples
    }
}
