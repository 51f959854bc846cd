//! The animals, as pictures or as dots.

use super::camera::{Camera, PICTURE_PER_SIZE};
use super::sky::Sky;
use crate::art::{Look, Pose};
use crate::toolkit::paint::{Canvas, Color, Picture, Point};
use eco_core::{Activity, Animal, Point as Place, Rect as Area, World};
use std::rc::Rc;

/// Pictures give way to dots below this many pixels, or past this many in view.
const SMALLEST_PICTURE: f64 = 11.0;
const MOST_PICTURES: f64 = 12_000.0;
/// Pictures are enlarged up to this many points, while they cover at most this share of the land.
const READABLE_PICTURE: f64 = 22.0;
const MOST_COVER: f64 = 0.55;
/// They make room once there are this many times as many animals as at the start.
const BOOM: u64 = 4;
/// A rare species has at most so many animals, each among so many others. It is not looked for in
/// a world of more than so many, and its pictures are so many points wide.
const MOST_RARE: u64 = 200;
const RARE_AMONG: u64 = 60;
const MOST_SEARCHED: u64 = 100_000;
const RARE_PICTURE: f64 = 22.0;
/// Pictures below this many pixels do not move their legs, which nobody would see.
const SMALLEST_STRIDE: usize = 24;
const LARGEST_SIDE: f64 = 800.0;
/// An animal this many points outside the view may still reach into it.
const MARGIN: f32 = 70.0;
/// A stride has four poses. An animal goes through two for each body length, up to this rate.
const STRIDE: usize = 4;
const POSES_PER_LENGTH: f64 = 2.0;
const MOST_POSES_PER_SECOND: f64 = 16.0;
/// A dot's largest side in points.
const LARGEST_DOT: f32 = 4.0;

const POSES: [Pose; 7] = [
    Pose::Stride(0),
    Pose::Stride(1),
    Pose::Stride(2),
    Pose::Stride(3),
    Pose::HeadDown,
    Pose::Lying,
    Pose::Wading,
];
const STANDING: usize = 0;
const HEAD_DOWN: usize = 4;
const LYING: usize = 5;
const WADING: usize = 6;
/// In radians: rightwards and then leftwards, each up, level and down.
const HEADINGS: [f32; 6] = [-1.0, 0.0, 1.0, -2.14, std::f32::consts::PI, 2.14];

/// How many pixels wide a picture is for each unit of an animal's size. `None` calls for dots.
///
/// From afar, animals are drawn larger than life, as far as the land has room for them. They can
/// stand on the `open` share of it.
pub fn picture_scale(canvas: &Canvas, camera: &Camera, world: &World, open: f64) -> Option<f64> {
    let (view, field) = (camera.view, camera.field());
    let share_in_view = (view.w / field.w).min(1.0) * (view.h / field.h).min(1.0);
    if world.population() as f64 * f64::from(share_in_view) > MOST_PICTURES {
        return None;
    }
    // Going by the starting counts keeps the pictures from swelling and shrinking with the herds.
    let scenario = world.scenario();
    let boxes = scenario
        .species
        .values()
        .map(|kind| f64::from(kind.count) * kind.size.min(camera.largest).powi(2));
    let booms = world.population() / scenario.population().max(1) / BOOM;
    let boxes = boxes.sum::<f64>() * (booms + 1).next_power_of_two() as f64;
    let roomy = (MOST_COVER * open * f64::from(field.w) * f64::from(field.h) / boxes).sqrt();
    let points = roomy.min(READABLE_PICTURE / camera.smallest).max(PICTURE_PER_SIZE * camera.zoom);
    let pixels = points * f64::from(canvas.scale);
    (pixels * camera.smallest >= SMALLEST_PICTURE).then_some(pixels)
}

/// Whether each species is so rare that it would be lost among the rest.
pub fn rare_species(world: &World) -> Vec<bool> {
    let is_rare = |living: u64| {
        (1..=MOST_RARE).contains(&living)
            && (RARE_AMONG * living..MOST_SEARCHED).contains(&world.population())
    };
    world.counts().iter().map(|counts| is_rare(counts.living)).collect()
}

/// The scale at which rare species keep their pictures among dots.
pub fn rare_scale(canvas: &Canvas, camera: &Camera) -> f64 {
    RARE_PICTURE * f64::from(canvas.scale) / camera.largest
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

/// How the animals in view are drawn.
pub struct Pictures<'a> {
    pub looks: &'a [Look],
    /// From [`picture_scale`].
    pub scale: f64,
    /// From [`Sky::light`].
    pub light: u8,
    /// From [`rare_species`]. These stand on a disc of their colour.
    pub rare: &'a [bool],
    /// Whether the others are left out, because they are dots.
    pub only_rare: bool,
    pub is_water: &'a dyn Fn(Place) -> bool,
}

impl Pictures<'_> {
    pub fn draw(&self, canvas: &mut Canvas, camera: &Camera, world: &World) {
        let place = |animal: Animal| {
            let side = (animal.size.min(camera.largest) * self.scale).min(LARGEST_SIDE) as usize;
            let (left, top) = canvas.corner_for(camera.to_screen(animal.position), side);
            let is_wading = (self.is_water)(animal.position);
            let pose = if is_wading { WADING } else { pose(&animal, world, side) };
            let facing = facing(&animal);
            Placed { bottom: top + side as i32, left, species: animal.species, pose, facing, side }
        };
        let mut animals: Vec<_> = world
            .animals_in_unordered(camera.seen(MARGIN))
            .filter(|animal| !self.only_rare || self.rare[animal.species])
            .map(place)
            .collect();
        // Those lower on the screen are nearer, so they are drawn later.
        animals.sort_unstable();
        // Thousands of animals share each picture, so the canvas is asked for it only once.
        let mut sprites = vec![Sprites::default(); self.looks.len()];
        for animal in animals {
            let sprite = sprites[animal.species][animal.pose][animal.facing]
                .get_or_insert_with(|| self.sprite(canvas, &animal));
            if self.rare[animal.species] {
                let (side, color) = (animal.side, self.looks[animal.species].color);
                let halo = canvas
                    .picture(side, side, "halo", |pen| pen.disc((50.0, 52.0), 46.0, Color::WHITE));
                canvas.frame.stamp(
                    &halo,
                    animal.left,
                    animal.bottom - side as i32,
                    color.lighter(0.45).alpha(0.85),
                );
            }
            canvas.frame.paste(sprite, animal.left, animal.bottom - animal.side as i32);
        }
    }

    fn sprite(&self, canvas: &mut Canvas, animal: &Placed) -> Rc<Picture> {
        let &Placed { pose, facing, side, .. } = animal;
        let look = self.looks[animal.species];
        let key = ("animal", look, pose, facing);
        let by_day =
            canvas.picture(side, side, key, |pen| look.sprite(pen, POSES[pose], HEADINGS[facing]));
        if self.light == 0 {
            return by_day;
        }
        canvas.recoloured(&by_day, (key, self.light), |color| Sky::coat(color, self.light))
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
    // A dot is a third as wide as the room that each animal has.
    let side = ((pixels_each.sqrt() / 3.0) as usize)
        .clamp(1, (LARGEST_DOT * canvas.scale).ceil() as usize);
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
            pixels[at] = colors[species];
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
