//! How a run went, and what to do next.

use super::{charts::Charts, deaths, names, scene::Savanna, sidebar};
use crate::shell::Context;
use crate::toolkit::input::Key;
use crate::toolkit::ui::{Ui, format, theme::*};
use eco_core::World;

#[derive(Clone, Copy)]
pub enum Next {
    SameSeed,
    NewSeed,
    NewSettings,
    LookBack,
    Export,
    Home,
}

const CHOICES: [[(&str, Next); 3]; 2] = [
    [
        ("Same seed again", Next::SameSeed),
        ("New seed", Next::NewSeed),
        ("New settings", Next::NewSettings),
    ],
    [("Look back", Next::LookBack), ("Export the data", Next::Export), ("Home", Next::Home)],
];

pub fn dialog(ui: &mut Ui, cx: &mut Context, world: &World, scene: &mut Savanna) -> Option<Next> {
    let reason = world.end().map_or("You ended the run".into(), format::capitalised);
    let mut body = ui.dialog(&reason, 700.0, 452.0);
    let about = format!(
        "After {}  ·  seed {}  ·  rules {}  ·  tick {}  ·  digest {:016x}",
        names::time(world.scenario(), world.seconds()),
        world.seed(),
        world.rules_version(),
        world.tick(),
        world.digest()
    );
    let line = body.cut_top(20.0).moved(0.0, -12.0);
    ui.text(line, about, NOTE.centre());
    cx.offer_seed(ui, line, world.seed());

    let mut figures = body.cut_top(328.0);
    let mut left = figures.cut_left(270.0);
    sidebar::species(ui, &mut left, world, &scene.looks, &mut scene.species);
    left.cut_top(12.0);
    deaths::chart(ui, left, world, scene.species, scene.looks[scene.species]);
    figures.cut_left(32.0);
    let recent = scene.charts(ui, world);
    let span = (recent.samples.first().map_or(0.0, |first| first.seconds), world.seconds());
    ui.clipped(figures.inset(-14.0, -8.0), |canvas| {
        Charts { span, ..recent }.population(canvas, figures, None)
    });
    body.cut_top(12.0);

    // Space may come late from someone who meant to pause, so it presses no button.
    let looks_back = ui.pressed(Key::Escape) || ui.pressed(Key::Space);
    let chosen = ui.buttons(&mut body, CHOICES);
    if looks_back { Some(Next::LookBack) } else { chosen }
}
