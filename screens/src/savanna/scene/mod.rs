//! A world on screen, live or replayed: the map and the sidebar.

mod paint;

use super::{camera::Camera, charts::Charts, chronicle::Chronicle, sky::Sky};
use super::{deaths, herd, minimap, names, sidebar};
use crate::art::Look;
use crate::shell::Context;
use crate::shell::viewer::{Scene, Viewer};
use crate::toolkit::input::{Event as Gesture, Key};
use crate::toolkit::paint::{Point, Rect};
use crate::toolkit::sound::Sound;
use crate::toolkit::ui::{Icon, Ui, theme::*};
use eco_core::{Animal, Cause, Event, Point as Place, Scenario, World};
use persistence::Recording;

const SIDEBAR: f32 = 284.0;
/// The charts span at least and at most this much time.
const SHORTEST_CHART_SECONDS: f64 = 20.0;
const CHART_SECONDS: f64 = 300.0;
/// From this speed on, night and weather are not shown.
const TIME_LAPSE: f64 = 8.0;
/// A click finds an animal within this many points.
const CLICK_REACH: f32 = 16.0;
/// How long a kill leaves its mark, and how many marks are kept.
const MARK_SECONDS: f64 = 0.7;
const MOST_MARKS: usize = 500;

pub fn looks(scenario: &Scenario) -> Vec<Look> {
    let species =
        scenario.species.iter().map(|(name, species)| (name.as_str(), species.is_predator()));
    Look::for_species(&species.collect::<Vec<_>>())
}

pub fn viewer(recording: Recording<World>) -> Viewer<World, Savanna> {
    let scene = Savanna::new(&recording);
    Viewer::new(recording, scene)
}

struct Followed {
    id: u64,
    name: String,
    /// The tick of its death and the cause, once that has been seen.
    death: Option<(u64, Cause)>,
    /// Whether the camera stays on it.
    tracked: bool,
}

impl Followed {
    /// What to say when it is not in `world`.
    fn absence(&self, world: &World) -> String {
        match self.death {
            Some((tick, cause)) if tick <= world.tick() => {
                let time = names::time(world.scenario(), world.scenario().world.seconds(tick));
                format!("{} {} at {time}", self.name, names::death(cause).1)
            }
            Some(_) => format!("{} is not born yet", self.name),
            None => format!("{} is not alive now", self.name),
        }
    }
}

pub struct Savanna {
    pub name: String,
    pub camera: Camera,
    pub looks: Vec<Look>,
    /// The species that keys act on.
    pub species: usize,
    pub chronicle: Chronicle,
    followed: Option<Followed>,
    /// Which of the charts below the population shows.
    chart: usize,
    sky: Sky,
    /// Where and when animals were last eaten.
    kills: Vec<(Place, f64)>,
}

impl Savanna {
    pub fn new(recording: &Recording<World>) -> Self {
        let scenario = recording.game().scenario();
        Self {
            name: recording.notes.get(names::NOTE).cloned().unwrap_or_else(|| names::of(scenario)),
            camera: Camera::new(scenario),
            looks: looks(scenario),
            species: 0,
            followed: None,
            chronicle: Chronicle::new(recording.game()),
            chart: 0,
            sky: Sky::default(),
            kills: vec![],
        }
    }

    /// The animal that is being followed, while it lives.
    pub fn followed<'a>(&self, world: &'a World) -> Option<Animal<'a>> {
        world.animal(self.followed.as_ref()?.id)
    }

    /// The animal under a point of the screen.
    pub fn animal_at<'a>(&self, world: &'a World, point: Point) -> Option<Animal<'a>> {
        herd::nearest(&self.camera, world, point, CLICK_REACH, |_| true)
    }

    /// Another animal of the chosen species, near the middle of the view.
    pub fn next_animal<'a>(&self, world: &'a World) -> Option<Animal<'a>> {
        let current = self.followed.as_ref().map(|followed| followed.id);
        let wanted = |animal: &Animal| animal.species == self.species && Some(animal.id) != current;
        let middle = self.camera.view.centre();
        let within = |reach| herd::nearest(&self.camera, world, middle, reach, wanted);
        // Looking nearby first spares a search of the whole world.
        within(4.0 * CLICK_REACH).or_else(|| within(f32::MAX))
    }

    pub fn follow(&mut self, animal: Option<Animal>) {
        self.followed = None;
        if let Some(animal) = animal {
            let name = animal.name();
            self.followed = Some(Followed { id: animal.id, name, death: None, tracked: true });
            self.camera.come_near();
        }
    }

    /// The followed animal keeps its card, but the camera no longer stays on it.
    fn let_go(&mut self) {
        if let Some(followed) = &mut self.followed {
            followed.tracked = false;
        }
    }

    /// Whether the mouse button went down on the land, and is still held.
    pub fn is_gripped(&self, ui: &Ui) -> bool {
        let controls = [minimap::area(&self.camera), self.whole_world_tool()];
        ui.grip(self.camera.view).is_some() && controls.iter().all(|&area| ui.grip(area).is_none())
    }

    fn whole_world_tool(&self) -> Rect {
        let minimap = minimap::area(&self.camera);
        Rect::new(minimap.right() - 29.0, minimap.bottom() + 9.0, 34.0, 30.0)
    }

    fn respond(&mut self, ui: &mut Ui, world: &World) {
        if minimap::respond(ui, &mut self.camera) || self.camera.steer(ui) {
            self.let_go();
        }
        if self.is_gripped(ui) && ui.is_click() && ui.got(Gesture::MouseUp) {
            self.follow(self.animal_at(world, ui.pointer));
        }
        if ui.pressed(Key::F) {
            self.follow(self.next_animal(world));
        }
        if ui.pressed(Key::Tab) {
            self.species = (self.species + 1) % self.looks.len();
        }
    }

    /// Shows the map and the table of species. Returns the room that is left below that.
    pub fn show_map(
        &mut self,
        ui: &mut Ui,
        mut map: Rect,
        world: &World,
        cx: &mut Context,
    ) -> Rect {
        let side = map.cut_right(SIDEBAR);
        self.camera.view = map;
        self.camera.confine();
        if ui.is_painting() {
            self.paint_map(ui, world);
        }
        sidebar::status(ui, cx, map, world, &self.name);
        if !self.camera.shows_all {
            let tool = self.whole_world_tool();
            ui.fill(tool.inset(2.0, 0.0), RADIUS, GLASS);
            self.camera.shows_all = ui.tool(tool, Icon::Whole, Key::Z, false);
        }
        self.respond(ui, world);
        ui.fill(side, 0.0, PANEL);
        let mut side = side.inset(12.0, 6.0);
        sidebar::species(ui, &mut side, world, &self.looks, &mut self.species);
        side.cut_top(10.0);
        side
    }

    /// The charts of the last minutes.
    pub fn charts<'a>(&'a self, ui: &Ui, world: &'a World) -> Charts<'a> {
        let samples = self.chronicle.samples(world);
        let mut start = samples.first().map_or(0.0, |first| first.seconds);
        // A world that counts in days or years changes too slowly for so short a span.
        if world.scenario().units.time.is_none() {
            start = start.max(world.seconds() - CHART_SECONDS);
        }
        Charts {
            samples,
            looks: &self.looks,
            span: (start, world.seconds().max(start + SHORTEST_CHART_SECONDS)),
            world,
            pointer: if ui.hovers(ui.bounds()) { ui.pointer } else { (-1.0, -1.0) },
        }
    }

    /// The population, and below it the chart that the player has chosen.
    pub fn show_charts(&mut self, ui: &mut Ui, mut area: Rect, world: &World) {
        let upper = area.cut_top((area.h * 0.48).min(300.0));
        area.cut_top(6.0);
        let evolves = world.scenario().species.values().any(|species| species.evolution.is_some());
        let tabs = &["Deaths", "Alive", "Speed", "Sight"][..if evolves { 4 } else { 2 }];
        ui.tabs(area.row(26.0), tabs, &mut self.chart, Key::G);
        if !ui.is_painting() {
            return;
        }
        let charts = self.charts(ui, world);
        charts.population(ui, upper, None);
        match self.chart {
            0 => deaths::chart(ui, area, world, self.species, self.looks[self.species]),
            1 => charts.population(ui, area, Some(self.species)),
            2 => charts.evolution(ui, area, "MEAN SPEED, SINCE THE START", |traits| traits.speed),
            _ => charts.evolution(ui, area, "MEAN SIGHT, SINCE THE START", |traits| traits.sight),
        }
    }
}

impl Scene<World> for Savanna {
    const HELP: &[(&[Key], &str)] = &[
        (&[Key::Left, Key::Up, Key::Down, Key::Right], "Pan, or drag the map"),
        (&[Key::Minus, Key::Equal], "Zoom, or turn the wheel"),
        (&[Key::Z], "See the whole world"),
        (&[Key::Tab], "Choose a species, or click its row"),
        (&[Key::F], "Follow one, or click any animal"),
        (&[Key::G], "Next chart; point at one to read it"),
    ];

    fn ticks_per_second(world: &World) -> f64 {
        world.scenario().world.ticks_per_second.into()
    }

    fn clock(world: &World, seconds: f64) -> String {
        names::time(world.scenario(), seconds)
    }

    fn observe(&mut self, world: &World, _: Option<&Sound>) {
        self.chronicle.observe(world);
        self.kills
            .retain(|(_, seconds)| (0.0..MARK_SECONDS).contains(&(world.seconds() - seconds)));
        let seen = self.camera.view;
        for event in world.events() {
            let &Event::Died { id, position, cause, .. } = event else { continue };
            if cause == Cause::Eaten
                && self.kills.len() < MOST_MARKS
                && seen.contains(self.camera.to_screen(position))
            {
                self.kills.push((position, world.seconds()));
            }
            if let Some(followed) = &mut self.followed
                && followed.id == id
            {
                followed.death = Some((world.tick(), cause));
            }
        }
    }

    fn forget(&mut self) {
        self.kills.clear();
        self.sky = Sky::default();
    }

    fn set_speed(&mut self, speed: f64) {
        self.sky.is_time_lapse = speed >= TIME_LAPSE;
    }

    fn animate(&mut self, seconds: f32, ui: &Ui) -> bool {
        let moved = self.camera.glide(seconds, ui);
        if moved {
            self.let_go();
        }
        moved
    }

    fn show(&mut self, ui: &mut Ui, area: Rect, world: &World, cx: &mut Context) {
        let side = self.show_map(ui, area, world, cx);
        self.show_charts(ui, side, world);
    }
}
