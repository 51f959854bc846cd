//! Changing a world from the map: adding and removing animals, and the weather.

use super::{experiment, scene::Savanna, sidebar};
use crate::toolkit::input::{Event, Key};
use crate::toolkit::paint::Rect;
use crate::toolkit::ui::{Icon, Ui};
use eco_core::{Input, Rect as Area, Weather, World};

/// A held add key or button waits this long, and then adds this many animals a second.
const ADD_DELAY: f32 = 0.3;
const ADD_RATE: f32 = 30.0;
/// Those animals land within this many body lengths of the pointer.
const ADD_SPREAD: f64 = 3.0;

/// What a click on the map does.
#[derive(Clone, Copy, Default, PartialEq)]
enum Tool {
    #[default]
    Follow,
    Add,
    Remove,
}

#[derive(Default)]
pub struct Tools {
    /// The inputs for the next tick.
    pub pending: Vec<Input>,
    tool: Tool,
    /// While animals are being added, the seconds until the next.
    adding: Option<f32>,
}

impl Tools {
    /// Cuts the tools' buttons off the left of `bar`.
    pub fn buttons(&mut self, ui: &mut Ui, bar: &mut Rect, world: &World) {
        let tools = [
            (Tool::Follow, Icon::Follow, Key::Key1),
            (Tool::Add, Icon::Add, Key::Key2),
            (Tool::Remove, Icon::Remove, Key::Key3),
        ];
        for (tool, icon, key) in tools {
            if ui.tool(bar.cut_left(Ui::TOOL), icon, key, self.tool == tool) {
                self.tool = tool;
            }
        }
        bar.cut_left(14.0);
        if world.scenario().weather.is_some()
            && ui.tool(bar.cut_left(Ui::TOOL), sidebar::weather_icon(world), Key::W, false)
        {
            let now = Weather::ALL.iter().position(|&weather| weather == world.weather());
            let next = Weather::ALL[now.map_or(0, |now| now + 1) % Weather::ALL.len()];
            self.pending.push(experiment::weather(next));
        }
    }

    pub fn hint(&self) -> &'static str {
        match self.tool {
            Tool::Follow => "Click an animal to follow it. Scroll to zoom, drag to pan.",
            Tool::Add => "Click or hold to add the species that is chosen in the table.",
            Tool::Remove => "Click animals, or sweep over them, to remove them.",
        }
    }

    /// Takes the events that edit the world, before the map can pan or follow for them.
    pub fn respond(&mut self, ui: &mut Ui, scene: &Savanna, world: &World) {
        let in_hand = self.tool != Tool::Follow && scene.is_gripped(ui);
        let used = in_hand && ui.dragged(scene.camera.view);
        if (in_hand && ui.got(Event::MouseUp)) || ui.got(Event::KeyUp(Key::A)) {
            self.adding = None;
        }
        let starts_adding = used && self.tool == Tool::Add && self.adding.is_none();
        if starts_adding || ui.pressed(Key::A) {
            self.add(ui, scene, world, 0.0);
            self.adding = Some(ADD_DELAY);
        }
        let removed = if ui.repeated(Key::X) || ui.repeated(Key::Delete) {
            scene.followed(world).or_else(|| scene.animal_at(world, ui.pointer))
        } else if used && self.tool == Tool::Remove {
            scene.animal_at(world, ui.pointer)
        } else {
            None
        };
        if let Some(animal) = removed {
            self.pending.push(Input::Remove { id: animal.id });
        }
    }

    /// Goes on adding while the key or button is held.
    pub fn advance(&mut self, seconds: f32, ui: &Ui, scene: &Savanna, world: &World) {
        let by_mouse = self.tool == Tool::Add && scene.is_gripped(ui);
        if !by_mouse && !ui.is_held(Key::A) {
            self.adding = None;
        }
        let Some(mut wait) = self.adding else { return };
        wait -= seconds;
        while wait <= 0.0 {
            wait += 1.0 / ADD_RATE;
            self.add(ui, scene, world, ADD_SPREAD);
        }
        self.adding = Some(wait);
    }

    /// Adds an animal within `spread` body lengths of the pointer or, if that is off the map, of
    /// the middle.
    fn add(&mut self, ui: &Ui, scene: &Savanna, world: &World, spread: f64) {
        let camera = &scene.camera;
        let point =
            if camera.view.contains(ui.pointer) { ui.pointer } else { camera.view.centre() };
        let area = Some(Area::around(camera.to_world(point), spread * camera.smallest));
        if let Some(species) = world.scenario().species.keys().nth(scene.species) {
            self.pending.push(Input::Add {
                species: species.clone(),
                count: 1,
                area,
                heading: None,
            });
        }
    }
}
