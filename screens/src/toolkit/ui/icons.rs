//! The small pictures on tools.

use crate::toolkit::paint::{Canvas, Color, Pen, Rect};
use std::f32::consts::TAU;

#[derive(Clone, Copy, PartialEq, Hash)]
pub enum Icon {
    Left,
    Right,
    Back,
    Home,
    Copy,
    Retry,
    Hint,
    Steer,
    Whole,
    Menu,
    Help,
    Play,
    Pause,
    Step,
    Slower,
    Faster,
    Follow,
    Add,
    Remove,
    Parameters,
    Sun,
    Rain,
    Drought,
    Moon,
    Music,
    NextTune,
}

impl Icon {
    /// What a tool with this icon does.
    pub(super) fn meaning(self) -> &'static str {
        match self {
            Self::Left | Self::Back => "Back",
            Self::Right => "Forward",
            Self::Home => "Home",
            Self::Copy => "Copy",
            Self::Retry => "Start again",
            Self::Hint => "Show the bot's move (unranked)",
            Self::Steer => "Take over, or let go",
            Self::Whole => "See the whole world",
            Self::Menu => "Menu",
            Self::Help => "Help",
            Self::Play => "Continue",
            Self::Pause => "Pause",
            Self::Step => "One step",
            Self::Slower => "Slower",
            Self::Faster => "Faster",
            Self::Follow => "Click to follow",
            Self::Add => "Click to add",
            Self::Remove => "Click to remove",
            Self::Parameters => "Experiment",
            Self::Sun | Self::Rain | Self::Drought | Self::Moon => "Change the weather",
            Self::Music => "Music on or off",
            Self::NextTune => "Next tune",
        }
    }

    fn draw(self, pen: &mut Pen) {
        const INK: Color = Color::WHITE;
        let mut lines = |lines: &[&[(i8, i8)]]| {
            for line in lines {
                let points: Vec<_> =
                    line.iter().map(|&(x, y)| (f32::from(x), f32::from(y))).collect();
                pen.line(&points, 12.0, INK);
            }
        };
        match self {
            Self::Left => lines(&[&[(66, 14), (30, 50), (66, 86)]]),
            Self::Right => lines(&[&[(34, 14), (70, 50), (34, 86)]]),
            Self::Back => lines(&[&[(44, 16), (10, 50), (44, 84)], &[(10, 50), (90, 50)]]),
            Self::Home => lines(&[
                &[(6, 50), (50, 10), (94, 50)],
                &[(20, 44), (20, 90), (80, 90), (80, 44)],
                &[(50, 66), (50, 90)],
            ]),
            Self::Copy => lines(&[
                &[(36, 36), (90, 36), (90, 90), (36, 90), (36, 36)],
                &[(10, 64), (10, 10), (64, 10)],
            ]),
            Self::Whole => lines(&[
                &[(10, 36), (10, 10), (36, 10)],
                &[(64, 10), (90, 10), (90, 36)],
                &[(90, 64), (90, 90), (64, 90)],
                &[(36, 90), (10, 90), (10, 64)],
            ]),
            Self::Retry => {
                lines(&[&[(12, 10), (12, 38), (40, 38)]]);
                let arc = [(14, 36), (36, 4), (92, 18), (92, 84), (36, 98), (16, 70)];
                pen.curve(&arc.map(|(x, y)| (x as f32, y as f32)), 12.0, INK);
            }
            Self::Hint => {
                lines(&[&[(40, 92), (60, 92)]]);
                pen.limb(&[((50.0, 34.0), 31.0), ((50.0, 64.0), 15.0)], INK);
            }
            Self::Steer => {
                for (x, y) in [(35.0, 18.0), (0.0, 53.0), (35.0, 53.0), (70.0, 53.0)] {
                    pen.rect(Rect::new(x, y, 30.0, 30.0), 6.0, INK);
                }
            }
            Self::Menu => {
                lines(&[&[(10, 20), (90, 20)], &[(10, 50), (90, 50)], &[(10, 80), (90, 80)]])
            }
            Self::Slower => {
                lines(&[&[(44, 22), (14, 50), (44, 78)], &[(84, 22), (54, 50), (84, 78)]])
            }
            Self::Faster => {
                lines(&[&[(16, 22), (46, 50), (16, 78)], &[(56, 22), (86, 50), (56, 78)]])
            }
            Self::Add => lines(&[&[(14, 50), (86, 50)], &[(50, 14), (50, 86)]]),
            Self::Remove => lines(&[&[(20, 20), (80, 80)], &[(80, 20), (20, 80)]]),
            Self::Parameters => {
                lines(&[&[(8, 27), (92, 27)], &[(8, 73), (92, 73)]]);
                pen.disc((32.0, 27.0), 17.0, INK);
                pen.disc((68.0, 73.0), 17.0, INK);
            }
            Self::Step | Self::NextTune => {
                lines(&[&[(82, 16), (82, 84)]]);
                pen.polygon(&[(12.0, 10.0), (70.0, 50.0), (12.0, 90.0)], INK);
            }
            Self::Music => {
                lines(&[&[(36, 76), (36, 20), (84, 10), (84, 66)]]);
                pen.disc((25.0, 78.0), 17.0, INK);
                pen.disc((73.0, 68.0), 17.0, INK);
            }
            Self::Rain => {
                lines(&[&[(30, 74), (24, 92)], &[(54, 74), (48, 92)], &[(78, 74), (72, 92)]]);
                pen.line(&[(22.0, 42.0), (78.0, 42.0)], 32.0, INK);
                pen.disc((50.0, 30.0), 26.0, INK);
            }
            Self::Drought => {
                lines(&[&[(10, 12), (90, 92)]]);
                let drop = [
                    (50.0, 8.0),
                    (84.0, 54.0),
                    (76.0, 92.0),
                    (24.0, 92.0),
                    (16.0, 54.0),
                    (50.0, 8.0),
                ];
                pen.curve(&drop, 10.0, INK);
            }
            Self::Sun => {
                pen.disc((50.0, 50.0), 22.0, INK);
                for ray in 0..8 {
                    let (y, x) = (ray as f32 * TAU / 8.0).sin_cos();
                    pen.line(&[36.0, 45.0].map(|r| (50.0 + r * x, 50.0 + r * y)), 10.0, INK);
                }
            }
            Self::Moon => pen.blob(
                &[
                    (52.0, 6.0),
                    (52.0, 6.0),
                    (8.0, 20.0),
                    (6.0, 78.0),
                    (66.0, 102.0),
                    (92.0, 62.0),
                    (92.0, 62.0),
                    (56.0, 70.0),
                    (34.0, 40.0),
                ],
                INK,
            ),
            Self::Help => {
                pen.curve(
                    &[
                        (28.0, 30.0),
                        (32.0, 8.0),
                        (72.0, 8.0),
                        (74.0, 42.0),
                        (50.0, 48.0),
                        (50.0, 64.0),
                    ],
                    13.0,
                    INK,
                );
                pen.disc((50.0, 88.0), 9.0, INK);
            }
            Self::Play => pen.polygon(&[(20.0, 6.0), (92.0, 50.0), (20.0, 94.0)], INK),
            Self::Pause => {
                for x in [30.0, 70.0] {
                    pen.line(&[(x, 18.0), (x, 82.0)], 22.0, INK);
                }
            }
            Self::Follow => pen.polygon(
                &[
                    (20.0, 2.0),
                    (86.0, 58.0),
                    (56.0, 62.0),
                    (70.0, 92.0),
                    (55.0, 98.0),
                    (42.0, 68.0),
                    (20.0, 88.0),
                ],
                INK,
            ),
        }
    }
}

impl Canvas {
    pub fn icon(&mut self, area: Rect, icon: Icon, color: Color) {
        self.stencil(area, color, ("icon", icon), |pen| icon.draw(pen));
    }
}
