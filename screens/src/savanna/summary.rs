//! How a run went, and what to do next.

use super::{charts::Charts, scene::Savanna, sidebar};
use crate::toolkit::input::Key;
use crate::toolkit::ui::{Ui, format, theme::*};
use eco_core::World;

#[derive(Clone, Copy)]
pub enum Next {
    SameSeed,
    NewSeed,
    NewSettings,
    LookBack,
    WriteReplay,
    Export,
}

const CHOICES: [[(&str, Next); 3]; 2] = [
    [
        ("Same seed again", Next::SameSeed),
        ("New seed", Next::NewSeed),
        ("New settings", Next::NewSettings),
    ],
    [
        ("Look back", Next::LookBack),
        ("Write the replay", Next::WriteReplay),
        ("Export the data", Next::Export),
    ],
];

pub fn dialog(ui: &mut Ui, world: &World, scene: &mut Savanna) -> Option<Next> {
    let reason = world.end().map_or("You ended the run".into(), format::capitalised);
    let mut body = ui.dialog(&reason, 680.0, 350.0);
    let about = format!(
        "After {}  ·  seed {}  ·  rules {}  ·  tick {}  ·  digest {:016x}",
        format::clock(world.seconds()),
        world.seed(),
        world.rules_version(),
        world.tick(),
        world.digest()
    );
    ui.text(body.cut_top(20.0).moved(0.0, -12.0), about, NOTE.centre());
    let mut figures = body.cut_top(226.0);
    sidebar::species(ui, &mut figures.cut_left(270.0), world, &scene.looks, &mut scene.species);
    figures.cut_left(28.0);
    let samples = scene.chronicle.samples(world);
    let span = (samples.first().map_or(0.0, |first| first.seconds), world.seconds());
    ui.clipped(figures.inset(-8.0, -8.0), |canvas| {
        Charts { samples, looks: &scene.looks, span }.population(canvas, figures)
    });
    body.cut_top(12.0);

    // Space may come late from someone who meant to pause, so it presses no button.
    let looks_back = ui.pressed(Key::Escape) || ui.pressed(Key::Space);
    let chosen = ui.buttons(&mut body, CHOICES);
    if looks_back { Some(Next::LookBack) } else { chosen }
}
