//! Doing a sweep's runs on every thread.

use std::io::Write;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::{Mutex, PoisonError};

use anyhow::{Context, Result};
use desktop::Interrupt;
use indicatif::ProgressBar;
use rayon::ThreadPool;

use super::folder::Folder;
use super::journal::Run;
use super::outcome::simulate;

/// Does the waiting runs until it is interrupted, and tells how many it finished.
pub fn work(
    folder: &Folder,
    waiting: &[Run],
    pool: &ThreadPool,
    bar: &ProgressBar,
) -> Result<usize> {
    let Folder { plan, journals, .. } = folder;
    let start = folder.start()?;
    let interrupt = Interrupt::catch()?;
    let journal = Mutex::new(journals.create()?);
    let cannot_write = || format!("cannot write in {}", journals.folder.display());
    let next = AtomicUsize::new(0);

    let counts = pool.broadcast(|_| -> Result<usize> {
        let mut finished = 0;
        while let Some(&run) = waiting.get(next.fetch_add(1, Ordering::Relaxed)) {
            let (world, course) = plan.begin(run.combination, run.seed, start.as_ref())?;
            let Some(outcome) = simulate(world, course, plan, &interrupt)? else { break };
            let line = journals.line(run, &outcome)?;
            let mut journal = journal.lock().unwrap_or_else(PoisonError::into_inner);
            journal.write_all(line.as_bytes()).with_context(cannot_write)?;
            finished += 1;
            bar.inc(1);
        }
        Ok(finished)
    });
    persistence::sync_file(&journal.into_inner()?).with_context(cannot_write)?;
    counts.into_iter().sum()
}
