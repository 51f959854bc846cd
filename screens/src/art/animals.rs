//! The animals' pictures: one four-legged figure, in a build for each kind.

use super::{Kind, Look};
use crate::toolkit::paint::{Color, Pen, Point, Rect};

const DARK: Color = Color::rgb(0x2a1d17);
const CREAM: Color = Color::rgb(0xfbf1dc);

#[derive(Clone, Copy, PartialEq, Hash)]
pub enum Pose {
    /// On the move, at one of four points in a stride.
    Stride(u8),
    HeadDown,
    Lying,
    /// Up to the belly in water.
    Wading,
}

impl Look {
    /// Fills the pen's sheet with the animal and its shadow. `heading` is in radians, clockwise
    /// from the right: the animal is mirrored to face that way, and leans up or down.
    pub fn sprite(self, pen: &mut Pen, pose: Pose, heading: f32) {
        let (down, across) = heading.sin_cos();
        let lean = if matches!(pose, Pose::Lying | Pose::Wading) { 0.0 } else { 32.0 * down };
        pen.placed((50.0, 52.0), lean, (0.92f32.copysign(across), 0.92), |pen| {
            self.figure(pen, pose);
            pen.outline(0.3);
            if pose == Pose::Wading {
                pen.erase(|pen| pen.rect(Rect::new(-60.0, 7.0, 120.0, 40.0), 0.0, DARK));
                pen.behind(|pen| {
                    pen.oval((-4.0, 7.0), 31.0, 4.5, Color::rgb(0x1d5f8a).alpha(0.4));
                    pen.oval((-4.0, 7.0), 38.0, 8.0, Color::WHITE.alpha(0.4));
                });
            } else {
                pen.behind(|pen| pen.oval((-4.0, 29.0), 33.0, 6.0, Color::BLACK.alpha(0.2)));
            }
        });
    }

    /// The animal facing right, about 100 units long, with its feet on y = 30.
    pub fn figure(self, pen: &mut Pen, pose: Pose) {
        // The body's half depth, the legs' length and half width, and the neck's length.
        let (depth, legs, girth, neck) = match self.kind {
            Kind::Lion => (11.0, 28.0, 3.6, 13.0),
            Kind::Tiger => (10.5, 25.0, 3.8, 13.0),
            Kind::Lynx => (9.5, 27.0, 3.0, 12.0),
            Kind::Cheetah | Kind::Wolf => (8.5, 30.0, 2.4, 14.0),
            Kind::Deer | Kind::Antelope => (9.0, 33.0, 1.8, 20.0),
            Kind::Elk => (11.5, 31.0, 2.2, 18.0),
            Kind::Zebra => (12.0, 32.0, 2.5, 21.0),
            Kind::Buffalo => (15.0, 27.0, 3.4, 11.0),
            Kind::Giraffe => (9.0, 35.0, 1.9, 35.0),
        };
        let y = if pose == Pose::Lying { 29.0 - depth } else { 30.0 - legs };
        let hip = if self.hunts() { (-21.0, y) } else { (-18.0, y) };
        let shoulder = (11.0, y - 0.5);
        // In degrees: how far the neck points up, and how far the head tilts down.
        let (raised, nod): (f32, f32) = match pose {
            Pose::HeadDown => (-48.0, 45.0),
            _ if self.hunts() || self.kind == Kind::Buffalo => (30.0, 0.0),
            _ => (62.0, 0.0),
        };
        let (rise, reach) = raised.to_radians().sin_cos();
        let head = (shoulder.0 + 6.0 + neck * reach, y - 2.0 - neck * rise);

        // `beat` is where in the stride this leg is, and `hock` how far its knee bends forward.
        let leg = |pen: &mut Pen, (x, y): Point, beat: u8, hock: f32, color: Color| {
            let swing = match pose {
                Pose::Stride(step) => [9.0, 2.0, -9.0, -2.0][usize::from((step + beat) % 4)],
                Pose::HeadDown | Pose::Wading => f32::from(beat) * 2.0 - 2.0,
                Pose::Lying => {
                    return pen.limb(&[((x, 25.0), girth * 1.4), ((x + 17.0, 27.0), girth)], color);
                }
            };
            let (knee, foot) =
                ((x + swing * 0.6 + hock, y + legs * 0.58), (x + swing, 30.0 - girth));
            pen.limb(
                &[((x, y + 2.0), depth * 0.62), (knee, girth * 1.1), (foot, girth * 0.9)],
                color,
            );
            pen.oval(
                (foot.0 + 0.8, foot.1 + 0.5),
                girth * 1.25,
                girth,
                if self.hunts() { color } else { DARK },
            );
        };
        // From back to front: the far legs, the body, the near legs and the head.
        leg(pen, hip, 2, -4.0, self.coat.darker(0.25));
        leg(pen, shoulder, 0, 1.0, self.coat.darker(0.25));
        self.tail(pen, (hip.0 - depth * 0.8, y - depth * 0.4));
        pen.limb(
            &[(hip, depth * 0.95), ((-4.0, y + 0.5), depth * 0.92), (shoulder, depth)],
            self.coat,
        );
        pen.limb(&[((shoulder.0 + 3.0, y - 1.0), depth * 0.78), (head, depth * 0.45)], self.coat);
        pen.inside(|pen| {
            pen.oval((-4.0, y + depth), 13.0, depth * 0.36, self.coat.toward(CREAM, 0.6))
        });
        leg(pen, hip, 0, -4.0, self.coat);
        leg(pen, shoulder, 2, 1.0, self.coat);
        if matches!(self.kind, Kind::Zebra | Kind::Giraffe) {
            let crest = [(shoulder.0 - 1.0, y - depth + 1.0), (head.0 - 4.0 * rise, head.1 - 5.0)];
            pen.behind(|pen| pen.line(&crest, depth * 0.55, DARK));
        }
        pen.inside(|pen| self.markings(pen, y, depth, head));
        pen.placed(head, nod, (1.0, 1.0), |pen| self.head(pen));
    }

    fn hunts(self) -> bool {
        matches!(self.kind, Kind::Lion | Kind::Tiger | Kind::Cheetah | Kind::Lynx | Kind::Wolf)
    }

    fn tail(self, pen: &mut Pen, root: Point) {
        pen.placed(root, 0.0, (1.0, 1.0), |pen| match self.kind {
            Kind::Deer | Kind::Antelope | Kind::Elk => {
                pen.limb(&[((0.0, 0.0), 3.0), ((-5.0, -5.0), 2.0)], CREAM)
            }
            Kind::Lynx => {
                pen.limb(&[((0.0, 0.0), 3.0), ((-6.0, -3.0), 2.8)], self.coat);
                pen.disc((-7.5, -3.8), 2.9, DARK);
            }
            Kind::Wolf => {
                pen.limb(&[((0.0, 0.0), 2.0), ((-9.0, 6.0), 4.5), ((-15.0, 14.0), 1.5)], self.coat)
            }
            Kind::Lion | Kind::Tiger | Kind::Cheetah => {
                pen.curve(
                    &[(0.0, 0.0), (-8.0, 3.0), (-12.0, 12.0), (-19.0, 4.0), (-17.0, -4.0)],
                    3.4,
                    self.coat,
                );
                pen.disc(
                    (-17.0, -4.0),
                    if self.kind == Kind::Lion { 3.6 } else { 2.0 },
                    self.coat.darker(0.6),
                );
            }
            _ => {
                pen.curve(&[(0.0, 0.0), (-6.0, 1.0), (-7.0, 10.0)], 2.2, self.coat);
                pen.oval((-7.0, 14.0), 2.4, 6.0, DARK);
            }
        });
    }

    fn markings(self, pen: &mut Pen, y: f32, depth: f32, head: Point) {
        let along_neck = |share: f32| (14.0 + (head.0 - 14.0) * share, y + (head.1 - y) * share);
        let mut spots = |radius: f32, rows: &[f32], color: Color| {
            for (row, dy) in rows.iter().enumerate() {
                let stagger = (row % 2) as f32 * 3.7;
                for i in 0..5 {
                    pen.disc((i as f32 * 7.5 - 22.0 + stagger, y + dy), radius, color);
                }
            }
        };
        match self.kind {
            Kind::Deer => spots(1.3, &[-5.0, -1.0], CREAM),
            Kind::Lynx => spots(1.3, &[-5.5, -1.0, 3.0], self.coat.darker(0.5)),
            Kind::Cheetah => spots(1.6, &[-5.5, -1.0, 3.5], DARK),
            Kind::Giraffe => {
                let patch = self.coat.toward(Color::rgb(0x8a4416), 0.8);
                spots(2.9, &[-5.0, 2.0], patch);
                for i in 1..5 {
                    pen.disc(along_neck(i as f32 * 0.2), 2.6, patch);
                }
            }
            Kind::Tiger | Kind::Zebra => {
                let length = if self.kind == Kind::Zebra { 0.95 } else { 0.45 } * depth;
                for x in (0..6).map(|i| i as f32 * 7.2 - 25.0) {
                    pen.limb(
                        &[((x, y - depth), 2.2), ((x + 1.5, y - 2.0), 1.8), ((x, y + length), 0.5)],
                        DARK,
                    );
                }
                for (x, y) in [0.3, 0.62].map(along_neck) {
                    pen.line(&[(x - 7.0, y - 5.0), (x + 6.0, y + 4.0)], 2.8, DARK);
                }
                for band in [16.0, 22.0].into_iter().filter(|&band| band > y + depth) {
                    pen.rect(Rect::new(-34.0, band, 58.0, 2.0), 0.0, DARK);
                }
            }
            Kind::Antelope => pen.line(&[(-14.0, y + 4.0), (8.0, y + 4.0)], 2.6, DARK),
            Kind::Wolf | Kind::Buffalo => {
                pen.oval((-2.0, y - depth), 24.0, 6.0, self.coat.darker(0.35))
            }
            // A pale rump and a dark neck.
            Kind::Elk => {
                pen.oval((-28.0, y - 1.0), 8.5, 11.0, self.coat.toward(CREAM, 0.75));
                let neck = [(along_neck(0.1), depth * 0.85), (head, depth * 0.55)];
                pen.limb(&neck, self.coat.darker(0.45));
            }
            Kind::Lion => {}
        }
    }

    fn head(self, pen: &mut Pen) {
        let horn = Color::rgb(0xead9b5);
        match self.kind {
            Kind::Lion => {
                let mane = Color::rgb(0x8a4419);
                for tuft in 0..11 {
                    let (y, x) = (tuft as f32 * 0.571).sin_cos();
                    pen.limb(&[((-4.0, 2.0), 11.0), ((14.0 * x - 4.0, 15.0 * y + 2.0), 3.2)], mane);
                }
            }
            Kind::Deer => {
                let antler = DARK.lighter(0.15);
                pen.curve(&[(0.0, -4.0), (-2.0, -13.0), (-13.0, -20.0)], 2.2, antler);
                pen.curve(&[(0.0, -4.0), (4.0, -12.0), (3.0, -22.0)], 2.2, antler);
                pen.line(&[(-5.0, -14.0), (-5.0, -21.0)], 2.0, antler);
                pen.line(&[(3.0, -13.0), (10.0, -17.0)], 2.0, antler);
            }
            Kind::Elk => {
                pen.curve(&[(0.0, -4.0), (-4.0, -18.0), (-24.0, -22.0)], 2.6, horn);
                for (x, y, lean) in [
                    (-1.0, -8.0, 10.0),
                    (-5.0, -14.0, 7.0),
                    (-12.0, -19.0, 3.0),
                    (-19.0, -21.0, 0.0),
                ] {
                    pen.limb(&[((x, y), 1.3), ((x + lean, y - 8.0), 0.8)], horn);
                }
            }
            Kind::Antelope => {
                for x in [0.0, 4.0] {
                    pen.curve(&[(x * 0.5, -4.0), (x - 2.0, -17.0), (x - 14.0, -24.0)], 2.2, DARK);
                }
            }
            Kind::Buffalo => pen.curve(
                &[(-8.0, -15.0), (-12.0, -5.0), (1.0, -5.0), (13.0, -6.0), (10.0, -15.0)],
                3.6,
                horn,
            ),
            // Tufted ears, and a ruff.
            Kind::Lynx => {
                for x in [-4.0, 3.0] {
                    pen.limb(&[((x, -6.0), 3.8), ((x - 0.5, -14.0), 1.2)], self.coat);
                    pen.line(&[(x - 0.5, -14.0), (x - 1.0, -19.0)], 1.6, DARK);
                }
                pen.limb(&[((-1.0, 4.0), 6.0), ((-3.0, 13.0), 1.0)], CREAM);
            }
            Kind::Giraffe => pen.line(&[(0.0, -4.0), (-1.0, -10.0)], 2.4, DARK),
            _ => {}
        }
        if self.hunts() && self.kind != Kind::Wolf {
            let size = if self.kind == Kind::Cheetah { 0.78 } else { 1.0 };
            pen.placed((1.0, 0.0), 0.0, (size, size), |pen| {
                pen.disc((-4.0, -8.0), 3.6, self.coat.darker(0.2));
                pen.disc((0.0, 0.0), 8.8, self.coat);
                pen.oval((7.5, 3.5), 5.6, 4.4, self.coat.toward(CREAM, 0.75));
                pen.disc((11.5, 1.2), 1.9, DARK);
            });
        } else {
            let skull = if matches!(self.kind, Kind::Zebra | Kind::Buffalo) { 6.4 } else { 5.4 };
            pen.limb(&[((-2.0, -3.0), 2.6), ((-7.0, -10.0), 1.2)], self.coat.darker(0.15));
            pen.limb(&[((0.0, 0.0), skull), ((11.0, 4.5), skull * 0.55)], self.coat);
            pen.disc((12.0, 4.8), skull * skull / 12.0, DARK);
        }
        pen.disc((3.5, -1.8), 1.4, DARK);
    }
}
