//! Lines over time, one for each species.

use super::names;
use crate::art::Look;
use crate::toolkit::paint::{Canvas, Point, Rect};
use crate::toolkit::ui::{format, theme::*};
use eco_core::{Counts, Sample, Spread, Traits, World};

/// The least that the axes reach: so many animals, and a change of so many per cent.
const LEAST_POPULATION: f64 = 10.0;
const LEAST_CHANGE: f64 = 2.0;

/// The height of a value that is written beside its line.
const READING: f32 = 12.0;

/// One species' values at even steps across a chart, with gaps where it has none.
type Line = Vec<Option<f64>>;

pub struct Charts<'a> {
    pub samples: &'a [Sample],
    pub looks: &'a [Look],
    /// The seconds at the left and the right edge.
    pub span: (f64, f64),
    pub world: &'a World,
    /// A chart under this point gives its values there.
    pub pointer: Point,
}

/// How a chart is labelled.
struct Axis<'a> {
    title: &'a str,
    low: f64,
    high: f64,
    mark: fn(f64) -> String,
    /// Gives a line's value, more exactly than a mark.
    reading: fn(f64) -> String,
    /// Each species' value as the world stands, which is later than the last sample.
    now: Vec<Option<f64>>,
}

impl Charts<'_> {
    /// Of every species, or of `only` one, whose numbers may be too small to read beside the rest.
    pub fn population(&self, canvas: &mut Canvas, area: Rect, only: Option<usize>) {
        let living = |counts: &[Counts], species: usize| {
            only.is_none_or(|only| only == species).then(|| counts[species].living as f64)
        };
        let lines = self.lines(area, |sample, species| living(&sample.counts, species));
        let now: Line =
            (0..lines.len()).map(|species| living(self.world.counts(), species)).collect();
        let title = &match only.and_then(|only| self.world.scenario().species.keys().nth(only)) {
            Some(name) => format!("{}: ALIVE", name.to_uppercase()),
            None => "POPULATION".into(),
        };
        let most =
            values(&lines).chain(now.iter().flatten().copied()).fold(LEAST_POPULATION, f64::max);
        let count = |value: f64| format::brief(value.round() as u64);
        let high = round_up(most);
        self.draw(
            canvas,
            area,
            &lines,
            &Axis { title, low: 0.0, high, mark: count, reading: count, now },
        );
    }

    /// How far a trait's mean has moved from where it was first seen.
    pub fn evolution(
        &self,
        canvas: &mut Canvas,
        area: Rect,
        title: &str,
        pick: fn(Traits) -> Spread,
    ) {
        let mean = |traits: Option<Traits>| Some(pick(traits?).mean).filter(|&mean| mean > 0.0);
        let first: Vec<_> = (0..self.looks.len())
            .map(|species| self.samples.iter().find_map(|sample| mean(sample.traits[species])))
            .collect();
        let change = |traits, species: usize| Some(100.0 * (mean(traits)? / first[species]? - 1.0));
        let lines = self.lines(area, |sample, species| change(sample.traits[species], species));
        let now =
            (0..first.len()).map(|species| change(self.world.traits(species), species)).collect();
        let reach = round_up(values(&lines).map(f64::abs).fold(LEAST_CHANGE, f64::max));
        let mark = |value: f64| format!("{value:+.0}%").replace("+0", "0");
        let reading = |value: f64| format!("{value:+.1}%");
        self.draw(
            canvas,
            area,
            &lines,
            &Axis { title, low: -reach, high: reach, mark, reading, now },
        );
    }

    /// Each species' values at even steps across the span, however many samples there are.
    fn lines(&self, area: Rect, value: impl Fn(&Sample, usize) -> Option<f64>) -> Vec<Line> {
        let steps = area.w.max(2.0) as usize;
        let at = |species: usize, step: usize| {
            let seconds = self.span.0 + (self.span.1 - self.span.0) * step as f64 / steps as f64;
            let next = self.samples.partition_point(|sample| sample.seconds <= seconds);
            let before = self.samples.get(next.checked_sub(1)?)?;
            let after = self.samples.get(next)?;
            let from = value(before, species)?;
            let to = value(after, species)?;
            Some(from + (to - from) * (seconds - before.seconds) / (after.seconds - before.seconds))
        };
        (0..self.looks.len())
            .map(|species| (0..=steps).map(|step| at(species, step)).collect())
            .collect()
    }

    fn draw(&self, canvas: &mut Canvas, mut area: Rect, lines: &[Line], axis: &Axis) {
        canvas.text(area.cut_top(26.0).moved(0.0, -2.0), axis.title, CAPTION);
        let small = NOTE.size(10.5);
        let labels = area.cut_left(32.0);
        let mut margin = area.cut_right(38.0);
        let times = area.cut_bottom(20.0);
        margin.h = area.h;
        canvas.text(times, names::time(self.world.scenario(), self.span.0), small);
        canvas.text(times, names::time(self.world.scenario(), self.span.1), small.right());
        for share in [0.0, 0.5, 1.0] {
            let y = area.bottom() - area.h * share;
            canvas.fill(Rect { y, h: 1.0, ..area }, 0.0, CONTROL);
            canvas.text(
                Rect::new(labels.x - 12.0, y - 7.0, labels.w + 8.0, 14.0),
                (axis.mark)(axis.low + (axis.high - axis.low) * f64::from(share)),
                small.right(),
            );
        }
        for (line, look) in lines.iter().zip(self.looks) {
            canvas.plot(area, look.color, |across| Some(axis.height(at(line, across)?)));
        }
        let pointed = area.contains(self.pointer).then(|| (self.pointer.0 - area.x) / area.w);
        if let Some(across) = pointed {
            canvas.fill(Rect { x: self.pointer.0, w: 1.0, ..area }, 0.0, MUTED);
            let seconds = self.span.0 + (self.span.1 - self.span.0) * f64::from(across);
            let time = format!("at {}", names::time(self.world.scenario(), seconds));
            canvas.text(times, time, small.bold().color(TEXT).centre());
        }
        self.readings(canvas, margin, lines, axis, pointed);
    }

    /// Writes each line's value at its height: the latest, or the one that is `pointed` at.
    fn readings(
        &self,
        canvas: &mut Canvas,
        margin: Rect,
        lines: &[Line],
        axis: &Axis,
        pointed: Option<f32>,
    ) {
        let mut readings = Vec::new();
        for (species, look) in self.looks.iter().enumerate() {
            let value = match pointed {
                Some(across) => at(&lines[species], across),
                None => axis.now[species],
            };
            readings.extend(value.map(|value| (value, look.color)));
        }
        readings.sort_by(|a, b| b.0.total_cmp(&a.0));
        readings.truncate((margin.h / READING) as usize);
        // From the top down, each keeps clear of the last and leaves room for the rest.
        let mut highest = margin.y;
        for (index, &(value, color)) in readings.iter().enumerate() {
            let lowest = margin.bottom() - (readings.len() - 1 - index) as f32 * READING;
            let y = (margin.bottom() - margin.h * axis.height(value)).min(lowest).max(highest);
            highest = y + READING;
            let label = Rect::new(margin.x + 4.0, y - 7.0, margin.w + 6.0, 14.0);
            canvas.text(label, (axis.reading)(value), NOTE.size(10.5).bold().color(color));
        }
    }
}

impl Axis<'_> {
    /// From 0, at the bottom, to 1.
    fn height(&self, value: f64) -> f32 {
        ((value - self.low) / (self.high - self.low)) as f32
    }
}

/// A line's value, from 0 to 1 of the way across.
fn at(line: &Line, across: f32) -> Option<f64> {
    line[(across * (line.len() - 1) as f32).round() as usize]
}

fn values(lines: &[Line]) -> impl Iterator<Item = f64> {
    lines.iter().flatten().flatten().copied()
}

/// The next round number whose half is round too.
fn round_up(value: f64) -> f64 {
    let unit = 10f64.powf(value.log10().floor());
    [1.0, 2.0, 3.0, 4.0, 6.0, 8.0]
        .into_iter()
        .map(|digit| digit * unit)
        .find(|&top| top >= value)
        .unwrap_or(10.0 * unit)
}
