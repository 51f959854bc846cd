//! What is drawn along a fence or a road, one cell at a time.

use crate::toolkit::paint::{Canvas, Color, Rect};

fn line_width(cell: Rect) -> f32 {
    (cell.w.min(cell.h) * 0.1).clamp(1.5, 5.0)
}

/// A post, and rails to the later cells that it `joins`. A slanting rail is a row of stakes.
pub fn fence(canvas: &mut Canvas, cell: Rect, wood: Color, joins: impl Fn(i32, i32) -> bool) {
    let width = line_width(cell);
    if joins(1, 0) {
        canvas.fill(cell.centred(cell.w, width).moved(cell.w / 2.0, 0.0), 0.0, wood);
    }
    if joins(0, 1) {
        canvas.fill(cell.centred(width, cell.h).moved(0.0, cell.h / 2.0), 0.0, wood);
    }
    for across in [-1, 1] {
        if joins(across, 1) && !joins(across, 0) && !joins(0, 1) {
            for share in [0.2, 0.4, 0.6, 0.8] {
                let stake = cell.centred(1.4 * width, 1.4 * width);
                canvas.fill(stake.moved(across as f32 * share * cell.w, share * cell.h), 0.0, wood);
            }
        }
    }
    canvas.fill(cell.centred(2.6 * width, 2.6 * width), width / 2.0, wood);
}

/// A dash in the middle of a straight road that is one or two cells wide, from its first cell.
pub fn marking(canvas: &mut Canvas, cell: Rect, paint: Color, joins: impl Fn(i32, i32) -> bool) {
    let width = line_width(cell) * 0.7;
    for (x, y) in [(1, 0), (0, 1)] {
        let is_wide = joins(x, y) && joins(2 * x, 2 * y);
        if !is_wide && !joins(-x, -y) && joins(y, x) && joins(-y, -x) {
            let shift = if joins(x, y) { 0.5 } else { 0.0 };
            let dash = if x == 1 {
                cell.centred(width, cell.h / 2.0)
            } else {
                cell.centred(cell.w / 2.0, width)
            };
            canvas.fill(
                dash.moved(x as f32 * shift * cell.w, y as f32 * shift * cell.h),
                0.0,
                paint,
            );
        }
    }
}
