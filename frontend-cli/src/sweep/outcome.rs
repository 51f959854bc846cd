//! Doing one run of a sweep, and what is kept of it.

use anyhow::Result;
use desktop::Interrupt;
use eco_core::{Sample, World};
use serde::{Deserialize, Serialize};
use serde_json::json;

use super::plan::Plan;
use crate::eco::{Course, reached_cap, sampling_interval};
use crate::terminal::hex;

/// What one run gave. This is stored data.
#[derive(Serialize, Deserialize)]
pub struct Outcome {
    pub end: String,
    pub digest: String,
    pub reached_cap: bool,
    /// A line of CSV cells for each sample. The last is the run's end.
    pub samples: Vec<String>,
    /// One for each species. A run of release 0.1.0 has none.
    #[serde(default)]
    pub fates: Vec<Fate>,
}

/// How one species fared.
#[derive(Serialize, Deserialize)]
pub struct Fate {
    /// The living, averaged over every tick of the run.
    pub mean: f64,
    /// When the last of them died, in seconds, unless some live at the end.
    pub extinct_at: Option<f64>,
}

#[derive(Clone, Default)]
struct Tally {
    living_summed: u128,
    gone_since: Option<f64>,
}

/// Runs a world to its end. Gives `None` if it is interrupted.
pub fn simulate(
    mut world: World,
    mut course: Course,
    plan: &Plan,
    interrupt: &Interrupt,
) -> Result<Option<Outcome>> {
    let every = sampling_interval(plan.every, world.scenario());
    let first_tick = world.tick();
    let mut samples = Vec::new();
    let mut tallies = vec![Tally::default(); world.counts().len()];
    let end = loop {
        if interrupt.requested() {
            return Ok(None);
        }
        for (tally, counts) in tallies.iter_mut().zip(world.counts()) {
            tally.observe(counts.living, &world);
        }
        let end = course.end(&world);
        if end.is_some() || world.tick() == first_tick || world.tick().is_multiple_of(every) {
            let mut cells = Sample::of(&world).row();
            // A sweep from an earlier release keeps the columns that it began with.
            cells.truncate(plan.columns.len());
            samples.push(cells.join(","));
        }
        if let Some(end) = end {
            break end;
        }
        world.step(&course.take_inputs());
    };
    let observations = world.tick() - first_tick + 1;
    Ok(Some(Outcome {
        end: serde_json::from_value(json!(end))?,
        digest: hex(world.digest()),
        reached_cap: reached_cap(&world),
        samples,
        fates: tallies.iter().map(|tally| tally.fate(observations)).collect(),
    }))
}

impl Tally {
    fn observe(&mut self, living: u64, world: &World) {
        self.living_summed += u128::from(living);
        if living > 0 {
            self.gone_since = None;
        } else if self.gone_since.is_none() {
            self.gone_since = Some(world.seconds());
        }
    }

    fn fate(&self, observations: u64) -> Fate {
        // As in the table of samples.
        let four_decimals = |value: f64| (value * 1e4).round() / 1e4;
        Fate {
            mean: four_decimals(self.living_summed as f64 / observations as f64),
            extinct_at: self.gone_since.map(four_decimals),
        }
    }
}
