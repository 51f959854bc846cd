//! Sharing strips among threads. Without the `threads` feature there is one worker.

use crate::rules::Rules;

/// How many workers a world of this size keeps busy. Small worlds never touch the thread pool.
pub(super) fn workers_for(rules: &Rules, population: u64) -> usize {
    #[cfg(feature = "threads")]
    {
        const ANIMALS_PER_WORKER: u64 = 10_000;
        // A behaviour's turn is several times the work.
        const WITH_A_BEHAVIOUR: u64 = 2_000;
        let share = if rules.behaviour.is_some() { WITH_A_BEHAVIOUR } else { ANIMALS_PER_WORKER };
        let wanted = (population / share) as usize;
        if wanted > 1 {
            return wanted.min(rayon::current_num_threads());
        }
    }
    let _ = (rules, population);
    1
}

/// Runs several shared phases from a thread of the pool, whose workers then stay awake between them.
pub(super) fn on_pool<Worker: Send>(
    workers: &mut [Worker],
    phases: impl FnOnce(&mut [Worker]) + Send,
) {
    #[cfg(feature = "threads")]
    if workers.len() > 1 {
        return rayon::scope(|_| phases(workers));
    }
    phases(workers);
}

/// Does every job, each with some worker's scratch space.
pub(super) fn share<Job, Worker: Send>(
    workers: &mut [Worker],
    jobs: impl DoubleEndedIterator<Item = Job> + Send,
    work: impl Fn(Job, &mut Worker) + Sync,
) {
    #[cfg(feature = "threads")]
    if workers.len() > 1 {
        use rayon::prelude::*;

        // Working from both ends keeps a strip on the same core from phase to phase.
        let jobs = std::sync::Mutex::new(jobs);
        return workers.par_iter_mut().with_max_len(1).for_each(|worker| {
            let from_top = rayon::current_thread_index().is_some_and(|index| index % 2 == 0);
            let next_job = || {
                let mut jobs = jobs.lock().expect("taking a job does not panic");
                if from_top { jobs.next() } else { jobs.next_back() }
            };
            while let Some(job) = next_job() {
                work(job, worker);
            }
        });
    }
    for job in jobs {
        work(job, &mut workers[0]);
    }
}
