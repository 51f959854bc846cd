//! A world on screen, live or replayed: the map and the sidebar.

use super::{camera::Camera, charts::Charts, chronicle::Chronicle, herd, land, sidebar, sky::Sky};
use crate::art::Look;
use crate::shell::Context;
use crate::shell::viewer::Scene;
use crate::toolkit::input::{Event as Gesture, Key};
use crate::toolkit::paint::{Canvas, Color, Point, Rect};
use crate::toolkit::ui::{Ui, format, theme::*};
use eco_core::{Animal, Cause, Event, Point as Place, Scenario, World};

const SIDEBAR: f32 = 284.0;
/// The charts span at least and at most this much time.
const SHORTEST_CHART_SECONDS: f64 = 20.0;
const CHART_SECONDS: f64 = 300.0;
/// A click finds an animal within this many points.
const CLICK_REACH: f32 = 16.0;
/// Dots need a dark ground, by day too.
const GLOOM_UNDER_DOTS: f32 = 0.36;
/// How long a kill leaves its mark, and how many marks are kept.
const MARK_SECONDS: f64 = 0.7;
const MOST_MARKS: usize = 500;

pub fn looks(scenario: &Scenario) -> Vec<Look> {
    let species =
        scenario.species.iter().map(|(name, species)| (name.as_str(), species.is_predator()));
    Look::for_species(&species.collect::<Vec<_>>())
}

struct Followed {
    id: u64,
    /// What to say when it is not there.
    epitaph: String,
    /// Whether the camera stays on it.
    tracked: bool,
}

pub struct Savanna {
    pub camera: Camera,
    pub looks: Vec<Look>,
    /// The species that keys act on.
    pub species: usize,
    pub chronicle: Chronicle,
    followed: Option<Followed>,
    sky: Sky,
    /// Where and when animals were last eaten.
    kills: Vec<(Place, f64)>,
}

impl Savanna {
    pub fn new(world: &World) -> Self {
        let scenario = world.scenario();
        Self {
            camera: Camera::new(scenario),
            looks: looks(scenario),
            species: 0,
            followed: None,
            chronicle: Chronicle::new(world),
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

    fn follow(&mut self, animal: Option<Animal>) {
        self.followed = animal.map(|animal| Followed {
            id: animal.id,
            epitaph: format!("{} is not alive now", animal.name()),
            tracked: true,
        });
    }

    /// The followed animal keeps its card, but the camera no longer stays on it.
    fn let_go(&mut self) {
        if let Some(followed) = &mut self.followed {
            followed.tracked = false;
        }
    }

    fn respond(&mut self, ui: &mut Ui, world: &World) {
        let view = self.camera.view;
        if self.camera.steer(ui) {
            self.let_go();
        }
        if ui.grip(view).is_some() && ui.is_click() && ui.got(Gesture::MouseUp) {
            self.follow(self.animal_at(world, ui.pointer));
        }
        if ui.pressed(Key::F) {
            let current = self.followed.as_ref().map(|followed| followed.id);
            let wanted =
                |animal: &Animal| animal.species == self.species && Some(animal.id) != current;
            let within = |reach| herd::nearest(&self.camera, world, view.centre(), reach, wanted);
            // Looking nearby first spares a search of the whole world.
            let animal = within(view.w).or_else(|| within(f32::MAX));
            self.follow(animal);
        }
        if ui.pressed(Key::Tab) {
            self.species = (self.species + 1) % self.looks.len();
        }
    }

    fn map(&self, canvas: &mut Canvas, world: &World, followed: Option<&Animal>) {
        let camera = &self.camera;
        let pictures = herd::shows_pictures(canvas, camera, world);
        land::ground(canvas, camera, world, &self.sky);
        if pictures {
            land::tufts(canvas, camera, world, &self.sky);
        }
        land::ponds(canvas, camera, world, &self.sky);
        // The sky is drawn before the animals, so that they stay lit at night.
        self.sky.draw(canvas, camera.view, world, if pictures { 0.0 } else { GLOOM_UNDER_DOTS });
        if pictures {
            self.kill_marks(canvas, world);
            herd::pictures(canvas, camera, world, &self.looks);
        } else {
            herd::dots(canvas, camera, world, &self.looks);
        }
        if let Some(animal) = followed {
            let sight = camera.circle(animal.position, animal.sight);
            canvas.fill(sight, f32::MAX, Color::WHITE.alpha(0.1));
            let ring = camera.circle(animal.position, (animal.size * 1.2).max(8.0 / camera.zoom));
            canvas.border(ring, f32::MAX, 2.0, Color::WHITE);
        }
    }

    /// A red ring that grows and fades where an animal was eaten.
    fn kill_marks(&self, canvas: &mut Canvas, world: &World) {
        for &(place, seconds) in &self.kills {
            let spent = (world.seconds() - seconds) / MARK_SECONDS;
            if (0.0..1.0).contains(&spent) {
                let ring = self.camera.circle(place, self.camera.smallest * (0.6 + spent));
                canvas.border(ring, f32::MAX, 3.0, Color::rgb(0xc8321f).alpha(1.0 - spent as f32));
            }
        }
    }

    fn charts(&self, canvas: &mut Canvas, mut area: Rect, world: &World) {
        let samples = self.chronicle.samples(world);
        let start =
            samples.first().map_or(0.0, |first| first.seconds).max(world.seconds() - CHART_SECONDS);
        let charts = Charts {
            samples,
            looks: &self.looks,
            span: (start, world.seconds().max(start + SHORTEST_CHART_SECONDS)),
        };
        if world.scenario().species.values().any(|species| species.evolution.is_some()) {
            let height = area.h * 0.29;
            charts.evolution(canvas, area.cut_bottom(height), "MEAN SIGHT, CHANGE", |traits| {
                traits.sight
            });
            charts.evolution(canvas, area.cut_bottom(height), "MEAN SPEED, CHANGE", |traits| {
                traits.speed
            });
        }
        charts.population(canvas, Rect { h: area.h.min(300.0), ..area });
    }
}

impl Scene<World> for Savanna {
    const HELP: &[(&[Key], &str)] = &[
        (&[Key::Left, Key::Up, Key::Down, Key::Right], "Pan, or drag the map"),
        (&[Key::Minus, Key::Equal], "Zoom, or turn the wheel"),
        (&[Key::Z], "See the whole world"),
        (&[Key::Tab], "Choose a species, or click its row"),
        (&[Key::F], "Follow one, or click any animal"),
    ];

    fn ticks_per_second(world: &World) -> f64 {
        world.scenario().world.ticks_per_second.into()
    }

    fn observe(&mut self, world: &World, _: &Context) {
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
                followed.epitaph =
                    format!("It died at {}: {cause}", format::clock(world.seconds()));
            }
        }
    }

    fn animate(&mut self, seconds: f32, ui: &Ui) -> bool {
        let moved = self.camera.glide(seconds, ui);
        if moved {
            self.let_go();
        }
        moved
    }

    fn show(&mut self, ui: &mut Ui, mut map: Rect, world: &World, _: &Context) {
        let side = map.cut_right(SIDEBAR);
        self.camera.view = map;
        self.camera.confine();
        self.respond(ui, world);
        ui.fill(side, 0.0, PANEL);
        let mut side = side.inset(12.0, 6.0);
        sidebar::species(ui, &mut side, world, &self.looks, &mut self.species);
        side.cut_top(10.0);
        if !ui.is_painting() {
            return;
        }
        self.charts(ui, side, world);
        self.sky.follow(world);

        let animal = self.followed(world);
        if let (Some(animal), Some(Followed { tracked: true, .. })) = (&animal, &self.followed) {
            self.camera.centre = animal.position;
            self.camera.confine();
        }
        ui.fill(map, 0.0, BACKGROUND);
        ui.clipped(map, |canvas| {
            canvas.clipped(self.camera.field(), |canvas| self.map(canvas, world, animal.as_ref()))
        });
        sidebar::status(ui, map, world);
        if let Some(animal) = animal {
            sidebar::card(ui, map, world, &animal, self.looks[animal.species]);
        } else if let Some(followed) = &self.followed {
            let card = Rect::new(map.x + 10.0, map.bottom() - 50.0, 260.0, 40.0);
            ui.fill(card, RADIUS, GLASS);
            ui.text(card, format::capitalised(&followed.epitaph), BODY.size(14.0).centre());
        }
    }
}
