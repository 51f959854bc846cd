//! The phases of a tick that work on one strip at a time, and so can run on many threads.

mod attacks;
mod contacts;
mod detours;
mod giants;
mod grazing;
mod herding;
mod moment;
mod movement;
mod neighbourhood;
mod outcome;
mod pairs;
mod sight;
mod sweep;
mod turns;
mod walls;
mod workers;

use fearless_simd::{Simd, dispatch};

use crate::Counts;
use crate::behaviour::{Desk, Outlook};
use crate::body::Body;
use crate::finder::{Finder, Trees};
use crate::land::GrassMap;
use crate::marks::Marks;
use crate::strips::{Place, Private, Reach, Strips};
use contacts::Contacts;
use grazing::Bite;
pub(crate) use grazing::Pasture;
pub(crate) use moment::Moment;
pub(crate) use neighbourhood::Nearby;
use neighbourhood::{Neighbourhood, Site};
pub(crate) use outcome::{Attack, Litter, Outcome};
pub(crate) use pairs::touching_pairs;
use sight::Eyes;
use turns::Turns;
use workers::{on_pool, share, workers_for};

/// The part of the population that these phases may touch.
pub(crate) struct Animals<'a> {
    pub strips: &'a mut Strips,
    pub counts: &'a [Counts],
    pub marks: &'a Marks,
    /// See [`Crowd::spacing`](crate::strips::Crowd::spacing).
    pub spacing: f64,
}

/// The buffers that these phases keep between ticks, so that a steady tick allocates nothing.
#[derive(Debug, Default)]
pub(crate) struct Crew {
    workers: Vec<Worker>,
    /// For each strip, the animals that walked onto the next in this tick.
    leavers: Vec<Vec<Body>>,
    giants: Vec<Place>,
    /// What a behaviour sees of its neighbours: each strip's columns before the turns.
    before: Vec<Private>,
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
        Animals { strips, counts, marks, spacing }: Animals,
        grass: Option<&mut GrassMap>,
    ) -> &mut Outcome {
        let living = counts.iter().map(|counts| counts.living).sum();
        self.workers.resize_with(workers_for(now.rules, living), Worker::default);
        on_pool(&mut self.workers, |workers| {
            move_animals(now, strips, &mut self.leavers, workers);
            if now.rules.behaviour.is_some() {
                self.before.resize_with(strips.private.len(), Private::default);
                let jobs = self.before.iter_mut().zip(&mut strips.private).zip(&strips.shown);
                share(workers, jobs, |((copy, private), shown), worker| {
                    copy.copy_from(private);
                    if !now.rules.has_turns {
                        dispatch!(now.level, simd => turns::end_set_speeds(simd, now, shown, private, &mut worker.found));
                    }
                });
            }
            let Strips { height, shown, private } = strips;
            let space = now.rules.space;
            let reach = Reach::new(now.rules, counts, spacing);
            giants::list(reach, shown, &mut self.giants);
            let site = Site { space, reach, shown, height: *height, giants: &self.giants };
            let trees = &Trees::default();
            let finder = Finder { space, shown, strip_height: *height, counts, trees };
            meet(
                &Shared { now, site, finder, marks, before: &self.before },
                private,
                grass,
                workers,
            );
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
    /// Animals that have gone further than the next strip.
    strays: Vec<Body>,
    neighbourhood: Neighbourhood,
    contacts: Contacts,
    bites: Vec<Bite>,
    desk: Desk,
    outcome: Outcome,
}

/// What all strips read while their animals meet.
struct Shared<'a> {
    now: &'a Moment<'a>,
    site: Site<'a>,
    finder: Finder<'a>,
    marks: &'a Marks,
    before: &'a [Private],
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
        let Worker { found, strays, .. } = worker;
        dispatch!(now.level, simd => {
            movement::walk(simd, now, shown, private, found);
            movement::emigrate(simd, span(strip), shown, private, found, leavers, strays);
        });
    });
    let jobs = strips.shown.iter_mut().zip(&mut strips.private).enumerate();
    share(workers, jobs, |(strip, (shown, private)), _| {
        for next in [strip.wrapping_sub(1), strip + 1] {
            if let Some(leavers) = leavers.get(next) {
                movement::immigrate(span(strip), shown, private, leavers);
            }
        }
    });
    for body in workers.iter_mut().flat_map(|worker| worker.strays.drain(..)) {
        strips.push(body);
    }
}

/// Lets animals take their turns and meet each other.
fn meet(
    shared: &Shared,
    private: &mut [Private],
    grass: Option<&mut GrassMap>,
    workers: &mut [Worker],
) {
    let jobs = private.iter_mut().enumerate();
    let work = |strip, private: &mut Private, pasture: Option<Pasture>, worker: &mut Worker| {
        if !private.life.is_empty() {
            dispatch!(shared.now.level, simd => worker.meet(simd, shared, strip, private, pasture));
        }
    };
    match grass {
        None => share(workers, jobs, |(strip, private), worker| work(strip, private, None, worker)),
        Some(GrassMap { grid, levels, .. }) => {
            // Each strip gets the rows of grass under it, so no two threads touch the same patch.
            let rows = (shared.site.height / grid.patch) as usize;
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
        &Shared { now, ref site, finder, marks, before }: &Shared,
        strip: usize,
        private: &mut Private,
        mut pasture: Option<Pasture>,
    ) {
        let Self { found, outcome, desk, .. } = self;
        let nearby = &self.neighbourhood.survey(simd, site, strip, found);
        if now.rules.has_turns {
            let eyes = Eyes { now, nearby, reach: site.reach, finder };
            let mut turns = Turns { now, eyes: &eyes, bites: &mut self.bites, outcome };
            turns.take_all(simd, private, pasture.as_mut(), found);
        }
        let Some(hooks) = now.rules.behaviour.as_deref() else {
            self.contacts.settle(simd, now, nearby, private, outcome);
            return;
        };
        let outlook = Outlook::new(now, nearby, before, marks, pasture.as_ref(), &mut desk.lookout);
        desk.calls.begin(&outlook);
        desk.calls.take_turns(simd, hooks, &outlook, private, outcome);
        let touched = self.contacts.settle(simd, now, nearby, private, outcome);
        desk.calls.touch(hooks, &outlook, |slot| touched.has(slot), private, outcome);
    }
}
