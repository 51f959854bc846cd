//! The settings, beside a preview that the computer plays.

use super::{board::Board, keys::Keys};
use crate::art::{Backdrop, BlockStyle, Tune};
use crate::settings::{Rival, Settings};
use crate::shell::{Context, Screen};
use crate::toolkit::paint::Rect;
use crate::toolkit::ui::{Ui, format::variant, theme::*};
use tetris_core::{Board as Size, Config, Game, Goal, Opponent, TICKS_PER_SECOND, time_per_row};

#[derive(Default)]
pub struct Options {
    preview: Option<Game>,
    /// Ticks of the preview that are due and not yet played.
    owed: f32,
}

impl Screen for Options {
    fn title(&self) -> String {
        "Settings".into()
    }

    fn show(&mut self, ui: &mut Ui, cx: &mut Context) {
        cx.settings.background.fill_window(ui);
        let Some(mut page) = ui.page("Settings", 1060.0, 560.0) else { return cx.back() };
        let mut list = page.cut_left(340.0);
        let (h, s) = ((list.h / 16.0).floor(), &mut cx.settings);
        let ticks =
            |ticks: u32| format!("{} ms", (ticks * 1000 + TICKS_PER_SECOND / 2) / TICKS_PER_SECOND);
        let speed =
            |level| format!("{level}  ({} ms a row)", time_per_row(level).as_millis().max(1));
        ui.number(list.row(h), "Starting level", &mut s.level, Config::LEVELS, speed);
        ui.number(list.row(h), "Rows", &mut s.rows, Size::ROWS, |rows| rows.to_string());
        ui.number(list.row(h), "Columns", &mut s.cols, Size::COLS, |cols| cols.to_string());
        ui.choice(list.row(h), "Goal", &mut s.goal, Goal::ALL, variant);
        players(ui, &mut list, h, s);
        ui.choice(list.row(h), "Blocks", &mut s.blocks, &BlockStyle::ALL, variant);
        ui.choice(list.row(h), "Background", &mut s.background, &Backdrop::ALL, variant);
        ui.choice(list.row(h), "Music", &mut s.music, &[true, false], |&on| {
            if on { "Playing" } else { "Paused" }.into()
        });
        ui.choice(list.row(h), "Tune", &mut s.tune, &Tune::ALL, variant);
        ui.number(list.row(h), "Volume", &mut s.volume, Settings::VOLUME, |volume| {
            volume.to_string()
        });
        ui.number(list.row(h), "Delay (DAS)", &mut s.das, Config::DAS, ticks);
        ui.number(list.row(h), "Repeat (ARR)", &mut s.arr, Config::ARR, ticks);
        if ui.button(list.row(h), "Keys") {
            cx.open(Keys::default());
        }

        page.cut_left(18.0);
        let settings = &cx.settings;
        if self
            .preview
            .as_ref()
            .is_none_or(|game| *game.config() != settings.config() || game.end().is_some())
        {
            let fresh = Game::new(settings.config(), 7).ok();
            // It opens with some blocks to look at, unless the game does not last that long.
            self.preview.clone_from(&fresh);
            (0..900).for_each(|_| self.tick());
            self.preview = self.preview.take().filter(|game| game.end().is_none()).or(fresh);
        }
        let Some(game) = &self.preview else { return };
        settings.background.paint(ui, page);
        ui.border(page, 0.0, 1.0, HOVERED);
        // Two players are shown at half size, as they would be in a window twice as large.
        let count = settings.players as f32;
        ui.scale /= count;
        let mut stage = Rect::new(page.x * count, page.y * count, page.w * count, page.h * count)
            .inset(0.0, 8.0);
        for _ in 0..settings.players {
            Board::fitting(ui, stage.cut_left(page.w).inset(8.0, 0.0), game).draw(
                ui,
                game,
                "Preview",
                Some(settings.blocks),
            );
        }
        ui.scale *= count;
    }

    fn advance(&mut self, seconds: f32, _: &Ui, _: &mut Context) -> bool {
        let before = self.preview.as_ref().map(Game::active);
        self.owed += seconds * TICKS_PER_SECOND as f32;
        (0..self.owed as u32).for_each(|_| self.tick());
        self.owed = self.owed.fract();
        self.preview.as_ref().map(Game::active) != before
    }

    fn has_music(&self) -> bool {
        true
    }
}

impl Options {
    fn tick(&mut self) {
        if let Some(game) = &mut self.preview {
            game.step(&Opponent::new(14).inputs(game));
        }
    }
}

/// The rows that choose one player or two, and who the second is.
pub fn players(ui: &mut Ui, list: &mut Rect, height: f32, settings: &mut Settings) {
    ui.choice(list.row(height), "Players", &mut settings.players, &[1, 2], u32::to_string);
    if settings.players == 2 {
        let name = |&rival: &Rival| match rival {
            Rival::Person => "A person".into(),
            strength => format!("{strength:?} computer"),
        };
        ui.choice(list.row(height), "Opponent", &mut settings.opponent, &Rival::ALL, name);
    }
}
