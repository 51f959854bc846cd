//! How a run begins and when it is over. A sweep's runs and `eco run` share this, so they agree.

use anyhow::{Result, ensure};
use eco_core::{Base, End, Input, Recipe, Scenario, World};

pub struct Course {
    /// From `--ticks`, in place of the scenario's time limit.
    ticks: Option<u64>,
    /// What the first step changes in a resumed world.
    changes: Vec<Input>,
}

impl Course {
    pub fn new(ticks: Option<u64>) -> Self {
        Self { ticks, changes: Vec::new() }
    }

    /// For a world from a save. It already exists, so its seed and keys change by inputs, which a
    /// replay keeps.
    pub fn resumed(
        world: &World,
        ticks: Option<u64>,
        seed: Option<u64>,
        set: &[(String, String)],
    ) -> Result<Self> {
        let now = world.tick();
        if let Some(ticks) = ticks {
            let fault = "--ticks counts from the start";
            ensure!(ticks >= now, "{fault}, and the save is at tick {now}, past {ticks}");
        }
        let mut course = Self::new(ticks);
        if let Some(seed) = seed {
            course.changes.push(Input::Reseed { seed });
        }
        if !set.is_empty() {
            course.changes.push(Input::set_all(set.iter().cloned()));
        }
        if !course.changes.is_empty() {
            world.check_inputs(&course.changes)?;
            let changed = Recipe { base: Base::Scenario(world.scenario()), set, animals: None };
            ensure!(
                course.last_tick(&changed.scenario()?).is_none_or(|last| last > now),
                "a change needs a tick to take effect, and the run would end where the save is, at \
                 tick {now}: give a later --ticks"
            );
        }
        Ok(course)
    }

    pub fn last_tick(&self, scenario: &Scenario) -> Option<u64> {
        self.ticks.or(scenario.end.seconds.map(|seconds| scenario.world.ticks(seconds)))
    }

    /// Why the run is over, if it is. A change may undo the world's end, so it comes first.
    pub fn end(&self, world: &World) -> Option<End> {
        if !self.changes.is_empty() {
            return None;
        }
        match (world.end(), self.ticks) {
            (Some(End::TimeUp) | None, Some(ticks)) => {
                (world.tick() >= ticks).then_some(End::TimeUp)
            }
            (end, _) => end,
        }
    }

    /// The inputs of the next step.
    pub fn take_inputs(&mut self) -> Vec<Input> {
        std::mem::take(&mut self.changes)
    }
}

/// `--every`, or else a simulated second.
pub fn sampling_interval(every: Option<u64>, scenario: &Scenario) -> u64 {
    every.unwrap_or(scenario.world.ticks_per_second.into()).max(1)
}
