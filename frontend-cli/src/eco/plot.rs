//! Which charts tell the story of a run.

use eco_core::{Sample, Traits, World};

use super::chart::{Chart, Frame, Line, Page, Pen, Style};
use super::report::seed_and_rules;

/// Cool for prey and warm for predators, and apart in lightness for colour-blind readers.
const PREY_COLOURS: [&str; 8] =
    ["#2a9d78", "#27508f", "#57a9dc", "#6f8f1f", "#7b68b5", "#14504a", "#8a94a3", "#1c1c28"];
const PREDATOR_COLOURS: [&str; 8] =
    ["#dd9a12", "#bf3b24", "#c4629b", "#7a4a21", "#ee7b4f", "#7d1745", "#b09a72", "#f0307a"];
/// Each pattern serves once with each colour, so that 32 species of one side all differ.
const DASHES: [&str; 4] = ["none", "9 4", "2 3", "10 3 2 3"];
const GRASS_COLOURS: [&str; 8] =
    ["#6f9a1f", "#b08a2e", "#1f6f4a", "#8fb9a0", "#5c4a1e", "#3fa7a0", "#c9c04a", "#2b3a1a"];
const ORBIT_PEN: Pen = Pen { colour: "#5b3f99", dashes: "none" };

const WIDTH: f64 = 1100.0;
const MARGIN: f64 = 32.0;
const TOP: f64 = 90.0;

struct Drawn<'a> {
    index: usize,
    name: &'a str,
    pen: Pen,
    is_predator: bool,
    evolves: bool,
}

struct Run<'a> {
    species: Vec<Drawn<'a>>,
    samples: Vec<&'a Sample>,
    /// The seconds in a unit of the time axis, and its name.
    time_unit: (f64, &'a str),
}

pub fn plot(title: &str, world: &World, samples: &[Sample]) -> Page {
    let last = Sample::of(world);
    let run = Run {
        species: species_of(world),
        samples: samples.iter().filter(|it| it.tick < last.tick).chain([&last]).collect(),
        time_unit: match &world.scenario().units.time {
            Some(name) => (1.0, name),
            None if last.seconds > 600.0 => (60.0, "minutes"),
            None => (1.0, "seconds"),
        },
    };
    let rows = [
        (230.0, vec![run.populations("Prey", false)]),
        (230.0, vec![run.populations("Predators", true)]),
        (190.0, vec![run.grass(world)]),
        (
            320.0,
            vec![
                run.orbit(),
                run.inherited("Inherited speed", |traits| traits.speed.mean),
                run.inherited("Inherited sight", |traits| traits.sight.mean),
            ],
        ),
    ];

    let mut charts = Vec::new();
    let mut top = TOP;
    for (usual_height, mut row) in rows {
        row.retain(|chart| !chart.lines.is_empty());
        if row.is_empty() {
            continue;
        }
        let pitch = (WIDTH - MARGIN) / row.len() as f64;
        let width = pitch - MARGIN;
        let height = usual_height + row.iter().map(|it| it.extra_height(width)).fold(0.0, f64::max);
        for (index, chart) in row.into_iter().enumerate() {
            charts.push((chart, Frame { left: MARGIN + index as f64 * pitch, top, width, height }));
        }
        top += height + 16.0;
    }
    let subtitle =
        format!("{}, ticks {} to {}", seed_and_rules(world), run.samples[0].tick, last.tick);
    Page { title: title.into(), subtitle, size: [WIDTH, top + 8.0], charts }
}

fn species_of(world: &World) -> Vec<Drawn<'_>> {
    let mut drawn: Vec<Drawn> = Vec::new();
    for (index, (name, species)) in world.scenario().species.iter().enumerate() {
        let is_predator = species.is_predator();
        let colours = if is_predator { PREDATOR_COLOURS } else { PREY_COLOURS };
        let nth = drawn.iter().filter(|it| it.is_predator == is_predator).count();
        let pen = Pen { colour: colours[nth % colours.len()], dashes: DASHES[nth / colours.len()] };
        drawn.push(Drawn { index, name, pen, is_predator, evolves: species.evolution.is_some() });
    }
    drawn
}

impl Run<'_> {
    fn populations(&self, title: &str, predators: bool) -> Chart {
        let side = self.species.iter().filter(|it| it.is_predator == predators);
        let lines =
            side.map(|it| self.line(it, |sample| Some(sample.counts[it.index].living as f64)));
        self.over_time(title, "animals alive", Style::Counts, lines)
    }

    fn grass(&self, world: &World) -> Chart {
        let kinds = world.scenario().grass.iter().flat_map(|grass| grass.regrowth.keys());
        let lines = kinds.zip(GRASS_COLOURS).enumerate().map(|(kind, (name, colour))| {
            let pen = Pen { colour, dashes: "none" };
            self.line_of(name, pen, |sample| Some(100.0 * sample.grass[kind]))
        });
        self.over_time("Grass", "standing (%)", Style::Counts, lines)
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
        let line = Line { name: "darker is later".into(), pen: ORBIT_PEN, points };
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
        self.line_of(species.name, species.pen, value)
    }

    fn line_of(&self, name: &str, pen: Pen, value: impl Fn(&Sample) -> Option<f64>) -> Line {
        let point = |sample: &&Sample| Some((sample.seconds / self.time_unit.0, value(sample)?));
        let points = self.samples.iter().filter_map(point).collect();
        Line { name: name.into(), pen, points }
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
        }
    }
}
