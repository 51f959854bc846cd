use std::path::PathBuf;
use std::time::Instant;

use anyhow::{Result, bail, ensure};
use clap::{Args, value_parser};
use eco_core::{Event, History, Input, Sample, World};
use persistence::write_file;

use super::plot::plot;
use super::report::{Outcome, write_census};
use super::setup::{Setup, Stop, sampling_interval, thread_pool};
use crate::run_files::{RunFiles, Session, Table, all_done};
use crate::terminal::{Interrupt, progress};

/// More than a plot has pixels across.
const PLOT_SAMPLES: usize = 2400;

#[derive(Args)]
#[command(mut_arg("resume", |resume| resume.conflicts_with_all(["scenario", "seed", "animals"])))]
pub struct Run {
    /// The seed [default: a random one]
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
    /// Run until this tick, in place of the scenario's time limit
    #[arg(long, value_name = "N")]
    ticks: Option<u64>,
    #[command(flatten)]
    setup: Setup,
    /// Write counts, births, deaths, grass and traits over time
    #[arg(long, value_name = "FILE")]
    csv: Option<PathBuf>,
    /// Ticks between the rows of --csv [default: a simulated second]
    #[arg(long, value_name = "N", value_parser = value_parser!(u64).range(1..=u64::MAX))]
    every: Option<u64>,
    /// Write a CSV row for each animal that is alive at the end
    #[arg(long, value_name = "FILE")]
    census: Option<PathBuf>,
    /// Draw populations, predators against prey, and traits
    #[arg(long, value_name = "FILE.svg")]
    plot: Option<PathBuf>,
    /// Print one JSON object
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    files: RunFiles,
}

impl Run {
    pub fn execute(&self) -> Result<()> {
        let extension = self.plot.as_ref().and_then(|path| path.extension());
        let is_svg = extension.is_none_or(|it| it.eq_ignore_ascii_case("svg"));
        ensure!(is_svg, "--plot draws SVG, so its file must end in .svg");
        self.files.check_outputs(&[&self.csv, &self.census, &self.plot])?;
        thread_pool(self.setup.threads)?.install(|| self.run_and_report())
    }

    fn run_and_report(&self) -> Result<()> {
        let mut session = self.files.start::<World>(self.seed, || self.setup.scenario())?;
        let interrupt = Interrupt::catch()?;
        let first_tick = session.game().tick();
        if let Some(ticks) = self.ticks.filter(|&ticks| ticks < first_tick) {
            bail!(
                "--ticks counts from the start, and the save is at tick {first_tick}, past {ticks}"
            );
        }
        let header = Sample::header(session.game().scenario()).join(",");
        let mut csv = self.csv.as_ref().map(|path| Table::create(path, &header)).transpose()?;
        let mut history = self.plot.as_ref().map(|path| (path, History::new(1, PLOT_SAMPLES)));
        let every = sampling_interval(self.every, session.game().scenario());

        let outcome = self.run(&mut session, &interrupt, |world, is_last| {
            let tick = world.tick();
            if let Some(csv) = &mut csv
                && (tick == first_tick || is_last || tick.is_multiple_of(every))
            {
                csv.row(Sample::of(world).row().join(","));
            }
            history.iter_mut().for_each(|(_, history)| history.observe(world));
        })?;

        let world = session.game();
        let written = all_done([
            self.files.write(&session),
            csv.map_or(Ok(()), Table::finish),
            self.census.iter().try_for_each(|path| write_census(path, world)),
            history.iter().try_for_each(|(path, history)| {
                let page = plot(&self.title(), world, history.samples());
                Ok(write_file(path, page.to_string().as_bytes())?)
            }),
        ]);
        let printed = outcome.print(&self.title(), world, self.json);
        written.and(printed.map_err(Into::into))
    }

    /// Steps to the end, showing `observe` the world at each tick, and whether that is the last.
    fn run(
        &self,
        session: &mut Session<World>,
        interrupt: &Interrupt,
        mut observe: impl FnMut(&World, bool),
    ) -> Result<Outcome> {
        // A resumed world already exists, so its keys change by inputs, which a replay keeps.
        let settings = self.setup.set.iter().filter(|_| self.files.resume.is_some());
        let mut inputs: Vec<_> = settings.map(|(key, value)| Input::set(key, value)).collect();

        let (world, scenario) = (session.game(), session.game().scenario());
        let last_tick = self.ticks.or(scenario.end.seconds.map(|it| scenario.world.ticks(it)));
        let bar = progress(format!("seed {}", world.seed()), "ticks", world.tick(), last_tick);
        let (started, mut animal_steps) = (Instant::now(), 0);
        loop {
            let interrupted = interrupt.requested().then_some(Stop::Interrupted);
            let stop = Stop::of(session.game(), self.ticks).or(interrupted);
            observe(session.game(), stop.is_some());
            if let Some(stop) = stop {
                let unset =
                    "--set needs a tick to take effect, and the save is at its end: give --ticks";
                ensure!(inputs.is_empty() || interrupted.is_some(), unset);
                return Ok(Outcome { stop, animal_steps, elapsed: started.elapsed() });
            }
            animal_steps += session.game().population();
            session.step(&inputs);
            if !std::mem::take(&mut inputs).is_empty() {
                refuse_as_the_world_did(session.game())?;
            }
            bar.inc(1);
        }
    }

    fn title(&self) -> String {
        let resumed = self.files.resume.as_ref().map(|path| path.display().to_string());
        resumed.unwrap_or_else(|| self.setup.scenario.clone())
    }
}

fn refuse_as_the_world_did(world: &World) -> Result<(), eco_core::Error> {
    world.events().iter().try_for_each(|event| match event {
        Event::Refused(error) => Err(error.clone()),
        _ => Ok(()),
    })
}
