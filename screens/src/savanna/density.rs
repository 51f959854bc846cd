//! Where one species is dense. It stands in for dots once they would merge into noise.

use super::camera::Camera;
use crate::toolkit::paint::{Canvas, Color, Rect};
use crate::toolkit::ui::{format, theme::*};
use eco_core::World;

/// Dots give way once each animal has fewer square points than this.
const LEAST_ROOM: f64 = 6.0;
/// A square holds about so many animals, so that chance is not taken for a pattern. Its side is
/// within these points.
const ANIMALS_PER_SQUARE: f64 = 24.0;
const SIDES: (f64, f64) = (7.0, 16.0);
/// A square has its full colour at this many times the mean.
const DENSEST: f64 = 2.0;
/// The least opacity of a square that holds any.
const FAINTEST: f32 = 0.06;

/// The square points that the world has for each of so many animals.
fn room(camera: &Camera, animals: u64) -> f64 {
    f64::from(camera.field().w) * f64::from(camera.field().h) / animals.max(1) as f64
}

pub fn is_needed(camera: &Camera, world: &World) -> bool {
    room(camera, world.population()) < LEAST_ROOM
}

pub fn draw(canvas: &mut Canvas, camera: &Camera, world: &World, species: usize, color: Color) {
    // The side goes by the starting count, so that the squares stay where they are.
    let start = world.scenario().species.values().nth(species).map_or(0, |kind| kind.count);
    let side = (ANIMALS_PER_SQUARE * room(camera, start.into())).sqrt().clamp(SIDES.0, SIDES.1);
    let per_unit = camera.zoom / side;
    let seen = camera.seen(0.0);
    let first = ((seen.min.x * per_unit) as usize, (seen.min.y * per_unit) as usize);
    let [columns, rows] =
        [camera.view.w, camera.view.h].map(|view| (f64::from(view) / side) as usize + 2);

    let mut counts = vec![0_u32; columns * rows];
    // With a million animals, `for_each` matters: it lets the nested iterator become plain loops.
    world.positions_unordered().for_each(|(own, place)| {
        // Left of the view or above it, these wrap round to be too large.
        let column = ((place.x * per_unit) as i32 as usize).wrapping_sub(first.0);
        let row = ((place.y * per_unit) as i32 as usize).wrapping_sub(first.1);
        if column < columns && row < rows {
            counts[row * columns + column] += u32::from(own == species);
        }
    });

    let full = DENSEST * side * side / room(camera, world.counts()[species].living);
    let field = camera.field();
    canvas.fill(field, 0.0, BACKGROUND.alpha(0.8));
    let edge = |start: f32, index: usize| start + (index as f64 * side) as f32;
    for (index, &count) in counts.iter().enumerate().filter(|&(_, &count)| count > 0) {
        let (x, y) =
            (edge(field.x, first.0 + index % columns), edge(field.y, first.1 + index / columns));
        let square = Rect::new(x, y, side as f32 - 1.0, side as f32 - 1.0);
        // The square of the share tells the dense from the ordinary better than the share does.
        let share = (f64::from(count) / full) as f32;
        canvas.fill(square, 0.0, color.alpha(FAINTEST + share * share));
    }
}

/// Says what the map shows, along its lower edge.
pub fn legend(canvas: &mut Canvas, mut map: Rect, name: &str) {
    let area = map.cut_bottom(50.0).centred(490.0, 30.0);
    canvas.fill(area, RADIUS, GLASS);
    let text = format!(
        "{}: brighter is denser. Tab for another species; zoom in for animals.",
        format::capitalised(name)
    );
    canvas.text(area, text, NOTE.color(TEXT).centre());
}
