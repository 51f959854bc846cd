//! Which widget the keyboard acts on.

use super::Ui;
use crate::toolkit::input::{Event, Key};
use crate::toolkit::paint::Rect;

/// Where the keyboard is among a screen's widgets, which are numbered in the order they are called.
#[derive(Default)]
pub struct Focus {
    pub(super) index: usize,
    /// The title of the dialog whose widgets are being numbered, or nothing for the screen's own.
    dialog: String,
    /// Whether the focused field has been typed in. Until then, typing replaces its text.
    pub(super) editing: bool,
    /// The first row that shows of the screen's list.
    pub(super) scroll: usize,
}

impl Ui {
    /// Gives the focus to the widget with this number.
    pub fn focus_on(&mut self, index: usize) {
        self.focus.index = index;
        self.focus.editing = false;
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
            Some(Event::KeyDown(Key::Up | Key::Left)) => previous,
            Some(Event::KeyDown(Key::Down | Key::Right | Key::Tab)) => next,
            _ => return,
        };
        self.focus_on(index % count);
    }
}
