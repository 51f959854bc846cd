//! The samples behind the charts and the exported table.

use crate::shell::host::Stopwatch;
use eco_core::{History, Sample, World};
use persistence::{Recording, Result};
use std::time::Duration;

const SAMPLE_SECONDS: f64 = 0.25;
const MOST_SAMPLES: usize = 20_000;
/// Catching up gets twice the time and twice the ticks in a frame that the running world gets.
/// Otherwise it might never reach it.
const BUDGET: Duration = Duration::from_millis(20);
const FEWEST_TICKS: usize = 2;

/// A run's samples from its first tick on, with no gap.
pub struct Chronicle {
    history: History,
    /// A save holds no samples, so this copy plays the run again from its start to take them.
    straggler: Option<Recording<World>>,
}

impl Chronicle {
    /// For a run that starts at `world`.
    pub fn new(world: &World) -> Self {
        let mut history = History::new(world.scenario().world.ticks(SAMPLE_SECONDS), MOST_SAMPLES);
        history.observe(world);
        Self { history, straggler: None }
    }

    /// For a run that may have a past, which is left to [`Self::catch_up`].
    pub fn of(run: &Recording<World>) -> Result<Self> {
        if run.game().tick() == run.first_tick() {
            return Ok(Self::new(run.game()));
        }
        let start = Recording::from_bytes(&run.to_replay()?)?.with_keyframe_budget(0);
        Ok(Self { history: Self::new(start.game()).history, straggler: Some(start) })
    }

    /// Takes some of the samples that are missing. Returns whether there were any.
    pub fn catch_up(&mut self, run: &Recording<World>, frame: Stopwatch) -> bool {
        let Some(straggler) = &mut self.straggler else { return false };
        for (played, tick) in (straggler.game().tick()..run.last_tick()).enumerate() {
            if played >= FEWEST_TICKS && frame.elapsed() > BUDGET {
                return true;
            }
            straggler.step(run.inputs_at(tick));
            self.history.observe(straggler.game());
        }
        self.straggler = None;
        true
    }

    /// While samples are missing, the tick that they have come to.
    pub fn caught_up_to(&self) -> Option<u64> {
        self.straggler.as_ref().map(|straggler| straggler.game().tick())
    }

    /// Called after each tick. A tick that is played again after a rewind changes nothing: the
    /// later samples stay, so that a jump forward leaves no gap.
    pub fn observe(&mut self, world: &World) {
        let is_new = self.history.samples().last().is_none_or(|last| last.tick < world.tick());
        if is_new && self.straggler.is_none() {
            self.history.observe(world);
        }
    }

    /// Forgets what came after `world`, which is about to go another way.
    pub fn forget_future(&mut self, world: &World) {
        if self.caught_up_to().is_none_or(|tick| tick >= world.tick()) {
            self.straggler = None;
            self.history.observe(world);
        }
    }

    /// The samples up to where `world` stands.
    pub fn samples(&self, world: &World) -> &[Sample] {
        let samples = self.history.samples();
        &samples[..samples.partition_point(|sample| sample.tick <= world.tick())]
    }
}
