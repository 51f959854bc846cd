//! Inputs that change particular animals.

use crate::body::{Body, Tag, Throttle};
use crate::geometry::Heading;
use crate::population::Population;
use crate::rules::{Kind, Rules};
use crate::strips::{Place, Private, Shown, Strips};
use crate::{Activity, Error, Event, Point};

/// What to do to each animal of a list. The values are finite, and as many as the animals.
#[derive(Clone, Copy)]
pub(crate) enum Direction<'a> {
    Steer(&'a [Point]),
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
        Direction::Steer(velocities) => steer(rules, &found, velocities, strips),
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

/// A learning agent steers every animal on every tick, so this touches only the columns that change.
fn steer(rules: &Rules, found: &[(u32, Place)], velocities: &[Point], strips: &mut Strips) {
    let mut gathered = Vec::new();
    for run in found.chunk_by(|a, b| a.1.strip == b.1.strip) {
        // Here the scattered reads overlap. Below, each would wait for memory on its own.
        gathered.clear();
        gathered.extend(run.iter().map(|&(row, _)| velocities[row as usize]));
        let strip = run[0].1.strip as usize;
        let Shown { x, y, tag, .. } = &mut strips.shown[strip];
        let Private { heading, pace, life } = &mut strips.private[strip];
        for (&(_, place), &velocity) in run.iter().zip(&gathered) {
            let slot = place.slot as usize;
            let kind = &rules.kinds[Tag(tag[slot]).species()];
            let speed = velocity.length();
            if let Some(wanted) = Heading::with_length(velocity, speed) {
                heading[slot] = wanted;
            }
            let life = &mut life[slot];
            life.throttle = kind.throttle_for(life, speed);
            life.activity = Activity::Steered;
            pace[slot] = rules.pace(kind, life, x[slot], y[slot]);
            tag[slot] |= Tag::STEERED;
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
