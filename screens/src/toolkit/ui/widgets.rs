//! The controls that screens are made of.

use super::{Icon, Ui, theme::*};
use crate::toolkit::input::{Event, Key};
use crate::toolkit::paint::Rect;
use std::ops::RangeInclusive;

/// The most characters that a field takes from the keyboard.
const FIELD_LENGTH: usize = 40;

impl Ui {
    /// The room that a list keeps on its right.
    pub const SCROLL_BAR: f32 = 14.0;

    /// A tile that can be chosen, for the caller to draw on.
    pub fn tile(&mut self, area: Rect) -> bool {
        let focused = self.surface(area);
        self.chosen(area, focused)
    }

    pub fn button(&mut self, area: Rect, label: &str) -> bool {
        let focused = self.surface(area);
        if focused {
            self.fill(area, RADIUS, ACCENT);
        }
        let style = if focused { BODY.bold().color(BACKGROUND) } else { BODY };
        self.text(area.inset(8.0, 0.0), label, style.centre());
        self.chosen(area, focused)
    }

    /// A button that has a key of its own instead of taking the focus.
    pub fn tool(&mut self, area: Rect, icon: Icon, key: Key, lit: bool) -> bool {
        let hovered = self.hovers(area);
        self.fill(
            area.inset(2.0, 0.0),
            RADIUS,
            if lit {
                ACCENT
            } else if hovered {
                HOVERED
            } else {
                CONTROL
            },
        );
        self.icon(area.centred(18.0, 18.0), icon, if lit { BACKGROUND } else { TEXT });
        if hovered && self.is_painting() {
            self.tip = Some((area, format!("{}  ·  {}", icon.meaning(), super::format::key(key))));
        }
        self.clicked(area) || self.pressed(key)
    }

    /// A value between two arrows. Returns -1 or 1 when one is chosen.
    pub fn stepper(&mut self, area: Rect, label: &str, value: &str) -> Option<isize> {
        let focused = self.surface(area);
        let mut control = self.labelled(area, label);
        let (less, more) = (control.cut_left(28.0), control.cut_right(28.0));
        for (arrow, icon) in [(less, Icon::Left), (more, Icon::Right)] {
            let color = if focused || self.hovers(arrow) { ACCENT } else { MUTED };
            self.icon(arrow.centred(14.0, 14.0), icon, color);
        }
        self.text(control, value, BODY.size(14.0).bold().centre());
        if self.clicked(less) || focused && self.repeated(Key::Left) {
            return Some(-1);
        }
        let more = self.chosen(Rect { w: control.w + more.w, ..control }, focused);
        (more || focused && self.repeated(Key::Right)).then_some(1)
    }

    /// Steps `value` round `options`. Returns whether it changed.
    pub fn choice<T: Clone + PartialEq>(
        &mut self,
        area: Rect,
        label: &str,
        value: &mut T,
        options: &[T],
        name: impl Fn(&T) -> String,
    ) -> bool {
        let Some(step) = self.stepper(area, label, &name(value)) else { return false };
        let next =
            options.iter().position(|option| option == value).map_or(0, |at| at as isize + step);
        *value = options[next.rem_euclid(options.len() as isize) as usize].clone();
        true
    }

    /// Steps `value` within `range`.
    pub fn number(
        &mut self,
        area: Rect,
        label: &str,
        value: &mut u32,
        range: RangeInclusive<u32>,
        name: impl Fn(u32) -> String,
    ) {
        if let Some(step) = self.stepper(area, label, &name(*value)) {
            *value = value.saturating_add_signed(step as i32).clamp(*range.start(), *range.end());
        }
    }

    /// A line of text to edit, which shows `hint` while empty. Returns whether it changed.
    pub fn field(&mut self, area: Rect, label: &str, text: &mut String, hint: &str) -> bool {
        let focused = self.surface(area);
        let well = self.labelled(area, label).inset(4.0, 4.0);
        self.fill(well, RADIUS - 3.0, BACKGROUND.alpha(0.8));
        let line = well.inset(10.0, 0.0);
        let used = self.text(line, &text, BODY);
        if text.is_empty() {
            self.text(line.moved(3.0, 0.0), hint, BODY.color(MUTED.alpha(0.7)));
        }
        if !focused {
            return false;
        }
        if self.focus.editing || text.is_empty() {
            self.fill(Rect::new(used.right(), line.centre().1 - 9.0, 2.0, 18.0), 0.0, ACCENT);
        } else {
            self.fill(used.inset(-2.0, 0.0), 3.0, ACCENT.alpha(0.3));
        }
        let editing = self.focus.editing;
        let typed = self.take(|event| match event {
            Event::Text(typed) if !typed.is_control() && (editing || typed != ' ') => {
                Some(Some(typed))
            }
            Event::KeyDown(Key::Backspace | Key::Delete) => Some(None),
            _ => None,
        });
        let Some(typed) = typed else { return false };
        if !std::mem::replace(&mut self.focus.editing, true) {
            text.clear();
        }
        match typed {
            Some(typed) if text.chars().count() < FIELD_LENGTH => text.push(typed),
            Some(_) => {}
            None => drop(text.pop()),
        }
        true
    }

    /// A bar that is filled to `share`, from 0 to 1. Returns the share that it is dragged to.
    pub fn slider(&mut self, area: Rect, share: f32) -> Option<f32> {
        let track = area.inset(8.0, area.h / 2.0 - 2.5);
        self.meter(track, share, ACCENT);
        let knob = if self.hovers(area) { 17.0 } else { 13.0 };
        let at = (track.x + track.w * share.clamp(0.0, 1.0), track.centre().1);
        self.fill(Rect::around(at, knob, knob), knob, TEXT);
        self.dragged(area).then(|| ((self.pointer.0 - track.x) / track.w).clamp(0.0, 1.0))
    }

    /// Rows that scroll with the focus, the wheel and a bar. `row` is called for those that show.
    pub fn list(
        &mut self,
        mut area: Rect,
        count: usize,
        height: f32,
        mut row: impl FnMut(&mut Self, usize, Rect),
    ) {
        let (first, pitch) = (self.focusable, height + 5.0);
        let shown = ((area.h / pitch) as usize).max(1).min(count);
        let mut scroll = self.focus.scroll as f32;
        let mut moved = false;
        let bar = area.cut_right(Self::SCROLL_BAR);
        if shown < count {
            let length = (bar.h * shown as f32 / count as f32).max(24.0);
            let rows_per_point = (count - shown) as f32 / (bar.h - length);
            let notches = self.scrolled(self.bounds());
            let pages =
                f32::from(self.repeated(Key::PageDown)) - f32::from(self.repeated(Key::PageUp));
            scroll += pages * shown as f32 - 3.0 * notches.unwrap_or(0.0);
            if self.dragged(bar) {
                scroll = (self.pointer.1 - bar.y - length / 2.0) * rows_per_point;
            }
            moved = scroll != self.focus.scroll as f32;
            let top = bar.y + self.focus.scroll as f32 / rows_per_point;
            self.fill(Rect::new(bar.x + 8.0, top, 5.0, length), 3.0, MUTED.alpha(0.5));
        }
        let mut scroll = (scroll.round() as usize).min(count - shown);
        match self.focus.index.checked_sub(first).filter(|&row| row < count) {
            Some(row) if moved => self.focus.index = first + row.clamp(scroll, scroll + shown - 1),
            Some(row) => scroll = scroll.clamp((row + 1).saturating_sub(shown), row),
            None => {}
        }
        self.focus.scroll = scroll;
        for index in scroll..scroll + shown {
            self.focusable = first + index;
            row(self, index, Rect { h: height, ..area.cut_top(pitch) });
        }
        self.focusable = first + count;
    }

    /// Gives the focus to the widget with this number.
    pub fn focus_on(&mut self, index: usize) {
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

    /// The ground of a focusable widget. Returns whether it has the focus.
    fn surface(&mut self, area: Rect) -> bool {
        let (focused, hovered) = (self.claim_focus(area), self.hovers(area));
        self.fill(area, RADIUS, if focused || hovered { HOVERED } else { CONTROL });
        if focused {
            self.border(area, RADIUS, 2.0, ACCENT);
        }
        focused
    }

    fn chosen(&mut self, area: Rect, focused: bool) -> bool {
        self.clicked(area) || focused && (self.entered() || self.pressed(Key::Space))
    }

    /// Writes a control's label, and returns the room beside it.
    fn labelled(&mut self, mut area: Rect, label: &str) -> Rect {
        let control = area.cut_right((area.w * 0.58).min(250.0));
        area.cut_left(12.0);
        self.text(area, label, BODY.size(14.0));
        control
    }
}
