//! The blocks of Tetris, in each style.

use crate::toolkit::paint::{Color, Pen, Rect};
use serde::{Deserialize, Serialize};
use tetris_core::{Cell, Piece};

pub fn block_color(cell: Cell) -> Color {
    Color::rgb(match cell {
        Cell::Piece(Piece::I) => 0x35d4ec,
        Cell::Piece(Piece::O) => 0xffd43b,
        Cell::Piece(Piece::T) => 0xb56cf5,
        Cell::Piece(Piece::S) => 0x5fd968,
        Cell::Piece(Piece::Z) => 0xff5a64,
        Cell::Piece(Piece::J) => 0x4b82f7,
        Cell::Piece(Piece::L) => 0xff9838,
        _ => 0x7d8496,
    })
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum BlockStyle {
    #[default]
    Glossy,
    Bevelled,
    Neon,
    /// Each piece has a mark of its own, for players who cannot tell the colours apart.
    Patterned,
}

impl BlockStyle {
    pub const ALL: [Self; 4] = [Self::Glossy, Self::Bevelled, Self::Neon, Self::Patterned];

    pub fn name(self) -> &'static str {
        match self {
            Self::Glossy => "Glossy",
            Self::Bevelled => "Bevelled",
            Self::Neon => "Neon",
            Self::Patterned => "Patterned",
        }
    }

    /// Blocks of `side` units in the middle of the sheet, from rows of letters joined by `/`.
    pub fn draw_rows(self, pen: &mut Pen, side: f32, rows: &str) {
        let top = 50.0 - side * rows.split('/').count() as f32 / 2.0;
        for (y, row) in rows.split('/').enumerate() {
            let left = (pen.width() - side * row.len() as f32) / 2.0;
            for (x, letter) in row.chars().enumerate() {
                let cell = Cell::try_from(letter).unwrap_or(Cell::Empty);
                if cell == Cell::Empty {
                    continue;
                }
                let at = (left + side * x as f32, top + side * y as f32);
                pen.placed(at, 0.0, (side / 100.0, side / 100.0), |pen| self.draw(pen, cell));
            }
        }
    }

    /// Fills the sheet with one block.
    pub fn draw(self, pen: &mut Pen, cell: Cell) {
        let (color, face) = (block_color(cell), Rect::new(2.0, 2.0, 96.0, 96.0));
        match self {
            Self::Glossy => {
                pen.gradient(face, 18.0, &[color.lighter(0.3), color, color.darker(0.3)]);
                pen.gradient(
                    face.inset(14.0, 14.0),
                    12.0,
                    &[color.darker(0.06), color.lighter(0.14)],
                );
                pen.line(&[(20.0, 10.0), (58.0, 10.0)], 5.0, Color::WHITE.alpha(0.55));
            }
            Self::Bevelled => {
                pen.rect(face, 0.0, color.darker(0.4));
                pen.polygon(&[(2.0, 2.0), (98.0, 2.0), (2.0, 98.0)], color.lighter(0.45));
                pen.rect(face.inset(15.0, 15.0), 0.0, color);
            }
            Self::Neon => {
                pen.rect(face, 26.0, color.alpha(0.4));
                pen.rect(face.inset(6.0, 6.0), 20.0, color.lighter(0.25));
                pen.gradient(
                    face.inset(14.0, 14.0),
                    13.0,
                    &[color.darker(0.72), color.darker(0.5)],
                );
            }
            Self::Patterned => {
                pen.rect(face, 12.0, color.lighter(0.12));
                let ink = color.darker(0.72);
                match cell {
                    Cell::Piece(Piece::I) => pen.line(&[(24.0, 50.0), (76.0, 50.0)], 18.0, ink),
                    Cell::Piece(Piece::O) => {
                        pen.disc((50.0, 50.0), 30.0, ink);
                        pen.disc((50.0, 50.0), 16.0, color);
                    }
                    Cell::Piece(Piece::T) => {
                        pen.polygon(&[(50.0, 20.0), (80.0, 76.0), (20.0, 76.0)], ink)
                    }
                    Cell::Piece(Piece::S) => pen.line(&[(26.0, 74.0), (74.0, 26.0)], 18.0, ink),
                    Cell::Piece(Piece::Z) => pen.line(
                        &[(26.0, 26.0), (74.0, 74.0), (50.0, 50.0), (74.0, 26.0), (26.0, 74.0)],
                        14.0,
                        ink,
                    ),
                    Cell::Piece(Piece::J) => pen.rect(face.inset(26.0, 26.0), 0.0, ink),
                    Cell::Piece(Piece::L) => {
                        for dot in [(30.0, 30.0), (70.0, 30.0), (30.0, 70.0), (70.0, 70.0)] {
                            pen.disc(dot, 11.0, ink);
                        }
                    }
                    _ => {}
                }
            }
        }
    }
}

#[test]
fn patterns_tell_the_pieces_apart_in_greyscale() {
    // Which pixels are much darker than the block's own edge, so that no colour is left.
    let marks = Piece::ALL.map(|piece| {
        let picture =
            Pen::picture(20, 20, |pen| BlockStyle::Patterned.draw(pen, Cell::Piece(piece)));
        let grey = |pixel: u32| 3 * (pixel >> 16 & 0xff) + 6 * (pixel >> 8 & 0xff) + (pixel & 0xff);
        let edge = grey(picture.pixels[2 * picture.width + 2]);
        picture.pixels.iter().map(|&pixel| grey(pixel) < edge / 2).collect::<Vec<_>>()
    });
    for (index, mark) in marks.iter().enumerate() {
        for other in &marks[..index] {
            assert!(mark.iter().zip(other).filter(|(a, b)| a != b).count() >= 25);
        }
    }
}
