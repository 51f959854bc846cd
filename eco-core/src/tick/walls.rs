//! What an animal does at a wall: the edge of the world, or terrain that blocks it.

use super::detours::Feeler;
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
        let feeler = Feeler::of(self);
        let is_fenced =
            |way| feeler.as_ref().is_some_and(|it| it.meets((self.x, self.y), &[way, way]));
        AXES.into_iter().filter(|&axis| self.can_go_along(axis)).max_by_key(|(x, y)| {
            (x * ahead_x + y * ahead_y, !is_fenced((*x, *y)), x * middle_x + y * middle_y)
        })
    }

    /// Whether an animal that flees along a wall runs on, when `away` from the threat is into that
    /// wall. Without this, one that has left a corner would at once turn back into it.
    pub fn flees_on(&self, course: Heading, away: Heading) -> bool {
        let (away_x, away_y) = away.parts();
        let across = match course.parts() {
            (0, _) => (away_x.signum(), 0),
            (_, 0) => (0, away_y.signum()),
            _ => return false,
        };
        !self.can_go_along(across) && course.cosine(away.reversed()) < TOO_NEAR_THE_THREAT
    }
}
