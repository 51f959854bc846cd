//! What an animal does at the edge of the world.

use crate::geometry::Heading;
use crate::rounding::Dither;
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
    pub half: i32,
    /// How far it goes in a tick.
    pub distance: i32,
}

impl Walker<'_> {
    fn can_go(&self, dx: i32, dy: i32) -> bool {
        self.rules.holds(self.x + dx, self.y + dy, self.half)
    }

    fn offset_to_the_middle(&self) -> (i32, i32) {
        (self.rules.width / 2 - self.x, self.rules.height / 2 - self.y)
    }

    /// A wanderer reverses. In a corner the way back can be blocked too, and it would turn for ever,
    /// so it makes for the middle.
    pub fn turned_back(&self, heading: Heading, dither: Dither) -> Heading {
        let back = heading.reversed();
        let (dx, dy) = back.stride(self.distance, dither);
        if self.can_go(dx, dy) {
            return back;
        }
        let (dx, dy) = self.offset_to_the_middle();
        Heading::try_along(dx, dy).unwrap_or(back)
    }

    /// The open way along a wall that is nearest to a blocked heading, as a vector of length 1. Of two
    /// that are equally near, it is the one with more room.
    pub fn way_along_the_wall(&self, heading: Heading) -> (i32, i32) {
        let (ahead_x, ahead_y) = heading.parts();
        let (middle_x, middle_y) = self.offset_to_the_middle();
        AXES.into_iter()
            .filter(|(x, y)| self.can_go(x * self.distance, y * self.distance))
            .max_by_key(|(x, y)| (x * ahead_x + y * ahead_y, x * middle_x + y * middle_y))
            .expect("a world is three boxes wide, and a stride is under half a box")
    }

    /// Whether an animal that flees along a wall runs on, when `away` from the threat is into that
    /// wall. Without this, one that has left a corner would at once turn back into it.
    pub fn runs_on(&self, course: Heading, away: Heading) -> bool {
        let (away_x, away_y) = away.parts();
        let (across_x, across_y) = match course.parts() {
            (0, _) => (away_x.signum(), 0),
            (_, 0) => (0, away_y.signum()),
            _ => return false,
        };
        let at_the_wall = !self.can_go(across_x * self.distance, across_y * self.distance);
        at_the_wall && course.cosine(away.reversed()) < TOO_NEAR_THE_THREAT
    }
}
