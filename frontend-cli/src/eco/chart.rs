//! Line charts as SVG. Nothing here knows about animals.

use std::fmt::{self, Display, Formatter};

const INK: &str = "#26292e";
const FAINT_INK: &str = "#676d76";
const GRID: &str = "#e7e5df";
const PAPER: &str = "#fdfcf9";

pub struct Line {
    pub name: String,
    pub colour: &'static str,
    pub points: Vec<(f64, f64)>,
}

pub struct Chart {
    pub title: String,
    pub x_label: String,
    pub y_label: String,
    pub lines: Vec<Line>,
    pub style: Style,
    /// Left, top, width and height on the page.
    pub frame: [f64; 4],
}

#[derive(Clone, Copy, PartialEq)]
pub enum Style {
    /// Counts over time, from zero.
    Counts,
    /// Measures over time, on a scale that fits them.
    Measures,
    /// A path that darkens from its start to its end.
    Orbit,
}

/// A titled page of charts.
pub struct Page {
    pub title: String,
    pub subtitle: String,
    pub size: [f64; 2],
    pub charts: Vec<Chart>,
}

impl Display for Page {
    fn fmt(&self, f: &mut Formatter) -> fmt::Result {
        let [width, height] = self.size;
        writeln!(
            f,
            r#"<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}" viewBox="0 0 {width} {height}" font-family="Helvetica, Arial, sans-serif" font-size="12" fill="{FAINT_INK}" stroke-linejoin="round">"#
        )?;
        writeln!(f, r#"<rect width="100%" height="100%" fill="{PAPER}"/>"#)?;
        text(f, (32.0, 44.0), &heading(22), &self.title)?;
        text(f, (32.0, 66.0), r#"font-size="13""#, &self.subtitle)?;
        self.charts.iter().try_for_each(|chart| chart.fmt(f))?;
        writeln!(f, "</svg>")
    }
}

impl Display for Chart {
    fn fmt(&self, f: &mut Formatter) -> fmt::Result {
        let [x0, y0, width, height] = self.frame;
        let (left, right, top, bottom) = (x0 + 66.0, x0 + width, y0 + 48.0, y0 + height - 44.0);
        let points = || self.lines.iter().flat_map(|line| &line.points);
        let zero = (self.style == Style::Counts).then_some(0.0);
        let is_orbit = self.style == Style::Orbit;
        let x = Axis::new(points().map(|point| point.0), [left, right], is_orbit, is_orbit);
        let ys = points().map(|point| point.1).chain(zero);
        let y = Axis::new(ys, [bottom, top], true, self.style != Style::Measures);

        text(f, (x0, y0 + 14.0), &heading(15), &self.title)?;
        self.legend(f, (x0, y0 + 33.0))?;
        for (at, label) in y.marks() {
            writeln!(f, r#"<path d="M{left} {at:.1}H{right}" stroke="{GRID}"/>"#)?;
            text(f, (left - 8.0, at + 4.0), r#"text-anchor="end""#, &label)?;
        }
        writeln!(f, r#"<path d="M{left} {bottom}H{right}" stroke="{FAINT_INK}"/>"#)?;
        for (at, label) in x.marks() {
            writeln!(f, r#"<path d="M{at:.1} {bottom}v5" stroke="{FAINT_INK}"/>"#)?;
            text(f, (at, bottom + 19.0), r#"text-anchor="middle""#, &label)?;
        }
        text(f, ((left + right) / 2.0, bottom + 38.0), r#"text-anchor="middle""#, &self.x_label)?;
        let upright = r#"text-anchor="middle" transform="rotate(-90)""#;
        text(f, (-(top + bottom) / 2.0, x0 + 10.0), upright, &self.y_label)?;

        writeln!(f, r#"<g stroke-width="{}">"#, if width < 500.0 { 1.1 } else { 1.8 })?;
        for line in &self.lines {
            let placed: Vec<_> =
                line.points.iter().map(|&(a, b)| (x.place(a), y.place(b))).collect();
            if is_orbit {
                orbit(f, &placed, line.colour)
            } else {
                path(f, &placed, line.colour, 1.0)
            }?;
        }
        writeln!(f, "</g>")
    }
}

impl Chart {
    /// One run of text, so that the viewer spaces the names by their real widths.
    fn legend(&self, f: &mut Formatter, (x, y): (f64, f64)) -> fmt::Result {
        write!(f, r#"<text x="{x}" y="{y}" font-weight="bold">"#)?;
        for (index, Line { name, colour, .. }) in self.lines.iter().enumerate() {
            let gap = index.min(1) * 14;
            write!(f, r#"<tspan dx="{gap}" fill="{colour}">● {}</tspan>"#, escaped(name))?;
        }
        writeln!(f, "</text>")
    }
}

fn orbit(f: &mut Formatter, points: &[(f64, f64)], colour: &str) -> fmt::Result {
    let stride = points.len().div_ceil(24).max(1);
    for from in (0..points.len()).step_by(stride) {
        let stretch = &points[from..points.len().min(from + stride + 1)];
        path(f, stretch, colour, 0.2 + 0.8 * (from + stretch.len()) as f64 / points.len() as f64)?;
    }
    let halo = format!(r#"fill="{PAPER}" stroke="{PAPER}" stroke-width="4""#);
    for (&(x, y), name) in
        [points.first(), points.last()].into_iter().flatten().zip(["start", "end"])
    {
        writeln!(f, r#"<circle cx="{x:.1}" cy="{y:.1}" r="4" fill="{INK}" stroke="{PAPER}"/>"#)?;
        for style in [&halo, &format!(r#"fill="{INK}""#)] {
            text(f, (x, y - 9.0), &format!(r#"text-anchor="middle" {style}"#), name)?;
        }
    }
    Ok(())
}

fn path(f: &mut Formatter, points: &[(f64, f64)], colour: &str, opacity: f64) -> fmt::Result {
    write!(f, r#"<polyline fill="none" stroke="{colour}" opacity="{opacity:.2}" points=""#)?;
    points.iter().try_for_each(|(x, y)| write!(f, "{x:.1},{y:.1} "))?;
    writeln!(f, r#""/>"#)
}

fn heading(size: u32) -> String {
    format!(r#"font-size="{size}" font-weight="bold" fill="{INK}""#)
}

fn text(f: &mut Formatter, (x, y): (f64, f64), attributes: &str, words: &str) -> fmt::Result {
    writeln!(f, r#"<text x="{x:.1}" y="{y:.1}" {attributes}>{}</text>"#, escaped(words))
}

fn escaped(words: &str) -> String {
    words
        .replace('&', "&amp;")
        .replace('<', "&lt;")
        .replace('>', "&gt;")
        .replace(char::is_control, " ")
}

/// Maps values to pixels, with marks at multiples of 1, 2 or 5 times a power of ten.
struct Axis {
    low: f64,
    high: f64,
    step: f64,
    pixels: [f64; 2],
}

impl Axis {
    /// A `rounded` axis ends on marks; a `whole` one has marks only at whole numbers.
    fn new(
        values: impl Iterator<Item = f64>,
        pixels: [f64; 2],
        rounded: bool,
        whole: bool,
    ) -> Self {
        let range = values.map(|value| (value, value)).reduce(|a, b| (a.0.min(b.0), a.1.max(b.1)));
        let (mut low, mut high) = range.unwrap_or_default();
        if high - low < 1e-6 {
            high = low + 1.0;
        }
        let pixels_a_mark = if pixels[0] < pixels[1] { 56.0 } else { 28.0 };
        let least = (high - low) * pixels_a_mark / (pixels[1] - pixels[0]).abs();
        let power = 10f64.powf(least.log10().floor());
        let step = [1.0, 2.0, 5.0].map(|m| m * power).into_iter().find(|&step| step >= least);
        let step = step.unwrap_or(10.0 * power).max(if whole { 1.0 } else { 0.0 });
        if rounded {
            (low, high) = ((low / step).floor() * step, (high / step).ceil() * step);
        }
        Self { low, high, step, pixels }
    }

    fn place(&self, value: f64) -> f64 {
        let [from, to] = self.pixels;
        from + (to - from) * (value - self.low) / (self.high - self.low)
    }

    fn marks(&self) -> impl Iterator<Item = (f64, String)> {
        let (unit, suffix) = match self.high {
            1e6.. if self.step >= 1e4 => (1e6, "M"),
            1e4.. if self.step >= 1e2 => (1e3, "k"),
            _ => (1.0, ""),
        };
        let decimals = (-(self.step / unit).log10() - 1e-6).ceil().max(0.0) as usize;
        let first = (self.low / self.step - 1e-6).ceil() as i64;
        (first..=(self.high / self.step + 1e-6) as i64).map(move |index| {
            let value = index as f64 * self.step;
            let label = if index == 0 {
                "0".into()
            } else {
                format!("{:.decimals$}{suffix}", value / unit)
            };
            (self.place(value), label)
        })
    }
}
