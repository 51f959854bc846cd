//! The phases of a tick that work on one strip at a time, and so can run on many threads.

mod contacts;
mod grazing;
mod moment;
mod movement;
mod neighbourhood;
mod outcome;
mod sight;
mod sweep;
mod turns;
mod walls;
mod workers;

use fearless_simd::{Simd, dispatch};

use crate::body::Body;
use crate::land::GrassMap;
use crate::strips::{Private, Shown, Strips, beside};
use contacts::Contacts;
use grazing::{Bite, Pasture};
pub(crate) use moment::Moment;
use neighbourhood::Neighbourhood;
pub(crate) use outcome::{Attack, Litter, Outcome};
use turns::Turns;
use workers::{on_pool, share, workers_for};

/// The buffers that these phases keep between ticks, so that a steady tick allocates nothing.
#[derive(Debug, Default)]
pub(crate) struct Crew {
    workers: Vec<Worker>,
    /// For each strip, the animals that walked off it in this tick.
    leavers: Vec<Vec<Body>>,
    outcome: Outcome,
}

impl Clone for Crew {
    /// It holds no state, so a copy starts afresh.
    fn clone(&self) -> Self {
        Self::default()
    }
}

impl Crew {
    /// Moves the animals, and lets them take their turns and meet. The caller empties the outcome.
    pub fn move_and_meet(
        &mut self,
        now: &Moment,
        living: u64,
        strips: &mut Strips,
        grass: Option<&mut GrassMap>,
    ) -> &mut Outcome {
        self.workers.resize_with(workers_for(living), Worker::default);
        on_pool(&mut self.workers, |workers| {
            move_animals(now, strips, &mut self.leavers, workers);
            meet(now, strips, grass, workers);
        });
        for worker in &mut self.workers {
            self.outcome.absorb(&mut worker.outcome);
        }
        &mut self.outcome
    }
}

/// One thread's buffers.
#[derive(Debug, Default)]
struct Worker {
    found: Vec<i32>,
    neighbourhood: Neighbourhood,
    contacts: Contacts,
    bites: Vec<Bite>,
    outcome: Outcome,
}

/// Moves every animal, and hands those that cross a border to their new strip.
fn move_animals(
    now: &Moment,
    strips: &mut Strips,
    leavers: &mut Vec<Vec<Body>>,
    workers: &mut [Worker],
) {
    let span = |strip| Strips::span(strips.height, strip);
    leavers.resize_with(strips.shown.len(), Vec::new);
    let jobs = strips.shown.iter_mut().zip(&mut strips.private).zip(&mut *leavers).enumerate();
    share(workers, jobs, |(strip, ((shown, private), leavers)), worker| {
        dispatch!(now.level, simd => {
            movement::walk(simd, now, shown, private, &mut worker.found);
            movement::emigrate(simd, span(strip), shown, private, &mut worker.found, leavers);
        });
    });
    let jobs = strips.shown.iter_mut().zip(&mut strips.private).enumerate();
    share(workers, jobs, |(strip, (shown, private)), _| {
        for next in beside(strip) {
            if let Some(leavers) = leavers.get(next) {
                movement::immigrate(span(strip), shown, private, leavers);
            }
        }
    });
}

/// Lets animals take their turns and meet each other.
fn meet(now: &Moment, strips: &mut Strips, grass: Option<&mut GrassMap>, workers: &mut [Worker]) {
    let height = strips.height;
    let shown = &strips.shown[..];
    let jobs = strips.private.iter_mut().enumerate();
    let work = |strip, private: &mut Private, pasture: Option<Pasture>, worker: &mut Worker| {
        dispatch!(now.level, simd => worker.meet(simd, now, (strip, height), shown, private, pasture));
    };
    match grass {
        None => share(workers, jobs, |(strip, private), worker| work(strip, private, None, worker)),
        Some(GrassMap { grid, levels, .. }) => {
            // Each strip gets the rows of grass under it, so no two threads touch the same patch.
            let rows = (height / grid.patch) as usize;
            let bands = levels.chunks_mut(rows * grid.row_len());
            share(workers, jobs.zip(bands), |((strip, private), levels), worker| {
                let pasture = Pasture { grid, first_row: strip * rows, levels };
                work(strip, private, Some(pasture), worker);
            });
        }
    }
}

impl Worker {
    #[inline(always)]
    fn meet<S: Simd>(
        &mut self,
        simd: S,
        now: &Moment,
        (strip, height): (usize, i32),
        shown: &[Shown],
        private: &mut Private,
        pasture: Option<Pasture>,
    ) {
        if private.life.is_empty() {
            return;
        }
        let span = Strips::span(height, strip);
        let nearby =
            self.neighbourhood.survey(simd, now.rules, shown, strip, span, &mut self.found);
        if now.rules.has_turns {
            let mut turns =
                Turns { now, nearby: &nearby, bites: &mut self.bites, outcome: &mut self.outcome };
            turns.take_all(simd, private, pasture, &mut self.found);
        }
        self.contacts.settle(simd, now, &nearby, private, &mut self.outcome);
    }
}
