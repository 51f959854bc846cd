//! The animals, as pictures or as dots.

use super::camera::{Camera, PICTURE_PER_SIZE};
use crate::art::{Look, Pose};
use crate::toolkit::paint::{Canvas, Picture, Point, mix};
use eco_core::{Activity, Animal, Rect as Area, World};
use std::rc::Rc;

/// Pictures give way to dots below this many pixels, or past this many in view.
const SMALLEST_PICTURE: f64 = 13.0;
const MOST_PICTURES: f64 = 12_000.0;
/// Pictures below this many pixels do not move their legs, which nobody would see.
const SMALLEST_STRIDE: usize = 24;

const POSES: [Pose; 6] = [
    Pose::Stride(0),
    Pose::Stride(1),
    Pose::Stride(2),
    Pose::Stride(3),
    Pose::HeadDown,
    Pose::Lying,
];
/// In radians: rightwards and then leftwards, each up, level and down.
const HEADINGS: [f32; 6] = [-1.0, 0.0, 1.0, -2.14, std::f32::consts::PI, 2.14];

pub fn shows_pictures(canvas: &Canvas, camera: &Camera, world: &World) -> bool {
    let (view, field) = (camera.view, camera.field());
    let share_in_view = (view.w / field.w).min(1.0) * (view.h / field.h).min(1.0);
    camera.smallest * PICTURE_PER_SIZE * camera.zoom * f64::from(canvas.scale) >= SMALLEST_PICTURE
        && world.population() as f64 * f64::from(share_in_view) <= MOST_PICTURES
}

pub fn pictures(canvas: &mut Canvas, camera: &Camera, world: &World, looks: &[Look]) {
    let pixels_per_size = PICTURE_PER_SIZE * camera.zoom * f64::from(canvas.scale);
    let side = |animal: &Animal| (animal.size * pixels_per_size).min(800.0) as usize;
    let mut animals: Vec<_> = world
        .animals_in_unordered(camera.seen(70.0))
        .map(|animal| {
            let (pose, side) = (pose(&animal, world, side(&animal)), side(&animal));
            let facing =
                3 * usize::from(animal.heading.x < 0.0) + (animal.heading.y * 0.99 + 1.5) as usize;
            let (x, y) = canvas.corner_for(camera.to_screen(animal.position), side);
            (y + side as i32, x, animal.species, pose, facing, side)
        })
        .collect();
    // Those lower on the screen are nearer.
    animals.sort_unstable();
    let mut sprites: Vec<[[Option<Rc<Picture>>; 6]; 6]> = vec![Default::default(); looks.len()];
    for (bottom, x, species, pose, facing, side) in animals {
        let sprite = sprites[species][pose][facing].get_or_insert_with(|| {
            let look = looks[species];
            canvas.picture(side, side, (look, pose, facing), |pen| {
                look.sprite(pen, POSES[pose], HEADINGS[facing])
            })
        });
        canvas.frame.paste(sprite, x, bottom - side as i32);
    }
}

/// An index into [`POSES`].
fn pose(animal: &Animal, world: &World, side: usize) -> usize {
    match animal.activity {
        Activity::Grazing | Activity::Drinking => 4,
        Activity::Resting | Activity::Sleeping => 5,
        _ if side < SMALLEST_STRIDE || animal.speed == 0.0 => 0,
        _ => {
            (world.seconds() * (2.0 * animal.speed / animal.size).min(16.0) + animal.id as f64)
                as usize
                % 4
        }
    }
}

pub fn dots(canvas: &mut Canvas, camera: &Camera, world: &World, looks: &[Look]) {
    let (seen, field) = (canvas.visible(camera.field()), canvas.region(camera.field()));
    let pixels_each =
        field.width() as f64 * field.height() as f64 / world.population().max(1) as f64;
    let side = ((pixels_each.sqrt() / 4.0) as usize).clamp(1, (3.0 * canvas.scale).ceil() as usize);
    // Dots that outnumber the pixels are faint, so that where they crowd can still be seen.
    let weight = (pixels_each * 128.0).clamp(40.0, 256.0) as u32;
    let colors: Vec<u32> = looks.iter().map(|look| look.color.0).collect();

    let pixels_per_unit = camera.zoom * f64::from(canvas.scale);
    let corner = camera.to_world((seen.left as f32 / canvas.scale, seen.top as f32 / canvas.scale));
    let (width, height) =
        (seen.width().saturating_sub(side - 1), seen.height().saturating_sub(side - 1));
    let (stride, pixels) = (canvas.frame.width, &mut canvas.frame.pixels);
    world.positions_unordered().for_each(|(species, place)| {
        // Left of the view or above it, these wrap round to be too large.
        let x = ((place.x - corner.x) * pixels_per_unit) as i32 as usize;
        let y = ((place.y - corner.y) * pixels_per_unit) as i32 as usize;
        if x >= width || y >= height {
            return;
        }
        let at = (seen.top as usize + y) * stride + seen.left as usize + x;
        if side == 1 {
            pixels[at] = mix(pixels[at], colors[species], weight);
        } else {
            (0..side).for_each(|row| pixels[at + row * stride..][..side].fill(colors[species]));
        }
    });
}

/// The animal nearest to a point of the screen, of those within `reach` points that `wanted` accepts.
pub fn nearest<'a>(
    camera: &Camera,
    world: &'a World,
    point: Point,
    reach: f32,
    wanted: impl Fn(&Animal) -> bool,
) -> Option<Animal<'a>> {
    let place = camera.to_world(point);
    let distance =
        |animal: &Animal| (animal.position.x - place.x).hypot(animal.position.y - place.y);
    let near = world.animals_in(Area::around(place, f64::from(reach) / camera.zoom)).filter(wanted);
    near.min_by(|a, b| distance(a).total_cmp(&distance(b)).then(a.id.cmp(&b.id)))
}
