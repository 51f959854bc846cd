//! Inputs that change particular animals.

use crate::body::{Body, Throttle};
use crate::population::Population;
use crate::rules::{Kind, Rules};
use crate::strips::{Place, Strips};
use crate::{Activity, Error, Event, Point};

/// What to do to each animal of a list. The values are finite, and as many as the animals.
#[derive(Clone, Copy)]
pub(crate) enum Direction<'a> {
    Release,
    Move(&'a [Point]),
    Feed(&'a [f64]),
    Mark(&'a str, &'a [f64]),
}

pub(crate) fn direct(
    rules: &Rules,
    ids: &[u64],
    direction: Direction,
    population: &mut Population,
    events: &mut Vec<Event>,
) {
    let found = population.find_all(ids);
    let Population { strips, marks, .. } = population;
    let mut first_blocked: Option<usize> = None;
    match direction {
        Direction::Release => change_each(rules, &found, strips, |_, _, body| release(body)),
        Direction::Move(positions) => change_each(rules, &found, strips, |row, _, body| {
            if !move_to(rules, body, positions[row]) {
                first_blocked = Some(first_blocked.map_or(row, |first| first.min(row)));
            }
        }),
        Direction::Feed(points) => change_each(rules, &found, strips, |row, kind, body| {
            kind.feed_points(&mut body.life, points[row]);
        }),
        Direction::Mark(name, values) => change_each(rules, &found, strips, |row, kind, body| {
            if let Some(index) = kind.mark_index(name) {
                marks.row_mut(body.life.marks_row)[index] = values[row];
            }
        }),
    }
    if let Some(row) = first_blocked {
        let problem = format!("puts animal {} on terrain that blocks it, so it stays", ids[row]);
        events.push(Event::Refused(Error::key("positions", problem)));
    }
}

/// Calls `change` with the row of each living animal that was found.
fn change_each(
    rules: &Rules,
    found: &[(u32, Place)],
    strips: &mut Strips,
    mut change: impl FnMut(usize, &Kind, &mut Body),
) {
    for &(row, place) in found {
        let mut body = strips.body(place);
        if body.life.fate.is_none() {
            let kind = &rules.kinds[body.tag.species()];
            change(row as usize, kind, &mut body);
            body.pace = rules.pace(kind, &body.life, body.x, body.y);
            strips.replace(place, body);
        }
    }
}

fn release(body: &mut Body) {
    if body.tag.is_steered() {
        body.life.throttle = Throttle::UNSET;
        body.life.activity = Activity::Wandering;
        body.tag = body.tag.steered(false);
    }
}

/// Tells whether the place is open to it.
fn move_to(rules: &Rules, body: &mut Body, position: Point) -> bool {
    let (x, y) = rules.space.nearest_place(position, body.tag.half());
    let is_open = rules.ground.as_ref().is_none_or(|it| it.is_open(body.tag.species(), x, y));
    if is_open {
        body.x = x;
        body.y = y;
    }
    is_open
}
