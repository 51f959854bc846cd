//! The replay viewer, for any game that has a [`Scene`].

use crate::shell::transport::{self, Transport};
use crate::shell::{Context, Screen, host::Stopwatch};
use crate::toolkit::input::Key;
use crate::toolkit::paint::Rect;
use crate::toolkit::ui::{Icon, Ui};
use persistence::{Recording, Simulation};

/// How a game is shown, with whatever that must remember between frames.
pub trait Scene<S> {
    /// The keys that it responds to.
    const HELP: &[(&[Key], &str)] = &[];

    fn ticks_per_second(game: &S) -> f64;

    /// Called after each tick.
    fn observe(&mut self, game: &S, cx: &Context);

    /// Lets real time pass. Returns whether the scene looks different for it.
    fn animate(&mut self, seconds: f32, ui: &Ui) -> bool;

    fn show(&mut self, ui: &mut Ui, area: Rect, game: &S, cx: &Context);
}

pub struct Viewer<S: Simulation, V> {
    recording: Recording<S>,
    scene: V,
    transport: Transport,
    helping: bool,
}

impl<S: Simulation, V: Scene<S>> Viewer<S, V> {
    /// Plays from where `recording` stands.
    pub fn new(recording: Recording<S>, scene: V) -> Self {
        let transport = Transport::new(V::ticks_per_second(recording.game()));
        Self { recording, scene, transport, helping: false }
    }

    /// Goes to `tick`, and waits there.
    pub fn pause_at(&mut self, tick: u64, cx: &mut Context) -> persistence::Result<()> {
        self.transport.paused = true;
        self.recording.seek_near(tick)?;
        while self.recording.game().tick() < tick && self.recording.advance()? {
            self.scene.observe(self.recording.game(), cx);
        }
        let (first, last) = (self.recording.first_tick(), self.recording.last_tick());
        if !(first..=last).contains(&tick) {
            cx.notify(format!("There is no tick {tick}: the replay runs from {first} to {last}."));
        }
        Ok(())
    }
}

impl<S: Simulation, V: Scene<S>> Screen for Viewer<S, V> {
    fn title(&self) -> String {
        if self.transport.paused { "Replay, paused" } else { "Replay" }.into()
    }

    fn show(&mut self, ui: &mut Ui, cx: &mut Context) {
        let help = ui.under(self.helping, |ui| {
            let mut area = ui.bounds();
            let mut bar = ui.toolbar(area.cut_bottom(Ui::TOOLBAR));
            self.scene.show(ui, area, self.recording.game(), cx);
            if ui.tool(bar.cut_left(38.0), Icon::Back, Key::Escape, false) {
                cx.back();
            }
            bar.cut_left(14.0);
            let help = ui.tool(bar.cut_right(38.0), Icon::Help, Key::F1, false);
            let ended =
                self.transport.paused && self.recording.game().tick() == self.recording.last_tick();
            self.transport.bar(ui, bar, &self.recording);
            if ended && !self.transport.paused {
                self.transport.seek(self.recording.first_tick());
            }
            help
        });
        self.helping = help || self.helping && !ui.help(&[&transport::HELP, V::HELP].concat());
    }

    fn advance(&mut self, seconds: f32, ui: &Ui, cx: &mut Context) -> bool {
        let frame = Stopwatch::start(&cx.host);
        let moved = self.transport.run(seconds, frame, &mut self.recording, |recording| {
            let went_on = recording.advance()?;
            if went_on {
                self.scene.observe(recording.game(), cx);
            }
            Ok(went_on)
        });
        cx.report(moved).unwrap_or(true) | self.scene.animate(seconds, ui)
    }
}
