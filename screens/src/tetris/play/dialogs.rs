//! The pause menu and the result, and what their choices do.

use super::{COUNT_FROM, Phase, Play, RESULT_DELAY};
use crate::settings::bindings::Action;
use crate::shell::{Context, Go};
use crate::tetris::result::{self, Next};
use crate::tetris::{contest::Contest, options::Options, scene, scores};
use crate::toolkit::input::{Event, Key};
use crate::toolkit::ui::Ui;

/// The game's keys choose nothing in the result until they have been left alone for so long.
const CALM_SECONDS: f32 = 1.0;

#[derive(Clone, Copy)]
enum Choice {
    Retry,
    Settings,
    Save,
    Guide,
    KeepReplay,
    Leave,
    Abandon,
    Home,
}

const CHOICES: [[(&str, Choice); 2]; 4] = [
    [("Start again", Choice::Retry), ("Settings", Choice::Settings)],
    [("Save", Choice::Save), ("Rules and keys", Choice::Guide)],
    [("Save and leave", Choice::Leave), ("Keep the replay", Choice::KeepReplay)],
    [("Home", Choice::Home), ("Abandon", Choice::Abandon)],
];

impl<S: Contest> Play<S> {
    /// Takes the event, and returns true, if it is a press of one of the players' keys.
    pub(super) fn takes_game_key(&self, ui: &mut Ui, cx: &Context) -> bool {
        let Some(Event::KeyDown(key)) = ui.event() else { return false };
        self.controls.meaning(key, &cx.settings.keys).is_some() && ui.repeated(key)
    }

    /// Someone who taps on through a top-out must not dismiss the result unseen.
    pub(super) fn ignore_late_keys(&mut self, ui: &mut Ui, cx: &Context) {
        let Phase::Over { calm, .. } = self.phase else { return };
        let is_late = calm < CALM_SECONDS && self.takes_game_key(ui, cx);
        if let Phase::Over { calm, .. } = &mut self.phase
            && is_late
        {
            *calm = 0.0;
        }
        // However slowly it is tapped, the usual key for a hard drop presses no button.
        if cx.settings.keys.solo(Action::Retry) != Key::Space {
            ui.repeated(Key::Space);
        }
    }

    pub(super) fn dialog(&mut self, ui: &mut Ui, cx: &mut Context) {
        let retry = cx.settings.keys.solo(Action::Retry);
        let is_free = self.controls.meaning(retry, &cx.settings.keys).is_none();
        match self.phase {
            Phase::Paused => self.pause_menu(ui, cx),
            Phase::Over { seconds, .. } if seconds >= RESULT_DELAY => self.result(ui, cx),
            _ => {}
        }
        if is_free && ui.pressed(retry) {
            self.retry(cx);
        }
    }

    fn pause_menu(&mut self, ui: &mut Ui, cx: &mut Context) {
        let mut body = ui.dialog("Paused", 360.0, 234.0);
        if ui.button(body.row(42.0), "Resume") || ui.pressed(Key::Escape) || ui.pressed(Key::P) {
            self.phase = Phase::Ready(COUNT_FROM);
        }
        let by_key = ui.pressed(Key::F1).then_some(Choice::Guide);
        match ui.buttons(&mut body, CHOICES).or(by_key) {
            Some(Choice::Retry) => self.retry(cx),
            Some(Choice::Settings) => cx.open(Options::over_game()),
            Some(Choice::Save) => _ = self.save(cx),
            Some(Choice::Guide) => cx.open(self.guide()),
            Some(Choice::KeepReplay) => cx.announce_replay(self),
            Some(Choice::Leave) => {
                let is_saved = self.save(cx);
                cx.go = is_saved.then_some(Go::Back);
            }
            Some(Choice::Abandon) => {
                self.abandon(cx);
                cx.back();
            }
            Some(Choice::Home) => cx.home(),
            None => {}
        }
    }

    fn result(&mut self, ui: &mut Ui, cx: &mut Context) {
        let Phase::Over { outcome, .. } = &self.phase else { return };
        match result::dialog(ui, outcome, &self.live.game().boards(), &self.scene) {
            Some(Next::PlayAgain) => self.retry(cx),
            Some(Next::Watch) => {
                let mut recording = self.live.recording.clone();
                if cx.report(recording.seek(0)).is_some() {
                    cx.open(scene::viewer(recording, self.name()));
                }
            }
            Some(Next::Leaderboard) => {
                let table = scores::table(cx, outcome.rank.as_ref());
                cx.open(table);
            }
            Some(Next::Menu) => cx.back(),
            Some(Next::Home) => cx.home(),
            None => {}
        }
    }
}
