//! The dialogs that lie over a run, and what their choices do.

use super::Run;
use crate::savanna::summary::{self, Next};
use crate::savanna::{experiment, saves, scene::Savanna};
use crate::shell::{Context, transport, viewer::Scene};
use crate::toolkit::input::Key;
use crate::toolkit::ui::Ui;

const HELP: [(&[Key], &str); 8] = [
    (&[Key::A], "Add one; hold for more"),
    (&[Key::X], "Remove the animal you follow"),
    (&[Key::Key1, Key::Key2, Key::Key3], "Make clicks follow, add or remove"),
    (&[Key::W], "Change the weather"),
    (&[Key::E], "Experiment with parameters"),
    (&[Key::C], "Export the charts' data"),
    (&[Key::F2, Key::F5], "Write the replay, save"),
    (&[Key::Escape], "Menu: save, load, end the run"),
];

#[derive(Clone, Copy, PartialEq)]
pub enum Dialog {
    Menu,
    Help,
    Experiment,
    Summary,
}

impl Run {
    pub(super) fn show_dialog(&mut self, ui: &mut Ui, cx: &mut Context) {
        match self.dialog {
            Some(Dialog::Menu) => self.menu(ui, cx),
            Some(Dialog::Summary) => self.summary(ui, cx),
            Some(Dialog::Help) => self.help(ui),
            Some(Dialog::Experiment) => self.experiment(ui),
            None => {}
        }
    }

    fn menu(&mut self, ui: &mut Ui, cx: &mut Context) {
        let mut body = ui.dialog("Savanna", 280.0, 282.0);
        if ui.button(body.row(42.0), "Resume") || ui.pressed(Key::Escape) {
            self.dialog = None;
        }
        if ui.button(body.row(42.0), "Save") {
            self.save(cx);
        }
        if ui.button(body.row(42.0), "Load") {
            let table = saves::table(cx);
            cx.open(table);
        }
        if ui.button(body.row(42.0), "Export the data") {
            self.export(cx);
        }
        if ui.button(body.row(42.0), "Write the replay") {
            cx.announce_replay(self);
        }
        if ui.button(body.row(42.0), "End the run") {
            self.end(cx);
        }
    }

    fn help(&mut self, ui: &mut Ui) {
        let closed = ui.help(&[&transport::HELP, Savanna::HELP, &HELP].concat());
        if closed {
            self.dialog = None;
        }
    }

    fn experiment(&mut self, ui: &mut Ui) {
        let world = self.live.game();
        let closed =
            experiment::dialog(ui, world, &mut self.scene.species, &mut self.tools.pending);
        if closed {
            self.dialog = None;
        }
    }

    fn summary(&mut self, ui: &mut Ui, cx: &mut Context) {
        let next = summary::dialog(ui, self.live.game(), &mut self.scene);
        if matches!(next, Some(Next::SameSeed | Next::NewSeed | Next::NewSettings)) {
            self.live.finish(cx);
        }
        match next {
            Some(Next::SameSeed) => self.restart(Some(self.live.game().seed()), cx),
            Some(Next::NewSeed) => self.restart(None, cx),
            Some(Next::NewSettings) => cx.back(),
            Some(Next::LookBack) => {
                self.dialog = None;
                self.transport.paused = true;
            }
            Some(Next::WriteReplay) => cx.announce_replay(self),
            Some(Next::Export) => self.export(cx),
            None => {}
        }
    }

    /// Starts again from the scenario as it was before any experiment.
    fn restart(&mut self, seed: Option<u64>, cx: &mut Context) {
        if cx.report(self.live.recording.seek_near(0)).is_some() {
            cx.go = cx.report(Self::start(cx, self.live.game().scenario().clone(), seed));
        }
    }
}
