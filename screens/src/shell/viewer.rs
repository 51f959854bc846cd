//! The replay viewer, for any game that has a [`Scene`].

use crate::shell::transport::{self, Transport};
use crate::shell::{ANYWHERE, Context, Screen, host::Stopwatch};
use crate::toolkit::input::Key;
use crate::toolkit::paint::Rect;
use crate::toolkit::sound::Sound;
use crate::toolkit::ui::{Icon, Ui, format};
use persistence::{Recording, Simulation};

/// How a game is shown, with whatever that must remember between frames.
pub trait Scene<S> {
    /// The keys that it responds to.
    const HELP: &[(&[Key], &str)] = &[];

    fn ticks_per_second(game: &S) -> f64;

    /// A time in the game, as it is written.
    fn clock(_game: &S, seconds: f64) -> String {
        format::clock(seconds)
    }

    /// Called after each tick. There is no `sound` for one that a seek passes over.
    fn observe(&mut self, game: &S, sound: Option<&Sound>);

    /// Called after a jump in time, to drop what belongs to another moment.
    fn forget(&mut self) {}

    /// Called in each frame with the multiple of real time at which the game runs, or 0.
    fn set_speed(&mut self, _speed: f64) {}

    /// Lets real time pass. Returns whether the scene looks different for it.
    fn animate(&mut self, seconds: f32, ui: &Ui) -> bool;

    fn show(&mut self, ui: &mut Ui, area: Rect, game: &S, cx: &mut Context);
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

    /// Starts at no more than `most` times the normal speed.
    pub fn slowed_to(mut self, most: f64) -> Self {
        self.transport.slow_to(most);
        self
    }

    /// Goes to `tick`, and waits there.
    pub fn pause_at(&mut self, tick: u64, cx: &mut Context) -> persistence::Result<()> {
        self.transport.paused = true;
        self.recording.seek_near(tick)?;
        while self.recording.game().tick() < tick && self.recording.advance()? {
            self.scene.observe(self.recording.game(), None);
        }
        self.scene.forget();
        let (first, last) = (self.recording.first_tick(), self.recording.last_tick());
        if !(first..=last).contains(&tick) {
            cx.notify(format!("There is no tick {tick}: the replay runs from {first} to {last}."));
        }
        Ok(())
    }

    /// Plays this frame's ticks. Returns whether the game may have moved.
    fn play(&mut self, seconds: f32, cx: &Context) -> persistence::Result<bool> {
        let frame = Stopwatch::start(&cx.host);
        let is_jump = self.transport.is_seeking();
        let moves = self.transport.begin_frame(seconds, &mut self.recording)?;
        while self.transport.next_tick(&frame) {
            if self.recording.advance()? {
                self.scene.observe(self.recording.game(), (!is_jump).then_some(&cx.sound));
            } else {
                self.transport.stop();
            }
        }
        if is_jump {
            self.scene.forget();
        }
        Ok(moves)
    }

    fn replay(&mut self, ui: &mut Ui, cx: &mut Context) {
        let mut area = ui.bounds();
        let mut bar = ui.toolbar(area.cut_bottom(Ui::TOOLBAR));
        self.scene.show(ui, area, self.recording.game(), cx);
        if ui.tool(bar.cut_left(Ui::TOOL), Icon::Back, Key::Escape, false) {
            cx.back();
        }
        cx.home_tool(ui, bar.cut_left(Ui::TOOL));
        bar.cut_left(14.0);
        if ui.tool(bar.cut_right(Ui::TOOL), Icon::Help, Key::F1, false) {
            self.helping = true;
        }
        let at_end = self.recording.game().tick() == self.recording.last_tick();
        let was_paused = self.transport.paused;
        let clock = |seconds| V::clock(self.recording.game(), seconds);
        self.transport.bar(ui, bar, &self.recording, clock);
        // At the end, Play starts again.
        if at_end && was_paused && !self.transport.paused {
            self.transport.seek(self.recording.first_tick());
        }
    }
}

impl<S: Simulation, V: Scene<S>> Screen for Viewer<S, V> {
    fn title(&self) -> String {
        if self.transport.paused { "Replay, paused" } else { "Replay" }.into()
    }

    fn show(&mut self, ui: &mut Ui, cx: &mut Context) {
        let was_helping = self.helping;
        ui.under(was_helping, |ui| self.replay(ui, cx));
        if was_helping {
            let closed = ui.help(&[&transport::HELP, V::HELP, &ANYWHERE].concat());
            self.helping = !closed;
        }
    }

    fn advance(&mut self, seconds: f32, ui: &Ui, cx: &mut Context) -> bool {
        let moved = self.play(seconds, cx).unwrap_or_else(|error| {
            self.transport.stop();
            cx.complain(error);
            true
        });
        self.scene.set_speed(self.transport.speed());
        let animated = self.scene.animate(seconds, ui);
        moved || animated
    }
}
