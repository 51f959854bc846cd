//! Taking over one animal with the arrow keys. It is steered by inputs, so the run still replays.
//!
//! The world knows which animal is steered, so that a rewind or a load needs nothing from here.

use super::scene::Savanna;
use crate::toolkit::input::Key;
use crate::toolkit::paint::{Point, Rect};
use crate::toolkit::ui::{Icon, Ui};
use eco_core::{Activity, Animal, Input, Point as Place, World};

pub const HINT: &str = "The arrows steer, and Shift sprints. Stand still to graze. T lets go.";

#[derive(Default)]
pub struct Reins {
    /// The animal that was last in the player's hands.
    held: Option<u64>,
    /// The arrows and Shift, as that animal was last told of them.
    told: Option<(Point, bool)>,
}

pub fn is_steered(animal: &Animal) -> bool {
    animal.activity == Activity::Steered
}

/// The followed animal, if it is being steered.
pub fn steered<'a>(scene: &Savanna, world: &'a World) -> Option<Animal<'a>> {
    scene.followed(world).filter(is_steered)
}

/// The tool that takes over the followed animal or one of the chosen species, and lets it go.
pub fn tool(ui: &mut Ui, area: Rect, scene: &mut Savanna, world: &World) -> Option<Input> {
    let steered = steered(scene, world);
    if !ui.tool(area, Icon::Steer, Key::T, steered.is_some()) {
        return None;
    }
    if let Some(animal) = steered {
        return Some(Input::release(animal.id));
    }
    let animal = scene.followed(world).or_else(|| scene.next_animal(world))?;
    let stand = Input::steer(animal.id, Place::new(0.0, 0.0));
    scene.follow(Some(animal));
    Some(stand)
}

impl Reins {
    /// What the world must be told, now that it runs on. A replayed past is left alone until a key
    /// changes.
    pub fn inputs(&mut self, ui: &Ui, scene: &Savanna, world: &World, is_past: bool) -> Vec<Input> {
        let mut inputs = Vec::new();
        let animal = steered(scene, world);
        let id = animal.as_ref().map(|animal| animal.id);
        if self.held != id {
            // The player has turned to another animal.
            let left = self.held.and_then(|held| world.animal(held)).filter(is_steered);
            inputs.extend(left.filter(|_| !is_past).map(|animal| Input::release(animal.id)));
            self.held = id;
            self.told = None;
        }
        let Some(animal) = animal else { return inputs };
        let (x, y) = ui.arrows();
        let keys = ((x, y), ui.is_shifted());
        if is_past && (x, y) == (0.0, 0.0) {
            self.told = None;
        } else if self.told != Some(keys) {
            self.told = Some(keys);
            let walk = world.scenario().species[animal.species_name].speed;
            let speed = if ui.is_shifted() { animal.top_speed } else { walk };
            let each = speed / f64::from(x.hypot(y).max(1.0));
            inputs.push(Input::steer(
                animal.id,
                Place::new(f64::from(x) * each, f64::from(y) * each),
            ));
        }
        inputs
    }
}
