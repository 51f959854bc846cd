//! Keeping with one's own kind.

use fearless_simd::Simd;

use super::sight::{Eyes, Watcher};
use crate::Point;
use crate::geometry::Heading;

/// A heading, turned by `weight` towards the centre of the animals of that species in sight.
#[inline(always)]
pub(super) fn towards_the_herd<S: Simd>(
    simd: S,
    eyes: &Eyes,
    watcher: &Watcher,
    species: usize,
    heading: Heading,
    weight: f64,
) -> Heading {
    // A sum of whole numbers does not depend on their order. The watcher itself adds nothing.
    let mut sum = (0, 0);
    if watcher.range <= eyes.reach.sight {
        eyes.for_each_within(simd, watcher, 1 << species, watcher.range, |_, (dx, dy)| {
            sum.0 += i64::from(dx);
            sum.1 += i64::from(dy);
        });
    } else {
        sum = eyes.finder.sum_of_offsets(species, (watcher.x, watcher.y), watcher.range);
    }
    if sum == (0, 0) {
        return heading;
    }
    let to_the_centre = Point::new(sum.0 as f64, sum.1 as f64).unit();
    Heading::of(heading.to_point() * (1.0 - weight) + to_the_centre * weight).unwrap_or(heading)
}
