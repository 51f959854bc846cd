//! The controls that screens are made of.

use super::{Icon, Ui, theme::*};
use crate::toolkit::input::Key;
use crate::toolkit::paint::Rect;
use std::ops::RangeInclusive;

impl Ui {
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
        // A long label is cut short, since a second line would not fit.
        self.text(area.inset(8.0, 4.0), label, style.centre());
        self.chosen(area, focused)
    }

    /// Cuts rows of buttons off the top of `area`. Returns the value beside the chosen one's label.
    pub fn buttons<T, const COLUMNS: usize>(
        &mut self,
        area: &mut Rect,
        rows: impl IntoIterator<Item = [(&'static str, T); COLUMNS]>,
    ) -> Option<T> {
        let mut chosen = None;
        for row in rows {
            let areas = area.row(42.0).columns::<COLUMNS>(6.0);
            for (area, (label, value)) in areas.into_iter().zip(row) {
                if self.button(area, label) {
                    chosen = Some(value);
                }
            }
        }
        chosen
    }

    /// A button that has a key of its own instead of taking the focus.
    pub fn tool(&mut self, area: Rect, icon: Icon, key: Key, lit: bool) -> bool {
        let hovered = self.hovers(area);
        let ground = match (lit, hovered) {
            (true, _) => ACCENT,
            (false, true) => HOVERED,
            (false, false) => CONTROL,
        };
        self.fill(area.inset(2.0, 0.0), RADIUS, ground);
        self.icon(area.centred(18.0, 18.0), icon, if lit { BACKGROUND } else { TEXT });
        self.tip(area, || format!("{}  ·  {}", icon.meaning(), super::format::key(key)));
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
        if self.clicked(less) || (focused && self.repeated(Key::Left)) {
            return Some(-1);
        }
        let value_and_more = Rect { w: control.w + more.w, ..control };
        if self.chosen(value_and_more, focused) || (focused && self.repeated(Key::Right)) {
            return Some(1);
        }
        None
    }

    /// Steps `value` round `options`. Returns whether it changed.
    pub fn choice<T: Clone + PartialEq, Name: AsRef<str>>(
        &mut self,
        area: Rect,
        label: &str,
        value: &mut T,
        options: &[T],
        name: impl Fn(T) -> Name,
    ) -> bool {
        let Some(step) = self.stepper(area, label, name(value.clone()).as_ref()) else {
            return false;
        };
        let next = match options.iter().position(|option| option == value) {
            Some(at) => at as isize + step,
            None => 0,
        };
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

    /// Names side by side, of which a click chooses one. `key` chooses the next.
    pub fn tabs(&mut self, mut area: Rect, names: &[&str], chosen: &mut usize, key: Key) {
        if self.pressed(key) {
            *chosen += 1;
        }
        *chosen %= names.len();
        self.fill(area, RADIUS - 2.0, CONTROL);
        let width = area.w / names.len() as f32;
        for (index, name) in names.iter().enumerate() {
            let tab = area.cut_left(width);
            if self.clicked(tab) {
                *chosen = index;
            }
            if index == *chosen {
                self.fill(tab, RADIUS - 2.0, HOVERED);
            }
            let color = if index == *chosen || self.hovers(tab) { TEXT } else { MUTED };
            self.text(tab, name, CAPTION.size(12.0).color(color).centre());
        }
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

    /// The ground of a focusable widget. Returns whether it has the focus.
    pub(super) fn surface(&mut self, area: Rect) -> bool {
        let (focused, hovered) = (self.claim_focus(area), self.hovers(area));
        self.fill(area, RADIUS, if focused || hovered { HOVERED } else { CONTROL });
        if focused {
            self.border(area, RADIUS, 2.0, ACCENT);
        }
        focused
    }

    fn chosen(&mut self, area: Rect, focused: bool) -> bool {
        self.clicked(area) || (focused && (self.entered() || self.pressed(Key::Space)))
    }

    /// Writes a control's label, and returns the room beside it.
    pub(super) fn labelled(&mut self, mut area: Rect, label: &str) -> Rect {
        // A narrow control leaves more of its room to the label, in smaller type.
        let (share, size) = if area.w < 280.0 { (0.42, 13.0) } else { (0.58, 14.0) };
        let control = area.cut_right((area.w * share).min((area.w - 330.0).max(250.0)));
        area.cut_left(12.0);
        self.text(area, label, BODY.size(size));
        control
    }
}
