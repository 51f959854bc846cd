use std::path::PathBuf;
use std::time::Instant;

use anyhow::{Result, ensure};
use clap::Args;
use desktop::{Interrupt, ScenarioArgs, whole_number, whole_number_in};
use eco_core::{Base, Event, History, Recipe, World};

use super::census::Census;
use super::course::{Course, sampling_interval};
use super::plot::plot;
use super::report::{Outcome, Stop, seed_and_rules};
use super::tables::{TableFiles, Tables};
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
    /// Write a CSV row for each birth and death, with the parent or the killer
    #[arg(long, value_name = "FILE")]
    events: Option<PathBuf>,
    /// Write a CSV row for each animal at each sample
    #[arg(long, value_name = "FILE")]
    tracks: Option<PathBuf>,
    /// Ticks between the samples of --csv and --tracks [default: a simulated second]
    #[arg(long, value_name = "N", value_parser = whole_number_in(1..=u64::MAX))]
    every: Option<u64>,
    /// Write a CSV row for each animal that is alive at the end
    #[arg(long, value_name = "FILE")]
    census: Option<PathBuf>,
    /// Draw populations, grass, predators against prey, and traits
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
    tables: Tables,
    history: Option<History>,
    /// The files that the run is to write. Once all have failed, it has no reason to go on.
    outputs: usize,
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
        let tables = TableFiles {
            samples: outputs.claim_option(&self.csv)?,
            tracks: outputs.claim_option(&self.tracks)?,
            events: outputs.claim_option(&self.events)?,
        };
        let census = outputs.claim_option(&self.census)?;
        let picture = outputs.claim_option(&self.plot)?;

        let (mut session, course) = self.start(&files)?;
        let interrupt = Interrupt::catch()?;
        let every = sampling_interval(self.every, session.game().scenario());
        let mut watchers = Watchers {
            tables: Tables::open(tables, session.game(), every)?,
            history: picture.as_ref().map(|_| History::new(1, PLOT_SAMPLES)),
            outputs: outputs.count(),
        };
        let outcome = run(&mut session, course, &interrupt, &mut watchers);

        // The small files come first: memory, the disk or a scheduler's patience may run out.
        let world = session.game();
        let mut results = watchers.tables.finish();
        if let (Some(picture), Some(history)) = (picture, watchers.history) {
            let page = plot(&self.title(), world, history.samples());
            results.push(picture.write(page.to_string().as_bytes()));
        }
        results.push(files.write_replay(&session));
        if let Some(census) = census {
            results.push(census.write_with(|out| Ok(Census::of(world).write(out, world)?)));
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
    let mut has_refused = false;
    loop {
        let world = session.game();
        let interrupted = interrupt.requested().then_some(Stop::Interrupted);
        let stop = course.end(world).map(Stop::Ended).or(interrupted);
        if let Some(history) = &mut watchers.history {
            history.observe(world);
        }
        watchers.tables.observe(world, stop.is_some());
        if watchers.outputs > 0 && watchers.tables.failures() == watchers.outputs {
            return None;
        }
        // A repeating entry of the schedule can meet a scenario that no rehearsal did.
        let refusal = world.events().iter().find(|event| matches!(event, Event::Refused(_)));
        if let Some(Event::Refused(error)) = refusal.filter(|_| !has_refused) {
            has_refused = true;
            note(format_args!("note: at tick {}, a change was refused: {error}", world.tick()));
        }
        if let Some(stop) = stop {
            return Some(Outcome { stop, animal_steps, elapsed: started.elapsed() });
        }
        animal_steps += world.population();
        session.step(&course.take_inputs());
        bar.inc(1);
    }
}
