//! The menu that every game of Tetris starts from.

use super::{guide::Guide, new_game::NewGame, options::Options, saves, scores};
use crate::shell::table::Row;
use crate::shell::{Context, Screen};
use crate::toolkit::input::Key;
use crate::toolkit::ui::{Ui, theme::*};

/// The word TETRIS, as rows of blocks.
const LOGO: &str = "ZZZ.LLL.OOO.SS..I..TT/.Z..L....O..S.S.I.T../.Z..LL...O..SS..I..T./.Z..L....O..S.S.I...T/.Z..LLL..O..S.S.I.TT.";

pub struct Menu {
    last_save: Option<Row>,
}

impl Menu {
    pub fn new(cx: &mut Context) -> Self {
        Self { last_save: saves::rows(cx).into_iter().next() }
    }
}

impl Screen for Menu {
    fn title(&self) -> String {
        "Tetris menu".into()
    }

    fn show(&mut self, ui: &mut Ui, cx: &mut Context) {
        cx.settings.background.fill_window(ui);
        let mut page = ui.bounds().centred(480.0, 530.0);
        let style = cx.settings.blocks;
        ui.art(page.cut_top(110.0), ("logo", style), |pen| style.draw_rows(pen, 20.0, LOGO));
        page.cut_top(36.0);
        let rows = 6 + usize::from(self.last_save.is_some());
        let panel = page.cut_top(rows as f32 * 50.0 + 26.0).centred(360.0, f32::MAX);
        ui.fill(panel, 16.0, GLASS);
        let mut list = panel.inset(16.0, 16.0);
        if ui.button(list.row(44.0), "New game") {
            cx.open(NewGame::new(cx));
        }
        if let Some(save) = &self.last_save
            && ui.button(list.row(44.0), &format!("Continue: {}", save.cells[0]))
        {
            let opened = (save.open)(cx);
            cx.go = cx.report(opened);
        }
        if ui.button(list.row(44.0), "Load a game") {
            let table = saves::table(cx);
            cx.open(table);
        }
        if ui.button(list.row(44.0), "Leaderboard") {
            let table = scores::table(cx, None);
            cx.open(table);
        }
        if ui.button(list.row(44.0), "Settings") {
            cx.open(Options::default());
        }
        if ui.button(list.row(44.0), "Rules and keys") || ui.pressed(Key::F1) {
            cx.open(Guide);
        }
        if ui.button(list.row(44.0), "Back") || ui.pressed(Key::Escape) {
            cx.back();
        }
    }

    fn uncover(&mut self, cx: &mut Context) {
        *self = Self::new(cx);
    }
}
