//! Farmland, as a patchwork of furrowed fields. No grazed grassland looks like it.

use super::{camera::Camera, sky::Sky};
use crate::art::scatter;
use crate::toolkit::paint::{Canvas, Color};

const CROPS: [u32; 5] = [0x94683c, 0xa87a45, 0x7f5a38, 0xb98f43, 0x85803a];
/// The world is this many fields wide.
const FIELDS_ACROSS: f32 = 14.0;

pub struct Fields {
    /// The world's top left corner, a field's width and height, and a furrow's, all in pixels.
    origin: (f32, f32),
    size: (f32, f32),
    furrow: f32,
    colors: [Color; CROPS.len()],
}

impl Fields {
    /// `scale` is the canvas's.
    pub fn new(camera: &Camera, scale: f32, sky: &Sky) -> Self {
        let world = camera.field();
        let width = (world.w * scale / FIELDS_ACROSS).max(1.0);
        Self {
            origin: (world.x * scale, world.y * scale),
            size: (width, 0.6 * width),
            furrow: (camera.smallest * camera.zoom * 0.4).max(2.5) as f32 * scale,
            colors: CROPS.map(|crop| sky.lit(Color::rgb(crop))),
        }
    }

    /// Paints a part of pixel row `y`.
    pub fn paint(&self, canvas: &mut Canvas, y: i32, left: i32, right: i32) {
        let down = y as f32 - self.origin.1;
        let row = (down / self.size.1) as u32;
        let shade = if (down / self.furrow) as i32 % 2 == 0 { 0.08 } else { 0.0 };
        // Each row of fields starts at a place of its own.
        let start = self.origin.0 - scatter(row, 0) * self.size.0;
        let column_at = |x: i32| ((x as f32 - start) / self.size.0) as u32;
        let edge = |column: u32| (start + column as f32 * self.size.0).ceil() as i32;
        for column in column_at(left)..=column_at(right) {
            let crop = self.colors[(scatter(column, row + 1) * CROPS.len() as f32) as usize];
            canvas.frame.tint(
                y,
                edge(column).max(left),
                edge(column + 1).min(right),
                crop.darker(shade),
            );
        }
    }
}
