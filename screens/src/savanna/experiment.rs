//! The dialog that changes a running world.

use crate::toolkit::input::Key;
use crate::toolkit::ui::{Ui, format, theme::*};
use eco_core::{Input, Scenario, Weather, World};

/// One press changes a parameter by this factor.
const STEP: f64 = 1.2;

pub fn weather(weather: Weather) -> Input {
    Input::Weather { weather, seconds: None }
}

/// A number of the scenario that the dialog can change.
struct Parameter {
    label: String,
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
        ("Energy used a second", "energy.upkeep", species.energy.as_ref().map(|it| it.upkeep)),
        ("Seconds between births", "breeding.every", species.breeding.as_ref().map(|it| it.every)),
    ];
    let mut parameters = Vec::new();
    for (label, key, value) in own {
        if let Some(value) = value {
            let key = format!("species.{name}.{key}");
            parameters.push(Parameter { label: label.into(), key, value });
        }
    }
    if let (Some(grazing), Some(grass)) = (&species.grazing, &scenario.grass) {
        let kind = &grazing.grass;
        parameters.push(Parameter {
            label: format!("Regrowth of {kind} grass"),
            key: format!("grass.regrowth.{kind}"),
            value: grass.regrowth[kind],
        });
    }
    parameters.retain(|parameter| parameter.value > 0.0);
    parameters
}

/// Adds what the user asks for to `inputs`. Returns whether the dialog was closed.
pub fn dialog(ui: &mut Ui, world: &World, chosen: &mut usize, inputs: &mut Vec<Input>) -> bool {
    let scenario = world.scenario();
    let names: Vec<_> = scenario.species.keys().collect();
    let name = names[*chosen];
    let living = world.counts()[*chosen].living as u32;
    let parameters = parameters(scenario, name);

    let rows = parameters.len() + usize::from(scenario.weather.is_some());
    let mut body = ui.dialog("Experiment", 440.0, 39.0 * rows as f32 + 166.0);
    let indices = Vec::from_iter(0..names.len());
    ui.choice(body.row(34.0), "Species", chosen, &indices, |i| format::capitalised(names[i]));
    let [add, halve, remove] = body.row(34.0).columns(5.0);
    if ui.button(add, "Add 50") {
        inputs.push(Input::add(name, 50));
    }
    if ui.button(halve, "Remove half") {
        inputs.push(Input::Cull { species: name.clone(), count: living / 2 });
    }
    if ui.button(remove, "Remove all") {
        inputs.push(Input::Cull { species: name.clone(), count: u32::MAX });
    }
    for Parameter { label, key, value } in parameters {
        if let Some(step) = ui.stepper(body.row(34.0), &label, &three_figures(value).to_string()) {
            let changed = three_figures(value * STEP.powi(step as i32));
            inputs.push(Input::set_all([(key, changed.to_string())]));
        }
    }
    if scenario.weather.is_some() {
        let mut now = world.weather();
        if ui.choice(body.row(34.0), "Weather", &mut now, Weather::ALL, format::capitalised) {
            inputs.push(weather(now));
        }
    }
    let done = ui.button(body.cut_bottom(40.0).centred(200.0, 40.0), "Done");
    ui.text(body, "Each change takes one tick, and the replay keeps it.", NOTE.centre());
    done || ui.pressed(Key::Escape) || ui.pressed(Key::E)
}

/// Rounded to three significant figures.
fn three_figures(value: f64) -> f64 {
    format!("{value:.2e}").parse().unwrap_or(value)
}
