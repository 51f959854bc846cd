//! A world that runs, and that the user may change.

use super::summary::{self, Next};
use super::{chronicle::Chronicle, experiment, saves, scene::Savanna, tools::Tools};
use crate::shell::transport::{self, Transport};
use crate::shell::viewer::Scene;
use crate::shell::{Context, Go, Screen, host::Stopwatch};
use crate::toolkit::input::Key;
use crate::toolkit::paint::Rect;
use crate::toolkit::ui::{Icon, Ui, theme::*};
use anyhow::Result;
use eco_core::{Event, Input, Scenario, World};
use persistence::Recording;

/// A larger world's save takes much time, memory and disk, so closing writes its replay instead.
const MOST_SAVED_UNASKED: u64 = 200_000;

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
enum Dialog {
    Menu,
    Help,
    Experiment,
    Summary,
}

pub struct Run {
    recording: Recording<World>,
    scene: Savanna,
    transport: Transport,
    dialog: Option<Dialog>,
    tools: Tools,
    /// Whether a tick has been played that no save holds.
    unsaved: bool,
    /// Whether an export waits for its samples.
    exporting: bool,
}

impl Run {
    /// A new world runs at once, and a loaded one waits.
    pub fn new(recording: Recording<World>) -> Result<Self> {
        let recording = recording.with_keyframe_budget(persistence::DEFAULT_KEYFRAME_BUDGET);
        let world = recording.game();
        let mut transport = Transport::new(Savanna::ticks_per_second(world));
        transport.paused = world.tick() > 0;
        let mut scene = Savanna::new(world);
        scene.chronicle = Chronicle::of(&recording)?;
        Ok(Self {
            recording,
            scene,
            transport,
            dialog: None,
            tools: Tools::default(),
            unsaved: false,
            exporting: false,
        })
    }

    pub fn go(recording: Recording<World>) -> Result<Go> {
        Ok(Go::Play(Box::new(Self::new(recording)?)))
    }

    pub fn start(cx: &Context, scenario: Scenario, seed: Option<u64>) -> Result<Go> {
        Self::go(cx.record(scenario, seed)?)
    }

    /// Plays this frame's ticks. Returns whether the world may have moved.
    fn play(&mut self, seconds: f32, cx: &mut Context) -> persistence::Result<bool> {
        // The user's changes wait for a seek to arrive, and then take a tick even while paused.
        let mut changes = Vec::new();
        if !self.tools.pending.is_empty() && !self.transport.is_seeking() {
            changes.append(&mut self.tools.pending);
            self.transport.hurry();
        }
        let frame = Stopwatch::start(&cx.host);
        let moves = self.transport.begin_frame(seconds, &mut self.recording)?;
        while self.transport.next_tick(&frame) {
            if changes.is_empty() && self.is_in_the_past() {
                self.recording.advance()?;
            } else if changes.is_empty() && self.recording.game().end().is_some() {
                self.transport.stop();
                self.dialog = Some(Dialog::Summary);
                break;
            } else {
                self.step(&changes, cx);
                changes.clear();
            }
            self.scene.observe(self.recording.game(), cx);
        }
        Ok(moves)
    }

    /// Plays a tick that is new.
    fn step(&mut self, changes: &[Input], cx: &mut Context) {
        if self.is_in_the_past() {
            self.scene.chronicle.forget_future(self.recording.game());
        }
        self.recording.step(changes);
        self.unsaved = true;
        for event in self.recording.game().events() {
            if let Event::Refused(error) = event {
                cx.complain(error.clone());
            }
        }
    }

    fn is_in_the_past(&self) -> bool {
        self.recording.game().tick() < self.recording.last_tick()
    }

    fn toolbar(&mut self, ui: &mut Ui, area: Rect) {
        let world = self.recording.game();
        let mut bar = ui.toolbar(area);
        let menu = bar.cut_left(Ui::TOOL);
        let help = bar.cut_right(Ui::TOOL);
        bar.cut_left(14.0);
        self.tools.buttons(ui, &mut bar, world);
        let dialogs = [
            (menu, Icon::Menu, Key::Escape, Dialog::Menu),
            (bar.cut_left(Ui::TOOL), Icon::Parameters, Key::E, Dialog::Experiment),
            (help, Icon::Help, Key::F1, Dialog::Help),
        ];
        for (area, icon, key, dialog) in dialogs {
            if ui.tool(area, icon, key, false) {
                self.dialog = Some(dialog);
            }
        }
        let hint = if let Some(tick) = self.scene.chronicle.caught_up_to() {
            &format!("Working out the charts: {}%", 100 * tick / self.recording.last_tick().max(1))
        } else if self.is_in_the_past() {
            "In the past. Change anything, and the run goes on differently from here."
        } else {
            self.tools.hint()
        };
        ui.text(bar.inset(14.0, 0.0), hint, NOTE);
    }

    fn save(&mut self, cx: &mut Context) {
        if cx.report(saves::save(cx, &self.recording)).is_some() {
            self.unsaved &= self.recording.game().tick() < self.recording.last_tick();
            cx.notify("Saved");
        }
    }

    fn export(&mut self, cx: &mut Context) {
        let (world, chronicle) = (self.recording.game(), &self.scene.chronicle);
        self.exporting = chronicle.caught_up_to().is_some_and(|tick| tick < world.tick());
        if self.exporting {
            cx.notify("The data will be written once the charts are worked out.");
        } else if let Some(place) = cx.report(saves::export(cx, world, chronicle.samples(world))) {
            cx.notify(format!("Data written to {place}"));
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
            let table = saves::table(cx, Self::go);
            cx.open(table);
        }
        if ui.button(body.row(42.0), "Export the data") {
            self.export(cx);
        }
        if ui.button(body.row(42.0), "Write the replay") {
            cx.announce_replay(self);
        }
        if ui.button(body.row(42.0), "End the run") {
            self.dialog = Some(Dialog::Summary);
        }
    }

    fn help(&mut self, ui: &mut Ui) {
        let closed = ui.help(&[&transport::HELP, Savanna::HELP, &HELP].concat());
        if closed {
            self.dialog = None;
        }
    }

    fn experiment(&mut self, ui: &mut Ui) {
        let world = self.recording.game();
        let closed =
            experiment::dialog(ui, world, &mut self.scene.species, &mut self.tools.pending);
        if closed {
            self.dialog = None;
        }
    }

    fn summary(&mut self, ui: &mut Ui, cx: &mut Context) {
        let next = summary::dialog(ui, self.recording.game(), &mut self.scene);
        if self.unsaved && matches!(next, Some(Next::SameSeed | Next::NewSeed | Next::NewSettings))
        {
            self.unsaved = false;
            cx.announce_replay(self);
        }
        match next {
            Some(Next::SameSeed) => self.restart(Some(self.recording.game().seed()), cx),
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
        if cx.report(self.recording.seek_near(0)).is_some() {
            cx.go = cx.report(Self::start(cx, self.recording.game().scenario().clone(), seed));
        }
    }
}

impl Screen for Run {
    fn title(&self) -> String {
        match self.dialog {
            Some(Dialog::Summary) => "Savanna, ended",
            None if !self.transport.paused => "Savanna",
            _ => "Savanna, paused",
        }
        .into()
    }

    fn show(&mut self, ui: &mut Ui, cx: &mut Context) {
        if ui.pressed(Key::F5) {
            self.save(cx);
        }
        if ui.pressed(Key::C) {
            self.export(cx);
        }
        ui.under(self.dialog.is_some(), |ui| {
            let mut area = ui.bounds();
            self.toolbar(ui, area.cut_top(Ui::TOOLBAR));
            let bar = ui.toolbar(area.cut_bottom(Ui::TOOLBAR));
            self.transport.bar(ui, bar, &self.recording);
            self.tools.respond(ui, &self.scene, self.recording.game());
            self.scene.show(ui, area, self.recording.game(), cx);
        });
        match self.dialog {
            Some(Dialog::Menu) => self.menu(ui, cx),
            Some(Dialog::Summary) => self.summary(ui, cx),
            Some(Dialog::Help) => self.help(ui),
            Some(Dialog::Experiment) => self.experiment(ui),
            None => {}
        }
    }

    fn advance(&mut self, seconds: f32, ui: &Ui, cx: &mut Context) -> bool {
        let seconds = if self.dialog.is_some() { 0.0 } else { seconds };
        self.tools.advance(seconds, ui, &self.scene, self.recording.game());
        let moved = self.play(seconds, cx).unwrap_or_else(|error| {
            self.transport.stop();
            cx.complain(error);
            true
        });
        let caught_up = self.scene.chronicle.catch_up(&self.recording, Stopwatch::start(&cx.host));
        if self.exporting && self.scene.chronicle.caught_up_to().is_none() {
            self.export(cx);
        }
        let panned = self.dialog.is_none() && self.scene.animate(seconds, ui);
        moved || caught_up || panned
    }

    fn close(&mut self, cx: &Context) -> Result<()> {
        if self.unsaved {
            // A save holds nothing past where the world stands.
            self.recording.seek(self.recording.last_tick())?;
            if self.recording.game().population() <= MOST_SAVED_UNASKED {
                saves::save(cx, &self.recording)?;
            } else {
                self.write_replay(cx).transpose()?;
            }
        }
        Ok(())
    }

    fn write_replay(&self, cx: &Context) -> Option<Result<String>> {
        Some(cx.shelve_replay(&saves::name(self.recording.game()), &self.recording))
    }
}
