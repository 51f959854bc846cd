//! The menu that every game of Tetris starts from.

use super::records::{self, Bests, Matches};
use super::{exchange::Exchange, guide::Guide, modes::Mode, new_game::NewGame, options::Options};
use super::{rule_sets, saves, scores};
use crate::art::BlockStyle;
use crate::shell::table::Row;
use crate::shell::{Context, Screen};
use crate::toolkit::input::Key;
use crate::toolkit::paint::{Rect, Style};
use crate::toolkit::ui::{Ui, theme::*};
use anyhow::Result;
use tetris_core::Config;

/// The word TETRIS, as rows of blocks.
const LOGO: &str = "ZZZ.LLL.OOO.SS..I..TT/.Z..L....O..S.S.I.T../.Z..LL...O..SS..I..T./.Z..L....O..S.S.I...T/.Z..LLL..O..S.S.I.TT.";
const CONTINUE_PICTURE: &str = "....T../.....T./TTTTTTT/.....T./....T..";
const CARD: f32 = 184.0;
const GAP: f32 = 10.0;

pub struct Menu {
    last_save: Option<Row>,
    bests: Bests,
    matches: Matches,
    rule_sets: Vec<String>,
    /// The chosen rule set.
    rules: Result<Config>,
    /// Whether the focus has gone to the mode that was played last.
    is_focused: bool,
}

impl Menu {
    pub fn new(cx: &mut Context) -> Self {
        let name = cx.settings.name.clone();
        Self {
            // This comes first, since it waits for what is still being written.
            last_save: saves::latest_unfinished(cx),
            bests: Bests::of(&name, cx),
            matches: Matches::of(&name, cx),
            rule_sets: rule_sets::names(&*cx.store),
            rules: rule_sets::rules(&cx.settings.rules, &*cx.store),
            is_focused: false,
        }
    }

    fn choose_rules(&mut self, ui: &mut Ui, mut row: Rect, cx: &mut Context) {
        let area = row.cut_left((row.w - GAP) / 2.0);
        if ui.choice(area, "Rule set", &mut cx.settings.rules, &self.rule_sets, rule_sets::title) {
            self.rules = rule_sets::rules(&cx.settings.rules, &*cx.store);
        }
        let row = row.inset(GAP + 6.0, 0.0);
        match self.rules.as_ref().map(Config::preset) {
            Ok(Some(preset)) => ui.text(row, preset.description(), NOTE),
            Ok(None) => ui.text(row, "Your own rules. Their games are not ranked.", NOTE),
            Err(_) => {
                ui.text(row, "These rules cannot be played. Choose a mode to see why.", ERROR)
            }
        };
    }

    /// How the player has done in a mode, under the chosen rules.
    fn record(&self, mode: Mode, cx: &Context) -> Option<String> {
        let config = mode.chosen(&cx.settings).config(self.rules.as_ref().ok()?.clone());
        if let Mode::Solo(_) = mode {
            return self.bests.like(&config).map(|best| format!("Best {}", records::result(best)));
        }
        let (won, played) = self.matches.tally(&config, mode == Mode::Computer);
        (played > 0).then(|| format!("Won {won} of {played}"))
    }

    fn cards(&self, ui: &mut Ui, page: &mut Rect, cx: &mut Context) {
        let rows = [(); 2].map(|()| Rect { h: CARD, ..page.cut_top(CARD + GAP) });
        let areas = rows.map(|row| row.columns::<4>(GAP));
        let blocks = cx.settings.blocks;
        for (&area, mode) in areas.as_flattened().iter().zip(Mode::ALL) {
            if ui.tile(area) {
                cx.open(NewGame::new(mode, cx));
            }
            let foot = card(ui, area, (blocks, mode.picture()), &mode.name(), mode.about());
            match self.record(mode, cx) {
                Some(record) => ui.text(foot, record, RECORD),
                None => ui.text(foot, "No record yet", NOTE.color(MUTED.alpha(0.6)).centre()),
            };
        }
        let last = areas[1][3];
        let Some(save) = &self.last_save else {
            ui.border(last, RADIUS, 1.0, CONTROL);
            ui.text(last.inset(20.0, 0.0), "A game that you leave will wait here.", NOTE.centre());
            return;
        };
        if ui.tile(last) {
            let opened = (save.open)(cx);
            cx.go = cx.report(opened);
        }
        let foot = card(ui, last, (blocks, CONTINUE_PICTURE), "Continue", &save.cells[0]);
        ui.text(foot, &save.cells[1], RECORD);
    }
}

const RECORD: Style = BODY.size(14.0).bold().color(ACCENT).centre();

/// Draws a picture and two lines on a tile. Returns the room for a third.
fn card(ui: &mut Ui, area: Rect, picture: (BlockStyle, &str), title: &str, about: &str) -> Rect {
    let mut area = area.inset(6.0, 14.0);
    let (blocks, rows) = picture;
    let side = 100.0 / rows.split('/').count() as f32;
    ui.art(area.cut_top(68.0), ("mode", picture), |pen| blocks.draw_rows(pen, side, rows));
    area.cut_top(10.0);
    ui.text(area.cut_top(28.0), title, HEADING.size(19.0).centre());
    ui.text(area.cut_top(20.0), about, NOTE.size(12.5).centre());
    area.moved(0.0, 4.0)
}

impl Screen for Menu {
    fn title(&self) -> String {
        "Tetris menu".into()
    }

    fn show(&mut self, ui: &mut Ui, cx: &mut Context) {
        if !self.is_focused {
            self.is_focused = true;
            let last = Mode::ALL.iter().position(|&mode| mode == Mode::of(&cx.settings));
            // The rule set is the first widget.
            ui.focus_on(1 + last.unwrap_or(0));
        }
        cx.settings.background.fill_window(ui);
        let mut page = cx.page(ui, "", 860.0, 488.0);
        let style = cx.settings.blocks;
        let logo = Rect { y: page.y - 56.0, h: 45.0, ..page }.centred(200.0, 45.0);
        ui.art(logo, ("logo", style), |pen| style.draw_rows(pen, 20.0, LOGO));
        self.choose_rules(ui, page.cut_top(42.0), cx);
        page.cut_top(GAP + 2.0);
        self.cards(ui, &mut page, cx);

        let [load, ranks, settings, guide, exchange] = page.cut_bottom(42.0).columns(GAP);
        if ui.button(load, "Load a game") {
            let table = saves::table(cx);
            cx.open(table);
        }
        if ui.button(ranks, "Leaderboard") {
            let table = scores::table(cx, None);
            cx.open(table);
        }
        if ui.button(settings, "Settings") {
            cx.open(Options::default());
        }
        if ui.button(guide, "Rules and keys") || ui.pressed(Key::F1) {
            cx.open(Guide(self.rules.as_ref().ok().and_then(Config::preset)));
        }
        if ui.button(exchange, "Import, export") {
            cx.open(Exchange::default());
        }
    }

    fn uncover(&mut self, cx: &mut Context) {
        *self = Self { is_focused: self.is_focused, ..Self::new(cx) };
    }
}
