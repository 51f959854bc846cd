//! Night, rain and drought.

use crate::art::scatter;
use crate::toolkit::paint::{Canvas, Color, Pen, Rect};
use eco_core::{Weather, World};

const PARCHED: Color = Color::rgb(0xe3ac58);
const WET: Color = Color::rgb(0x2f6658);
/// Sunset, twilight and moonlight. Each leaves only lightness, which runs from its first colour to
/// its second. A plain blend of day and night would pass through grey.
type Evening = [[u32; 2]; 3];
const ON_LAND: Evening = [[0x2a2408, 0xd6b23e], [0x041a1c, 0x2f8274], [0x020818, 0x27549c]];
const ON_COATS: Evening = [[0x3a1808, 0xffe2b0], [0x24283c, 0xfff0e0], [0x223468, 0xe6f0ff]];
const MOONLIT_WATER: Color = Color::rgb(0x123f8c);
/// Dots need a dark ground, by day too.
const UNDER_DOTS: Color = Color::rgb(0x021a12);
/// Animals are drawn in this many lights between day and night.
const LIGHTS: f32 = 9.0;
const FADE_SECONDS: f64 = 0.5;
/// In full rain there is a drop for each so many square points. It crosses the view so often.
const AREA_PER_DROP: f32 = 2000.0;
const FALLS_PER_SECOND: f64 = 1.3;

/// How strongly the night and each kind of weather show, from 0 to 1. Weather fades in and out.
#[derive(Clone, Copy, Default)]
pub struct Sky {
    rain: f32,
    drought: f32,
    darkness: f32,
    /// Whether the land is darkened, as the ground for dots.
    pub is_dimmed: bool,
    /// Whether days pass so fast that they would flicker. It then stays a clear day.
    pub is_time_lapse: bool,
    /// The tick that these are for.
    tick: Option<u64>,
}

impl Sky {
    /// A clear day, darkened as the ground for dots.
    pub fn dimmed() -> Self {
        Self { is_dimmed: true, ..Self::default() }
    }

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
        self.darkness = 1.0 - world.daylight() as f32;
        if self.is_time_lapse {
            *self = Self { rain: 0.0, drought: 0.0, darkness: 0.0, ..*self };
        }
    }

    /// A colour of the land, as it looks in this weather and light.
    pub fn tinted(&self, color: Color) -> Color {
        self.lit(color.toward(PARCHED, 0.55 * self.drought).toward(WET, 0.3 * self.rain))
    }

    /// A colour of something that the weather does not change, as it looks in this light.
    pub fn lit(&self, color: Color) -> Color {
        // The first light of evening only warms the colours.
        let most = 0.4 + 0.52 * self.darkness;
        self.dimmed_for_dots(in_darkness(color, self.darkness, ON_LAND, most))
    }

    fn dimmed_for_dots(&self, lit: Color) -> Color {
        if self.is_dimmed { lit.toward(UNDER_DOTS, 0.56 - 0.2 * self.darkness) } else { lit }
    }

    /// Water shines, so that the night does not darken it as much as the land.
    pub fn water(&self, color: Color) -> Color {
        self.dimmed_for_dots(color.toward(MOONLIT_WATER, 0.68 * self.darkness))
    }

    /// This sky in the nearest of the lights that pictures are drawn in.
    pub fn in_steps(&self) -> Self {
        Self { darkness: f32::from(self.light()) / LIGHTS, ..*self }
    }

    /// The light that animals are drawn in, from 0 by day.
    pub fn light(&self) -> u8 {
        (self.darkness * LIGHTS).round() as u8
    }

    /// The colour of an animal in that light. It keeps enough of its own to be told apart.
    pub fn coat(color: Color, light: u8) -> Color {
        in_darkness(color, f32::from(light) / LIGHTS, ON_COATS, 0.6)
    }

    pub fn draw_rain(&self, canvas: &mut Canvas, view: Rect, world: &World) {
        for drop in 0..(self.rain * view.w * view.h / AREA_PER_DROP) as u32 {
            let head_start = f64::from(scatter(drop, 1));
            let fallen = (world.seconds() * FALLS_PER_SECOND + head_start).fract() as f32;
            let x = view.x + view.w * (scatter(drop, 2) - 0.15 * fallen).rem_euclid(1.0);
            let y = view.y + view.h * fallen;
            canvas.art(Rect::new(x.round(), y.round() - 10.0, 8.0, 20.0), "raindrop", raindrop);
        }
    }
}

/// From day through the evening's lights, which take the place of `most` of the colour.
fn in_darkness(color: Color, darkness: f32, evening: Evening, most: f32) -> Color {
    let mut lit = color;
    for (stage, [dark, light]) in evening.into_iter().enumerate() {
        let shade = Color::rgb(dark).toward(Color::rgb(light), color.lightness());
        lit = lit.toward(color.toward(shade, most), darkness * evening.len() as f32 - stage as f32);
    }
    lit
}

fn raindrop(pen: &mut Pen) {
    pen.limb(&[((30.0, 4.0), 1.0), ((8.0, 94.0), 3.5)], Color::rgb(0xdff0ff).alpha(0.55));
}
