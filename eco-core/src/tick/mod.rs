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
use workers::share;
pub(crate) use workers::{on_pool, workers_for};

/// One thread's scratch space, kept between ticks so that a steady tick allocates nothing.
#[derive(Debug, Default)]
pub(crate) struct Worker {
    found: Vec<i32>,
    neighbourhood: Neighbourhood,
    contacts: Contacts,
    bites: Vec<Bite>,
    outcome: Outcome,
}

/// Moves every animal, and hands those that cross a border to their new strip.
pub(crate) fn move_animals(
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
        let neighbours = beside(strip).filter_map(|next| leavers.get(next));
        neighbours.for_each(|leavers| movement::immigrate(span(strip), shown, private, leavers));
    });
}

/// Lets animals take their turns and meet each other.
pub(crate) fn meet(
    now: &Moment,
    strips: &mut Strips,
    grass: Option<&mut GrassMap>,
    workers: &mut [Worker],
    outcome: &mut Outcome,
) {
    let (height, shown) = (strips.height, &strips.shown[..]);
    let jobs = strips.private.iter_mut().enumerate();
    let work = |strip, private: &mut Private, pasture: Option<Pasture>, worker: &mut Worker| {
        dispatch!(now.level, simd => worker.meet(simd, now, (strip, height), shown, private, pasture));
    };
    match grass {
        None => share(workers, jobs, |(strip, private), worker| work(strip, private, None, worker)),
        Some(GrassMap { grid, levels, .. }) => {
            let rows = (height / grid.patch) as usize;
            let bands = levels.chunks_mut(rows * grid.row_len());
            share(workers, jobs.zip(bands), |((strip, private), levels), worker| {
                let pasture = Pasture { grid, first_row: strip * rows, levels };
                work(strip, private, Some(pasture), worker);
            });
        }
    }
    workers.iter_mut().for_each(|worker| outcome.absorb(&mut worker.outcome));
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
