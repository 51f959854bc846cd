//! The figures beside and over the map.

use super::names;
use crate::art::{Look, Pose};
use crate::shell::Context;
use crate::toolkit::paint::{Canvas, Rect};
use crate::toolkit::ui::{Icon, Ui, format, theme::*};
use eco_core::{Weather, World};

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
        ui.text(area.cut_top(20.0), "The world has been too full for more.", ERROR.centre());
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

/// The world's name, weather, time and seed, in the top left corner of `map`.
pub fn status(ui: &mut Ui, cx: &mut Context, map: Rect, world: &World, name: &str) {
    let scenario = world.scenario();
    let mut heading = name.to_owned();
    if scenario.weather.is_some() {
        heading += &format!("  ·  {}", format::capitalised(world.weather()));
    }
    if is_night(world) {
        heading += ", night";
    }
    let mut time = names::time(scenario, world.seconds());
    if let Some(limit) = scenario.end.seconds {
        time += &format!(" of {}", names::time(scenario, limit));
    }
    let about = format!("{time}  ·  seed {}", world.seed());
    let letters = about.chars().count().max(heading.chars().count() * 8 / 7).max(24);
    let mut card = Rect::new(map.x + 10.0, map.y + 10.0, 76.0 + 6.4 * letters as f32, 48.0);
    ui.fill(card, RADIUS, GLASS);
    ui.icon(card.cut_left(46.0).centred(22.0, 22.0), weather_icon(world), ACCENT);
    ui.text(card.cut_top(28.0).moved(0.0, 1.0), heading, BODY.size(14.0).bold());
    let line = card.moved(0.0, -4.0);
    let used = ui.text(line, about, NOTE.size(12.0));
    let color = if ui.hovers(line) { TEXT } else { MUTED };
    ui.icon(Rect::around((used.right() + 12.0, line.centre().1), 11.0, 11.0), Icon::Copy, color);
    cx.offer_seed(ui, line, world.seed());
}
