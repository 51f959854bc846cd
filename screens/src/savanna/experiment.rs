//! The dialog that changes a running world.

use crate::toolkit::input::Key;
use crate::toolkit::ui::{Ui, format, theme::*};
use eco_core::{Input, Weather, World};

/// One press changes a parameter by this factor.
const STEP: f64 = 1.2;

pub fn weather(weather: Weather) -> Input {
    Input::Weather { weather, seconds: None }
}

/// Adds what the user asks for to `inputs`. Returns whether the dialog was closed.
pub fn dialog(ui: &mut Ui, world: &World, chosen: &mut usize, inputs: &mut Vec<Input>) -> bool {
    let scenario = world.scenario();
    let names: Vec<_> = scenario.species.keys().collect();
    let (name, species) = (names[*chosen], &scenario.species[names[*chosen]]);
    let own = |label: &str, key: &str, value: Option<f64>| {
        Some((label.to_owned(), format!("species.{name}.{key}"), value?))
    };
    let diet = species
        .grazing
        .as_ref()
        .zip(scenario.grass.as_ref())
        .map(|(grazing, grass)| (&grazing.grass, grass.regrowth[&grazing.grass]));
    let parameters = [
        own("Walking speed", "speed", Some(species.speed)),
        own("Sprinting speed", "sprint", species.sprint),
        own("Sight", "sight", Some(species.sight)),
        own(
            "Energy used a second",
            "energy.upkeep",
            species.energy.as_ref().map(|energy| energy.upkeep),
        ),
        own(
            "Seconds between births",
            "breeding.every",
            species.breeding.as_ref().map(|breeding| breeding.every),
        ),
        diet.map(|(kind, rate)| {
            (format!("Regrowth of {kind} grass"), format!("grass.regrowth.{kind}"), rate)
        }),
    ];
    let parameters: Vec<_> =
        parameters.into_iter().flatten().filter(|(.., value)| *value > 0.0).collect();

    let rows = parameters.len() + usize::from(scenario.weather.is_some());
    let mut body = ui.dialog("Experiment", 440.0, 39.0 * rows as f32 + 166.0);
    ui.choice(body.row(34.0), "Species", chosen, &Vec::from_iter(0..names.len()), |&index| {
        format::capitalised(names[index])
    });
    let [add, halve, remove] = body.row(34.0).columns(5.0);
    let living = world.counts()[*chosen].living as u32;
    inputs.extend(ui.button(add, "Add 50").then(|| Input::add(name, 50)));
    for (area, label, count) in
        [(halve, "Remove half", living / 2), (remove, "Remove all", u32::MAX)]
    {
        inputs.extend(ui.button(area, label).then(|| Input::Cull { species: name.clone(), count }));
    }
    for (label, key, value) in parameters {
        let step = ui.stepper(body.row(34.0), &label, &three_figures(value).to_string());
        inputs.extend(step.map(|step| {
            Input::set(&key, format!("{:?}", three_figures(value * STEP.powi(step as i32))))
        }));
    }
    let mut now = world.weather();
    if scenario.weather.is_some()
        && ui.choice(body.row(34.0), "Weather", &mut now, Weather::ALL, format::variant)
    {
        inputs.push(weather(now));
    }
    let done = ui.button(body.cut_bottom(40.0).centred(200.0, 40.0), "Done");
    ui.text(body, "Each change takes one tick, and the replay keeps it.", NOTE.centre());
    done || ui.pressed(Key::Escape) || ui.pressed(Key::E)
}

fn three_figures(value: f64) -> f64 {
    format!("{value:.2e}").parse().unwrap_or(value)
}
