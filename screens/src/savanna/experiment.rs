//! The panel that changes a running world.

use crate::toolkit::paint::Rect;
use crate::toolkit::ui::{Ui, format, format::three_figures, theme::*};
use eco_core::{Input, Scenario, Weather, World};

const ROW: f32 = 28.0;
/// One press changes a parameter by this factor.
const STEP: f64 = 1.2;

pub fn weather(weather: Weather) -> Input {
    Input::Weather { weather, seconds: None }
}

/// A number of the scenario that the panel can change.
struct Parameter {
    label: &'static str,
    key: String,
    value: f64,
}

/// Those that a species has. One that is 0 is left out, since no factor would change it.
fn parameters(scenario: &Scenario, name: &str) -> Vec<Parameter> {
    let species = &scenario.species[name];
    let own = [
        ("Walking speed", "speed", Some(species.speed)),
        ("Sprinting speed", "sprint", species.sprint),
        ("Sight", "sight", Some(species.sight)),
        ("Energy use", "energy.upkeep", species.energy.as_ref().map(|it| it.upkeep)),
        ("Time between births", "breeding.every", species.breeding.as_ref().map(|it| it.every)),
    ];
    let mut parameters = Vec::new();
    for (label, key, value) in own {
        if let Some(value) = value {
            let key = format!("species.{name}.{key}");
            parameters.push(Parameter { label, key, value });
        }
    }
    if let (Some(grazing), Some(grass)) = (&species.grazing, &scenario.grass) {
        let kind = &grazing.grass;
        parameters.push(Parameter {
            label: "Regrowth of its grass",
            key: format!("grass.regrowth.{kind}"),
            value: grass.regrowth[kind],
        });
    }
    parameters.retain(|parameter| parameter.value > 0.0);
    parameters
}

/// Cuts the panel for species number `chosen` off the bottom of `side`. What the user asks for
/// goes into `inputs`.
pub fn panel(ui: &mut Ui, side: &mut Rect, world: &World, chosen: usize, inputs: &mut Vec<Input>) {
    let scenario = world.scenario();
    let Some(name) = scenario.species.keys().nth(chosen) else { return };
    let living = world.counts()[chosen].living as u32;
    let parameters = parameters(scenario, name);

    let rows = 1 + parameters.len() + usize::from(scenario.weather.is_some());
    let mut body = side.cut_bottom(28.0 + (ROW + 4.0) * rows as f32);
    ui.text(
        body.cut_top(28.0),
        format!("EXPERIMENT: {}", name.to_uppercase()),
        CAPTION.color(ACCENT),
    );
    let [add, halve, remove] = body.row(ROW).columns(4.0);
    if ui.button(add, "Add 50") {
        inputs.push(Input::add(name, 50));
    }
    if ui.button(halve, "Halve") {
        inputs.push(Input::Cull { species: name.clone(), count: living / 2 });
    }
    if ui.button(remove, "Wipe out") {
        inputs.push(Input::Cull { species: name.clone(), count: u32::MAX });
    }
    for Parameter { label, key, value } in parameters {
        if let Some(step) = ui.stepper(body.row(ROW), label, &three_figures(value).to_string()) {
            let changed = three_figures(value * STEP.powi(step as i32));
            inputs.push(Input::set_all([(key, changed.to_string())]));
        }
    }
    if scenario.weather.is_some() {
        let mut now = world.weather();
        if ui.choice(body.row(ROW), "Weather", &mut now, Weather::ALL, format::capitalised) {
            inputs.push(weather(now));
        }
    }
}
