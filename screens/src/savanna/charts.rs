//! Lines over time, one for each species.

use crate::art::Look;
use crate::toolkit::paint::{Canvas, Rect};
use crate::toolkit::ui::{format, theme::*};
use eco_core::{Sample, Spread, Traits};

/// The least that the axes reach: so many animals, and a change of so many per cent.
const LEAST_POPULATION: f64 = 10.0;
const LEAST_CHANGE: f64 = 2.0;

/// One species' values at even steps across a chart, with gaps where it has none.
type Line = Vec<Option<f64>>;

pub struct Charts<'a> {
    pub samples: &'a [Sample],
    pub looks: &'a [Look],
    /// The seconds at the left and the right edge.
    pub span: (f64, f64),
}

impl Charts<'_> {
    pub fn population(&self, canvas: &mut Canvas, area: Rect) {
        let lines = self.lines(area, |sample, species| Some(sample.counts[species].living as f64));
        let mut most = values(&lines).fold(LEAST_POPULATION, f64::max);
        // The lines stop short of the latest sample, and the axis should not lag behind it.
        if let Some(latest) = self.samples.last() {
            for counts in &latest.counts {
                most = most.max(counts.living as f64);
            }
        }
        let top = round_up(most);
        self.draw(canvas, area, "POPULATION", &lines, (0.0, top), |value| {
            format::brief(value as u64)
        });
    }

    /// How far a trait's mean has moved from where it was first seen.
    pub fn evolution(
        &self,
        canvas: &mut Canvas,
        area: Rect,
        title: &str,
        pick: fn(Traits) -> Spread,
    ) {
        let mean = |sample: &Sample, species: usize| {
            sample.traits[species].map(|traits| pick(traits).mean).filter(|&mean| mean > 0.0)
        };
        let first: Vec<_> = (0..self.looks.len())
            .map(|species| self.samples.iter().find_map(|sample| mean(sample, species)))
            .collect();
        let lines = self.lines(area, |sample, species| {
            Some(100.0 * (mean(sample, species)? / first[species]? - 1.0))
        });
        let reach = round_up(values(&lines).map(f64::abs).fold(LEAST_CHANGE, f64::max));
        self.draw(canvas, area, title, &lines, (-reach, reach), |value| {
            format!("{value:+.0}%").replace("+0", "0")
        });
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

    fn draw(
        &self,
        canvas: &mut Canvas,
        mut area: Rect,
        title: &str,
        lines: &[Line],
        (low, high): (f64, f64),
        label: impl Fn(f64) -> String,
    ) {
        canvas.text(area.cut_top(26.0).moved(0.0, -2.0), title, CAPTION);
        let small = NOTE.size(10.5);
        let labels = area.cut_left(36.0);
        let times = area.cut_bottom(20.0);
        canvas.text(times, format::clock(self.span.0), small);
        canvas.text(times, format::clock(self.span.1), small.right());
        for share in [0.0, 0.5, 1.0] {
            let y = area.bottom() - area.h * share;
            canvas.fill(Rect { y, h: 1.0, ..area }, 0.0, CONTROL);
            canvas.text(
                Rect::new(labels.x - 4.0, y - 7.0, labels.w, 14.0),
                label(low + (high - low) * f64::from(share)),
                small.right(),
            );
        }
        for (line, look) in lines.iter().zip(self.looks) {
            let height = |across: f32| {
                let value = line[(across * (line.len() - 1) as f32).round() as usize]?;
                Some(((value - low) / (high - low)) as f32)
            };
            canvas.plot(area, look.color, height);
        }
    }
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
