//! A world that runs, and that the user may change.

mod dialogs;

use super::reins::{self, Reins};
use super::{chronicle::Chronicle, experiment, names, saves, scene::Savanna, tools::Tools};
use crate::shell::transport::Transport;
use crate::shell::viewer::Scene;
use crate::shell::{Context, Go, Screen, host::Stopwatch, live::Live};
use crate::toolkit::input::Key;
use crate::toolkit::paint::Rect;
use crate::toolkit::ui::{Icon, Ui, theme::*};
use anyhow::Result;
use dialogs::Dialog;
use eco_core::{Event, Input, Scenario, World};
use persistence::Recording;

const LOWEST_CHART: f32 = 70.0;

pub struct Run {
    live: Live<World>,
    scene: Savanna,
    transport: Transport,
    dialog: Option<Dialog>,
    tools: Tools,
    reins: Reins,
    /// Whether the panel for experiments is open.
    experimenting: bool,
    /// Whether the world was loaded as a replay, and has not yet reached its end.
    resuming: bool,
    /// Whether an export waits for its samples.
    exporting: bool,
}

impl Run {
    /// A new world runs at once, and a loaded one waits. A replay first plays to its end.
    pub fn new(recording: Recording<World>) -> Result<Self> {
        let mut recording = recording.with_keyframe_budget(persistence::DEFAULT_KEYFRAME_BUDGET);
        let mut scene = Savanna::new(&recording);
        recording.notes.insert(names::NOTE.into(), scene.name.clone());
        if let Some(unit) = recording.game().scenario().units.time.clone() {
            recording.notes.insert(names::UNIT_NOTE.into(), unit);
        }
        let world = recording.game();
        if world.tick() > 0 {
            scene.follow(world.animals_unordered().find(reins::is_steered));
        }
        let mut transport = Transport::new(Savanna::ticks_per_second(world));
        transport.paused = recording.last_tick() > 0;
        let resuming = world.tick() < recording.last_tick();
        if resuming {
            transport.seek(recording.last_tick());
        }
        scene.chronicle = Chronicle::of(&recording)?;
        Ok(Self {
            live: Live::new(recording, &scene.name),
            scene,
            transport,
            dialog: None,
            tools: Tools::default(),
            reins: Reins::default(),
            experimenting: false,
            resuming,
            exporting: false,
        })
    }

    pub fn go(recording: Recording<World>) -> Result<Go> {
        Ok(Go::Play(Box::new(Self::new(recording)?)))
    }

    pub fn start(cx: &Context, scenario: Scenario, seed: Option<u64>, name: String) -> Result<Go> {
        let mut recording = cx.record(scenario, seed)?;
        recording.notes.insert(names::NOTE.into(), name);
        Self::go(recording)
    }

    pub fn name(&self) -> &str {
        &self.scene.name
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
        let is_jump = self.transport.is_seeking();
        let moves = self.transport.begin_frame(seconds, &mut self.live.recording)?;
        while self.transport.next_tick(&frame) {
            if changes.is_empty() && self.live.is_in_the_past() {
                self.live.recording.advance()?;
            } else if changes.is_empty() && self.live.game().end().is_some() {
                self.transport.stop();
                self.end(cx);
                break;
            } else {
                self.step(&changes, cx);
                changes.clear();
            }
            self.scene.observe(self.live.game(), None);
        }
        if is_jump {
            self.scene.forget();
        }
        self.resuming &= self.transport.is_seeking();
        Ok(moves)
    }

    /// Plays a tick that is new.
    fn step(&mut self, changes: &[Input], cx: &mut Context) {
        if self.live.is_in_the_past() {
            self.scene.chronicle.forget_future(self.live.game());
            let scenario = self.live.game().scenario();
            let end =
                names::time(scenario, scenario.world.seconds(self.live.recording.last_tick()));
            cx.notify(format!("The old future, up to {end}, is kept under Replays."));
        }
        self.live.step(changes, cx);
        // The engine's reason names the scenario's keys, which mean nothing to a player.
        if self.live.game().events().iter().any(|event| matches!(event, Event::Refused(_))) {
            cx.notify("This world cannot take that change.");
        }
    }

    fn toolbar(&mut self, ui: &mut Ui, area: Rect, cx: &mut Context) {
        let world = self.live.game();
        let mut bar = ui.toolbar(area);
        let menu = bar.cut_left(Ui::TOOL);
        cx.home_tool(ui, bar.cut_left(Ui::TOOL));
        let help = bar.cut_right(Ui::TOOL);
        bar.cut_left(14.0);
        self.tools.buttons(ui, &mut bar, world);
        let taken = reins::tool(ui, bar.cut_left(Ui::TOOL), &mut self.scene, world);
        self.experimenting &= taken.is_none();
        self.tools.pending.extend(taken);
        if ui.tool(bar.cut_left(Ui::TOOL), Icon::Parameters, Key::E, self.experimenting)
            || (self.experimenting && ui.pressed(Key::Escape))
        {
            self.experimenting = !self.experimenting;
        }
        let dialogs = [
            (menu, Icon::Menu, Key::Escape, Dialog::Menu),
            (help, Icon::Help, Key::F1, Dialog::Help),
        ];
        for (area, icon, key, dialog) in dialogs {
            if ui.tool(area, icon, key, false) {
                self.dialog = Some(dialog);
            }
        }
        ui.text(bar.inset(14.0, 0.0), self.hint(), NOTE);
    }

    /// The charts or, during an experiment, its panel and the population if that has room.
    fn sidebar(&mut self, ui: &mut Ui, mut side: Rect) {
        let world = self.live.game();
        if !self.experimenting {
            return self.scene.show_charts(ui, side, world);
        }
        experiment::panel(ui, &mut side, world, self.scene.species, &mut self.tools.pending);
        if ui.is_painting() && side.h >= LOWEST_CHART {
            self.scene.charts(ui, world).population(ui, side, None);
        }
    }

    fn hint(&self) -> String {
        let percent = |tick: u64| 100 * tick / self.live.recording.last_tick().max(1);
        if self.resuming {
            let done = percent(self.live.game().tick());
            format!("Playing the run again, up to where it stopped: {done}%")
        } else if let Some(tick) = self.scene.chronicle.caught_up_to() {
            format!("Working out the charts: {}%", percent(tick))
        } else if self.live.is_in_the_past() {
            "In the past. Change anything, and the run goes on differently from here.".into()
        } else if self.experimenting {
            "These change the species that is chosen in the table.".into()
        } else if reins::steered(&self.scene, self.live.game()).is_some() {
            reins::HINT.into()
        } else {
            self.tools.hint().into()
        }
    }

    fn save(&mut self, cx: &mut Context) {
        match self.live.save(cx) {
            Ok(()) => cx.notify("Saved"),
            Err(error) => cx.complain(error),
        }
    }

    /// Shows the summary. The user may still look back from there, and go on.
    fn end(&mut self, cx: &mut Context) {
        self.dialog = Some(Dialog::Summary);
        self.live.keep_replay(cx);
    }

    fn export(&mut self, cx: &mut Context) {
        let (world, chronicle) = (self.live.game(), &self.scene.chronicle);
        self.exporting = chronicle.caught_up_to().is_some_and(|tick| tick < world.tick());
        if self.exporting {
            cx.notify("The data will be written once the charts are worked out.");
        } else if let Some(place) = cx.report(saves::export(cx, world, chronicle.samples(world))) {
            cx.notify(format!("Data written to {place}"));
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
        if !ui.is_commanded() && ui.pressed(Key::C) {
            self.export(cx);
        }
        ui.under(self.dialog.is_some(), |ui| {
            let mut area = ui.bounds();
            self.toolbar(ui, area.cut_top(Ui::TOOLBAR), cx);
            let bar = ui.toolbar(area.cut_bottom(Ui::TOOLBAR));
            let clock = |seconds| Savanna::clock(self.live.game(), seconds);
            self.transport.bar(ui, bar, &self.live.recording, clock);
            self.tools.respond(ui, &self.scene, self.live.game());
            let side = self.scene.show_map(ui, area, self.live.game(), cx);
            self.sidebar(ui, side);
        });
        self.show_dialog(ui, cx);
    }

    fn advance(&mut self, seconds: f32, ui: &Ui, cx: &mut Context) -> bool {
        let seconds = if self.dialog.is_some() { 0.0 } else { seconds };
        self.tools.advance(seconds, ui, &self.scene, self.live.game());
        let has_arrows = self.dialog.is_none() && !self.experimenting;
        if has_arrows && !self.transport.paused && !self.transport.is_seeking() {
            let is_past = self.live.is_in_the_past();
            self.tools.pending.extend(self.reins.inputs(
                ui,
                &self.scene,
                self.live.game(),
                is_past,
            ));
        }
        let moved = self.play(seconds, cx).unwrap_or_else(|error| {
            self.transport.stop();
            cx.complain(error);
            true
        });
        self.scene.set_speed(self.transport.speed());
        let caught_up =
            self.scene.chronicle.catch_up(&self.live.recording, Stopwatch::start(&cx.host));
        if self.exporting && self.scene.chronicle.caught_up_to().is_none() {
            self.export(cx);
        }
        let arrows_pan = has_arrows && reins::steered(&self.scene, self.live.game()).is_none();
        let panned = arrows_pan && self.scene.animate(seconds, ui);
        moved || caught_up || panned
    }

    fn autosave(&mut self, cx: &mut Context) {
        self.live.autosave(cx);
    }

    fn close(&mut self, cx: &Context) -> Result<()> {
        self.live.close(cx)
    }

    fn write_replay(&self, cx: &Context) -> Option<Result<String>> {
        Some(self.live.write_replay(cx))
    }
}
