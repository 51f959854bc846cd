//! Flashes, sparks and call-outs. They lie over a board and never hold up its game.

use super::{board::Board, sounds};
use crate::art::{block_color, scatter};
use crate::toolkit::paint::{Canvas, Color, Rect};
use crate::toolkit::sound::Sound;
use crate::toolkit::ui::{format, theme::*};
use tetris_core::{Cell, Clear, Event, Game, Piece, Placement, Spin};

const SPARKS_PER_ROW: u32 = 16;

enum Flourish {
    /// A piece locked, after a hard drop of this many rows.
    Landing(Placement, u32),
    /// A bit for each row that cleared.
    Rows(u64),
    /// A headline and a line below it.
    Callout(String, String),
    LevelUp(u32),
}

impl Flourish {
    fn seconds(&self) -> f32 {
        match self {
            Self::Landing(..) => 0.2,
            Self::Rows(_) => 0.5,
            Self::Callout(..) | Self::LevelUp(_) => 1.1,
        }
    }
}

/// One board's flourishes, each with the share of its time that has passed.
#[derive(Default)]
pub struct Effects(Vec<(Flourish, f32)>);

impl Effects {
    /// Shows and sounds the events of `game`'s last tick.
    pub fn observe(&mut self, game: &Game, sound: Option<&Sound>) {
        let mut dropped = 0;
        let mut spun = String::new();
        for &event in game.events() {
            match event {
                Event::Dropped { rows, .. } => dropped = rows,
                Event::Locked { placement, spin, .. } => {
                    self.forget_rows();
                    self.add(Flourish::Landing(placement, dropped));
                    spun = spin_name(spin, placement.piece);
                    if spin != Spin::None {
                        self.add(Flourish::Callout(format::capitalised(&spun), String::new()));
                    }
                }
                Event::Cleared(clear) => {
                    self.forget_rows();
                    self.add(Flourish::Rows(clear.rows));
                    self.add(callout(clear, &spun, game.stats().chain));
                }
                Event::GarbageRose { rows, .. } => self.rise(rows),
                Event::LevelUp(level) => self.add(Flourish::LevelUp(level)),
                _ => {}
            }
            if let Some(sound) = sound
                && let Some(effect) = sounds::of(event)
            {
                sound.play_effect(effect);
            }
        }
    }

    /// Lets a seam go up with its rows.
    fn rise(&mut self, by: u32) {
        self.0.retain(|(old, _)| !matches!(old, Flourish::Landing(..)));
        for (flourish, _) in &mut self.0 {
            if let Flourish::Rows(rows) = flourish {
                *rows = rows.unbounded_shl(by);
            }
        }
    }

    /// Drops what is drawn at some row of the stack, because the rows have moved.
    fn forget_rows(&mut self) {
        self.0.retain(|(old, _)| !matches!(old, Flourish::Landing(..) | Flourish::Rows(_)));
    }

    /// Replaces any flourish of the same kind, so that they never pile up.
    fn add(&mut self, new: Flourish) {
        self.0.retain(|(old, _)| std::mem::discriminant(old) != std::mem::discriminant(&new));
        self.0.push((new, 0.0));
    }

    /// Returns whether there was anything to animate.
    pub fn animate(&mut self, seconds: f32) -> bool {
        let any = !self.0.is_empty();
        for (flourish, spent) in &mut self.0 {
            *spent += seconds / flourish.seconds();
        }
        self.0.retain(|&(_, spent)| spent < 1.0);
        any
    }

    pub fn draw(&self, canvas: &mut Canvas, board: &Board) {
        let well = board.well;
        let headline_y = well.y + well.h * 0.3;
        for &(ref flourish, spent) in &self.0 {
            match flourish {
                Flourish::Landing(placement, rows) => {
                    canvas.clipped(well, |canvas| landing(canvas, board, *placement, *rows, spent));
                }
                Flourish::Rows(rows) => {
                    let cleared = (0..u64::BITS).filter(|y| rows >> y & 1 == 1);
                    for (y, gone_below) in cleared.zip(0..) {
                        seam(canvas, board, y - gone_below, y, spent);
                    }
                }
                Flourish::Callout(headline, detail) => {
                    words(canvas, well, headline_y, headline, 24.0, TEXT, spent);
                    words(canvas, well, headline_y + 27.0, detail, 14.0, ACCENT, spent);
                }
                Flourish::LevelUp(level) => {
                    let ring = well.inset(-4.0 - 14.0 * spent, -4.0 - 14.0 * spent);
                    canvas.border(ring, 10.0, 3.0, ACCENT.alpha(1.0 - spent));
                    let text = format!("Level {level}");
                    words(canvas, well, headline_y - 40.0, &text, 20.0, ACCENT, spent);
                }
            }
        }
    }
}

/// A flash on the piece, and a trail up the `rows` that it dropped.
fn landing(canvas: &mut Canvas, board: &Board, placement: Placement, rows: u32, spent: f32) {
    let left = 1.0 - spent;
    let color = block_color(Cell::Piece(placement.piece));
    let trail = rows as f32 * board.side * left;
    for (x, y) in placement.cells() {
        let cell = board.cell(x, y);
        canvas.fill(Rect { y: cell.y - trail, h: trail, ..cell }, 0.0, color.alpha(0.1 * left));
        canvas.fill(cell, board.side / 7.0, Color::WHITE.alpha(0.55 * left));
    }
}

/// The rows above a clear have fallen already. So the flash is a line under row `y`, where the
/// stack closed up, and sparks fly out of it. Each cleared row has its own `seed` for those.
fn seam(canvas: &mut Canvas, board: &Board, y: u32, seed: u32, spent: f32) {
    let (side, left) = (board.side, 1.0 - spent);
    let row = Rect { w: board.well.w, ..board.cell(0, y as i32 - 1) };
    let line = Rect { h: 0.0, ..row }.inset(-side * (0.2 + spent), -side * 0.08 * left);
    canvas.fill(line.inset(0.0, -side * 0.08), side, ACCENT.alpha(0.5 * left * left));
    canvas.fill(line, side, Color::WHITE.alpha(left * 1.5));
    for spark in 0..SPARKS_PER_ROW {
        let across = scatter(spark, seed);
        let lift = scatter(seed, spark + 99);
        let x = row.x + row.w * across + (across - 0.5) * 150.0 * spent;
        let y = row.y + side * spent * (7.0 * spent - 2.0 - 5.0 * lift);
        canvas.fill(
            Rect::new(x, y, side * 0.22, side * 0.22),
            2.0,
            ACCENT.lighter(lift).alpha(left),
        );
    }
}

/// A line over the well that drifts up, and fades in the last third of its time.
fn words(canvas: &mut Canvas, well: Rect, y: f32, text: &str, size: f32, color: Color, spent: f32) {
    let line = Rect::around((well.centre().0, y - 18.0 * spent), well.w.max(220.0), 40.0);
    let style = TITLE.size(size).centre();
    let opacity = 3.0 * (1.0 - spent);
    // Drawn in nothing, the text gives its size, for a shade that keeps it legible over blocks.
    let used = canvas.text(line, text, style.color(color.alpha(0.0)));
    if !text.is_empty() {
        canvas.fill(used.inset(-10.0, 1.0), used.h, Color::BLACK.alpha(0.5).alpha(opacity));
    }
    canvas.text(line, text, style.color(color.alpha(opacity)));
}

fn spin_name(spin: Spin, piece: Piece) -> String {
    match spin {
        Spin::None => String::new(),
        Spin::Mini if piece == Piece::T => "mini T-spin".into(),
        Spin::Mini | Spin::Full => format!("{piece}-spin"),
    }
}

/// `chain` counts the difficult clears in a row, with this one.
fn callout(clear: Clear, spin: &str, chain: u32) -> Flourish {
    let lines = ["single", "double", "triple", "Tetris"][clear.lines.clamp(1, 4) as usize - 1];
    let headline = format::capitalised(format!("{spin} {lines}").trim());
    let mut detail = String::new();
    if clear.back_to_back && chain > 2 {
        detail += &format!("Back-to-back × {}  ", chain - 1);
    } else if clear.back_to_back {
        detail += "Back-to-back  ";
    }
    if clear.combo > 0 {
        detail += &format!("Combo {}  ", clear.combo);
    }
    detail += &format!("+{}", format::count(clear.points));
    Flourish::Callout(if clear.perfect { "Perfect clear".into() } else { headline }, detail)
}
