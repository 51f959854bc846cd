//! Vector art. No other file knows tiny-skia.

use super::{Color, Picture, Point, Rect};
use tiny_skia::{
    BlendMode, FillRule, FilterQuality, GradientStop, LineCap, LineJoin, LinearGradient, Paint,
    Path, PathBuilder, Pixmap, PixmapPaint, RadialGradient, Shader, SpreadMode, Stroke, Transform,
};

/// A stroke's outline stays smooth up to this many pixels to the unit.
const STROKE_PRECISION: f32 = 8.0;

/// Draws vector art on a sheet that is 100 units high and [`Pen::width`] wide.
///
/// It is too slow for every frame, so the canvas keeps what it draws.
pub struct Pen {
    sheet: Pixmap,
    transform: Transform,
    blend_mode: BlendMode,
    /// While set, the colour of everything.
    silhouette: Option<Color>,
}

impl Pen {
    pub fn picture(width: usize, height: usize, draw: impl FnOnce(&mut Self)) -> Picture {
        let Some(sheet) = Self::sheet(width as u32, height as u32, draw) else {
            return Picture::blank(0, 0);
        };
        let pixels = sheet
            .pixels()
            .iter()
            .map(|p| u32::from_be_bytes([p.alpha(), p.red(), p.green(), p.blue()]));
        Picture::new(width, height, pixels.collect())
    }

    fn sheet(width: u32, height: u32, draw: impl FnOnce(&mut Self)) -> Option<Pixmap> {
        let (sheet, unit) = (Pixmap::new(width, height)?, height as f32 / 100.0);
        let transform = Transform::from_scale(unit, unit);
        let mut pen =
            Self { sheet, transform, blend_mode: BlendMode::SourceOver, silhouette: None };
        draw(&mut pen);
        Some(pen.sheet)
    }

    pub fn width(&self) -> f32 {
        self.sheet.width() as f32 * 100.0 / self.sheet.height() as f32
    }

    /// Draws with the origin at `at`, turned clockwise, then scaled. A negative scale mirrors.
    pub fn placed(&mut self, at: Point, degrees: f32, scale: Point, draw: impl FnOnce(&mut Self)) {
        let outer = self.transform;
        self.transform =
            outer.pre_translate(at.0, at.1).pre_scale(scale.0, scale.1).pre_rotate(degrees);
        draw(self);
        self.transform = outer;
    }

    /// Draws only where there is paint already, as for stripes on a coat.
    pub fn inside(&mut self, draw: impl FnOnce(&mut Self)) {
        if self.silhouette.is_none() {
            self.blended(BlendMode::SourceAtop, draw);
        }
    }

    /// Rubs out the shapes that `draw` makes.
    pub fn erase(&mut self, draw: impl FnOnce(&mut Self)) {
        self.blended(BlendMode::DestinationOut, draw);
    }

    /// Draws under what is there already.
    pub fn behind(&mut self, draw: impl FnOnce(&mut Self)) {
        self.blended(BlendMode::DestinationOver, draw);
    }

    /// Draws at one pixel to the unit and enlarges the result, which is soft and quick.
    pub fn blurred(&mut self, draw: impl FnOnce(&mut Self)) {
        let Some(small) = Self::sheet(self.width() as u32 + 1, 100, draw) else { return };
        let paint = PixmapPaint { quality: FilterQuality::Bilinear, ..Default::default() };
        self.sheet.draw_pixmap(0, 0, small.as_ref(), &paint, self.transform, None);
    }

    /// Draws only the shapes, in one colour.
    pub fn silhouette(&mut self, color: Color, draw: impl FnOnce(&mut Self)) {
        self.silhouette = Some(color);
        draw(self);
        self.silhouette = None;
    }

    /// Puts a dark edge of one pixel around everything drawn so far.
    pub fn outline(&mut self, opacity: f32) {
        let mut shadow = self.sheet.clone();
        // Black, with each pixel's opacity kept.
        for rgba in shadow.data_mut().chunks_exact_mut(4) {
            rgba[..3].fill(0);
        }
        let paint =
            PixmapPaint { opacity, blend_mode: BlendMode::DestinationOver, ..Default::default() };
        for (x, y) in [(1, 0), (-1, 0), (0, 1), (0, -1)] {
            self.sheet.draw_pixmap(x, y, shadow.as_ref(), &paint, Transform::identity(), None);
        }
    }

    pub fn oval(&mut self, (x, y): Point, rx: f32, ry: f32, color: Color) {
        let bounds = tiny_skia::Rect::from_xywh(x - rx, y - ry, 2.0 * rx, 2.0 * ry);
        self.fill(bounds.and_then(PathBuilder::from_oval), solid(color));
    }

    pub fn disc(&mut self, centre: Point, radius: f32, color: Color) {
        self.oval(centre, radius, radius, color);
    }

    pub fn rect(&mut self, area: Rect, radius: f32, color: Color) {
        self.fill(round_rect(area, radius), solid(color));
    }

    /// A box that shades evenly through `colors` from top to bottom.
    pub fn gradient(&mut self, area: Rect, radius: f32, colors: &[Color]) {
        let (top, bottom) = ((0.0, area.y).into(), (0.0, area.bottom()).into());
        let shader =
            LinearGradient::new(top, bottom, stops(colors), SpreadMode::Pad, Transform::identity());
        self.fill(round_rect(area, radius), shader);
    }

    /// A light that fades to nothing at `radius`.
    pub fn glow(&mut self, (x, y): Point, radius: f32, color: Color) {
        let fade = stops(&[1.0, 0.56, 0.25, 0.06, 0.0].map(|opacity| color.alpha(opacity)));
        let at = (x, y).into();
        let shader =
            RadialGradient::new(at, 0.0, at, radius, fade, SpreadMode::Pad, Transform::identity());
        self.fill(PathBuilder::from_circle(x, y, radius), shader);
    }

    pub fn polygon(&mut self, corners: &[Point], color: Color) {
        self.fill(straight(corners), solid(color));
    }

    /// A polygon with its corners smoothed away.
    pub fn blob(&mut self, corners: &[Point], color: Color) {
        let seam = [halfway(corners[corners.len() - 1], corners[0])];
        self.fill(smooth(&[&seam, corners, &seam].concat()), solid(color));
    }

    pub fn line(&mut self, points: &[Point], width: f32, color: Color) {
        self.stroke(straight(points), width, color);
    }

    /// A line with its corners smoothed away.
    pub fn curve(&mut self, points: &[Point], width: f32, color: Color) {
        self.stroke(smooth(points), width, color);
    }

    /// A chain of discs, each a centre and a radius, joined by tapering strips.
    pub fn limb(&mut self, joints: &[(Point, f32)], color: Color) {
        for &(centre, radius) in joints {
            self.disc(centre, radius, color);
        }
        for &[((ax, ay), ra), ((bx, by), rb)] in joints.array_windows() {
            let length = (bx - ax).hypot(by - ay);
            // A unit step at a right angle to the strip.
            let (x, y) = ((ay - by) / length, (bx - ax) / length);
            let side = |cx: f32, cy: f32, r: f32| (cx + x * r, cy + y * r);
            self.polygon(
                &[side(ax, ay, ra), side(bx, by, rb), side(bx, by, -rb), side(ax, ay, -ra)],
                color,
            );
        }
    }

    fn blended(&mut self, mode: BlendMode, draw: impl FnOnce(&mut Self)) {
        let outer = std::mem::replace(&mut self.blend_mode, mode);
        draw(self);
        self.blend_mode = outer;
    }

    fn fill(&mut self, path: Option<Path>, shader: Option<Shader<'static>>) {
        let shader = match self.silhouette {
            Some(color) => solid(color),
            None => shader,
        };
        let (Some(path), Some(shader)) = (path, shader) else { return };
        let paint = Paint { shader, blend_mode: self.blend_mode, ..Paint::default() };
        self.sheet.fill_path(&path, &paint, FillRule::Winding, self.transform, None);
    }

    fn stroke(&mut self, path: Option<Path>, width: f32, color: Color) {
        let stroke = Stroke {
            width,
            line_cap: LineCap::Round,
            line_join: LineJoin::Round,
            ..Stroke::default()
        };
        self.fill(path.and_then(|path| path.stroke(&stroke, STROKE_PRECISION)), solid(color));
    }
}

fn ink(color: Color) -> tiny_skia::Color {
    let [alpha, red, green, blue] = color.0.to_be_bytes();
    tiny_skia::Color::from_rgba8(red, green, blue, alpha)
}

fn solid(color: Color) -> Option<Shader<'static>> {
    Some(Shader::SolidColor(ink(color)))
}

fn stops(colors: &[Color]) -> Vec<GradientStop> {
    let last = (colors.len() - 1) as f32;
    colors
        .iter()
        .enumerate()
        .map(|(i, &color)| GradientStop::new(i as f32 / last, ink(color)))
        .collect()
}

fn halfway(a: Point, b: Point) -> Point {
    (a.0.midpoint(b.0), a.1.midpoint(b.1))
}

fn straight(points: &[Point]) -> Option<Path> {
    let mut path = PathBuilder::new();
    path.move_to(points[0].0, points[0].1);
    for &(x, y) in &points[1..] {
        path.line_to(x, y);
    }
    path.finish()
}

/// From the first point to the last, drawn towards the ones between.
fn smooth(points: &[Point]) -> Option<Path> {
    let mut path = PathBuilder::new();
    path.move_to(points[0].0, points[0].1);
    for (i, &[pull, next]) in points[1..].array_windows().enumerate() {
        let is_last = i + 3 == points.len();
        let (x, y) = if is_last { next } else { halfway(pull, next) };
        path.quad_to(pull.0, pull.1, x, y);
    }
    path.finish()
}

fn round_rect(area: Rect, r: f32) -> Option<Path> {
    let (left, top, right, bottom) = (area.x, area.y, area.right(), area.bottom());
    let mut path = PathBuilder::new();
    path.move_to(left, top + r);
    path.quad_to(left, top, left + r, top);
    path.line_to(right - r, top);
    path.quad_to(right, top, right, top + r);
    path.line_to(right, bottom - r);
    path.quad_to(right, bottom, right - r, bottom);
    path.line_to(left + r, bottom);
    path.quad_to(left, bottom, left, bottom - r);
    path.finish()
}
