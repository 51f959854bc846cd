//! The framebuffer, with everything that a screen draws on it.

use super::cache::Cache;
use super::{Color, Pen, Picture, Point, Rect, Region, Style, SystemFonts, text::Fonts};
use std::hash::Hash;
use std::rc::Rc;

/// Every screen fits in this many points, and a smaller window shrinks the point.
const SMALLEST: (f32, f32) = (800.0, 600.0);
/// A window up to this much larger gives more room. Past that, the point grows.
const ROOMIEST: f32 = 1.2;
/// Pixels this far off the screen are held here, so that sums of them cannot overflow.
const FARTHEST: f32 = 1e6;
/// Half the thickness of a plotted line, in points.
const HALF_LINE: f32 = 0.85;

/// The framebuffer, drawn on in points: pixels that grow with the window.
pub struct Canvas {
    pub frame: Picture,
    /// Pixels in a point.
    pub scale: f32,
    /// Each text of this frame, and its box.
    pub texts: Vec<(String, Rect)>,
    fonts: Fonts,
    cache: Cache,
}

impl Canvas {
    pub fn new(fonts: SystemFonts) -> Self {
        let frame = Picture::blank(0, 0);
        Self { frame, scale: 1.0, texts: vec![], fonts: Fonts::new(fonts), cache: Cache::default() }
    }

    pub fn resize(&mut self, width: usize, height: usize) {
        self.frame = Picture::blank(width.max(1), height.max(1));
        let fit = (self.frame.width as f32 / SMALLEST.0).min(self.frame.height as f32 / SMALLEST.1);
        self.scale = fit.min(1.0).max(fit / ROOMIEST);
        self.fonts.clear();
        self.cache.make_room_for(&self.frame);
    }

    /// Starts a pass over the screen. Unless it is `painting`, all drawing is skipped.
    pub fn begin(&mut self, painting: bool) {
        self.frame.clip = Region::default();
        if painting {
            self.frame.clip = self.region(self.bounds());
            self.texts.clear();
        }
    }

    pub fn is_painting(&self) -> bool {
        !self.frame.clip.is_empty()
    }

    pub fn bounds(&self) -> Rect {
        Rect::new(
            0.0,
            0.0,
            self.frame.width as f32 / self.scale,
            self.frame.height as f32 / self.scale,
        )
    }

    pub fn region(&self, area: Rect) -> Region {
        let pixel = |points: f32| (points * self.scale).round().clamp(-FARTHEST, FARTHEST) as i32;
        Region {
            left: pixel(area.x),
            top: pixel(area.y),
            right: pixel(area.right()),
            bottom: pixel(area.bottom()),
        }
    }

    /// The pixels of `area` that may be drawn on.
    pub fn visible(&self, area: Rect) -> Region {
        self.region(area).within(self.frame.clip)
    }

    /// Where to paste a picture `side` pixels square, for its middle to lie on a point.
    pub fn corner_for(&self, (x, y): Point, side: usize) -> (i32, i32) {
        ((x * self.scale) as i32 - side as i32 / 2, (y * self.scale) as i32 - side as i32 / 2)
    }

    /// Calls `draw`, unless nothing of `area` shows, and keeps what it draws inside.
    pub fn clipped(&mut self, area: Rect, draw: impl FnOnce(&mut Self)) {
        let outer = self.frame.clip;
        self.frame.clip = self.visible(area);
        if self.is_painting() {
            draw(self);
        }
        self.frame.clip = outer;
    }

    pub fn fill(&mut self, area: Rect, radius: f32, color: Color) {
        self.frame.round_box(self.region(area), radius * self.scale, None, color);
    }

    pub fn border(&mut self, area: Rect, radius: f32, width: f32, color: Color) {
        let width = (width * self.scale).round().max(1.0);
        self.frame.round_box(self.region(area), radius * self.scale, Some(width), color);
    }

    /// Draws a function that takes 0 to 1 across `area` and gives 0 to 1 up it, in a time that
    /// depends on the width alone.
    pub fn plot(&mut self, area: Rect, color: Color, height_at: impl Fn(f32) -> Option<f32>) {
        let (region, half) = (self.region(area), HALF_LINE * self.scale);
        let y_at = |x: i32| {
            let height = height_at((x - region.left) as f32 / region.width() as f32)?;
            Some(region.bottom as f32 - height.clamp(0.0, 1.0) * region.height() as f32)
        };
        for x in region.left..region.right {
            let (Some(a), Some(b)) = (y_at(x), y_at(x + 1)) else { continue };
            let (top, bottom) = (a.min(b) - half, a.max(b) + half);
            // A column of the line covers its end pixels in part, which smooths it.
            for y in top.floor() as i32..bottom.ceil() as i32 {
                let coverage = bottom.min(y as f32 + 1.0) - top.max(y as f32);
                self.frame.tint(y, x, x + 1, color.alpha(coverage));
            }
        }
    }

    /// Writes as many lines as fit in `area`, centred from top to bottom. Returns the box used.
    pub fn text(&mut self, area: Rect, text: impl AsRef<str>, style: Style) -> Rect {
        let (text, region) = (text.as_ref(), self.region(area));
        if !self.is_painting() || region.is_empty() || text.is_empty() {
            return Rect { w: 0.0, ..area };
        }
        let style = style.size(style.size * self.scale);
        let (width, height) = (region.width(), region.height());
        let key =
            ("text", text, style.size.to_bits(), style.bold, style.across.to_bits(), width, height);
        let shape = self.cache.get(key, || self.fonts.render(text, style, width, height));
        let (w, h) = (shape.width as f32 / self.scale, shape.height as f32 / self.scale);
        let used =
            Rect::new(area.x + (area.w - w) * style.across, area.y + (area.h - h) / 2.0, w, h);
        let at = self.region(used);
        self.frame.stamp(&shape, at.left, at.top, style.color);
        self.texts.push((text.to_owned(), used));
        used
    }

    /// The places in one line of text where a caret can stand: each a byte, and points across.
    pub fn edges(&mut self, text: &str, style: Style) -> Vec<(usize, f32)> {
        let edges = self.fonts.edges(text, style.size(style.size * self.scale));
        edges.into_iter().map(|(byte, pixels)| (byte, pixels / self.scale)).collect()
    }

    /// Fills `area` with vector art. `draw` is called only for a `key` and size that are new, so
    /// the key must name the picture and hold all that it depends on, as `("block", style, cell)`.
    pub fn art(&mut self, area: Rect, key: impl Hash, draw: impl FnOnce(&mut Pen)) {
        if !self.visible(area).is_empty() {
            let at = self.region(area);
            let picture = self.picture(at.width(), at.height(), key, draw);
            self.frame.paste(&picture, at.left, at.top);
        }
    }

    /// Like [`Self::art`], but takes only the shape, and paints it in `color`.
    pub fn stencil(
        &mut self,
        area: Rect,
        color: Color,
        key: impl Hash,
        draw: impl FnOnce(&mut Pen),
    ) {
        if !self.visible(area).is_empty() {
            let at = self.region(area);
            let picture = self.picture(at.width(), at.height(), key, draw);
            self.frame.stamp(&picture, at.left, at.top, color);
        }
    }

    /// The picture that [`Self::art`] would paste, for a caller that pastes it many times.
    pub fn picture(
        &mut self,
        width: usize,
        height: usize,
        key: impl Hash,
        draw: impl FnOnce(&mut Pen),
    ) -> Rc<Picture> {
        self.cache.get((key, width, height), || Pen::picture(width, height, draw))
    }

    /// `picture` with each colour changed. It is kept under `key`, as for [`Self::art`].
    pub fn recoloured(
        &mut self,
        picture: &Picture,
        key: impl Hash,
        change: impl Fn(Color) -> Color,
    ) -> Rc<Picture> {
        self.cache.get((key, picture.width, picture.height), || picture.recoloured(change))
    }
}
