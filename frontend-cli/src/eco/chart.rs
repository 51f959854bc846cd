//! Line charts as SVG. Nothing here knows about animals.

use std::fmt::{self, Display, Formatter};

use unicode_width::UnicodeWidthStr;

use super::axis::Axis;

const INK: &str = "#26292e";
const FAINT_INK: &str = "#676d76";
const GRID: &str = "#e7e5df";
const PAPER: &str = "#fdfcf9";

const LEGEND_ROW: f64 = 17.0;
const LEGEND_STROKE: f64 = 26.0;
/// Only the viewer knows the font, so this is a generous guess at a letter's width.
const LETTER_WIDTH: f64 = 7.2;
/// An orbit is drawn in this many stretches, each darker than the last.
const ORBIT_STRETCHES: usize = 24;

/// How a line is drawn.
#[derive(Clone, Copy)]
pub struct Pen {
    pub colour: &'static str,
    /// As SVG's `stroke-dasharray`.
    pub dashes: &'static str,
}

pub struct Line {
    pub name: String,
    pub pen: Pen,
    pub points: Vec<(f64, f64)>,
}

pub struct Chart {
    pub title: String,
    pub x_label: String,
    pub y_label: String,
    pub lines: Vec<Line>,
    pub style: Style,
}

/// A chart's place on the page.
#[derive(Clone, Copy)]
pub struct Frame {
    pub left: f64,
    pub top: f64,
    pub width: f64,
    pub height: f64,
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
    pub charts: Vec<(Chart, Frame)>,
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
        for (chart, frame) in &self.charts {
            chart.draw(f, *frame)?;
        }
        writeln!(f, "</svg>")
    }
}

impl Chart {
    /// The height that a legend of more than one row adds to a chart of this width.
    pub fn extra_height(&self, width: f64) -> f64 {
        self.legend_places(width).last().map_or(0.0, |&(_, y)| y)
    }

    fn draw(&self, f: &mut Formatter, frame: Frame) -> fmt::Result {
        text(f, (frame.left, frame.top + 14.0), &heading(15), &self.title)?;
        self.draw_legend(f, frame)?;

        let left = frame.left + 66.0;
        let right = frame.left + frame.width;
        let top = frame.top + 48.0 + self.extra_height(frame.width);
        let bottom = frame.top + frame.height - 44.0;
        let is_orbit = self.style == Style::Orbit;
        let points = self.lines.iter().flat_map(|line| &line.points);
        let mut x_axis = Axis::new(points.clone().map(|&(x, _)| x), [left, right], is_orbit);
        if is_orbit {
            x_axis = x_axis.rounded();
        }
        let zero = (self.style == Style::Counts).then_some(0.0);
        let heights = points.map(|&(_, y)| y).chain(zero);
        let y_axis = Axis::new(heights, [bottom, top], self.style != Style::Measures).rounded();

        for (y, label) in y_axis.marks() {
            writeln!(f, r#"<path d="M{left} {y:.1}H{right}" stroke="{GRID}"/>"#)?;
            text(f, (left - 8.0, y + 4.0), r#"text-anchor="end""#, &label)?;
        }
        writeln!(f, r#"<path d="M{left} {bottom}H{right}" stroke="{FAINT_INK}"/>"#)?;
        for (x, label) in x_axis.marks() {
            writeln!(f, r#"<path d="M{x:.1} {bottom}v5" stroke="{FAINT_INK}"/>"#)?;
            text(f, (x, bottom + 19.0), r#"text-anchor="middle""#, &label)?;
        }
        text(f, ((left + right) / 2.0, bottom + 38.0), r#"text-anchor="middle""#, &self.x_label)?;
        let upright = r#"text-anchor="middle" transform="rotate(-90)""#;
        text(f, (-(top + bottom) / 2.0, frame.left + 10.0), upright, &self.y_label)?;

        writeln!(f, r#"<g stroke-width="{}">"#, if frame.width < 500.0 { 1.1 } else { 1.8 })?;
        for line in &self.lines {
            let placed: Vec<_> =
                line.points.iter().map(|&(x, y)| (x_axis.place(x), y_axis.place(y))).collect();
            if is_orbit {
                orbit(f, &placed, line.pen)?;
            } else {
                path(f, &placed, line.pen, 1.0)?;
            }
        }
        writeln!(f, "</g>")
    }

    /// Each name's offset in a legend that wraps at `width`.
    fn legend_places(&self, width: f64) -> Vec<(f64, f64)> {
        let mut places = Vec::new();
        let mut x = 0.0;
        let mut y = 0.0;
        for line in &self.lines {
            let needed = LEGEND_STROKE + LETTER_WIDTH * (line.name.width() + 1) as f64;
            if x > 0.0 && x + needed > width {
                x = 0.0;
                y += LEGEND_ROW;
            }
            places.push((x, y));
            x += needed + 12.0;
        }
        places
    }

    fn draw_legend(&self, f: &mut Formatter, frame: Frame) -> fmt::Result {
        writeln!(f, r#"<g stroke-width="2.4" font-weight="bold">"#)?;
        for (line, (dx, dy)) in self.lines.iter().zip(self.legend_places(frame.width)) {
            let x = frame.left + dx;
            let y = frame.top + 33.0 + dy;
            path(f, &[(x, y - 4.0), (x + LEGEND_STROKE, y - 4.0)], line.pen, 1.0)?;
            let colour = format!(r#"fill="{}""#, line.pen.colour);
            text(f, (x + LEGEND_STROKE + 5.0, y), &colour, &line.name)?;
        }
        writeln!(f, "</g>")
    }
}

fn orbit(f: &mut Formatter, points: &[(f64, f64)], pen: Pen) -> fmt::Result {
    let (Some(&start), Some(&end)) = (points.first(), points.last()) else { return Ok(()) };
    let stride = points.len().div_ceil(ORBIT_STRETCHES);
    for from in (0..points.len()).step_by(stride) {
        // Each stretch ends on the first point of the next.
        let to = points.len().min(from + stride + 1);
        path(f, &points[from..to], pen, 0.2 + 0.8 * to as f64 / points.len() as f64)?;
    }
    let halo = format!(r#"fill="{PAPER}" stroke="{PAPER}" stroke-width="4""#);
    for ((x, y), name) in [(start, "start"), (end, "end")] {
        writeln!(f, r#"<circle cx="{x:.1}" cy="{y:.1}" r="4" fill="{INK}" stroke="{PAPER}"/>"#)?;
        for style in [&halo, &format!(r#"fill="{INK}""#)] {
            text(f, (x, y - 9.0), &format!(r#"text-anchor="middle" {style}"#), name)?;
        }
    }
    Ok(())
}

fn path(f: &mut Formatter, points: &[(f64, f64)], pen: Pen, opacity: f64) -> fmt::Result {
    let Pen { colour, dashes } = pen;
    write!(f, r#"<polyline fill="none" stroke="{colour}" stroke-dasharray="{dashes}" "#)?;
    write!(f, r#"opacity="{opacity:.2}" points=""#)?;
    for (x, y) in points {
        write!(f, "{x:.1},{y:.1} ")?;
    }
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
