//! Places on the screen, in points.

/// Across, then down.
pub type Point = (f32, f32);

/// A part of the screen. Layout is done by cutting strips off one.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Rect {
    pub x: f32,
    pub y: f32,
    pub w: f32,
    pub h: f32,
}

impl Rect {
    pub const fn new(x: f32, y: f32, w: f32, h: f32) -> Self {
        Self { x, y, w, h }
    }

    pub fn around((x, y): Point, w: f32, h: f32) -> Self {
        Self::new(x - w / 2.0, y - h / 2.0, w, h)
    }

    pub fn right(self) -> f32 {
        self.x + self.w
    }

    pub fn bottom(self) -> f32 {
        self.y + self.h
    }

    pub fn centre(self) -> Point {
        (self.x + self.w / 2.0, self.y + self.h / 2.0)
    }

    pub fn contains(self, (x, y): Point) -> bool {
        (self.x..self.right()).contains(&x) && (self.y..self.bottom()).contains(&y)
    }

    /// A rectangle of at most this size in the middle.
    pub fn centred(self, w: f32, h: f32) -> Self {
        Self::around(self.centre(), w.min(self.w), h.min(self.h))
    }

    pub fn inset(self, x: f32, y: f32) -> Self {
        Self::new(self.x + x, self.y + y, self.w - 2.0 * x, self.h - 2.0 * y)
    }

    pub fn moved(self, x: f32, y: f32) -> Self {
        Self::new(self.x + x, self.y + y, self.w, self.h)
    }

    pub fn cut_top(&mut self, h: f32) -> Self {
        self.y += h;
        self.h -= h;
        Self::new(self.x, self.y - h, self.w, h)
    }

    pub fn cut_bottom(&mut self, h: f32) -> Self {
        self.h -= h;
        Self::new(self.x, self.bottom(), self.w, h)
    }

    pub fn cut_left(&mut self, w: f32) -> Self {
        self.x += w;
        self.w -= w;
        Self::new(self.x - w, self.y, w, self.h)
    }

    pub fn cut_right(&mut self, w: f32) -> Self {
        self.w -= w;
        Self::new(self.right(), self.y, w, self.h)
    }

    /// Cuts the next row of a menu off the top, and the gap below it.
    pub fn row(&mut self, h: f32) -> Self {
        let row = self.cut_top(h);
        self.cut_top((h / 7.0).round());
        row
    }

    pub fn columns<const N: usize>(self, gap: f32) -> [Self; N] {
        let w = (self.w + gap) / N as f32 - gap;
        std::array::from_fn(|i| Self::new(self.x + i as f32 * (w + gap), self.y, w, self.h))
    }
}
