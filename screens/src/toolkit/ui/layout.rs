//! The frames around controls, and the widgets that are only looked at.

use super::{Ui, format, theme::*};
use crate::toolkit::input::Key;
use crate::toolkit::paint::{Canvas, Color, Rect, Style};

impl Ui {
    pub const TOOLBAR: f32 = 48.0;
    /// The width of a tool in it.
    pub const TOOL: f32 = 38.0;

    /// Paints a strip for tools, and returns the room in it.
    pub fn toolbar(&mut self, area: Rect) -> Rect {
        self.fill(area, 0.0, PANEL);
        area.inset(6.0, 7.0)
    }

    /// A panel with a title and a body of up to this size. Returns the title's row and the body.
    pub fn page(&mut self, title: &str, width: f32, height: f32) -> (Rect, Rect) {
        let panel = self.bounds().inset(8.0, 8.0).centred(width + 36.0, height + 86.0);
        self.fill(panel, 16.0, PANEL.darker(0.2).alpha(0.93));
        let mut page = panel.inset(18.0, 16.0);
        let header = page.cut_top(40.0);
        self.text(header.inset(60.0, 0.0), title, TITLE);
        page.cut_top(14.0);
        (header, page)
    }

    /// Dims the screen behind a panel with a body of this size, and returns the body.
    /// What lies behind it belongs in [`Ui::under`].
    pub fn dialog(&mut self, title: &str, width: f32, height: f32) -> Rect {
        self.enter_dialog(title);
        self.has_dialog = true;
        let screen = self.bounds();
        let panel = screen.centred(width + 48.0, height + 92.0);
        self.fill(screen, 0.0, BACKGROUND.alpha(0.55));
        self.fill(panel.inset(-4.0, -4.0).moved(0.0, 4.0), 20.0, Color::BLACK.alpha(0.25));
        self.fill(panel, 16.0, PANEL);
        self.border(panel, 16.0, 1.0, HOVERED);
        let mut body = panel.inset(24.0, 20.0);
        self.text(body.cut_top(38.0), title, TITLE.size(23.0).centre());
        body.cut_top(14.0);
        body
    }

    /// A dialog that says what keys do. Returns whether it was closed.
    pub fn help(&mut self, rows: &[(&[Key], &str)]) -> bool {
        let lines = rows.len().div_ceil(2);
        let mut body = self.dialog("Help", 720.0, lines as f32 * 30.0 + 56.0);
        let closed = self.button(body.cut_bottom(40.0).centred(200.0, 40.0), "Close");
        for (mut column, rows) in body.columns::<2>(16.0).into_iter().zip(rows.chunks(lines)) {
            for (keys, meaning) in rows {
                let mut row = column.cut_top(30.0);
                self.keys(row.cut_left(112.0), keys);
                self.text(row, meaning, BODY.size(13.5));
            }
        }
        closed || self.pressed(Key::Escape) || self.pressed(Key::F1)
    }

    /// Has a few words shown beside `area`, if the pointer is over it.
    pub fn tip(&mut self, area: Rect, words: impl FnOnce() -> String) {
        if self.hovers(area) && self.is_painting() {
            self.tip = Some((area, words()));
        }
    }

    /// Says what the tool under the pointer does. It is drawn last, to lie over everything.
    pub(super) fn show_tip(&mut self) {
        let Some((tool, tip)) = self.tip.take() else { return };
        let width = tip.chars().count() as f32 * 6.6 + 20.0;
        let x = (tool.centre().0 - width / 2.0).min(self.bounds().w - width - 4.0).max(4.0);
        let y = if tool.y > 60.0 { tool.y - 32.0 } else { tool.bottom() + 6.0 };
        let area = Rect::new(x, y, width, 26.0);
        self.fill(area, 6.0, TEXT);
        self.text(area, tip, NOTE.size(12.0).color(BACKGROUND).centre());
    }
}

impl Canvas {
    /// A caption above its value.
    pub fn figure(&mut self, mut area: Rect, caption: &str, value: impl AsRef<str>, style: Style) {
        self.text(area.cut_top(16.0), caption.to_uppercase(), CAPTION.aligned_as(style));
        self.text(area, value, style);
    }

    /// A bar that is filled to `share`, from 0 to 1.
    pub fn meter(&mut self, area: Rect, share: f32, color: Color) {
        self.fill(area, area.h, HOVERED);
        self.fill(Rect { w: area.w * share.clamp(0.0, 1.0), ..area }, area.h, color);
    }

    /// A row of key caps.
    pub fn keys(&mut self, mut area: Rect, keys: &[Key]) {
        for &key in keys {
            let name = format::key(key);
            let width = (name.chars().count() as f32 * 6.8 + 14.0).max(23.0);
            let cap = area.cut_left(width).centred(width, 22.0);
            self.fill(cap.moved(0.0, 2.0), 5.0, Color::BLACK.alpha(0.45));
            self.fill(cap, 5.0, PANEL.lighter(0.17));
            self.text(cap, name, CAPTION.size(11.5).color(TEXT).centre());
            area.cut_left(3.0);
        }
    }

    /// Column headings or the cells of a row, each with its share of the width.
    /// The first `left` of them are set to the left and the rest to the right.
    pub fn cells(
        &mut self,
        area: Rect,
        shares: &[f32],
        left: usize,
        cells: &[impl AsRef<str>],
        style: Style,
    ) {
        let mut row = area.inset(12.0, 0.0);
        let unit = row.w / shares.iter().sum::<f32>();
        for (i, (share, cell)) in shares.iter().zip(cells).enumerate() {
            let cell_area = row.cut_left(share * unit).centred(f32::MAX, 20.0);
            self.text(cell_area, cell, if i < left { style } else { style.right() });
        }
    }
}
