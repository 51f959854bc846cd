//! Which part of the world shows.

use crate::toolkit::input::Key;
use crate::toolkit::paint::{Point, Rect};
use crate::toolkit::ui::Ui;
use eco_core::{Point as Place, Rect as Area, Scenario};

/// An animal's picture is this many times the side of its box, to leave room for neck and tail.
pub const PICTURE_PER_SIZE: f64 = 2.2;
/// Near a followed animal the smallest species' picture is this many points wide, and at the
/// closest the largest species' is this many.
const NEAR_PICTURE: f64 = 36.0;
const LARGEST_PICTURE: f64 = 220.0;
/// Animals that are not drawn to scale all get this share of the smallest species' size.
const SYMBOL_PER_SIZE: f64 = 0.55;
const ZOOM_STEP: f64 = 1.25;
const PAN_POINTS_PER_SECOND: f32 = 600.0;

/// Which part of the world shows, and where on screen.
pub struct Camera {
    pub centre: Place,
    /// Points in a world unit.
    pub zoom: f64,
    pub view: Rect,
    /// The side of the smallest species, in world units.
    pub smallest: f64,
    /// No animal is drawn larger than this.
    pub largest: f64,
    /// The world's width and height.
    world: Place,
    /// The greatest zoom.
    closest: f64,
    /// Whether all of the world shows. It then goes on doing so in a window of any size.
    pub shows_all: bool,
}

impl Camera {
    /// Shows the whole world.
    pub fn new(scenario: &Scenario) -> Self {
        let world = Place::new(scenario.world.width, scenario.world.height);
        let sizes = || scenario.species.values().map(|species| species.size);
        let mut smallest = sizes().fold(f64::MAX, f64::min);
        let mut largest = sizes().fold(0.0, f64::max);
        // Where distances have a unit, a size is how near two animals must come, and not a body's length.
        if scenario.units.distance.is_some() {
            smallest *= SYMBOL_PER_SIZE;
            largest = smallest;
        }
        let closest = LARGEST_PICTURE / (largest * PICTURE_PER_SIZE);
        Self {
            centre: Place::new(world.x / 2.0, world.y / 2.0),
            zoom: 0.0,
            view: Rect::default(),
            smallest,
            largest,
            world,
            closest,
            shows_all: true,
        }
    }

    /// Comes near enough to tell the animals apart, unless it is nearer.
    pub fn come_near(&mut self) {
        self.zoom = self.zoom.max(NEAR_PICTURE / (self.smallest * PICTURE_PER_SIZE));
        self.shows_all = false;
    }

    /// A camera that shows all of this one's world in `view`.
    pub fn overview(&self, view: Rect) -> Self {
        let mut overview = Self { view, shows_all: true, ..*self };
        overview.confine();
        overview
    }

    pub fn to_screen(&self, place: Place) -> Point {
        let (x, y) = self.view.centre();
        (
            x + ((place.x - self.centre.x) * self.zoom) as f32,
            y + ((place.y - self.centre.y) * self.zoom) as f32,
        )
    }

    pub fn to_world(&self, (x, y): Point) -> Place {
        let middle = self.view.centre();
        Place::new(
            self.centre.x + f64::from(x - middle.0) / self.zoom,
            self.centre.y + f64::from(y - middle.1) / self.zoom,
        )
    }

    /// The square on screen that holds a circle of the world.
    pub fn circle(&self, centre: Place, radius: f64) -> Rect {
        let side = (2.0 * radius * self.zoom) as f32;
        Rect::around(self.to_screen(centre), side, side)
    }

    /// The whole world, on screen.
    pub fn field(&self) -> Rect {
        let (x, y) = self.to_screen(Place::new(0.0, 0.0));
        Rect::new(x, y, (self.world.x * self.zoom) as f32, (self.world.y * self.zoom) as f32)
    }

    /// What shows, and `margin` points more on each side.
    pub fn seen(&self, margin: f32) -> Area {
        let view = self.view.inset(-margin, -margin);
        Area {
            min: self.to_world((view.x, view.y)),
            max: self.to_world((view.right(), view.bottom())),
        }
    }

    /// Responds to the wheel, the zoom keys and dragging. Returns whether it was dragged.
    pub fn steer(&mut self, ui: &mut Ui) -> bool {
        if let Some(notches) = ui.scrolled(self.view) {
            self.zoom_about(ui.pointer, notches);
        }
        if ui.repeated(Key::Equal) || ui.repeated(Key::PageUp) {
            self.zoom_about(self.view.centre(), 1.0);
        }
        if ui.repeated(Key::Minus) || ui.repeated(Key::PageDown) {
            self.zoom_about(self.view.centre(), -1.0);
        }
        let dragged = ui.dragged(self.view) && !ui.is_click();
        if dragged {
            self.pan(-ui.motion.0, -ui.motion.1);
        }
        dragged
    }

    /// Moves with the arrow keys. Returns whether any is held.
    pub fn glide(&mut self, seconds: f32, ui: &Ui) -> bool {
        let (x, y) = ui.arrows();
        self.pan(x * seconds * PAN_POINTS_PER_SECOND, y * seconds * PAN_POINTS_PER_SECOND);
        (x, y) != (0.0, 0.0)
    }

    /// Keeps the view on the world.
    pub fn confine(&mut self) {
        let (width, height) = (f64::from(self.view.w), f64::from(self.view.h));
        let whole_world = (width / self.world.x).min(height / self.world.y);
        let wanted = if self.shows_all { 0.0 } else { self.zoom.min(self.closest) };
        self.shows_all = wanted <= whole_world;
        self.zoom = wanted.max(whole_world);
        let within = |centre: f64, view: f64, world: f64| {
            let half = (view / self.zoom).min(world) / 2.0;
            centre.max(half).min(world - half)
        };
        self.centre = Place::new(
            within(self.centre.x, width, self.world.x),
            within(self.centre.y, height, self.world.y),
        );
    }

    /// Zooms in by `steps`, keeping the place under `pivot` where it is on the screen.
    fn zoom_about(&mut self, pivot: Point, steps: f32) {
        let before = self.to_world(pivot);
        self.zoom *= ZOOM_STEP.powf(steps.into());
        self.shows_all = false;
        self.confine();
        let after = self.to_world(pivot);
        self.centre =
            Place::new(self.centre.x + before.x - after.x, self.centre.y + before.y - after.y);
    }

    fn pan(&mut self, x: f32, y: f32) {
        self.centre = Place::new(
            self.centre.x + f64::from(x) / self.zoom,
            self.centre.y + f64::from(y) / self.zoom,
        );
    }
}
