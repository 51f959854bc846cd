//! Night, rain and drought.

use crate::art::scatter;
use crate::toolkit::paint::{Canvas, Color, Pen, Rect};
use eco_core::{Weather, World};

const PARCHED: Color = Color::rgb(0xe0a95e);
const WET: Color = Color::rgb(0x2f6658);
const NIGHT: Color = Color::rgb(0x061d70);
/// The opacity of [`NIGHT`] at midnight.
const DEEPEST_GLOOM: f32 = 0.56;
const FADE_SECONDS: f64 = 0.5;
/// In full rain there is a drop for each so many square points. It crosses the view so often.
const AREA_PER_DROP: f32 = 2000.0;
const FALLS_PER_SECOND: f64 = 1.3;

/// How strongly each kind of weather shows, from 0 to 1. It fades in and out.
#[derive(Default)]
pub struct Sky {
    rain: f32,
    drought: f32,
    /// The tick that these are for.
    tick: Option<u64>,
}

impl Sky {
    /// Fades towards the world's weather or, after a jump in time, takes it at once.
    pub fn follow(&mut self, world: &World) {
        let share = match self.tick {
            Some(before) if before <= world.tick() => {
                let seconds = world.scenario().world.seconds(world.tick() - before);
                (seconds / FADE_SECONDS).min(1.0) as f32
            }
            _ => 1.0,
        };
        self.tick = Some(world.tick());
        self.rain += (f32::from(world.weather() == Weather::Rain) - self.rain) * share;
        self.drought += (f32::from(world.weather() == Weather::Drought) - self.drought) * share;
    }

    /// A colour of the land, as it looks in this weather.
    pub fn tinted(&self, color: Color) -> Color {
        color.toward(PARCHED, 0.55 * self.drought).toward(WET, 0.3 * self.rain)
    }

    /// Draws night and rain over the land in `view`.
    pub fn draw(&self, canvas: &mut Canvas, view: Rect, world: &World, least_gloom: f32) {
        let darkness = 1.0 - world.daylight() as f32;
        let gloom = least_gloom + (DEEPEST_GLOOM - least_gloom) * darkness;
        if gloom > 0.0 {
            canvas.fill(view, 0.0, NIGHT.alpha(gloom));
        }
        for drop in 0..(self.rain * view.w * view.h / AREA_PER_DROP) as u32 {
            let head_start = f64::from(scatter(drop, 1));
            let fallen = (world.seconds() * FALLS_PER_SECOND + head_start).fract() as f32;
            let x = view.x + view.w * (scatter(drop, 2) - 0.15 * fallen).rem_euclid(1.0);
            let y = view.y + view.h * fallen;
            canvas.art(Rect::new(x.round(), y.round() - 10.0, 8.0, 20.0), "raindrop", raindrop);
        }
    }
}

fn raindrop(pen: &mut Pen) {
    pen.limb(&[((30.0, 4.0), 1.0), ((8.0, 94.0), 3.5)], Color::rgb(0xdff0ff).alpha(0.55));
}
