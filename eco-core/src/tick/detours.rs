//! Following the terrain that parts an animal from its goal, as with a hand on the wall.
//!
//! The animal remembers nothing. Its course along an axis says that it is following, and what it finds
//! beside and behind it says on which side.

use crate::dice::Purpose;
use crate::geometry::Heading;
use crate::land::Ground;
use crate::space::squared;

use super::moment::Moment;
use super::walls::Walker;

/// On average it follows for this many times its distance from the goal, and then makes for the goal
/// afresh. Otherwise it could circle one obstacle for ever.
const PATIENCE: f64 = 32.0;

type Place = (i32, i32);

/// The heading with which an animal follows on, or nothing if it should make for its goal.
pub(super) fn way_round(
    now: &Moment,
    walker: &Walker,
    id: u64,
    course: Heading,
    to_goal: (i32, i32),
) -> Option<Heading> {
    let feeler = Feeler::of(walker)?;
    let (x, y) = course.parts();
    let here = (walker.x, walker.y);
    if x != 0 && y != 0 || feeler.ground.is_way_open(feeler.species, here, to_goal) {
        return None;
    }
    let round = f64::from(feeler.length);
    if now.dice.chance(id, Purpose::Unstick, round / (PATIENCE * (squared(to_goal) as f64).sqrt()))
    {
        return None;
    }

    let ahead = (x.signum(), y.signum());
    let back = (-ahead.0, -ahead.1);
    let sides = [(ahead.1, -ahead.0), (-ahead.1, ahead.0)];
    if sides.iter().any(|&side| feeler.meets(here, &[side, side])) {
        return Some(course);
    }
    // It has just passed the obstacle's end.
    if let Some((x, y)) = sides.into_iter().find(|&side| feeler.meets(here, &[back, side, side])) {
        return Some(Heading::along(x, y));
    }
    // It has just turned, and is not yet alongside again.
    let is_coming = |&side| feeler.meets(here, &[ahead, ahead, side, side, back, back]);
    sides.iter().any(is_coming).then_some(course)
}

/// Feels for blocking terrain, in legs as long as the animal walks between two turns.
pub(super) struct Feeler<'a> {
    ground: &'a Ground,
    species: usize,
    length: i32,
}

impl<'a> Feeler<'a> {
    /// Nothing in a world without a map.
    pub fn of(walker: &Walker<'a>) -> Option<Self> {
        let ground = walker.rules.ground.as_ref()?;
        let length = walker.distance * walker.rules.rota.round_ticks().ceil() as i32;
        Some(Self { ground, species: walker.tag.species(), length })
    }

    /// Whether a path of legs along axes meets any. At the world's edge a leg stops short.
    pub fn meets(&self, mut from: Place, legs: &[(i32, i32)]) -> bool {
        let across = self.ground.map.across.axis;
        let down = self.ground.map.down.axis;
        for &(x, y) in legs {
            let dx = across.at_most_to_the_edge(from.0, x * self.length);
            let dy = down.at_most_to_the_edge(from.1, y * self.length);
            if !self.ground.is_way_open(self.species, from, (dx, dy)) {
                return true;
            }
            from = (across.wrapped(from.0 + dx), down.wrapped(from.1 + dy));
        }
        false
    }
}
