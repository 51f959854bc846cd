//! Totals over an animal's own kind around it.
//!
//! They are added up for a batch of animals at once, one in each lane of a vector, since the next few
//! will almost surely ask with the same radius. Sums of whole numbers do not depend on their order.

use fearless_simd::dispatch;
use fearless_simd::prelude::*;

use super::circle::Circle;
use super::outlook::{Kin, Outlook};
use crate::Point;
use crate::geometry::{Heading, STEPS_PER_UNIT};
use crate::lanes::MAX_LANES;

/// A behaviour that asks with more radii than this pays for a batch each time.
const RADII_KEPT: usize = 4;

/// Totals over the others of an animal's own species within a radius: see [`Turn::herd`](crate::Turn::herd).
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Herd {
    /// How many they are.
    pub count: usize,
    /// The sum of the ways to them. Over the count, it is the way to their centre.
    pub offsets: Point,
    /// The sum of their headings.
    pub headings: Point,
}

/// The last batches, for one list of animals that are called in order.
#[derive(Default)]
pub(super) struct Herds {
    batches: [Batch; RADII_KEPT],
}

#[derive(Default)]
struct Batch {
    radius: f64,
    /// The first of the list that it is for, and the first that it is not.
    first: usize,
    end: usize,
    /// For each lane.
    counts: [usize; MAX_LANES],
    /// For each lane: the two parts of the offsets, and the two of the headings.
    totals: [[f64; MAX_LANES]; 4],
}

impl Herds {
    /// For the `nth` of `calls`, which are indices of the sorted animals, in order.
    #[inline(always)]
    pub fn of(&mut self, outlook: &Outlook, calls: &[u32], nth: usize, radius: f64) -> Herd {
        let is_ready = |batch: &Batch| batch.radius == radius && nth < batch.end;
        let batch = match self.batches.iter().position(is_ready) {
            Some(ready) => &self.batches[ready],
            None => self.fill(outlook, calls, nth, radius),
        };
        let lane = (nth - batch.first) % MAX_LANES;
        let [x, y, heading_x, heading_y] = batch.totals.each_ref().map(|totals| totals[lane]);
        Herd {
            count: batch.counts[lane],
            offsets: Point::new(x, y),
            headings: Point::new(heading_x, heading_y),
        }
    }

    fn fill(&mut self, outlook: &Outlook, calls: &[u32], nth: usize, radius: f64) -> &Batch {
        let spent = self.batches.iter().position(|batch| nth >= batch.end);
        let batch = &mut self.batches[spent.unwrap_or(RADII_KEPT - 1)];
        let circle = Circle::new(outlook.now.rules.space, radius);
        let count = dispatch!(outlook.now.level, simd => batch.add_up(simd, outlook, &calls[nth..], &circle));
        batch.radius = radius;
        batch.first = nth;
        batch.end = nth + count;
        batch
    }
}

impl Batch {
    /// Serves as many of the animals as there are lanes, and tells how many that is.
    #[inline(always)]
    fn add_up<S: Simd>(
        &mut self,
        simd: S,
        outlook: &Outlook,
        animals: &[u32],
        circle: &Circle,
    ) -> usize {
        let nearby = outlook.nearby;
        let count = animals.len().min(S::i32s::LEN);
        let Kin { species, heading_x, heading_y } = outlook.kin;
        let own = |column: &[i32]| {
            S::i32s::from_fn(simd, |lane| column[animals[lane.min(count - 1)] as usize])
        };
        let x = own(nearby.x);
        let y = own(nearby.y);
        let own_species = own(species);

        let first = nearby.around(x.reduce_min(), circle.radius).start;
        let end = nearby.around(x.reduce_max(), circle.radius).end;
        // So many terms cannot overflow 32 bits.
        let most_at_once = 1 << (circle.radius.max(Heading::ONE).leading_zeros() - 1);
        let zero = S::i32s::splat(simd, 0);
        // Each animal will count itself, at no distance.
        let mut counts = zero - 1;
        let mut sums = [zero, zero, zero - own(heading_x), zero - own(heading_y)];
        self.totals = Default::default();
        for start in (first..end).step_by(most_at_once - 1) {
            let others = start..end.min(start + most_at_once - 1);
            let [xs, ys, species, heading_x, heading_y] =
                [nearby.x, nearby.y, species, heading_x, heading_y].map(|it| &it[others.clone()]);
            for other in 0..others.len() {
                let dx = S::i32s::splat(simd, xs[other]) - x;
                let dy = S::i32s::splat(simd, ys[other]) - y;
                let is_mate = circle.holds::<S>(dx, dy) & own_species.simd_eq(species[other]);
                counts = is_mate.select(counts + 1, counts);
                sums[0] = is_mate.select(sums[0] + dx, sums[0]);
                sums[1] = is_mate.select(sums[1] + dy, sums[1]);
                sums[2] = is_mate.select(sums[2] + heading_x[other], sums[2]);
                sums[3] = is_mate.select(sums[3] + heading_y[other], sums[3]);
            }
            for (part, totals) in self.totals.iter_mut().enumerate() {
                // These are powers of two, so the totals stay exact.
                let unit =
                    if part < 2 { 1.0 / STEPS_PER_UNIT } else { 1.0 / f64::from(Heading::ONE) };
                for (total, &sum) in totals.iter_mut().zip(sums[part].as_slice()) {
                    *total += f64::from(sum) * unit;
                }
            }
            sums = [zero; 4];
        }
        for (total, &count) in self.counts.iter_mut().zip(counts.as_slice()) {
            *total = count as usize;
        }
        count
    }
}
