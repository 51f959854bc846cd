//! The settings, beside a preview that the computer plays.

use super::board::{Board, seconds};
use super::{keys::Keys, players::computer};
use crate::art::{Backdrop, BlockStyle, Tune};
use crate::settings::{Rival, Settings};
use crate::shell::{Context, Screen};
use crate::toolkit::paint::Rect;
use crate::toolkit::ui::{Ui, format, theme::*};
use tetris_core::{Board as Size, Config, Game, Goal, TICKS_PER_SECOND, time_per_row};

const PREVIEW_SEED: u64 = 7;
/// The preview opens this far into its game, so that there are blocks to look at.
const HEAD_START_TICKS: u32 = 900;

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
        let mut page = cx.page(ui, "Settings", 1060.0, 560.0);
        controls(ui, page.cut_left(340.0), cx);
        page.cut_left(18.0);
        self.keep_previewing(cx.settings.config());
        if let Some(game) = &self.preview {
            preview(ui, page, game, &cx.settings);
        }
    }

    fn advance(&mut self, seconds: f32, _: &Ui, _: &mut Context) -> bool {
        let Some(game) = &mut self.preview else { return false };
        let before = game.active();
        self.owed += seconds * TICKS_PER_SECOND as f32;
        play(game, self.owed as u32);
        self.owed = self.owed.fract();
        game.active() != before
    }

    fn has_music(&self) -> bool {
        true
    }
}

impl Options {
    /// Starts another preview if the last one has ended, or was for other settings.
    fn keep_previewing(&mut self, config: Config) {
        if let Some(game) = &self.preview
            && *game.config() == config
            && game.end().is_none()
        {
            return;
        }
        self.preview = Game::new(config, PREVIEW_SEED).ok();
        if let Some(mut later) = self.preview.clone() {
            play(&mut later, HEAD_START_TICKS);
            // On a tiny board, the game does not last that long.
            if later.end().is_none() {
                self.preview = Some(later);
            }
        }
    }
}

fn play(game: &mut Game, ticks: u32) {
    for _ in 0..ticks {
        game.step(&computer(Rival::Medium).inputs(game));
    }
}

fn controls(ui: &mut Ui, mut list: Rect, cx: &mut Context) {
    let height = (list.h / 16.0).floor();
    let Settings { level, rows, cols, goal, .. } = &mut cx.settings;
    let plain = |number: u32| number.to_string();
    let speed = |level| format!("{level}  ({} ms a row)", time_per_row(level).as_millis().max(1));
    ui.number(list.row(height), "Starting level", level, Config::LEVELS, speed);
    ui.number(list.row(height), "Rows", rows, Size::ROWS, plain);
    ui.number(list.row(height), "Columns", cols, Size::COLS, plain);
    ui.choice(list.row(height), "Goal", goal, Goal::ALL, format::capitalised);
    players(ui, &mut list, height, &mut cx.settings);

    let Settings { blocks, background, music, tune, volume, das, arr, .. } = &mut cx.settings;
    let playing = |on| if on { "Playing" } else { "Paused" };
    ui.choice(list.row(height), "Blocks", blocks, &BlockStyle::ALL, BlockStyle::name);
    ui.choice(list.row(height), "Background", background, &Backdrop::ALL, Backdrop::name);
    ui.choice(list.row(height), "Music", music, &[true, false], playing);
    ui.choice(list.row(height), "Tune", tune, &Tune::ALL, Tune::name);
    ui.number(list.row(height), "Volume", volume, Settings::VOLUME, plain);

    let milliseconds = |ticks: u32| format!("{:.0} ms", 1000.0 * seconds(ticks.into()));
    ui.number(list.row(height), "Delay (DAS)", das, Config::DAS, milliseconds);
    ui.number(list.row(height), "Repeat (ARR)", arr, Config::ARR, milliseconds);
    if ui.button(list.row(height), "Keys") {
        cx.open(Keys::default());
    }
}

fn preview(ui: &mut Ui, area: Rect, game: &Game, settings: &Settings) {
    settings.background.paint(ui, area);
    ui.border(area, 0.0, 1.0, HOVERED);
    // Two players are shown at half size, as they would be in a window twice as large.
    let count = settings.players as f32;
    ui.scale /= count;
    let enlarged = Rect::new(area.x * count, area.y * count, area.w * count, area.h * count);
    let mut stage = enlarged.inset(0.0, 8.0);
    for _ in 0..settings.players {
        let board = Board::fitting(ui, stage.cut_left(area.w).inset(8.0, 0.0), game);
        board.draw(ui, game, "Preview", Some(settings.blocks));
    }
    ui.scale *= count;
}

/// The rows that choose one player or two, and who the second is.
pub fn players(ui: &mut Ui, list: &mut Rect, height: f32, settings: &mut Settings) {
    ui.choice(list.row(height), "Players", &mut settings.players, &[1, 2], |n| n.to_string());
    if settings.players == 2 {
        let name = |rival: Rival| match rival {
            Rival::Person => "A person".into(),
            strength => format!("{} computer", format::capitalised(strength.name())),
        };
        ui.choice(list.row(height), "Opponent", &mut settings.opponent, &Rival::ALL, name);
    }
}
