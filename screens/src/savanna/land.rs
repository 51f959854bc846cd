//! The ground and the grass.

use super::{camera::Camera, sky::Sky};
use crate::art::scatter;
use crate::toolkit::paint::{Canvas, Color, Pen, mix};
use eco_core::{Point as Place, World};

pub const BARE: Color = Color::rgb(0xd0ae6e);
const SPARSE: Color = Color::rgb(0xbdb862);
const LUSH: Color = Color::rgb(0x679a3e);
/// The growth, from 0 to 1, at which the ground has the colour [`SPARSE`].
const SPARSE_GROWTH: f32 = 0.35;
const SHADES: usize = 64;
/// The ground's colour is worked out at nodes that lie at least this many pixels apart.
const NODE_PIXELS: f64 = 5.0;
/// Tufts stand this many body lengths apart, and are left out when that is under so many points.
const TUFT_SPACING: f64 = 1.7;
const CLOSEST_TUFTS: f64 = 13.0;

/// How grown the grass is at a place: one kind, or with `None` the mean. A world with no grass to
/// eat gets some to look at.
fn growth(world: &World, place: Place, kind: Option<usize>) -> f32 {
    let Some(map) = world.grass().filter(|map| map.kinds() > 0) else {
        return 0.35 + 0.3 * scatter(place.x as u32, place.y as u32);
    };
    let patch = |at: f64, count: usize| ((at / map.patch()) as usize).min(count - 1);
    let level = |kind| {
        map.level(patch(place.x, map.columns()), patch(place.y, map.rows()), kind % map.kinds())
    };
    match kind {
        Some(kind) => level(kind) as f32,
        None => ((0..map.kinds()).map(level).sum::<f64>() / map.kinds() as f64) as f32,
    }
}

/// Colours the middle of each patch by its grass, and blends between them.
pub fn ground(canvas: &mut Canvas, camera: &Camera, world: &World, sky: &Sky) {
    let seen = canvas.visible(camera.field());
    let pixels_per_unit = camera.zoom * f64::from(canvas.scale);
    let patch = world.grass().map_or(camera.smallest * 6.0, |map| map.patch());
    // Far out, one patch stands for several.
    let step = patch * (NODE_PIXELS / (patch * pixels_per_unit)).ceil();
    let origin = camera.to_world((0.0, 0.0));
    // The node before a pixel, and how far past it the pixel lies, in 256ths.
    let locate = |origin: f64, pixel: i32| {
        let nodes =
            ((origin + (f64::from(pixel) + 0.5) / pixels_per_unit - patch / 2.0) / step).max(0.0);
        (nodes as usize, (nodes.fract() * 256.0) as u32)
    };
    let columns: Vec<_> = (seen.left..seen.right).map(|x| locate(origin.x, x)).collect();
    let (Some(&(first, _)), Some(&(last, _))) = (columns.first(), columns.last()) else { return };
    let lushest = (SHADES - 1) as f32;
    let shades: [u32; SHADES] = std::array::from_fn(|shade| {
        let growth = shade as f32 / lushest;
        let color = BARE
            .toward(SPARSE, growth / SPARSE_GROWTH)
            .toward(LUSH, (growth - SPARSE_GROWTH) / (1.0 - SPARSE_GROWTH));
        sky.tinted(color).0
    });
    let nodes = |row: usize| -> Vec<u32> {
        let place = |column: usize| {
            Place::new(column as f64 * step + patch / 2.0, row as f64 * step + patch / 2.0)
        };
        (first..=last + 1)
            .map(|column| shades[(growth(world, place(column), None) * lushest) as usize])
            .collect()
    };
    // A row of nodes at full width. Each pixel row is then a plain mix of two, which vectorises.
    let widened = |row: usize| -> Vec<u32> {
        let nodes = nodes(row);
        columns
            .iter()
            .map(|&(node, past)| mix(nodes[node - first], nodes[node - first + 1], past))
            .collect()
    };
    let mut row = locate(origin.y, seen.top).0;
    let mut above = widened(row);
    let mut below = widened(row + 1);
    for y in seen.top..seen.bottom {
        let (node, past) = locate(origin.y, y);
        while row < node {
            row += 1;
            above = below;
            below = widened(row + 1);
        }
        let pixels = canvas.frame.span(y, seen.left, seen.right);
        for (pixel, (&above, &below)) in pixels.iter_mut().zip(above.iter().zip(&below)) {
            *pixel = mix(above, below, past);
        }
    }
}

/// Scatters tufts, more of them where more grass stands.
pub fn tufts(canvas: &mut Canvas, camera: &Camera, world: &World, sky: &Sky) {
    let (spacing, seen) = (camera.smallest * TUFT_SPACING, camera.seen(30.0));
    let side = (camera.smallest * camera.zoom * f64::from(canvas.scale)) as usize;
    if spacing * camera.zoom < CLOSEST_TUFTS {
        return;
    }
    let pictures = [0.55, 1.0].map(|height: f32| {
        canvas.picture(side, side, ("tuft", height.to_bits()), |pen| tuft(pen, height))
    });
    let colors =
        [0x4f8a34, 0x6a7f2c].map(|color| sky.tinted(Color::rgb(color)).darker(0.08).alpha(0.8));
    let cells = |from: f64, to: f64| (from / spacing) as u32..=(to / spacing) as u32;
    for row in cells(seen.min.y, seen.max.y) {
        for column in cells(seen.min.x, seen.max.x) {
            // Four draws for each cell: where its tuft stands, its kind, and the growth it needs.
            let draw = |purpose: u32| scatter(column, row * 4 + purpose);
            let place = Place::new(
                f64::from(column as f32 + draw(0)) * spacing,
                f64::from(row as f32 + draw(1)) * spacing,
            );
            let kind = usize::from(draw(2) < 0.5);
            let surplus = growth(world, place, Some(kind)) - draw(3);
            if surplus > 0.0 {
                let (x, y) = canvas.corner_for(camera.to_screen(place), side);
                canvas.frame.stamp(&pictures[kind], x, y, colors[kind].alpha(surplus * 8.0));
            }
        }
    }
}

fn tuft(pen: &mut Pen, height: f32) {
    for (lean, length) in [(-1.0, 0.6), (-0.45, 0.95), (0.15, 1.0), (0.6, 0.8), (1.0, 0.5)] {
        let at = |across: f32, up: f32| (50.0 + lean * across, 92.0 - up * length * height);
        pen.limb(
            &[(at(12.0, 0.0), 4.0), (at(22.0, 50.0), 3.0), (at(42.0, 88.0), 0.8)],
            Color::WHITE,
        );
    }
}
