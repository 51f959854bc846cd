//! The card of the animal that is being followed.

use super::{names, sidebar::portrait};
use crate::art::Look;
use crate::toolkit::paint::{Canvas, Color, Rect};
use crate::toolkit::ui::{format, theme::*};
use eco_core::{Animal, World};

const MOST_MARKS: usize = 4;

/// In the place of the card of an animal that is not there.
pub fn absent(canvas: &mut Canvas, map: Rect, why: &str) {
    let card = Rect::new(map.x + 10.0, map.bottom() - 50.0, 300.0, 40.0);
    canvas.fill(card, RADIUS, GLASS);
    canvas.text(card, format::capitalised(why), BODY.size(14.0).centre());
}

/// All about the followed animal, in the bottom left corner of `map`.
pub fn living(canvas: &mut Canvas, map: Rect, world: &World, animal: &Animal, look: Look) {
    let species = &world.scenario().species[animal.species_name];
    let units = &world.scenario().units;
    let measure = |value: f64, unit: &Option<String>| {
        format!("{} {}", format::three_figures(value), unit.as_deref().unwrap_or_default())
    };
    // Each meter's name, how full it is, the number beside it, and its colour.
    let mut meters = Vec::new();
    if let (Some(points), Some(energy)) = (animal.energy, &species.energy) {
        meters.push(("Energy", points / energy.max, measure(points, &units.energy), ACCENT));
    }
    if let Some(share) = animal.water {
        meters.push(("Water", share, format!("{:.0}%", 100.0 * share), Color::rgb(0x54b0d0)));
    }
    let marks: Vec<_> = animal.marks().take(MOST_MARKS).collect();
    let height = 112.0 + 20.0 * (meters.len() + marks.len()) as f32;
    let card = Rect::new(map.x + 10.0, map.bottom() - 10.0 - height, 290.0, height);
    canvas.fill(card, RADIUS, GLASS);
    let mut card = card.inset(12.0, 8.0);
    let mut header = card.cut_top(52.0);
    portrait(canvas, header.cut_left(52.0), look);
    header = header.inset(8.0, 4.0);
    canvas.text(header.cut_top(24.0), format::capitalised(animal.name()), HEADING.size(17.0));
    canvas.text(header, format::capitalised(animal.activity), NOTE.color(look.color));
    for (name, share, value, color) in meters {
        let mut row = card.cut_top(20.0);
        canvas.text(row.cut_left(52.0), name, NOTE.size(12.0));
        canvas.text(row.cut_right(58.0), value.trim_end(), NOTE.size(12.0).color(TEXT).right());
        canvas.meter(row.inset(0.0, 7.0), share as f32, color);
    }
    for (name, value) in marks {
        let row = card.cut_top(20.0);
        canvas.text(row, format::capitalised(name), NOTE.size(12.0));
        canvas.text(
            row,
            format::three_figures(value).to_string(),
            NOTE.size(12.0).color(TEXT).right(),
        );
    }
    card.cut_top(6.0);
    let figures = [
        ("Age", names::time(world.scenario(), animal.age)),
        ("Speed", measure(animal.top_speed, &None)),
        ("Sight", measure(animal.sight, &units.distance)),
        ("Captures", animal.captures.to_string()),
    ];
    for (area, (caption, value)) in card.columns::<4>(-12.0).into_iter().zip(figures) {
        canvas.figure(area, caption, value.trim_end(), BODY.size(13.5).bold().centre());
    }
}
