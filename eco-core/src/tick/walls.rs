//! What an animal does at a wall: the edge of the world, or terrain that blocks it.

use super::moment::Moment;
use crate::body::Tag;
use crate::dice::Purpose;
use crate::geometry::Heading;
use crate::rules::Rules;

const AXES: [(i32, i32); 4] = [(1, 0), (-1, 0), (0, 1), (0, -1)];
/// The cosine of just under 45 degrees. From a corner, one of the two walls leads at least that far
/// past a predator.
const TOO_NEAR_THE_THREAT: f64 = 0.72;

/// An animal near a wall.
pub(super) struct Walker<'a> {
    pub rules: &'a Rules,
    pub x: i32,
    pub y: i32,
    pub tag: Tag,
    /// How far it goes in a tick.
    pub distance: i32,
}

impl Walker<'_> {
    #[inline]
    pub fn can_go(&self, (dx, dy): (i32, i32)) -> bool {
        let space = self.rules.space;
        (space.wraps() || space.holds(self.x + dx, self.y + dy, self.tag.half()))
            && self.has_open_ground((dx, dy))
    }

    #[inline]
    fn has_open_ground(&self, offset: (i32, i32)) -> bool {
        let ground = self.rules.ground.as_ref();
        ground.is_none_or(|it| it.is_way_open(self.tag.species(), (self.x, self.y), offset))
    }

    fn can_go_along(&self, (x, y): (i32, i32)) -> bool {
        self.can_go((x * self.distance, y * self.distance))
    }

    fn offset_to_the_middle(&self) -> (i32, i32) {
        let space = self.rules.space;
        (space.x.length / 2 - self.x, space.y.length / 2 - self.y)
    }

    /// A wanderer reverses. In a corner the way back can be blocked too, and it would turn for ever, so
    /// it makes for the middle. On a map that way may be blocked as well, and it tries any.
    pub fn turned_back(&self, heading: Heading, now: &Moment, id: &u64) -> Heading {
        let back = heading.reversed();
        if self.can_go(back.stride(self.distance, now.dither)) {
            return back;
        }
        if self.rules.ground.is_some() {
            return Heading::random(now.dice.roll(*id, Purpose::Unstick));
        }
        let (dx, dy) = self.offset_to_the_middle();
        Heading::try_along(dx, dy).unwrap_or(back)
    }

    /// The part of a blocked stride that is open, the longer first.
    pub fn slide(&self, (dx, dy): (i32, i32)) -> (i32, i32) {
        let parts = if dx.abs() >= dy.abs() { [(dx, 0), (0, dy)] } else { [(0, dy), (dx, 0)] };
        parts.into_iter().find(|&part| self.can_go(part)).unwrap_or((0, 0))
    }

    /// The open way along a wall that is nearest to a blocked heading, as a vector of length 1. Of two
    /// that are equally near, it is the one with more room. A pen smaller than a stride has none.
    pub fn way_along_the_wall(&self, heading: Heading) -> Option<(i32, i32)> {
        let (ahead_x, ahead_y) = heading.parts();
        let (middle_x, middle_y) = self.offset_to_the_middle();
        AXES.into_iter()
            .filter(|&axis| self.can_go_along(axis))
            .max_by_key(|(x, y)| (x * ahead_x + y * ahead_y, x * middle_x + y * middle_y))
    }

    /// Whether its course is along a wall that is in the way of the heading that it wants.
    fn is_beside_a_wall(&self, course: Heading, wanted: Heading) -> bool {
        let (wanted_x, wanted_y) = wanted.parts();
        match course.parts() {
            (0, _) => !self.can_go_along((wanted_x.signum(), 0)),
            (_, 0) => !self.can_go_along((0, wanted_y.signum())),
            _ => false,
        }
    }

    /// Whether an animal that flees along a wall runs on, when `away` from the threat is into that
    /// wall. Without this, one that has left a corner would at once turn back into it.
    pub fn flees_on(&self, course: Heading, away: Heading) -> bool {
        self.is_beside_a_wall(course, away) && course.cosine(away.reversed()) < TOO_NEAR_THE_THREAT
    }

    /// Whether an animal follows on along the terrain that parts it from its goal. Without this it
    /// would stay opposite the goal, and never find the way round.
    pub fn seeks_on(&self, course: Heading, wanted: Heading, to_goal: (i32, i32)) -> bool {
        self.rules.ground.is_some()
            && self.is_beside_a_wall(course, wanted)
            && !self.has_open_ground(to_goal)
    }
}
