//! Which widget the keyboard acts on.

use super::{Ui, editor::Editor};
use crate::toolkit::input::{Event, Key};
use crate::toolkit::paint::Rect;

/// Where the keyboard is among a screen's widgets, which are numbered in the order they are called.
#[derive(Default)]
pub struct Focus {
    pub(super) index: usize,
    /// The title of the dialog whose widgets are being numbered, or nothing for the screen's own.
    dialog: String,
    /// The caret and selection, if the focus is on a field.
    pub(super) editor: Option<Editor>,
    /// The first row that shows of the screen's list.
    pub(super) scroll: usize,
}

impl Ui {
    /// Gives the focus to the widget with this number.
    pub fn focus_on(&mut self, index: usize) {
        if self.focus.index != index {
            self.focus.editor = None;
        }
        self.focus.index = index;
    }

    /// Whether the widget that is called next has the focus.
    pub fn is_next_focused(&self) -> bool {
        self.focus.index == self.focusable
    }

    /// Whether the focus is on one of the first `count` widgets.
    pub fn focus_is_before(&self, count: usize) -> bool {
        self.focus.index < count
    }

    /// Counts a widget that the keyboard can reach, and tells whether it has the focus.
    pub(super) fn claim_focus(&mut self, area: Rect) -> bool {
        if self.covered {
            return false;
        }
        if self.event == Some(Event::MouseDown) && self.hovers(area) {
            self.focus_on(self.focusable);
        }
        let focused = self.is_next_focused();
        self.focusable += 1;
        self.places.push(area);
        focused
    }

    /// When a dialog opens or closes, the focus goes to the first widget.
    pub(super) fn enter_dialog(&mut self, title: &str) {
        if self.focus.dialog != title {
            self.focus = Focus { dialog: title.to_owned(), ..Focus::default() };
        }
    }

    /// Arrows and Tab that no widget wanted move the focus.
    pub(super) fn move_focus(&mut self) {
        let count = self.focusable.max(1);
        self.focus.index = self.focus.index.min(count - 1);
        let (next, previous) = (self.focus.index + 1, self.focus.index + count - 1);
        let index = match self.event {
            Some(Event::KeyDown(Key::Tab)) if self.is_shifted() => previous,
            Some(Event::KeyDown(Key::Tab)) => next,
            Some(Event::KeyDown(Key::Up)) => self.neighbour(0.0, -1.0).unwrap_or(previous),
            Some(Event::KeyDown(Key::Left)) => self.neighbour(-1.0, 0.0).unwrap_or(previous),
            Some(Event::KeyDown(Key::Down)) => self.neighbour(0.0, 1.0).unwrap_or(next),
            Some(Event::KeyDown(Key::Right)) => self.neighbour(1.0, 0.0).unwrap_or(next),
            _ => return,
        };
        self.focus_on(index % count);
    }

    /// The first widget that lies straight ahead of the focused one, in a direction.
    fn neighbour(&self, across: f32, down: f32) -> Option<usize> {
        // Beside a list, whose rows may be out of view, widgets go in their order.
        if self.places.len() != self.focusable {
            return None;
        }
        let from = *self.places.get(self.focus.index)?;
        let mut ahead = Vec::new();
        for (index, to) in self.places.iter().enumerate() {
            let shares_columns = to.x < from.right() - 1.0 && from.x < to.right() - 1.0;
            let shares_rows = to.y < from.bottom() - 1.0 && from.y < to.bottom() - 1.0;
            let is_in_line = if across == 0.0 { shares_columns } else { shares_rows };
            let distance = (to.x - from.x) * across + (to.y - from.y) * down;
            if is_in_line && distance > 1.0 {
                ahead.push((distance as u32, index));
            }
        }
        ahead.into_iter().min().map(|(_, index)| index)
    }
}
