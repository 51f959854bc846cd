//! Rows that scroll.

use super::{Ui, theme::*};
use crate::toolkit::input::Key;
use crate::toolkit::paint::Rect;

const ROW_GAP: f32 = 5.0;
const ROWS_PER_NOTCH: f32 = 3.0;
const SHORTEST_THUMB: f32 = 24.0;

impl Ui {
    /// The room that a list keeps on its right.
    pub const SCROLL_BAR: f32 = 14.0;

    /// Rows that scroll with the focus, the wheel and a bar. `row` is called for those that show.
    pub fn list(
        &mut self,
        mut area: Rect,
        count: usize,
        height: f32,
        mut row: impl FnMut(&mut Self, usize, Rect),
    ) {
        let first_widget = self.focusable;
        let pitch = height + ROW_GAP;
        let shown = ((area.h / pitch) as usize).max(1).min(count);
        let bar = area.cut_right(Self::SCROLL_BAR);
        let before = self.focus.scroll as f32;
        let wanted = if shown < count { self.scroll_bar(bar, shown, count) } else { before };
        let mut scroll = (wanted.round() as usize).min(count - shown);

        // The focused row stays in view. It follows the list if that scrolled, and else leads it.
        if (first_widget..first_widget + count).contains(&self.focus.index) {
            let focused = self.focus.index - first_widget;
            if wanted != before {
                self.focus.index = first_widget + focused.clamp(scroll, scroll + shown - 1);
            } else {
                scroll = scroll.clamp((focused + 1).saturating_sub(shown), focused);
            }
        }
        self.focus.scroll = scroll;
        for index in scroll..scroll + shown {
            self.focusable = first_widget + index;
            row(self, index, Rect { h: height, ..area.cut_top(pitch) });
        }
        self.focusable = first_widget + count;
        self.places.clear();
    }

    /// Draws the bar, and returns the first row that the wheel, the page keys or a drag asks for.
    fn scroll_bar(&mut self, bar: Rect, shown: usize, count: usize) -> f32 {
        let thumb = (bar.h * shown as f32 / count as f32).max(SHORTEST_THUMB);
        let rows_per_point = (count - shown) as f32 / (bar.h - thumb);
        let scroll = self.focus.scroll as f32;
        let top = bar.y + scroll / rows_per_point;
        self.fill(Rect::new(bar.x + 8.0, top, 5.0, thumb), 3.0, MUTED.alpha(0.5));

        if let Some(notches) = self.scrolled(self.bounds()) {
            scroll - ROWS_PER_NOTCH * notches
        } else if self.repeated(Key::PageDown) {
            scroll + shown as f32
        } else if self.repeated(Key::PageUp) {
            scroll - shown as f32
        } else if self.dragged(bar) {
            (self.pointer.1 - bar.y - thumb / 2.0) * rows_per_point
        } else {
            scroll
        }
    }
}
