//! The ponds, and the mud that a drought lays bare.

use super::{camera::Camera, land::BARE, sky::Sky};
use crate::art::scatter;
use crate::toolkit::paint::{Canvas, Color, Pen, Rect};
use eco_core::{Point as Place, Pond, World};

const MUD: Color = Color::rgb(0xb98d55);
/// From the shore inwards: a share of the radius, and the colour within it.
const DEPTHS: [(f64, u32); 4] =
    [(1.0, 0xbfe8e0), (0.975, 0x6cc3d2), (0.82, 0x54b0d0), (0.58, 0x459fcb)];
/// A pond narrower than so many points is plain, and then a dot. Cracks show in a bed of these widths.
const PLAIN_POND: f32 = 36.0;
const SMALLEST_POND: f32 = 12.0;
const CRACKED: std::ops::Range<f32> = 40.0..900.0;

/// The ponds in view.
pub struct Ponds {
    seen: Vec<Pond>,
    widest: f64,
}

impl Ponds {
    pub fn seen_by(camera: &Camera, world: &World) -> Self {
        let near = camera.view.inset(-20.0, -20.0);
        let shows = |pond: &Pond| {
            let bed = camera.circle(pond.centre, pond.full_radius * 1.1);
            near.inset(-bed.w / 2.0, -bed.h / 2.0).contains(bed.centre())
        };
        let seen: Vec<_> = world.ponds().filter(shows).collect();
        Self { widest: seen.iter().map(|pond| pond.radius).fold(0.0, f64::max), seen }
    }

    /// Puts them in order from left to right.
    pub fn sort(&mut self) {
        self.seen.sort_unstable_by(|a, b| a.centre.x.total_cmp(&b.centre.x));
    }

    /// Whether there is water at a place. They must be sorted.
    pub fn cover(&self, place: Place) -> bool {
        let first = self.seen.partition_point(|pond| pond.centre.x < place.x - self.widest);
        let mut near =
            self.seen[first..].iter().take_while(|pond| pond.centre.x < place.x + self.widest);
        near.any(|pond| {
            let (across, down) = (pond.centre.x - place.x, pond.centre.y - place.y);
            across * across + down * down < pond.radius * pond.radius
        })
    }

    pub fn draw(&self, canvas: &mut Canvas, camera: &Camera, world: &World, sky: &Sky) {
        let depths = DEPTHS.map(|(share, color)| (share, sky.water(Color::rgb(color))));
        let shore = sky.tinted(BARE.lighter(0.25)).alpha(0.65);
        let (mud, cracks) = (sky.lit(MUD), sky.lit(MUD.darker(0.4)));
        for pond in &self.seen {
            let bed = camera.circle(pond.centre, pond.full_radius);
            let water = camera.circle(pond.centre, pond.radius);
            if bed.w < SMALLEST_POND {
                canvas.fill(water, f32::MAX, depths[3].1);
                continue;
            }
            if bed.w < PLAIN_POND {
                canvas.fill(bed, f32::MAX, mud);
                canvas.fill(water, f32::MAX, depths[2].1);
                continue;
            }
            canvas.fill(camera.circle(pond.centre, pond.full_radius * 1.1), f32::MAX, shore);
            canvas.fill(bed, f32::MAX, mud);
            if water.w < bed.w * 0.93 && CRACKED.contains(&bed.w) {
                let side = (bed.w * canvas.scale) as usize;
                let picture = canvas.picture(side, side, "cracks", cracked);
                let (x, y) = canvas.corner_for(bed.centre(), side);
                canvas.frame.stamp(&picture, x, y, cracks);
            }
            for (share, color) in depths {
                canvas.fill(camera.circle(pond.centre, pond.radius * share), f32::MAX, color);
            }
            glints(canvas, water, pond.centre.x as u32, world.seconds());
        }
    }
}

fn glints(canvas: &mut Canvas, water: Rect, seed: u32, seconds: f64) {
    for ripple in 0..9 {
        let draw = |purpose: u32| scatter(seed + ripple, purpose) - 0.5;
        let shine = (seconds * 1.5 + f64::from(ripple)).sin().abs() as f32;
        let glint = Rect::around(water.centre(), water.w * 0.1, water.h * 0.012)
            .moved(draw(1) * water.w * 0.6, draw(2) * water.h * 0.6);
        canvas.fill(glint, glint.h, Color::WHITE.alpha(0.45 * shine));
    }
}

/// The joints of brickwork whose corners have been shaken, within the sheet's circle.
fn cracked(pen: &mut Pen) {
    const CELLS: u32 = 15;
    let corner = |column: u32, row: u32| {
        let along = |cell: u32, shake: f32| (cell as f32 + 0.7 * shake) * 100.0 / CELLS as f32;
        (along(column, scatter(column, row)), along(row, scatter(row, column + CELLS)))
    };
    let is_inside = |(x, y): (f32, f32)| (x - 50.0).hypot(y - 50.0) < 49.0;
    for row in 0..CELLS {
        for column in 0..CELLS {
            let from = corner(column, row);
            let across = Some(corner(column + 1, row));
            let down = ((column + row) % 2 == 0).then(|| corner(column, row + 1));
            for to in [across, down].into_iter().flatten() {
                if is_inside(from) && is_inside(to) {
                    pen.line(&[from, to], 0.45, Color::WHITE);
                }
            }
        }
    }
}
