use super::{Color, Pen, Picture, Point, Rect, Region, Style, SystemFonts, text::Fonts};
use std::{
    collections::HashMap,
    hash::{BuildHasher, Hash},
    rc::Rc,
};

/// Every screen fits in this many points, and a smaller window shrinks the point.
const SMALLEST: (f32, f32) = (800.0, 600.0);
/// A window up to this much larger gives more room. Past that, the point grows.
const ROOMIEST: f32 = 1.2;

/// The framebuffer, drawn on in points: pixels that grow with the window.
pub struct Canvas {
    pub frame: Picture,
    /// Pixels in a point.
    pub scale: f32,
    /// Each text of this frame, and its box.
    pub texts: Vec<(String, Rect)>,
    fonts: Fonts,
    kept: HashMap<u64, Rc<Picture>>,
    kept_pixels: usize,
}

impl Canvas {
    pub fn new(fonts: SystemFonts) -> Self {
        let frame = Picture::blank(0, 0);
        Self {
            frame,
            scale: 1.0,
            texts: vec![],
            fonts: Fonts::new(fonts),
            kept: HashMap::new(),
            kept_pixels: 0,
        }
    }

    pub fn resize(&mut self, width: usize, height: usize) {
        self.frame = Picture::blank(width.max(1), height.max(1));
        let fit = (self.frame.width as f32 / SMALLEST.0).min(self.frame.height as f32 / SMALLEST.1);
        self.scale = fit.min(1.0).max(fit / ROOMIEST);
        self.fonts.clear();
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
        let pixel = |points: f32| (points * self.scale).round().clamp(-1e6, 1e6) as i32;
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
        let (region, half) = (self.region(area), 0.85 * self.scale);
        let y_at = |x: i32| {
            let height = height_at((x - region.left) as f32 / region.width() as f32)?;
            Some(region.bottom as f32 - height.clamp(0.0, 1.0) * region.height() as f32)
        };
        for x in region.left..region.right {
            let (Some(a), Some(b)) = (y_at(x), y_at(x + 1)) else { continue };
            let (top, bottom) = (a.min(b) - half, a.max(b) + half);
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
        let key = (text, style.size.to_bits(), style.bold, style.across.to_bits(), width, height);
        let shape = self.keep(key, |fonts| fonts.render(text, style, width, height));
        let (w, h) = (shape.width as f32 / self.scale, shape.height as f32 / self.scale);
        let used =
            Rect::new(area.x + (area.w - w) * style.across, area.y + (area.h - h) / 2.0, w, h);
        let at = self.region(used);
        self.frame.stamp(&shape, at.left, at.top, style.color);
        self.texts.push((text.to_owned(), used));
        used
    }

    /// Fills `area` with vector art. `draw` is called only for a `key` and size that are new.
    pub fn art(&mut self, area: Rect, key: impl Hash, draw: impl FnOnce(&mut Pen)) {
        if let Some((picture, at)) = self.fitted(area, key, draw) {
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
        if let Some((picture, at)) = self.fitted(area, key, draw) {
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
        // The closure's name keeps apart the keys of different callers.
        let key = (std::any::type_name_of_val(&draw), key, width, height);
        self.keep(key, |_| Pen::picture(width, height, draw))
    }

    fn fitted(
        &mut self,
        area: Rect,
        key: impl Hash,
        draw: impl FnOnce(&mut Pen),
    ) -> Option<(Rc<Picture>, Region)> {
        let at = self.region(area);
        (!self.visible(area).is_empty())
            .then(|| (self.picture(at.width(), at.height(), key, draw), at))
    }

    fn keep(&mut self, key: impl Hash, make: impl FnOnce(&mut Fonts) -> Picture) -> Rc<Picture> {
        if self.kept_pixels > 8_000_000 + 4 * self.frame.pixels.len() {
            self.kept.clear();
            self.kept_pixels = 0;
        }
        let picture = self.kept.entry(self.kept.hasher().hash_one(key)).or_insert_with(|| {
            let picture = make(&mut self.fonts);
            self.kept_pixels += picture.pixels.len() + 64;
            Rc::new(picture)
        });
        picture.clone()
    }
}
