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
const LARGEST_SIDE: f64 = 800.0;
/// An animal this many points outside the view may still reach into it.
const MARGIN: f32 = 70.0;
/// A stride has four poses. An animal goes through two for each body length, up to this rate.
const STRIDE: usize = 4;
const POSES_PER_LENGTH: f64 = 2.0;
const MOST_POSES_PER_SECOND: f64 = 16.0;
/// A dot's largest side in points, and its least opacity in 256ths.
const LARGEST_DOT: f32 = 3.0;
const FAINTEST_DOT: f64 = 40.0;

const POSES: [Pose; 6] = [
    Pose::Stride(0),
    Pose::Stride(1),
    Pose::Stride(2),
    Pose::Stride(3),
    Pose::HeadDown,
    Pose::Lying,
];
const STANDING: usize = 0;
const HEAD_DOWN: usize = 4;
const LYING: usize = 5;
/// In radians: rightwards and then leftwards, each up, level and down.
const HEADINGS: [f32; 6] = [-1.0, 0.0, 1.0, -2.14, std::f32::consts::PI, 2.14];

pub fn shows_pictures(canvas: &Canvas, camera: &Camera, world: &World) -> bool {
    let (view, field) = (camera.view, camera.field());
    let share_in_view = (view.w / field.w).min(1.0) * (view.h / field.h).min(1.0);
    camera.smallest * PICTURE_PER_SIZE * camera.zoom * f64::from(canvas.scale) >= SMALLEST_PICTURE
        && world.population() as f64 * f64::from(share_in_view) <= MOST_PICTURES
}

/// An animal's picture, and where it goes. These sort from the top of the screen down.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct Placed {
    bottom: i32,
    left: i32,
    species: usize,
    pose: usize,
    facing: usize,
    side: usize,
}

/// One species' pictures, by pose and heading.
type Sprites = [[Option<Rc<Picture>>; HEADINGS.len()]; POSES.len()];

pub fn pictures(canvas: &mut Canvas, camera: &Camera, world: &World, looks: &[Look]) {
    let pixels_per_size = PICTURE_PER_SIZE * camera.zoom * f64::from(canvas.scale);
    let place = |animal: Animal| {
        let side = (animal.size * pixels_per_size).min(LARGEST_SIDE) as usize;
        let (left, top) = canvas.corner_for(camera.to_screen(animal.position), side);
        let (pose, facing) = (pose(&animal, world, side), facing(&animal));
        Placed { bottom: top + side as i32, left, species: animal.species, pose, facing, side }
    };
    let mut animals: Vec<_> = world.animals_in_unordered(camera.seen(MARGIN)).map(place).collect();
    // Those lower on the screen are nearer, so they are drawn later.
    animals.sort_unstable();
    // Thousands of animals share each picture, so the canvas is asked for it only once.
    let mut sprites = vec![Sprites::default(); looks.len()];
    for Placed { bottom, left, species, pose, facing, side } in animals {
        let sprite = sprites[species][pose][facing].get_or_insert_with(|| {
            let look = looks[species];
            canvas.picture(side, side, ("animal", look, pose, facing), |pen| {
                look.sprite(pen, POSES[pose], HEADINGS[facing])
            })
        });
        canvas.frame.paste(sprite, left, bottom - side as i32);
    }
}

/// An index into [`POSES`].
fn pose(animal: &Animal, world: &World, side: usize) -> usize {
    match animal.activity {
        Activity::Grazing | Activity::Drinking => HEAD_DOWN,
        Activity::Resting | Activity::Sleeping => LYING,
        _ if side < SMALLEST_STRIDE || animal.speed == 0.0 => STANDING,
        _ => {
            let rate = (POSES_PER_LENGTH * animal.speed / animal.size).min(MOST_POSES_PER_SECOND);
            // The id keeps a herd from marching in step.
            (world.seconds() * rate + animal.id as f64) as usize % STRIDE
        }
    }
}

/// An index into [`HEADINGS`].
fn facing(animal: &Animal) -> usize {
    // From -1 to 1 becomes 0, 1 or 2: up, level or down.
    let slope = (animal.heading.y * 0.99 + 1.5) as usize;
    if animal.heading.x < 0.0 { 3 + slope } else { slope }
}

pub fn dots(canvas: &mut Canvas, camera: &Camera, world: &World, looks: &[Look]) {
    let (seen, field) = (canvas.visible(camera.field()), canvas.region(camera.field()));
    let pixels_each =
        field.width() as f64 * field.height() as f64 / world.population().max(1) as f64;
    // A dot is a quarter as wide as the room that each animal has.
    let side = ((pixels_each.sqrt() / 4.0) as usize)
        .clamp(1, (LARGEST_DOT * canvas.scale).ceil() as usize);
    // Dots that outnumber the pixels are faint, so that where they crowd can still be seen.
    let weight = (pixels_each * 128.0).clamp(FAINTEST_DOT, 256.0) as u32;
    let colors: Vec<u32> = looks.iter().map(|look| look.color.0).collect();

    let pixels_per_unit = camera.zoom * f64::from(canvas.scale);
    let corner = camera.to_world((seen.left as f32 / canvas.scale, seen.top as f32 / canvas.scale));
    let width = seen.width().saturating_sub(side - 1);
    let height = seen.height().saturating_sub(side - 1);
    let stride = canvas.frame.width;
    let pixels = &mut canvas.frame.pixels;
    // With a million animals, `for_each` matters: it lets the nested iterator become plain loops.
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
            for row in 0..side {
                pixels[at + row * stride..][..side].fill(colors[species]);
            }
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
