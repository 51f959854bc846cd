//! The figures beside and over the map.

use crate::art::{Look, Pose};
use crate::toolkit::paint::{Canvas, Color, Rect};
use crate::toolkit::ui::{Icon, Ui, format, theme::*};
use eco_core::{Animal, Weather, World};

const ROW: f32 = 32.0;
const MOST_ROWS: usize = 5;

fn is_night(world: &World) -> bool {
    world.daylight() < 0.5
}

pub fn portrait(canvas: &mut Canvas, area: Rect, look: Look) {
    canvas.art(area.centred(area.h, area.h), ("portrait", look), |pen| {
        look.sprite(pen, Pose::Stride(0), 0.0)
    });
}

/// Cuts a table of the species off the top of `area`. A click or the wheel changes `chosen`, which
/// stays in view.
pub fn species(ui: &mut Ui, area: &mut Rect, world: &World, looks: &[Look], chosen: &mut usize) {
    let shown = looks.len().min(MOST_ROWS);
    let mut table = area.cut_top(22.0 + ROW * shown as f32);
    if let Some(notches) = ui.scrolled(table) {
        *chosen = chosen.saturating_add_signed(-notches.signum() as isize).min(looks.len() - 1);
    }
    let cells = |row: Rect| Rect { x: row.x + 34.0, w: row.w - 28.0, ..row };
    let shares = [1.5, 1.0, 1.0, 1.0];
    let more = if shown < looks.len() {
        format!("{} OF {}", *chosen + 1, looks.len())
    } else {
        String::new()
    };
    ui.cells(
        cells(table.cut_top(22.0)),
        &shares,
        1,
        &[more.as_str(), "ALIVE", "BORN", "DEAD"],
        CAPTION,
    );
    let first = (*chosen + 1).saturating_sub(shown);
    for (index, name) in world.scenario().species.keys().enumerate().skip(first).take(shown) {
        let (counts, look) = (&world.counts()[index], looks[index]);
        let row = table.cut_top(ROW);
        if ui.clicked(row) {
            *chosen = index;
        }
        if index == *chosen || ui.hovers(row) {
            ui.fill(row, 6.0, CONTROL);
        }
        ui.fill(Rect::new(row.x, row.y + 7.0, 3.0, ROW - 14.0), 2.0, look.color);
        portrait(ui, Rect::new(row.x + 7.0, row.y - 2.0, 35.0, 35.0), look);
        let [alive, born, dead] = [counts.living, counts.born, counts.died()].map(format::brief);
        ui.cells(
            cells(row),
            &shares,
            1,
            &[&format::capitalised(name), &alive],
            NOTE.bold().color(look.color),
        );
        ui.cells(cells(row), &shares, 1, &["", "", &born, &dead], NOTE);
    }
    if world.counts().iter().any(|counts| counts.turned_away > 0) {
        ui.text(area.cut_top(20.0), "The population cap was reached.", ERROR.centre());
    }
}

pub fn weather_icon(world: &World) -> Icon {
    match world.weather() {
        Weather::Rain => Icon::Rain,
        Weather::Drought => Icon::Drought,
        _ if is_night(world) => Icon::Moon,
        _ => Icon::Sun,
    }
}

/// The time, the weather and the seed, in the top left corner of `map`.
pub fn status(canvas: &mut Canvas, map: Rect, world: &World) {
    let night = if is_night(world) { ", night" } else { "" };
    let weather = format!("{}{night}", format::capitalised(world.weather()));
    let limit = match world.scenario().end.seconds {
        Some(limit) => format!(" of {}", format::clock(limit)),
        None => String::new(),
    };
    let about = format!("{}{limit}  ·  seed {}", format::clock(world.seconds()), world.seed());
    let width = 56.0 + 6.6 * about.chars().count().max(18) as f32;
    let mut card = Rect::new(map.x + 10.0, map.y + 10.0, width, 48.0);
    canvas.fill(card, RADIUS, GLASS);
    canvas.icon(card.cut_left(46.0).centred(22.0, 22.0), weather_icon(world), ACCENT);
    canvas.text(card.cut_top(28.0).moved(0.0, 1.0), weather, BODY.size(14.0).bold());
    canvas.text(card.moved(0.0, -4.0), about, NOTE.size(12.0));
}

/// All about the followed animal, in the bottom left corner of `map`.
pub fn card(canvas: &mut Canvas, map: Rect, world: &World, animal: &Animal, look: Look) {
    let species = &world.scenario().species[animal.species_name];
    // Each meter's name, how full it is, the number beside it, and its colour.
    let mut meters = Vec::new();
    if let (Some(points), Some(energy)) = (animal.energy, &species.energy) {
        meters.push(("Energy", points / energy.max, points, ACCENT));
    }
    if let Some(share) = animal.water {
        meters.push(("Water", share, 100.0 * share, Color::rgb(0x54b0d0)));
    }
    let height = 112.0 + 20.0 * meters.len() as f32;
    let card = Rect::new(map.x + 10.0, map.bottom() - 10.0 - height, 260.0, height);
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
        canvas.text(
            row.cut_right(34.0),
            format!("{value:.0}"),
            NOTE.size(12.0).color(TEXT).right(),
        );
        canvas.meter(row.inset(0.0, 7.0), share as f32, color);
    }
    card.cut_top(6.0);
    let figures = [
        ("Age", format::clock(animal.age)),
        ("Speed", format!("{:.1}", animal.top_speed)),
        ("Sight", format!("{:.1}", animal.sight)),
        ("Captures", animal.captures.to_string()),
    ];
    for (area, (caption, value)) in card.columns::<4>(-12.0).into_iter().zip(figures) {
        canvas.figure(area, caption, value, BODY.bold().centre());
    }
}
