//! Rows of pixels, and the loops that fill and blend them.

use super::color::{Color, dim, over, weight};
use std::ops::Range;

/// Whole pixels, from `left` and `top` up to but not including `right` and `bottom`.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Region {
    pub left: i32,
    pub top: i32,
    pub right: i32,
    pub bottom: i32,
}

impl Region {
    pub fn width(self) -> usize {
        self.right.saturating_sub(self.left).max(0) as usize
    }

    pub fn height(self) -> usize {
        self.bottom.saturating_sub(self.top).max(0) as usize
    }

    pub fn is_empty(self) -> bool {
        self.left >= self.right || self.top >= self.bottom
    }

    pub fn within(self, other: Self) -> Self {
        Self {
            left: self.left.max(other.left),
            top: self.top.max(other.top),
            right: self.right.min(other.right),
            bottom: self.bottom.min(other.bottom),
        }
    }
}

/// Rows of premultiplied `0xAARRGGBB` pixels. Drawing stays inside `clip`.
pub struct Picture {
    pub width: usize,
    pub height: usize,
    pub pixels: Vec<u32>,
    pub(super) clip: Region,
    /// An opaque picture is pasted by copying, with no blending.
    opaque: bool,
    /// The rows above and below these are empty, and need no pasting.
    inked: Range<i32>,
}

impl Picture {
    pub fn new(width: usize, height: usize, pixels: Vec<u32>) -> Self {
        let clip = Region { left: 0, top: 0, right: width as i32, bottom: height as i32 };
        let opaque = pixels.iter().all(|pixel| pixel >> 24 == 0xff);
        let first = pixels.iter().position(|&pixel| pixel != 0).map_or(0, |at| at / width);
        let end = pixels.iter().rposition(|&pixel| pixel != 0).map_or(0, |at| at / width + 1);
        Self { width, height, opaque, pixels, clip, inked: first as i32..end as i32 }
    }

    pub fn blank(width: usize, height: usize) -> Self {
        Self { inked: 0..height as i32, ..Self::new(width, height, vec![0; width * height]) }
    }

    /// A copy in which each pixel has another colour and the same opacity.
    pub(super) fn recoloured(&self, change: impl Fn(Color) -> Color) -> Self {
        let recolour = |&pixel: &u32| {
            let [alpha, channels @ ..] = pixel.to_be_bytes();
            let [red, green, blue] =
                channels.map(|channel| (u32::from(channel) * 255 / u32::from(alpha.max(1))) as u8);
            let changed = change(Color(u32::from_be_bytes([0xff, red, green, blue])));
            changed.with_opacity_of(Color(pixel)).premultiplied()
        };
        Self::new(self.width, self.height, self.pixels.iter().map(recolour).collect())
    }

    /// The part of row `y` from `left` to `right` that may be drawn on.
    #[inline]
    pub fn span(&mut self, y: i32, left: i32, right: i32) -> &mut [u32] {
        let span = Region { left, top: y, right, bottom: y + 1 }.within(self.clip);
        if span.is_empty() {
            return &mut [];
        }
        &mut self.pixels[y as usize * self.width + span.left as usize..][..span.width()]
    }

    /// Lays `color` over a span.
    #[inline]
    pub fn tint(&mut self, y: i32, left: i32, right: i32, color: Color) {
        let (span, top) = (self.span(y, left, right), color.premultiplied());
        if top >> 24 == 0xff {
            span.fill(top);
        } else {
            for pixel in span {
                *pixel = over(top, *pixel);
            }
        }
    }

    /// Fills a box with round corners, or with `border` only that many pixels inside its edge.
    pub(super) fn round_box(
        &mut self,
        area: Region,
        radius: f32,
        border: Option<f32>,
        color: Color,
    ) {
        let (half_w, half_h) = (area.width() as f32 / 2.0, area.height() as f32 / 2.0);
        let radius = radius.min(half_w).min(half_h);
        let seen = area.within(self.clip);
        if seen.is_empty() {
            return;
        }
        for y in seen.top..seen.bottom {
            // How far this row lies past the centres of the nearer corners' arcs.
            let dy = ((y - area.top) as f32 + 0.5 - half_h).abs() - half_h + radius;
            if dy <= 0.0 && border.is_none() {
                self.tint(y, area.left, area.right, color);
                continue;
            }
            // The share of a pixel that is painted, from how deep inside the outline it lies.
            let coverage = |from_side: i32| {
                let dx = radius - from_side as f32 - 0.5;
                let corner = (dx.max(0.0).powi(2) + dy.max(0.0).powi(2)).sqrt();
                let depth = radius + 0.5 - corner - dx.max(dy).min(0.0);
                depth.clamp(0.0, 1.0)
                    - border.map_or(0.0, |border| (depth - border).clamp(0.0, 1.0))
            };
            // Coverage changes only where the outline crosses this row; the middle is one span.
            let reach =
                |radius: f32| (radius.max(0.0).powi(2) - dy.max(0.0).powi(2)).max(0.0).sqrt();
            let thickness = border.unwrap_or(0.0);
            let start = (radius - reach(radius + 0.5) - 1.0).max(0.0) as i32;
            let end = (radius - reach(radius - thickness - 0.5)).max(thickness).ceil() as i32;
            let end = end.min(half_w as i32);
            // The box is symmetric, so each coverage serves both sides.
            for i in start..end {
                let color = color.alpha(coverage(i));
                self.tint(y, area.left + i, area.left + i + 1, color);
                self.tint(y, area.right - i - 1, area.right - i, color);
            }
            if coverage(end) > 0.0 {
                self.tint(y, area.left + end, area.right - end, color.alpha(coverage(end)));
            }
        }
    }

    /// Lays `picture` over this one, with its top left corner at (`x`, `y`).
    pub fn paste(&mut self, picture: &Self, x: i32, y: i32) {
        if picture.opaque {
            self.combine(picture, x, y, |top, _| top);
        } else {
            self.combine(picture, x, y, over);
        }
    }

    /// Paints `color` in the shape of `picture`.
    pub fn stamp(&mut self, picture: &Self, x: i32, y: i32, color: Color) {
        let ink = color.premultiplied();
        self.combine(picture, x, y, |top, under| over(dim(ink, weight(top >> 24)), under));
    }

    fn combine(&mut self, picture: &Self, x: i32, y: i32, blend: impl Fn(u32, u32) -> u32) {
        let (top, bottom) = (y + picture.inked.start, y + picture.inked.end);
        let seen =
            Region { left: x, top, right: x + picture.width as i32, bottom }.within(self.clip);
        if seen.is_empty() {
            return;
        }
        for row in seen.top..seen.bottom {
            let source =
                &picture.pixels[(row - y) as usize * picture.width + (seen.left - x) as usize..];
            let target =
                &mut self.pixels[row as usize * self.width + seen.left as usize..][..seen.width()];
            for (under, &top) in target.iter_mut().zip(source) {
                *under = blend(top, *under);
            }
        }
    }
}
