use std::ops::RangeInclusive;
use std::path::PathBuf;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::{Mutex, PoisonError};

use anyhow::{Context, Result, ensure};
use clap::{Args, value_parser};
use eco_core::{Sample, World};
use serde_json::json;

use super::journal::{Journals, Outcome};
use super::plan::Plan;
use crate::eco::{Setup, Stop, reached_cap, sampling_interval, split_setting, thread_pool};
use crate::terminal::{Interrupt, hex, print, progress};

/// A run's samples are in memory until it ends.
const MAX_SAMPLES: u64 = 1_000_000;

#[derive(Args)]
pub struct Sweep {
    /// A key of the scenario and its values; give it again for more keys
    #[arg(long, value_name = "KEY=A,B,C", value_parser = split_setting)]
    vary: Vec<(String, String)>,
    /// The seeds of each combination, both ends included
    #[arg(long, value_name = "FIRST..LAST", value_parser = parse_seeds)]
    seeds: RangeInclusive<u64>,
    /// Run until this tick, in place of the scenario's time limit
    #[arg(long, value_name = "N")]
    ticks: u64,
    /// The folder for the results
    #[arg(long, value_name = "DIR")]
    out: PathBuf,
    /// Ticks between the rows of `collect --series` [default: a simulated second]
    #[arg(long, value_name = "N", value_parser = value_parser!(u64).range(1..=u64::MAX))]
    every: Option<u64>,
    /// Do only part I of N, counting from 0
    #[arg(long, value_name = "I/N", default_value = "0/1", value_parser = parse_shard)]
    shard: (usize, usize),
    #[command(flatten)]
    setup: Setup,
}

fn parse_seeds(text: &str) -> Result<RangeInclusive<u64>> {
    let (first, last) = text.split_once("..=").or(text.split_once("..")).unwrap_or((text, text));
    Ok(first.trim().parse()?..=last.trim().parse()?)
}

fn parse_shard(text: &str) -> Result<(usize, usize)> {
    let (index, count) =
        text.split_once('/').context("a part and a count are needed, as in 0/4")?;
    let (index, count) = (index.trim().parse()?, count.trim().parse()?);
    ensure!(index < count, "shards count from 0, so I must be less than N");
    Ok((index, count))
}

impl Sweep {
    pub fn execute(&self) -> Result<()> {
        let scenario = self.setup.scenario()?;
        let every = sampling_interval(self.every, &scenario).max(1);
        let few_enough = self.ticks / every <= MAX_SAMPLES;
        ensure!(
            few_enough,
            "a run may have at most {MAX_SAMPLES} samples; lower --ticks or raise --every"
        );
        let plan = Plan::new(scenario, &self.vary, self.seeds.clone(), self.ticks, every)?;
        let journals = plan.claim(&self.out)?;

        let mut is_done = vec![false; plan.runs()];
        for file in journals.files()? {
            journals
                .scan(&file, |run, _| is_done.get_mut(run).into_iter().for_each(|it| *it = true))?;
        }
        let (index, count) = self.shard;
        let shard = (index..plan.runs()).step_by(count);
        let waiting: Vec<usize> = shard.clone().filter(|&run| !is_done[run]).collect();
        let (total, earlier) = (shard.len(), shard.len() - waiting.len());
        if !waiting.is_empty() {
            let done = earlier + self.work(&plan, &journals, &waiting, total)?;
            ensure!(
                done == total,
                "stopped with {done} of {total} runs done; the same command goes on"
            );
        }
        let out = self.out.display();
        Ok(print(format_args!(
            "{total} runs done, {earlier} of them earlier; see `sameseed eco collect {out}`"
        ))?)
    }

    /// Does the waiting runs on every thread, until interrupted, and tells how many it finished.
    fn work(
        &self,
        plan: &Plan,
        journals: &Journals,
        waiting: &[usize],
        total: usize,
    ) -> Result<usize> {
        let interrupt = Interrupt::catch()?;
        let (next, file) = (AtomicUsize::new(0), Mutex::new(journals.create()?));
        let bar =
            progress("sweep".into(), "runs", (total - waiting.len()) as u64, Some(total as u64));
        let counts = thread_pool(self.setup.threads)?.broadcast(|_| {
            let mut finished = 0;
            while let Some(&run) = waiting.get(next.fetch_add(1, Ordering::Relaxed))
                && let Some(outcome) = simulate(plan, run, &interrupt)?
            {
                let line = journals.line(run, &outcome)?;
                journals.append(&mut file.lock().unwrap_or_else(PoisonError::into_inner), &line)?;
                finished += 1;
                bar.inc(1);
            }
            Ok(finished)
        });
        file.into_inner()?.sync_all()?;
        counts.into_iter().sum()
    }
}

/// Gives `None` if it is interrupted.
fn simulate(plan: &Plan, run: usize, interrupt: &Interrupt) -> Result<Option<Outcome>> {
    let mut world = World::new(plan.scenario_of(run)?, plan.seed_of(run))?;
    let mut samples = Vec::new();
    while !interrupt.requested() {
        let stop = Stop::of(&world, Some(plan.ticks));
        if stop.is_some() || world.tick().is_multiple_of(plan.every) {
            samples.push(Sample::of(&world).row().join(","));
        }
        if let Some(stop) = stop {
            let (end, digest) = (serde_json::from_value(json!(stop))?, hex(world.digest()));
            return Ok(Some(Outcome { end, digest, reached_cap: reached_cap(&world), samples }));
        }
        world.step(&[]);
    }
    Ok(None)
}
