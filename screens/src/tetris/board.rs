//! One player's side of the screen: the well, the pieces beside it and the figures.

use super::figures::{self, Figure};
use crate::art::{BlockStyle, block_color};
use crate::toolkit::paint::{Canvas, Color, Rect};
use crate::toolkit::ui::theme::*;
use tetris_core::{Cell, Game, Piece, Placement};

/// New pieces appear above the well, so this many rows show there.
const ROWS_ABOVE: f32 = 1.0;
const FOOTER: f32 = 38.0;
/// Between the well and a panel. The garbage meter stands in it.
const GAP: f32 = 13.0;
const LARGEST_CELL: f32 = 56.0;
/// The room for a panel's caption.
const HEADER: f32 = 30.0;

/// What is shown of a board besides its game.
#[derive(Default)]
pub struct Shown<'a> {
    pub name: &'a str,
    /// With none, the blocks are hidden.
    pub style: Option<BlockStyle>,
    pub is_match: bool,
    /// The player's best result so far.
    pub best: Option<&'a str>,
    /// Where the bot would put a piece.
    pub advice: Option<Placement>,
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

    pub fn draw(&self, canvas: &mut Canvas, game: &Game, shown: &Shown) {
        let Shown { name, style, .. } = *shown;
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
                self.blocks(canvas, game, style);
                if let Some(advice) = shown.advice {
                    self.advise(canvas, game, advice);
                }
            });
        }
        let waiting = (game.garbage() as f32 * self.side).min(self.well.h);
        let meter = Rect::new(self.well.x - GAP + 1.5, self.well.bottom() - waiting, 6.0, waiting);
        canvas.fill(meter, 3.0, DANGER);
        self.panels(canvas, game, shown);
        let plate = Rect::around((self.well.centre().0, self.well.bottom() + 21.0), 220.0, 26.0);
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
            // Neon blocks are outlines themselves, so their ghost has none.
            if style == BlockStyle::Neon {
                canvas.fill(area, self.side / 7.0, block_color(cell).alpha(0.28));
                continue;
            }
            canvas.fill(area, self.side / 7.0, block_color(cell).alpha(0.14));
            canvas.border(area, self.side / 7.0, self.side / 16.0, block_color(cell).alpha(0.65));
        }
        for (x, y) in active.cells() {
            block(canvas, self.cell(x, y), style, cell);
        }
    }

    /// Marks each cell of the bot's move with a dot.
    fn advise(&self, canvas: &mut Canvas, game: &Game, advice: Placement) {
        for (x, y) in advice.cells() {
            let cell = self.cell(x, y);
            canvas.border(cell.inset(1.0, 1.0), self.side / 7.0, 1.0, TEXT.alpha(0.5));
            canvas.fill(cell.centred(self.side / 3.0, self.side / 3.0), self.side, TEXT);
        }
        if game.active().is_some_and(|active| active.piece != advice.piece) {
            let line = Rect { y: self.well.y + 3.0 * self.side, h: 22.0, ..self.well };
            canvas.text(line, "The bot would hold", NOTE.color(TEXT).centre());
        }
    }

    fn panels(&self, canvas: &mut Canvas, game: &Game, shown: &Shown) {
        let width = self.panel_width;
        let mut progress = figures::progress(game, shown.is_match);
        progress.extend(shown.best.map(|best| ("Best", best.to_owned())));
        let pace = figures::pace(game, shown.is_match);
        // The heights of one piece's slot, and of one figure.
        let (slot, pitch) = (width * 0.5, 26.0 + width * 0.2);
        let queue = slot * game.previews().len() as f32;
        // The panels hang from the top of the well, unless it is too short for them.
        let tallest =
            HEADER + 36.0 + (slot + progress.len() as f32 * pitch).max(queue + 2.0 * pitch);
        let top = (self.well.y - 4.0).min(self.well.centre().1 - tallest / 2.0);
        let mut left = Rect::new(self.well.x - GAP - width, top, width, tallest);
        let mut right = Rect::new(self.well.right() + GAP, top, width, tallest);

        if game.config().rules.hold {
            let hold = panel(canvas, &mut left, "HOLD", slot);
            if let (Some(style), Some(piece)) = (shown.style, game.hold()) {
                // It is grey while it cannot be swapped.
                let cell = if game.can_hold() { Cell::Piece(piece) } else { Cell::Garbage };
                miniature(canvas, hold, game, piece, style, cell);
            }
        }
        let mut next = panel(canvas, &mut right, "NEXT", queue);
        if let Some(style) = shown.style {
            for &piece in game.previews() {
                miniature(canvas, next.cut_top(slot), game, piece, style, Cell::Piece(piece));
            }
        }
        list(canvas, left, pitch, &progress, true);
        list(canvas, right, pitch, &pace, false);
    }
}

/// Cuts a panel with `height` of room below its caption off the top of `area`. Returns that room.
fn panel(canvas: &mut Canvas, area: &mut Rect, caption: &str, height: f32) -> Rect {
    let mut panel = area.cut_top(HEADER + height + 4.0);
    area.cut_top(8.0);
    canvas.fill(panel, RADIUS, GLASS);
    canvas.text(panel.cut_top(HEADER).moved(0.0, 3.0), caption, CAPTION.centre());
    panel.cut_top(height)
}

/// A panel of figures at the top of `area`. With a headline, the first stands out.
fn list(canvas: &mut Canvas, mut area: Rect, pitch: f32, figures: &[Figure], has_headline: bool) {
    let extra = if has_headline { area.w * 0.09 } else { 0.0 };
    canvas.fill(Rect { h: figures.len() as f32 * pitch + 14.0 + extra, ..area }, RADIUS, GLASS);
    area.cut_top(10.0);
    for (index, (caption, value)) in figures.iter().enumerate() {
        let (share, color) = if has_headline && index == 0 { (0.23, ACCENT) } else { (0.16, TEXT) };
        // A long number shrinks to fit.
        let size = (area.w * share).max(13.0).min((area.w - 8.0) * 1.55 / value.len() as f32);
        let style = HEADING.size(size).color(color).centre();
        let height = if index == 0 { pitch + extra } else { pitch };
        canvas.figure(area.cut_top(height).inset(1.0, 2.0), caption, value, style);
    }
}

fn block(canvas: &mut Canvas, area: Rect, style: BlockStyle, cell: Cell) {
    canvas.art(area, ("block", style, cell), |pen| style.draw(pen, cell));
}

/// A whole piece in the middle of `area`.
fn miniature(
    canvas: &mut Canvas,
    area: Rect,
    game: &Game,
    piece: Piece,
    style: BlockStyle,
    cell: Cell,
) {
    let side = (area.w * 0.19 * canvas.scale).floor() / canvas.scale;
    let cells = piece.cells(game.config().rules.spawn_orientation());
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
