//! A screen that lists stored games, and opens the one chosen.

use crate::shell::{Context, Go, Screen};
use crate::toolkit::input::Key;
use crate::toolkit::ui::{Icon, Ui, theme::*};
use anyhow::Result;
use persistence::Listing;

pub type Open = Box<dyn Fn(&mut Context) -> Result<Go>>;

pub struct Row {
    pub cells: Vec<String>,
    /// Rows of one group share a page.
    pub group: String,
    /// The file that deleting the row removes, if it may be deleted.
    pub key: Option<String>,
    pub open: Open,
}

/// What a table is called and how it is set out.
pub struct Form {
    pub title: &'static str,
    /// Each column's heading and its share of the width.
    pub columns: &'static [(&'static str, f32)],
    /// How many columns are set to the left. The rest are set to the right.
    pub left: usize,
    pub when_empty: &'static str,
}

pub struct Table {
    form: Form,
    rows: Vec<Row>,
    groups: Vec<String>,
    group: String,
    /// The row that the focus has yet to move to.
    highlight: Option<usize>,
    /// The row whose deletion awaits a yes.
    deleting: Option<usize>,
}

impl Table {
    pub fn new(form: Form, rows: Vec<Row>) -> Self {
        let mut groups: Vec<_> = rows.iter().map(|row| row.group.clone()).collect();
        groups.dedup();
        Self {
            form,
            group: groups.first().cloned().unwrap_or_default(),
            groups,
            rows,
            highlight: None,
            deleting: None,
        }
    }

    /// Opens on the page of row number `row`, with the focus on it.
    pub fn highlighting(mut self, row: Option<usize>) -> Self {
        if let Some(row) = row {
            self.group = self.rows[row].group.clone();
        }
        self.highlight = row;
        self
    }

    fn list(&mut self, ui: &mut Ui, cx: &mut Context) {
        cx.settings.background.fill_window(ui);
        let mut page = cx.page(ui, self.form.title, 820.0, 510.0);
        if self.rows.is_empty() {
            ui.text(page.cut_top(300.0), self.form.when_empty, BODY.color(MUTED).centre());
            return;
        }
        let shown: Vec<_> =
            (0..self.rows.len()).filter(|&row| self.rows[row].group == self.group).collect();
        let has_pages = !self.group.is_empty();
        if let Some(row) = self.highlight.take() {
            // The choice of page is the first widget.
            ui.focus_on(usize::from(has_pages) + row - shown[0]);
        }
        if has_pages {
            let area = page.row(38.0).centred(620.0, 38.0);
            ui.choice(area, "Game", &mut self.group, &self.groups, |group| group);
        }
        let (headings, shares): (Vec<_>, Vec<_>) = self.form.columns.iter().copied().unzip();
        let cross_width = if self.rows[0].key.is_some() { 30.0 } else { 0.0 };
        let mut header = page.cut_top(28.0);
        header.cut_right(cross_width + Ui::SCROLL_BAR);
        ui.cells(header, &shares, self.form.left, &headings, CAPTION);
        ui.list(page, shown.len(), 38.0, |ui, index, tile| {
            let row = &self.rows[shown[index]];
            let mut cells = tile;
            let cross = cells.cut_right(cross_width);
            if row.key.is_some() {
                let by_key = ui.is_next_focused() && ui.pressed(Key::Delete);
                if by_key || ui.clicked(cross) {
                    self.deleting = Some(shown[index]);
                }
            }
            if ui.tile(tile) {
                let opened = (row.open)(cx);
                cx.go = cx.report(opened);
            }
            ui.cells(cells, &shares, self.form.left, &row.cells, BODY.size(14.0));
            let color = if ui.hovers(cross) { DANGER } else { MUTED };
            ui.icon(cross.centred(11.0, 11.0), Icon::Remove, color);
        });
    }
}

impl Screen for Table {
    fn title(&self) -> String {
        self.form.title.into()
    }

    fn show(&mut self, ui: &mut Ui, cx: &mut Context) {
        ui.under(self.deleting.is_some(), |ui| self.list(ui, cx));
        let Some(row) = self.deleting else { return };
        let mut body = ui.dialog("Delete it for good?", 420.0, 96.0);
        ui.text(body.cut_top(44.0), self.rows[row].cells.join("  ·  "), NOTE.centre());
        let [keep, delete] = body.cut_bottom(42.0).columns(10.0);
        if ui.button(keep, "Keep") || ui.pressed(Key::Escape) {
            self.deleting = None;
        }
        if ui.button(delete, "Delete") {
            if let Some(key) = &self.rows[row].key {
                match cx.store.remove(key) {
                    Ok(()) => _ = self.rows.remove(row),
                    Err(error) => cx.complain(error),
                }
            }
            self.deleting = None;
        }
    }
}

/// The rows of several shelves, each row with the time at which it was written.
pub fn newest_first(shelves: impl IntoIterator<Item = Vec<(u64, Row)>>) -> Vec<Row> {
    let mut rows: Vec<_> = shelves.into_iter().flatten().collect();
    rows.sort_by_key(|&(written_ms, _)| std::cmp::Reverse(written_ms));
    rows.into_iter().map(|(_, row)| row).collect()
}

/// What could be read of a listing. The rest is reported on screen.
pub fn readable<T>(listing: persistence::Result<Listing<T>>, cx: &mut Context) -> Vec<T> {
    let Some(listing) = cx.report(listing) else { return vec![] };
    for problem in listing.problems {
        cx.complain(problem);
    }
    listing.entries
}
