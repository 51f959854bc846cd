//! The vector loops that find the animals around one.

use std::ops::Range;

use fearless_simd::dispatch;
use fearless_simd::prelude::*;

use super::herd::Herd;
use super::outlook::Outlook;
use crate::Point;
use crate::body::Tag;
use crate::geometry::{Heading, STEPS_PER_UNIT};
use crate::lanes::{MAX_LANES, load, numbers, room, store_chosen};
use crate::space::Space;

/// A circle, which is tested in single precision: that is the same on every machine.
struct Circle {
    radius: i32,
    /// The least offset and the span of offsets on each axis, where the circle alone is not enough.
    bounds: Option<[(i32, u32); 2]>,
}

impl Circle {
    /// From this radius on, rounding could let in an offset that is longer than it.
    const INEXACT_FROM: i32 = 1 << 22;

    #[inline(always)]
    fn new(space: Space, units: f64) -> Self {
        let radius = (units * STEPS_PER_UNIT + 0.5) as i32;
        // One that goes half round a world that wraps would meet an animal twice.
        let is_large = radius >= Self::INEXACT_FROM.min(space.longest_unique_way());
        Self { radius, bounds: is_large.then(|| [space.x.window(radius), space.y.window(radius)]) }
    }

    #[inline(always)]
    fn holds<S: Simd>(&self, dx: S::i32s, dy: S::i32s) -> S::mask32s {
        let across: S::f32s = dx.to_float();
        let down: S::f32s = dy.to_float();
        let inside =
            (across * across + down * down).simd_le(self.radius as f32 * self.radius as f32);
        let Some([(left, width), (top, height)]) = self.bounds else { return inside };
        // Seen as unsigned, what is below the least is huge, so one comparison tests both ends.
        inside
            & (dx - left).cast_unsigned().simd_le(width)
            & (dy - top).cast_unsigned().simd_le(height)
    }
}

/// In each method `me` is an index of the sorted animals. Loops overrun their candidates, since what
/// lies further right fails every test.
impl Outlook<'_> {
    /// Lists the others within a radius, in sorted order, and tells how many they are.
    pub(super) fn list_within(&self, me: usize, radius: f64, list: &mut Vec<i32>) -> usize {
        let circle = Circle::new(self.now.rules.space, radius);
        let candidates = self.nearby.around(self.nearby.x[me], circle.radius);
        dispatch!(self.now.level, simd => self.list(simd, me, candidates, Some(&circle), list))
    }

    /// The same for those that it touches.
    pub(super) fn list_touching(&self, me: usize, list: &mut Vec<i32>) -> usize {
        let candidates = self.nearby.touching(self.nearby.x[me], Tag(self.nearby.tag[me]).half());
        dispatch!(self.now.level, simd => self.list(simd, me, candidates, None, list))
    }

    #[inline(always)]
    fn list<S: Simd>(
        &self,
        simd: S,
        me: usize,
        candidates: Range<usize>,
        circle: Option<&Circle>,
        list: &mut Vec<i32>,
    ) -> usize {
        let list = room(list, candidates.len() + 2 * MAX_LANES);
        let xs = self.nearby.x;
        let ys = &self.nearby.y[..xs.len()];
        let tags = &self.nearby.tag[..xs.len()];
        let x = xs[me];
        let y = ys[me];
        let half = Tag(tags[me]).half();
        let mut indices = numbers(simd) + candidates.start as i32;
        let mut count = 0;
        for block in candidates.step_by(S::i32s::LEN) {
            let dx = load(simd, xs, block) - x;
            let dy = load(simd, ys, block) - y;
            let passes = match circle {
                Some(circle) => circle.holds::<S>(dx, dy),
                None => dx
                    .abs()
                    .max(dy.abs())
                    .simd_lt((load(simd, tags, block) >> Tag::HALF_SHIFT) + half),
            };
            let chosen = passes & indices.simd_ne(me as i32);
            store_chosen::<S>(indices, chosen, list, count);
            count += chosen.to_bitmask().count_ones() as usize;
            indices += S::i32s::LEN as i32;
        }
        count
    }

    pub(super) fn herd(&self, me: usize, radius: f64) -> Herd {
        let circle = Circle::new(self.now.rules.space, radius);
        let [count, x, y, heading_x, heading_y] =
            dispatch!(self.now.level, simd => self.totals(simd, me, &circle));
        // It has counted itself, at no distance.
        let headings = Point::new(heading_x as f64, heading_y as f64) / f64::from(Heading::ONE);
        Herd {
            count: count as usize - 1,
            offsets: Point::new(x as f64, y as f64) / STEPS_PER_UNIT,
            headings: headings - self.seen[me].heading,
        }
    }

    /// The count, the offsets and the headings. Sums of whole numbers do not depend on their order.
    #[inline(always)]
    fn totals<S: Simd>(&self, simd: S, me: usize, circle: &Circle) -> [i64; 5] {
        let xs = self.nearby.x;
        let ys = &self.nearby.y[..xs.len()];
        let tags = &self.nearby.tag[..xs.len()];
        let headings = &self.headings[..xs.len()];
        let x = xs[me];
        let y = ys[me];
        let species = tags[me] & Tag::SPECIES_MASK;
        let Range { mut start, end } = self.nearby.around(x, circle.radius);
        // So many terms cannot overflow 32 bits.
        let most_at_once = 1 << circle.radius.max(Heading::ONE).leading_zeros() >> 1;
        let zero = S::i32s::splat(simd, 0);
        let mut totals = [0; 5];
        while start < end {
            let mut count = 0;
            let mut sums = [zero; 4];
            for block in (start..end.min(start + most_at_once)).step_by(S::i32s::LEN) {
                let dx = load(simd, xs, block) - x;
                let dy = load(simd, ys, block) - y;
                let is_mate = circle.holds::<S>(dx, dy)
                    & (load(simd, tags, block) & Tag::SPECIES_MASK).simd_eq(species);
                let heading = is_mate.select(load(simd, headings, block), zero);
                count += is_mate.to_bitmask().count_ones();
                sums[0] += is_mate.select(dx, zero);
                sums[1] += is_mate.select(dy, zero);
                sums[2] += heading << 16 >> 16;
                sums[3] += heading >> 16;
            }
            totals[0] += i64::from(count);
            for (total, sum) in totals[1..].iter_mut().zip(sums) {
                *total += i64::from(sum.reduce_sum());
            }
            start += most_at_once;
        }
        totals
    }
}
