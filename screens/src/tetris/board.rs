//! One player's side of the screen: the well, the pieces beside it and the figures.

use crate::art::{BlockStyle, block_color};
use crate::toolkit::paint::{Canvas, Color, Rect};
use crate::toolkit::ui::{format, theme::*};
use tetris_core::{Cell, Game, Orientation, Piece, TICKS_PER_SECOND};

/// New pieces appear above the well, so this many rows show there.
const ROWS_ABOVE: f32 = 1.0;
const FOOTER: f32 = 38.0;
/// Between the well and a panel. The garbage meter stands in it.
const GAP: f32 = 13.0;
const LARGEST_CELL: f32 = 56.0;
const PREVIEWS: usize = 5;
/// The room for a panel's caption.
const HEADER: f32 = 30.0;

pub fn seconds(ticks: u64) -> f64 {
    ticks as f64 / f64::from(TICKS_PER_SECOND)
}

/// Where the parts of a board lie.
pub struct Board {
    pub well: Rect,
    /// The side of a cell, which is a whole number of pixels.
    pub side: f32,
    panel_width: f32,
}

impl Board {
    pub fn fitting(canvas: &Canvas, area: Rect, game: &Game) -> Self {
        let (cols, rows) = (game.config().cols as f32, game.config().rows as f32);
        let panel_width = (area.w * 0.17).min(124.0);
        let (width, height) = (area.w - 2.0 * (panel_width + GAP), area.h - FOOTER);
        let snap = |points: f32| (points * canvas.scale).floor() / canvas.scale;
        let side =
            snap((width / cols).min(height / (rows + ROWS_ABOVE)).min(LARGEST_CELL)).max(0.0);
        let well = Rect::around(area.centre(), side * cols, side * rows)
            .moved(0.0, (side * ROWS_ABOVE - FOOTER) / 2.0);
        Self { well: Rect { x: snap(well.x), y: snap(well.y), ..well }, side, panel_width }
    }

    pub fn cell(&self, x: i32, y: i32) -> Rect {
        Rect::new(
            self.well.x + x as f32 * self.side,
            self.well.bottom() - (y + 1) as f32 * self.side,
            self.side,
            self.side,
        )
    }

    /// Draws the board, with no blocks at all if `style` is `None`.
    pub fn draw(&self, canvas: &mut Canvas, game: &Game, name: &str, style: Option<BlockStyle>) {
        let (cols, rows) = (game.config().cols as i32, game.config().rows as i32);
        // The border turns red when the stack fills more than four fifths of the well.
        let in_danger = style.is_some() && game.field().stack().len() as i32 * 5 > rows * 4;
        let frame = self.well.inset(-4.0, -4.0);
        canvas.fill(frame, 7.0, GLASS);
        canvas.border(frame, 7.0, 2.0, if in_danger { DANGER } else { TEXT.alpha(0.3) });
        let hairline = 1.0 / canvas.scale;
        let faint = Color::WHITE.alpha(0.05);
        for x in 1..cols {
            canvas.fill(Rect { x: self.cell(x, 0).x, w: hairline, ..self.well }, 0.0, faint);
        }
        for y in 0..rows - 1 {
            canvas.fill(Rect { y: self.cell(0, y).y, h: hairline, ..self.well }, 0.0, faint);
        }
        if let Some(style) = style {
            canvas.clipped(self.well.inset(0.0, -self.side * ROWS_ABOVE), |canvas| {
                self.blocks(canvas, game, style)
            });
        }
        let waiting = (game.garbage() as f32 * self.side).min(self.well.h);
        let meter = Rect::new(self.well.x - GAP + 1.5, self.well.bottom() - waiting, 6.0, waiting);
        canvas.fill(meter, 3.0, DANGER);
        self.panels(canvas, game, style);
        let plate = Rect::around((self.well.centre().0, self.well.bottom() + 21.0), 180.0, 26.0);
        canvas.fill(plate, 13.0, GLASS);
        canvas.text(plate.inset(10.0, 0.0), name, HEADING.size(15.0).centre());
    }

    fn blocks(&self, canvas: &mut Canvas, game: &Game, style: BlockStyle) {
        for (row, y) in game.field().stack().zip(0..) {
            for (&cell, x) in row.iter().zip(0..) {
                if cell != Cell::Empty {
                    block(canvas, self.cell(x, y), style, cell);
                }
            }
        }
        let (Some(active), Some(ghost)) = (game.active(), game.ghost()) else { return };
        let cell = Cell::Piece(active.piece);
        for area in ghost.cells().map(|(x, y)| self.cell(x, y).inset(1.0, 1.0)) {
            canvas.fill(area, self.side / 7.0, block_color(cell).alpha(0.14));
            canvas.border(area, self.side / 7.0, self.side / 16.0, block_color(cell).alpha(0.65));
        }
        for (x, y) in active.cells() {
            block(canvas, self.cell(x, y), style, cell);
        }
    }

    fn panels(&self, canvas: &mut Canvas, game: &Game, style: Option<BlockStyle>) {
        let width = self.panel_width;
        // The heights of one piece's slot, and of one figure.
        let slot = width * 0.52;
        let pitch = 26.0 + width * 0.22;
        // The panels hang from the top of the well, unless it is too short for them.
        let tallest =
            (HEADER + slot + 26.0 + 4.0 * pitch).max(HEADER + PREVIEWS as f32 * slot + 4.0);
        let top = (self.well.y - 4.0).min(self.well.centre().1 - tallest / 2.0);
        let mut left = Rect::new(self.well.x - GAP - width, top, width, tallest);
        let right = Rect::new(self.well.right() + GAP, top, width, tallest);

        let mut hold = panel(canvas, left, "HOLD", slot);
        let mut next = panel(canvas, right, "NEXT", slot * PREVIEWS as f32);
        if let Some(style) = style {
            if let Some(piece) = game.hold() {
                // It is grey while it cannot be swapped.
                let cell = if game.can_hold() { Cell::Piece(piece) } else { Cell::Garbage };
                miniature(canvas, hold.cut_top(slot), piece, style, cell);
            }
            for &piece in game.previews().iter().take(PREVIEWS) {
                miniature(canvas, next.cut_top(slot), piece, style, Cell::Piece(piece));
            }
        }
        left.cut_top(HEADER + slot + 12.0);
        canvas.fill(Rect { h: 4.0 * pitch + 14.0, ..left }, RADIUS, GLASS);
        left.cut_top(12.0);
        for (caption, value) in figures(game) {
            // A long number shrinks to fit.
            let size = (width * 0.19).min((width - 8.0) * 1.5 / value.len() as f32);
            let area = left.cut_top(pitch).inset(2.0, 2.0);
            canvas.figure(area, caption, value, HEADING.size(size).centre());
        }
    }
}

/// Draws a panel at the top of `area` with `height` of room below its caption, and returns that room.
fn panel(canvas: &mut Canvas, mut area: Rect, caption: &str, height: f32) -> Rect {
    canvas.fill(Rect { h: HEADER + height + 4.0, ..area }, RADIUS, GLASS);
    canvas.text(area.cut_top(HEADER).moved(0.0, 3.0), caption, CAPTION.centre());
    area
}

fn figures(game: &Game) -> [(&'static str, String); 4] {
    let (stats, goal) = (game.stats(), game.config().goal);
    let lines = match goal.lines() {
        Some(wanted) => format!("{}/{wanted}", format::count(stats.lines)),
        None => format::count(stats.lines),
    };
    let (clock, ticks) = match goal.ticks() {
        Some(last) => ("Left", last.saturating_sub(game.tick())),
        None => ("Time", game.tick()),
    };
    [
        ("Score", format::count(stats.score)),
        ("Level", stats.level.to_string()),
        ("Lines", lines),
        (clock, format::clock(seconds(ticks))),
    ]
}

fn block(canvas: &mut Canvas, area: Rect, style: BlockStyle, cell: Cell) {
    canvas.art(area, ("block", style, cell), |pen| style.draw(pen, cell));
}

/// A whole piece in the middle of `area`.
fn miniature(canvas: &mut Canvas, area: Rect, piece: Piece, style: BlockStyle, cell: Cell) {
    let side = (area.w * 0.19 * canvas.scale).floor() / canvas.scale;
    let cells = piece.cells(Orientation::North);
    let middle = |mut values: [i32; 4]| {
        values.sort();
        (values[0] + values[3]) as f32 / 2.0
    };
    let (across, up) = (middle(cells.map(|cell| cell.0)), middle(cells.map(|cell| cell.1)));
    let first = Rect::around(area.centre(), side, side).moved(-across * side, up * side);
    // On whole pixels, the blocks all come out the same size.
    let first = Rect {
        x: (first.x * canvas.scale).round() / canvas.scale,
        y: (first.y * canvas.scale).round() / canvas.scale,
        ..first
    };
    for (x, y) in cells {
        block(canvas, first.moved(x as f32 * side, -y as f32 * side), style, cell);
    }
}
