//! The whole world in a corner, while the map shows only a part of it.

use super::{camera::Camera, land, ponds::Ponds, sky::Sky, terrain::Landscape};
use crate::art::Look;
use crate::toolkit::paint::{Canvas, Color, Rect};
use crate::toolkit::ui::{Ui, theme::*};
use eco_core::World;

/// The longer side, in points.
const SIDE: f32 = 132.0;
/// A larger world shows this many of its animals, and one larger still shows only its land, since
/// even passing over them all would slow the frame.
const MOST_DOTS: u64 = 1_500;
const MOST_ANIMALS: u64 = 50_000;

/// Where it lies, in the top right corner of the map. Its camera maps the world into that.
fn overview(camera: &Camera) -> Camera {
    let (map, field) = (camera.view, camera.field());
    let shrunk = SIDE / field.w.max(field.h);
    let (w, h) = ((field.w * shrunk).max(1.0), (field.h * shrunk).max(1.0));
    camera.overview(Rect::new(map.right() - 12.0 - w, map.y + 12.0, w, h))
}

/// Where it takes clicks. That is nowhere while it is hidden.
pub fn area(camera: &Camera) -> Rect {
    if camera.shows_all { Rect::default() } else { overview(camera).view }
}

/// A click or a drag moves the camera there. Returns whether it did.
pub fn respond(ui: &mut Ui, camera: &mut Camera) -> bool {
    let moved = ui.dragged(area(camera));
    if moved {
        camera.centre = overview(camera).to_world(ui.pointer);
    }
    moved
}

pub fn draw(canvas: &mut Canvas, camera: &Camera, world: &World, looks: &[Look]) {
    if camera.shows_all {
        return;
    }
    let overview = overview(camera);
    canvas.fill(overview.view.inset(-3.0, -3.0), 4.0, GLASS);
    canvas.clipped(overview.view, |canvas| {
        let sky = Sky::dimmed();
        land::ground(canvas, &overview, world, &sky);
        if let Some(landscape) = Landscape::of(world) {
            landscape.fill(canvas, &overview, &sky);
        }
        if world.population() <= MOST_ANIMALS {
            Ponds::seen_by(&overview, world).draw(canvas, &overview, world, &sky);
            dots(canvas, &overview, world, looks);
        }
        let seen = camera.seen(0.0);
        let (from, to) = (overview.to_screen(seen.min), overview.to_screen(seen.max));
        let (w, h) = ((to.0 - from.0).max(6.0), (to.1 - from.1).max(6.0));
        let window = Rect::around(overview.to_screen(camera.centre), w, h);
        canvas.fill(window, 2.0, Color::WHITE.alpha(0.15));
        canvas.border(window, 2.0, 1.5, TEXT);
    });
}

fn dots(canvas: &mut Canvas, overview: &Camera, world: &World, looks: &[Look]) {
    let every = world.population().div_ceil(MOST_DOTS).max(1);
    let side = if world.population() < 300 { 2.0 } else { 1.0 };
    // Choosing by id keeps the same animals in the picture from one frame to the next.
    for animal in world.animals_unordered().filter(|animal| animal.id % every == 0) {
        let dot = canvas.region(Rect::around(overview.to_screen(animal.position), side, side));
        for y in dot.top..dot.bottom {
            canvas.frame.tint(y, dot.left, dot.right, looks[animal.species].color.alpha(0.55));
        }
    }
}
