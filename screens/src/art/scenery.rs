//! Landscapes that fill the window, and the program's emblem.

use super::{Kind, Look, Pose};
use crate::toolkit::paint::{Canvas, Color, Pen, Point, Rect};
use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, Debug, Default, PartialEq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Backdrop {
    #[default]
    Aurora,
    Sunset,
    Reef,
    Plain,
}

impl Backdrop {
    pub const ALL: [Self; 4] = [Self::Aurora, Self::Sunset, Self::Reef, Self::Plain];

    pub fn name(self) -> &'static str {
        match self {
            Self::Aurora => "Aurora",
            Self::Sunset => "Sunset",
            Self::Reef => "Reef",
            Self::Plain => "Plain",
        }
    }

    pub fn fill_window(self, canvas: &mut Canvas) {
        self.paint(canvas, canvas.bounds());
    }

    pub fn paint(self, canvas: &mut Canvas, area: Rect) {
        canvas.art(area, ("backdrop", self), |pen| {
            let sheet = Rect::new(-1.0, -1.0, pen.width() + 2.0, 102.0);
            match self {
                Self::Aurora => aurora(pen, sheet),
                Self::Sunset => sunset(pen, sheet),
                Self::Reef => reef(pen, sheet),
                Self::Plain => pen.gradient(sheet, 0.0, &[0x262b3b, 0x151823].map(Color::rgb)),
            }
        });
    }
}

/// A number from 0 to 1 that looks random, and is always the same for the same two arguments.
pub fn scatter(a: u32, b: u32) -> f32 {
    // Each odd factor and shift mixes the bits further. The top 24 fit a float exactly.
    let bits =
        (a.wrapping_mul(0x9e37_79b9) ^ b.wrapping_mul(0x85eb_ca6b)).wrapping_add(0x27d4_eb2f);
    let bits = (bits ^ bits >> 15).wrapping_mul(0x2c1b_3c6d);
    ((bits ^ bits >> 13).wrapping_mul(0x297a_2d39) >> 8) as f32 / (1 << 24) as f32
}

/// A seed that sprouts two equal leaves.
pub fn emblem(pen: &mut Pen) {
    pen.gradient(Rect::new(2.0, 2.0, 96.0, 96.0), 28.0, &[0xffcf6b, 0xf2803c].map(Color::rgb));
    let ink = Color::rgb(0x2a1430);
    for side in [-1.0, 1.0] {
        pen.placed((50.0, 50.0), 0.0, (side, 1.0), |pen| {
            pen.blob(
                &[(1.0, 0.0), (1.0, 0.0), (2.0, -30.0), (33.0, -30.0), (33.0, -30.0), (31.0, 0.0)],
                ink,
            );
        });
    }
    pen.line(&[(50.0, 46.0), (50.0, 68.0)], 6.0, ink);
    pen.oval((50.0, 74.0), 13.0, 10.5, ink);
}

fn sunset(pen: &mut Pen, sheet: Rect) {
    let sky = [0x171436, 0x3a2150, 0x87365c, 0xe2664c, 0xffc168].map(Color::rgb);
    pen.gradient(Rect { h: 92.0, ..sheet }, 0.0, &sky);
    stars(pen, 70, 30.0);
    let sun = (sheet.w * 0.68, 84.0);
    pen.glow(sun, 55.0, Color::rgb(0xffd27a).alpha(0.7));
    pen.disc(sun, 11.0, Color::rgb(0xfff0c2));
    ridge(pen, 1, 87.0, 4.5, 13.0, Color::rgb(0xc9584e));
    ridge(pen, 2, 90.5, 2.5, 17.0, Color::rgb(0x7d3049));
    let shade = Color::rgb(0x1d0f22);
    acacia(pen, (sheet.w * 0.08, 95.0), 0.36, shade);
    acacia(pen, (sheet.w * 0.93, 95.0), -0.24, shade);
    let herd = [
        (Kind::Lion, 0.27, 0.11),
        (Kind::Zebra, 0.47, 0.11),
        (Kind::Deer, 0.55, 0.1),
        (Kind::Giraffe, 0.68, 0.17),
        (Kind::Giraffe, 0.76, 0.11),
    ];
    for (step, (kind, across, size)) in herd.into_iter().enumerate() {
        pen.placed((sheet.w * across, 94.6 - 30.0 * size), 0.0, (size, size), |pen| {
            pen.silhouette(shade, |pen| {
                Look::of(kind).figure(pen, Pose::Stride(step as u8 % 2 * 2))
            });
        });
    }
    ridge(pen, 3, 94.5, 0.4, 9.0, shade);
}

fn acacia(pen: &mut Pen, foot: Point, size: f32, color: Color) {
    pen.placed(foot, 0.0, (size, size.abs()), |pen| {
        pen.limb(&[((0.0, 0.0), 3.4), ((2.0, -20.0), 2.4), ((-2.0, -32.0), 2.0)], color);
        for (x, y, width) in
            [(-28.0, -54.0, 20.0), (-6.0, -66.0, 26.0), (20.0, -62.0, 22.0), (36.0, -51.0, 16.0)]
        {
            pen.limb(&[((0.0, -26.0), 1.6), ((x * 0.65, y * 0.76), 1.1), ((x, y), 0.7)], color);
            for tuft in 0..9 {
                let across = tuft as f32 / 4.0 - 1.0;
                let lift = 3.0 * (1.0 - across * across) + 2.0 * scatter(tuft, width as u32);
                pen.oval((x + across * width * 0.7, y - lift), width * 0.36, 3.0, color);
            }
        }
    });
}

fn aurora(pen: &mut Pen, sheet: Rect) {
    pen.blurred(|pen| {
        pen.gradient(sheet, 0.0, &[0x070a1f, 0x0f1c3f, 0x173c5c, 0x276a74].map(Color::rgb));
        // Two curtains of light, each a row of thin upright strips.
        for (color, level, phase) in [(0x9a6bff, 34.0, 2.4), (0x45f5b5, 50.0, 0.3)] {
            let fade = [0.0, 0.06, 0.17, 0.36, 0.0].map(|opacity| Color::rgb(color).alpha(opacity));
            for x in (0..sheet.w as u32).map(|x| x as f32) {
                let foot = level + 11.0 * (x / 27.0 + phase).sin() + 3.0 * (x / 9.0).sin();
                let height = 30.0 + 8.0 * (x / 5.0 + phase).sin() + 6.0 * scatter(x as u32, color);
                pen.gradient(Rect::new(x, foot - height, 1.0, height + 8.0), 0.0, &fade);
            }
        }
    });
    stars(pen, 220, 75.0);
    ridge(pen, 4, 82.0, 15.0, 11.0, Color::rgb(0x15324f));
    ridge(pen, 5, 90.0, 10.0, 14.0, Color::rgb(0x0d2039));
    let forest = Color::rgb(0x060d1c);
    for tree in 0..(sheet.w / 1.7) as u32 {
        let (x, top) = (tree as f32 * 1.7 + scatter(tree, 6), 92.0 - 7.0 * scatter(tree, 7));
        for tier in [0.0, 2.0, 4.2, 6.5, 9.0] {
            let half = 1.1 + tier * 0.22;
            pen.polygon(
                &[(x, top + tier), (x + half, top + tier + 4.0), (x - half, top + tier + 4.0)],
                forest,
            );
        }
    }
    ridge(pen, 6, 98.0, 1.0, 9.0, forest);
}

fn reef(pen: &mut Pen, sheet: Rect) {
    pen.gradient(sheet, 0.0, &[0x1a93ad, 0x0e5c88, 0x0b3260, 0x081838].map(Color::rgb));
    for beam in 0..9 {
        let (x, width) = (sheet.w * beam as f32 / 8.0, 3.0 + 9.0 * scatter(beam, 1));
        let light = [0.13, 0.04, 0.0].map(|opacity| Color::WHITE.alpha(opacity));
        pen.placed((x, -5.0), 14.0, (1.0, 1.0), |pen| {
            pen.gradient(Rect::new(0.0, 0.0, width, 90.0), 0.0, &light)
        });
    }
    ridge(pen, 7, 90.0, 9.0, 12.0, Color::rgb(0x0a2148));
    for i in 0..46 {
        let (x, y) = (sheet.w * scatter(i, 2), 12.0 + 62.0 * scatter(i, 3));
        let size = 0.5 + scatter(i, 4);
        // A bubble, a strand of kelp and, every other time, a fish.
        pen.disc((sheet.w - x, y * 1.2), size * 0.5, Color::WHITE.alpha(0.13));
        let kelp = [0.0, 1.0, 2.0, 3.0, 4.0]
            .map(|joint: f32| (x + 1.6 * (joint * 2.2 + y).sin(), 101.0 - joint * 4.5 * size));
        pen.curve(&kelp, 0.9, Color::rgb(0x0f5a5e).darker(scatter(i, 5) * 0.6));
        if i % 2 == 0 {
            pen.placed((x, y), 0.0, (size, size), |pen| {
                let body = [
                    (2.5, 0.0),
                    (0.0, -1.3),
                    (-1.8, 0.0),
                    (-3.0, 1.4),
                    (-3.0, -1.4),
                    (-1.8, 0.0),
                    (0.0, 1.3),
                ];
                pen.blob(&body, Color::rgb(0x072450).alpha(0.5));
            });
        }
    }
    ridge(pen, 8, 98.0, 3.0, 7.0, Color::rgb(0x050e24));
}

fn stars(pen: &mut Pen, count: u32, lowest: f32) {
    for star in 0..count {
        let depth = scatter(star, 12);
        let at = (pen.width() * scatter(star, 11), lowest * depth);
        pen.disc(
            at,
            0.07 + 0.16 * scatter(star, 13).powi(3),
            Color::WHITE.alpha(0.9 - 0.8 * depth),
        );
    }
}

/// Land up to `level`, with peaks that rise by up to `height` about every `spacing`.
fn ridge(pen: &mut Pen, seed: u32, level: f32, height: f32, spacing: f32, color: Color) {
    let swell = |x: f32, spacing: f32| {
        let (peak, share) = ((x / spacing) as u32, (x / spacing).fract());
        scatter(peak, seed) * (1.0 - share) + scatter(peak + 1, seed) * share
    };
    let mut corners = Vec::new();
    for x in 0..pen.width() as u32 + 2 {
        let x = x as f32;
        corners.push((x, level - height * (swell(x, spacing) + 0.2 * swell(x, 2.0))));
    }
    corners.extend([(pen.width() + 2.0, 101.0), (0.0, 101.0)]);
    pen.polygon(&corners, color);
}
