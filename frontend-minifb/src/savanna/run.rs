//! A world that runs, and that the user may change.

use super::summary::{self, Next};
use super::{experiment, saves, scene::Savanna, sidebar};
use crate::input::{Event as Gesture, Key};
use crate::paint::Rect;
use crate::screen::{Context, Go, Screen};
use crate::transport::{self, Transport};
use crate::ui::{Icon, Ui, theme::*};
use crate::viewer::Scene;
use anyhow::Result;
use eco_core::{Event, Input, Rect as Area, Weather, World};
use persistence::{Recording, random_seed};
use std::path::PathBuf;

/// A held add key or button waits this long, and then adds this many animals a second.
const ADD_DELAY: f32 = 0.3;
const ADD_RATE: f32 = 30.0;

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
    /// What a click on the map does.
    tool: Icon,
    /// The inputs for the next tick.
    pending: Vec<Input>,
    /// While animals are being added, the seconds until the next.
    adding: Option<f32>,
}

impl Run {
    /// A new world runs at once, and a loaded one waits.
    pub fn new(recording: Recording<World>) -> Self {
        let world = recording.game();
        let mut transport = Transport::new(Savanna::ticks_per_second(world));
        transport.paused = world.tick() > 0;
        Self {
            scene: Savanna::new(world),
            recording,
            transport,
            dialog: None,
            tool: Icon::Follow,
            pending: vec![],
            adding: None,
        }
    }

    pub fn go(recording: Recording<World>) -> Go {
        Go::Play(Box::new(Self::new(recording)))
    }

    fn species(&self) -> &str {
        self.recording
            .game()
            .scenario()
            .species
            .keys()
            .nth(self.scene.species)
            .map_or("", String::as_str)
    }

    /// Adds an animal at the pointer or, if that is off the map, in the middle.
    fn add(&mut self, ui: &Ui, scatter: f64) {
        let camera = &self.scene.camera;
        let place = camera.to_world(if camera.view.contains(ui.pointer) {
            ui.pointer
        } else {
            camera.view.centre()
        });
        let area = Some(Area::around(place, scatter * camera.smallest));
        self.pending.push(Input::Add {
            species: self.species().into(),
            count: 1,
            area,
            heading: None,
        });
    }

    fn edit(&mut self, ui: &mut Ui) {
        let map = self.scene.camera.view;
        // Taking the button's events keeps the map from being dragged, or an animal followed.
        let used = self.tool != Icon::Follow && ui.dragged(map);
        let clicked =
            self.tool != Icon::Follow && ui.grip(map).is_some() && ui.got(Gesture::MouseUp);
        if ui.pressed(Key::A) || used && self.tool == Icon::Add && self.adding.is_none() {
            self.add(ui, 0.0);
            self.adding = Some(ADD_DELAY);
        }
        let by_key = ui.repeated(Key::X) || ui.repeated(Key::Delete);
        if by_key || used && self.tool == Icon::Remove {
            let world = self.recording.game();
            let followed = self
                .scene
                .followed
                .as_ref()
                .filter(|_| by_key)
                .and_then(|followed| world.animal(followed.id));
            let animal = followed.or_else(|| self.scene.animal_at(world, ui.pointer));
            self.pending.extend(animal.map(|animal| Input::Remove { id: animal.id }));
        }
        if clicked {
            self.adding = None;
        }
    }

    fn toolbar(&mut self, ui: &mut Ui, area: Rect) {
        ui.fill(area, 0.0, PANEL);
        let mut bar = area.inset(6.0, 7.0);
        let help = bar.cut_right(38.0).inset(2.0, 0.0);
        let mut slot =
            |gap: f32| Rect { w: 34.0, ..bar.cut_left(38.0 + gap).moved(gap + 2.0, 0.0) };
        let menu = slot(0.0);
        for (icon, key, gap) in [
            (Icon::Follow, Key::Key1, 14.0),
            (Icon::Add, Key::Key2, 0.0),
            (Icon::Remove, Key::Key3, 0.0),
        ] {
            if ui.tool(slot(gap), icon, key, self.tool == icon) {
                self.tool = icon;
            }
        }
        let world = self.recording.game();
        if ui.tool(slot(14.0), sidebar::weather_icon(world), Key::W, false) {
            let next = Weather::ALL
                .iter()
                .cycle()
                .skip_while(|&&weather| weather != world.weather())
                .nth(1);
            self.pending.extend(next.copied().map(experiment::weather));
        }
        let dialogs = [
            (menu, Icon::Menu, Key::Escape, Dialog::Menu),
            (slot(0.0), Icon::Parameters, Key::E, Dialog::Experiment),
            (help, Icon::Help, Key::F1, Dialog::Help),
        ];
        for (area, icon, key, dialog) in dialogs {
            if ui.tool(area, icon, key, false) {
                self.dialog = Some(dialog);
            }
        }
        let hint = match self.tool {
            _ if world.tick() < self.recording.last_tick() => {
                "In the past. Change anything, and the run goes on differently from here.".into()
            }
            Icon::Add => {
                format!("Click or hold to add: {}. Choose another in the table.", self.species())
            }
            Icon::Remove => "Click animals, or sweep over them, to remove them.".into(),
            _ => "Click an animal to follow it. Drag to pan, and turn the wheel to zoom.".into(),
        };
        ui.text(bar.inset(14.0, 0.0), hint, NOTE);
    }

    fn save(&self, cx: &mut Context) {
        if cx.report(saves::save(cx, &self.recording)).is_some() {
            cx.notify("Saved");
        }
    }

    fn export(&self, cx: &mut Context) {
        let world = self.recording.game();
        if let Some(path) = cx.report(saves::export(cx, world, self.scene.samples(world))) {
            cx.notify(format!("Data written to {}", path.display()));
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

    fn summary(&mut self, ui: &mut Ui, cx: &mut Context) {
        match summary::dialog(ui, self.recording.game(), &mut self.scene) {
            Some(Next::SameSeed) => self.restart(self.recording.game().seed(), cx),
            Some(Next::NewSeed) => self.restart(random_seed(), cx),
            Some(Next::NewSettings) => cx.back(),
            Some(Next::LookBack) => (self.dialog, self.transport.paused) = (None, true),
            Some(Next::WriteReplay) => cx.announce_replay(self),
            Some(Next::Export) => self.export(cx),
            None => {}
        }
    }

    /// Starts again from the scenario as it was before any experiment.
    fn restart(&mut self, seed: u64, cx: &mut Context) {
        if cx.report(self.recording.seek_near(0)).is_some() {
            cx.go = cx
                .report(Recording::new(self.recording.game().scenario().clone(), seed))
                .map(Self::go);
        }
    }

    fn keep_adding(&mut self, seconds: f32, ui: &Ui) {
        let held = ui.is_held(Key::A)
            || self.tool == Icon::Add && ui.grip(self.scene.camera.view).is_some();
        let Some(mut wait) = self.adding.take().filter(|_| held && self.dialog.is_none()) else {
            return;
        };
        wait -= seconds;
        while wait <= 0.0 {
            wait += 1.0 / ADD_RATE;
            self.add(ui, 3.0);
        }
        self.adding = Some(wait);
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
            self.toolbar(ui, area.cut_top(Transport::HEIGHT));
            self.transport.bar(ui, area.cut_bottom(Transport::HEIGHT), &self.recording);
            self.edit(ui);
            self.scene.show(ui, area, self.recording.game(), cx);
        });
        match self.dialog {
            Some(Dialog::Menu) => self.menu(ui, cx),
            Some(Dialog::Summary) => self.summary(ui, cx),
            Some(Dialog::Help) if ui.help(&[&transport::HELP, Savanna::HELP, &HELP].concat()) => {
                self.dialog = None
            }
            Some(Dialog::Experiment)
                if experiment::dialog(
                    ui,
                    self.recording.game(),
                    &mut self.scene.species,
                    &mut self.pending,
                ) =>
            {
                self.dialog = None
            }
            _ => {}
        }
    }

    fn advance(&mut self, seconds: f32, ui: &Ui, cx: &mut Context) -> bool {
        let seconds = if self.dialog.is_some() { 0.0 } else { seconds };
        self.keep_adding(seconds, ui);
        let editing = !self.pending.is_empty() && !self.transport.is_seeking();
        if editing {
            self.transport.hurry();
        }
        let mut inputs = if editing { std::mem::take(&mut self.pending) } else { vec![] };
        let moved = self.transport.run(seconds, &mut self.recording, |recording| {
            let in_the_past = recording.game().tick() < recording.last_tick();
            if in_the_past && inputs.is_empty() {
                recording.advance()?;
            } else if inputs.is_empty() && recording.game().end().is_some() {
                self.dialog = Some(Dialog::Summary);
                return Ok(false);
            } else {
                if in_the_past {
                    self.scene.forget_future(recording.game());
                }
                recording.step(&std::mem::take(&mut inputs));
                for event in recording.game().events() {
                    if let Event::Refused(error) = event {
                        cx.report(Err::<(), _>(error.clone()));
                    }
                }
            }
            self.scene.observe(recording.game(), cx);
            Ok(true)
        });
        cx.report(moved).unwrap_or(true)
            | (self.dialog.is_none() && self.scene.animate(seconds, ui))
    }

    fn write_replay(&self, cx: &Context) -> Option<Result<PathBuf>> {
        Some(cx.shelve_replay(&saves::name(self.recording.game()), &self.recording))
    }
}
