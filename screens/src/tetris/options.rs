//! The settings, beside a preview that the computer plays.

use super::board::{Board, Shown};
use super::{computer::Computer, figures::seconds, keys::Keys, rule_sets};
use crate::art::{Backdrop, BlockStyle, Tune};
use crate::settings::{Rival, Settings};
use crate::shell::{Context, Screen};
use crate::toolkit::paint::Rect;
use crate::toolkit::ui::{Ui, theme::*};
use tetris_core::{Board as Size, Config, Game, Goal, Handling, TICKS_PER_SECOND};

const PREVIEW_SEED: u64 = 7;
/// The preview opens this far into its game, so that there are blocks to look at.
const HEAD_START_TICKS: u32 = 900;
/// Multiples of gravity. The last takes a piece to the floor in one tick.
const SOFT_DROPS: [u32; 7] = [2, 5, 10, 20, 40, 80, *Config::SOFT_DROP_FACTORS.end()];

#[derive(Default)]
pub struct Options {
    /// Whether it was opened from a game in progress.
    is_over_game: bool,
    /// The chosen rule set, once it has been read.
    rules: Option<Config>,
    /// Whose handling shows: 0 or 1.
    player: usize,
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
        let read = || rule_sets::rules(&cx.settings.rules, &*cx.store).unwrap_or_default();
        let rules = self.rules.get_or_insert_with(read).clone();
        self.controls(ui, page.cut_left(340.0), &rules, cx);
        page.cut_left(18.0);
        if self.is_over_game {
            let note = "The level, the size and the handling count from the next game on.";
            ui.text(page.cut_bottom(26.0), note, NOTE.size(12.5).centre());
        } else if rule_sets::fixes_handling(&rules) {
            ui.text(
                page.cut_bottom(26.0),
                "This rule set has a handling of its own.",
                NOTE.centre(),
            );
        }
        let mut config = cx.settings.config(rules);
        config.goal = Goal::Endless;
        self.keep_previewing(config);
        if let Some(game) = &self.preview {
            cx.settings.background.paint(ui, page);
            ui.border(page, 0.0, 1.0, HOVERED);
            let shown =
                Shown { name: "Preview", style: Some(cx.settings.blocks), ..Shown::default() };
            Board::fitting(ui, page.inset(8.0, 8.0), game).draw(ui, game, &shown);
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
    pub fn over_game() -> Self {
        Self { is_over_game: true, ..Self::default() }
    }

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

    fn controls(&mut self, ui: &mut Ui, mut list: Rect, rules: &Config, cx: &mut Context) {
        let height = (list.h / 16.0).floor();
        let settings = &mut cx.settings;
        let plain = |number: u32| number.to_string();
        level(ui, list.row(height), &mut settings.level, Some(rules));
        ui.number(list.row(height), "Rows", &mut settings.rows, Size::ROWS, plain);
        ui.number(list.row(height), "Columns", &mut settings.cols, Size::COLS, plain);

        let Settings { blocks, background, music, tune, volume, fullscreen, .. } = settings;
        let playing = |on| if on { "Playing" } else { "Paused" };
        let filling = |on| if on { "Full screen" } else { "In a window" };
        ui.choice(list.row(height), "Blocks", blocks, &BlockStyle::ALL, BlockStyle::name);
        ui.choice(list.row(height), "Background", background, &Backdrop::ALL, Backdrop::name);
        if ui.choice(list.row(height), "Picture", &mut cx.is_fullscreen, &[false, true], filling) {
            *fullscreen = cx.is_fullscreen;
        }
        ui.choice(list.row(height), "Music", music, &[true, false], playing);
        ui.choice(list.row(height), "Tune", tune, &Tune::ALL, Tune::name);
        ui.number(list.row(height), "Volume", volume, Settings::VOLUME, plain);

        let whose = |player: usize| ["First player", "Second player"][player];
        ui.choice(list.row(height), "Handling of", &mut self.player, &[0, 1], whose);
        let mut handlings = settings.handlings();
        handling(ui, &mut list, height, &mut handlings[self.player]);
        settings.set_handlings(handlings);
        if ui.button(list.row(height), "Keys") {
            cx.open(Keys::default());
        }
    }
}

fn play(game: &mut Game, ticks: u32) {
    let computer = Computer::new(Rival::Medium);
    for _ in 0..ticks {
        game.step(&computer.inputs(game));
    }
}

/// The row that chooses the starting level, and gives its speed under these rules.
pub fn level(ui: &mut Ui, area: Rect, level: &mut u32, rules: Option<&Config>) {
    let name = |level: u32| match rules.map(|config| config.rules.time_per_row(level)) {
        Some(time) => format!("{level}  ({} ms a row)", time.as_millis().max(1)),
        None => level.to_string(),
    };
    ui.number(area, "Starting level", level, Config::LEVELS, name);
}

fn handling(ui: &mut Ui, list: &mut Rect, height: f32, handling: &mut Handling) {
    let time = |ticks: u32| match ticks {
        0 => "At once".into(),
        _ => format!("{:.0} ms", 1000.0 * seconds(ticks.into())),
    };
    let factor = |factor: u32| match factor == *Config::SOFT_DROP_FACTORS.end() {
        true => "At once".into(),
        false => format!("{factor} × gravity"),
    };
    ui.number(list.row(height), "Delay (DAS)", &mut handling.das, Config::DAS, time);
    ui.number(list.row(height), "Repeat (ARR)", &mut handling.arr, Config::ARR, time);
    ui.choice(list.row(height), "Soft drop", &mut handling.soft_drop_factor, &SOFT_DROPS, factor);
}
