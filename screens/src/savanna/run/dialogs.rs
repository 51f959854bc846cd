//! The dialogs that lie over a run, and what their choices do.

use super::Run;
use crate::savanna::summary::{self, Next};
use crate::savanna::{saves, scene::Savanna, setup::Setup};
use crate::shell::{ANYWHERE, Context, Go, transport, viewer::Scene};
use crate::toolkit::input::Key;
use crate::toolkit::ui::Ui;
use eco_core::Scenario;

const HELP: [(&[Key], &str); 9] = [
    (&[Key::A], "Add one; hold for more"),
    (&[Key::X], "Remove the animal you follow"),
    (&[Key::Key1, Key::Key2, Key::Key3], "Make clicks follow, add or remove"),
    (&[Key::T], "Take over an animal, or let go"),
    (&[Key::W], "Change the weather"),
    (&[Key::E], "Experiment with parameters"),
    (&[Key::C], "Export the charts' data"),
    (&[Key::F2, Key::F5], "Keep the replay, save"),
    (&[Key::Escape], "Menu: save, load, end the run"),
];

#[derive(Clone, Copy, PartialEq)]
pub enum Dialog {
    Menu,
    Help,
    Summary,
}

impl Run {
    pub(super) fn show_dialog(&mut self, ui: &mut Ui, cx: &mut Context) {
        match self.dialog {
            Some(Dialog::Menu) => self.menu(ui, cx),
            Some(Dialog::Summary) => self.summary(ui, cx),
            Some(Dialog::Help) => self.help(ui),
            None => {}
        }
    }

    fn menu(&mut self, ui: &mut Ui, cx: &mut Context) {
        let mut body = ui.dialog(&self.scene.name, 280.0, 378.0);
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
        if ui.button(body.row(42.0), "Keep the replay") {
            cx.announce_replay(self);
        }
        if ui.button(body.row(42.0), "End the run") {
            self.end(cx);
        }
        if ui.button(body.row(42.0), "New settings") {
            self.set_up_again(cx);
        }
        if ui.button(body.row(42.0), "Home") {
            cx.home();
        }
    }

    fn help(&mut self, ui: &mut Ui) {
        let closed = ui.help(&[&transport::HELP, Savanna::HELP, &HELP, &ANYWHERE].concat());
        if closed {
            self.dialog = None;
        }
    }

    fn summary(&mut self, ui: &mut Ui, cx: &mut Context) {
        let next = summary::dialog(ui, cx, self.live.game(), &mut self.scene);
        if matches!(next, Some(Next::SameSeed | Next::NewSeed | Next::NewSettings | Next::Home)) {
            self.live.finish(cx);
        }
        match next {
            Some(Next::SameSeed) => self.restart(Some(self.live.game().seed()), cx),
            Some(Next::NewSeed) => self.restart(None, cx),
            Some(Next::NewSettings) => self.set_up_again(cx),
            Some(Next::LookBack) => {
                self.dialog = None;
                self.transport.paused = true;
            }
            Some(Next::Home) => cx.home(),
            Some(Next::Export) => self.export(cx),
            None => {}
        }
    }

    /// The scenario as it was before any experiment. The run is left at its start.
    fn first_scenario(&mut self, cx: &mut Context) -> Option<Scenario> {
        cx.report(self.live.recording.seek_near(0))?;
        Some(self.live.game().scenario().clone())
    }

    fn restart(&mut self, seed: Option<u64>, cx: &mut Context) {
        if let Some(scenario) = self.first_scenario(cx) {
            cx.go = cx.report(Self::start(cx, scenario, seed, self.scene.name.clone()));
        }
    }

    fn set_up_again(&mut self, cx: &mut Context) {
        if let Some(scenario) = self.first_scenario(cx) {
            cx.go = Some(Go::Menu(Box::new(Setup::again(cx, &scenario, &self.scene.name))));
        }
    }
}
