use std::path::PathBuf;
use std::time::Instant;

use anyhow::{Result, ensure};
use clap::Args;
use desktop::{Interrupt, ScenarioArgs, whole_number, whole_number_in};
use eco_core::{Base, History, Recipe, World};

use super::census::write_census;
use super::course::{Course, sampling_interval};
use super::plot::plot;
use super::report::{Outcome, Stop, seed_and_rules};
use super::series::Series;
use super::threads::Threads;
use crate::outputs::{Outputs, all_done};
use crate::run_files::{ClaimedFiles, RunFiles, Session};
use crate::terminal::{note, progress};

/// More than a plot has pixels across.
const PLOT_SAMPLES: usize = 2400;

#[derive(Args)]
#[command(mut_arg("resume", |resume| resume.conflicts_with_all(["scenario", "animals"])))]
pub struct Run {
    /// The seed; after --resume, a new one for what is to come [default: a random one]
    #[arg(long, value_name = "N", value_parser = whole_number::<u64>)]
    seed: Option<u64>,
    /// Run until this tick, in place of the scenario's time limit
    #[arg(long, value_name = "N", value_parser = whole_number::<u64>)]
    ticks: Option<u64>,
    #[command(flatten)]
    scenario: ScenarioArgs,
    #[command(flatten)]
    threads: Threads,
    /// Write counts, births, deaths, grass and traits over time; - is standard output
    #[arg(long, value_name = "FILE")]
    csv: Option<PathBuf>,
    /// Ticks between the rows of --csv [default: a simulated second]
    #[arg(long, value_name = "N", value_parser = whole_number_in(1..=u64::MAX))]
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

/// What looks at every tick of a run.
struct Watchers {
    series: Option<Series>,
    history: Option<History>,
    /// Whether the run has no other output than its series.
    is_for_series_alone: bool,
}

impl Run {
    pub fn execute(&self) -> Result<()> {
        let extension = self.plot.as_ref().and_then(|path| path.extension());
        let is_svg = extension.is_none_or(|it| it.eq_ignore_ascii_case("svg"));
        ensure!(is_svg, "--plot draws SVG, so its file must end in .svg");
        self.threads.pool()?.install(|| self.run_and_report())
    }

    fn run_and_report(&self) -> Result<()> {
        let mut outputs = Outputs::default();
        if let Some(file) = self.scenario.file() {
            outputs.protect(file);
        }
        let files = self.files.claim(&mut outputs)?;
        let csv = outputs.claim_option(&self.csv)?;
        let census = outputs.claim_option(&self.census)?;
        let picture = outputs.claim_option(&self.plot)?;

        let (mut session, course) = self.start(&files)?;
        let interrupt = Interrupt::catch()?;
        let every = sampling_interval(self.every, session.game().scenario());
        let mut watchers = Watchers {
            series: csv.map(|csv| Series::open(csv, session.game(), every)).transpose()?,
            history: picture.as_ref().map(|_| History::new(1, PLOT_SAMPLES)),
            is_for_series_alone: outputs.count() == 1,
        };
        let outcome = run(&mut session, course, &interrupt, &mut watchers);

        // The small files come first: memory, the disk or a scheduler's patience may run out.
        let world = session.game();
        let mut results = Vec::from_iter(watchers.series.map(Series::finish));
        if let (Some(picture), Some(history)) = (picture, watchers.history) {
            let page = plot(&self.title(), world, history.samples());
            results.push(picture.write(page.to_string().as_bytes()));
        }
        results.push(files.write_replay(&session));
        if let Some(census) = census {
            results.push(census.write_with(|out| write_census(out, world)));
        }
        results.push(files.write_save(&session));

        let written = all_done(results);
        let printed = outcome.map_or(Ok(()), |it| it.print(&self.title(), world, self.json));
        written?;
        Ok(printed?)
    }

    fn start(&self, files: &ClaimedFiles) -> Result<(Session<World>, Course)> {
        let chosen = self.scenario.read()?;
        let session = files.start::<World>(self.seed, || chosen.scenario())?;
        let world = session.game();
        let (course, notes) = if self.files.resume.is_some() {
            let set = &self.scenario.set;
            let changed = Recipe { base: Base::Scenario(world.scenario()), set, animals: None };
            (Course::resumed(world, self.ticks, self.seed, set)?, changed.notes(self.ticks))
        } else {
            (Course::new(self.ticks), chosen.notes(self.ticks))
        };
        for text in notes {
            note(format_args!("note: {text}"));
        }
        Ok((session, course))
    }

    fn title(&self) -> String {
        self.files.resume.as_deref().unwrap_or(self.scenario.name()).display().to_string()
    }
}

/// Steps to the end. It has no outcome if it stops because nothing could be kept of it.
fn run(
    session: &mut Session<World>,
    mut course: Course,
    interrupt: &Interrupt,
    watchers: &mut Watchers,
) -> Option<Outcome> {
    let world = session.game();
    let bar =
        progress(seed_and_rules(world), "ticks", world.tick(), course.last_tick(world.scenario()));
    let started = Instant::now();
    let mut animal_steps = 0;
    loop {
        let world = session.game();
        let interrupted = interrupt.requested().then_some(Stop::Interrupted);
        let stop = course.end(world).map(Stop::Ended).or(interrupted);
        if let Some(history) = &mut watchers.history {
            history.observe(world);
        }
        if let Some(series) = &mut watchers.series {
            series.observe(world, stop.is_some());
            if series.has_failed() && watchers.is_for_series_alone {
                return None;
            }
        }
        if let Some(stop) = stop {
            return Some(Outcome { stop, animal_steps, elapsed: started.elapsed() });
        }
        animal_steps += world.population();
        session.step(&course.take_inputs());
        bar.inc(1);
    }
}
