//! Which charts tell the story of a run.

use eco_core::{Sample, Traits, World};

use super::chart::{Chart, Line, Page, Style};

/// Cool for prey and warm for predators, and apart in lightness for colour-blind readers.
const PREY_COLOURS: [&str; 5] = ["#2a9d78", "#27508f", "#57a9dc", "#6f8f1f", "#7b68b5"];
const PREDATOR_COLOURS: [&str; 5] = ["#dd9a12", "#bf3b24", "#c4629b", "#7a4a21", "#ee7b4f"];
const ORBIT_COLOUR: &str = "#5b3f99";

const WIDTH: f64 = 1100.0;
const MARGIN: f64 = 32.0;
const TOP: f64 = 90.0;

struct Drawn<'a> {
    index: usize,
    name: &'a str,
    colour: &'static str,
    is_predator: bool,
    evolves: bool,
}

struct Run<'a> {
    species: Vec<Drawn<'a>>,
    samples: Vec<&'a Sample>,
    /// The seconds in a unit of the time axis, and its name.
    time_unit: (f64, &'static str),
}

pub fn plot(title: &str, world: &World, samples: &[Sample]) -> Page {
    let last = Sample::of(world);
    let run = Run {
        species: species_of(world),
        samples: samples.iter().filter(|it| it.tick < last.tick).chain([&last]).collect(),
        time_unit: if last.seconds > 600.0 { (60.0, "minutes") } else { (1.0, "seconds") },
    };
    let rows = [
        (230.0, vec![run.populations("Prey", false)]),
        (230.0, vec![run.populations("Predators", true)]),
        (
            320.0,
            vec![
                run.orbit(),
                run.inherited("Inherited speed", |traits| traits.speed.mean),
                run.inherited("Inherited sight", |traits| traits.sight.mean),
            ],
        ),
    ];

    let (mut charts, mut top) = (Vec::new(), TOP);
    for (height, mut row) in rows {
        row.retain(|chart| !chart.lines.is_empty());
        let pitch = (WIDTH - MARGIN) / row.len() as f64;
        let frames = (0..).map(|at| [MARGIN + f64::from(at) * pitch, top, pitch - MARGIN, height]);
        let used = if row.is_empty() { 0.0 } else { height + 16.0 };
        charts.extend(row.into_iter().zip(frames).map(|(chart, frame)| Chart { frame, ..chart }));
        top += used;
    }
    let subtitle = format!("seed {}, ticks {} to {}", world.seed(), run.samples[0].tick, last.tick);
    Page { title: title.into(), subtitle, size: [WIDTH, top + 8.0], charts }
}

fn species_of(world: &World) -> Vec<Drawn<'_>> {
    let mut palettes = [PREY_COLOURS, PREDATOR_COLOURS].map(|it| it.into_iter().cycle());
    let species = world.scenario().species.iter().enumerate().map(|(index, (name, it))| {
        let (is_predator, evolves) = (it.is_predator(), it.evolution.is_some());
        let colour = palettes[usize::from(is_predator)].next().unwrap_or_default();
        Drawn { index, name, colour, is_predator, evolves }
    });
    species.collect()
}

impl Run<'_> {
    fn populations(&self, title: &str, predators: bool) -> Chart {
        let side = self.species.iter().filter(|it| it.is_predator == predators);
        let lines =
            side.map(|it| self.line(it, |sample| Some(sample.counts[it.index].living as f64)));
        self.over_time(title, "animals alive", Style::Counts, lines)
    }

    /// Relative to its start, so that slow and fast species can share a scale.
    fn inherited(&self, title: &str, mean: fn(Traits) -> f64) -> Chart {
        let lines = self.species.iter().filter(|it| it.evolves).filter_map(|it| {
            let mean_at = |sample: &Sample| sample.traits[it.index].map(mean);
            let start = self.samples.iter().find_map(|it| mean_at(it)).filter(|&it| it > 0.0)?;
            Some(self.line(it, |sample| Some(100.0 * (mean_at(sample)? / start - 1.0))))
        });
        self.over_time(title, "change in the mean (%)", Style::Measures, lines)
    }

    fn orbit(&self) -> Chart {
        let total = |sample: &Sample, predators: bool| {
            let side = self.species.iter().filter(|it| it.is_predator == predators);
            side.map(|it| sample.counts[it.index].living as f64).sum::<f64>()
        };
        let points = self.samples.iter().map(|it| (total(it, false), total(it, true))).collect();
        let line = Line { name: "darker is later".into(), colour: ORBIT_COLOUR, points };
        let has_predators = self.species.iter().any(|it| it.is_predator);
        Chart {
            x_label: "prey alive".into(),
            ..self.over_time(
                "Predators against prey",
                "predators alive",
                Style::Orbit,
                has_predators.then_some(line),
            )
        }
    }

    fn line(&self, species: &Drawn, value: impl Fn(&Sample) -> Option<f64>) -> Line {
        let point = |sample: &&Sample| Some((sample.seconds / self.time_unit.0, value(sample)?));
        let points = self.samples.iter().filter_map(point).collect();
        Line { name: species.name.into(), colour: species.colour, points }
    }

    fn over_time(
        &self,
        title: &str,
        y_label: &str,
        style: Style,
        lines: impl IntoIterator<Item = Line>,
    ) -> Chart {
        Chart {
            title: title.into(),
            x_label: format!("time ({})", self.time_unit.1),
            y_label: y_label.into(),
            lines: lines.into_iter().collect(),
            style,
            frame: [0.0; 4],
        }
    }
}
