//! Finding the nearest predator or the most promising prey in sight.

use std::ops::Range;

use fearless_simd::prelude::*;

use super::moment::Moment;
use super::neighbourhood::Nearby;
use crate::body::Tag;
use crate::dice::Purpose;
use crate::finder::{Finder, Search};
use crate::lanes::load;
use crate::rules::SpeciesSet;
use crate::space::squared;
use crate::strips::{Place, Reach};

/// The range of a first look, in halves of the largest common box.
const FIRST_LOOK_IN_HALVES: i32 = 16;
/// Each further look reaches this many times as far.
const WIDENING: i32 = 3;

/// An animal that is looking around.
pub(super) struct Watcher {
    pub id: u64,
    pub x: i32,
    pub y: i32,
    /// How far it sees over open ground, centre to centre, in fixed point.
    pub range: i32,
}

/// What one strip's animals look with.
pub(super) struct Eyes<'a> {
    pub now: &'a Moment<'a>,
    pub nearby: &'a Nearby<'a>,
    pub reach: Reach,
    /// For what lies beyond the neighbourhood.
    pub finder: Finder<'a>,
}

impl Eyes<'_> {
    /// The offset to the nearest animal of the `wanted` species in sight. Each squared distance is first
    /// divided by the `appeal` of its species, and a draw settles ties.
    #[inline(always)]
    pub fn nearest<S: Simd>(
        &self,
        simd: S,
        watcher: &Watcher,
        wanted: SpeciesSet,
        appeal: impl Fn(usize) -> f64,
    ) -> Option<(i32, i32)> {
        let wanted = wanted & self.reach.living;
        if wanted == 0 || watcher.range == 0 {
            return None;
        }
        let furthest = match self.now.rules.ground {
            Some(_) => (f64::from(watcher.range) * self.now.rules.most_cover) as i32,
            None => watcher.range,
        };
        let mut choice = Choice { eyes: self, watcher, best: None, score: f64::INFINITY };
        if furthest <= self.reach.sight || wanted & self.reach.plentiful != 0 {
            // Looking near first keeps far sight from costing a look at every animal. No appeal is
            // over 1, so nothing beyond a range can beat a score of its square.
            let last = furthest.min(self.reach.sight);
            let mut range = last.min(FIRST_LOOK_IN_HALVES * self.reach.common_half);
            loop {
                self.for_each_within(simd, watcher, wanted, range, |index, offset| {
                    let appeal = appeal(Tag(self.nearby.tag[index]).species());
                    choice.consider(offset, appeal, || self.nearby.place(index));
                });
                if range == furthest || choice.score < f64::from(range) * f64::from(range) {
                    return choice.offset();
                }
                if range == last {
                    break;
                }
                range = last.min(range * WIDENING);
            }
        }
        choice.look_far(wanted, furthest, &appeal)
    }

    /// Calls `visit` with the index of each wanted animal in a circle of the neighbourhood, and its offset.
    #[inline(always)]
    pub fn for_each_within<S: Simd>(
        &self,
        simd: S,
        &Watcher { x, y, .. }: &Watcher,
        wanted: SpeciesSet,
        range: i32,
        mut visit: impl FnMut(usize, (i32, i32)),
    ) {
        // With all columns cut to one length, one bounds check serves them all.
        let xs = self.nearby.x;
        let ys = &self.nearby.y[..xs.len()];
        let tags = &self.nearby.tag[..xs.len()];
        let Range { start: mut block, end } = self.nearby.around(x, range);
        while block < end {
            // A whole vector is tested against the square, and only the few hits against the circle.
            let dx = load(simd, xs, block) - x;
            let dy = load(simd, ys, block) - y;
            let species = load(simd, tags, block) & Tag::SPECIES_MASK;
            let is_wanted = ((S::i32s::splat(simd, wanted as i32) >> species) & 1).simd_ne(0);
            let mut hits = (is_wanted & dx.abs().max(dy.abs()).simd_le(range)).to_bitmask();
            while hits != 0 {
                let index = block + hits.trailing_zeros() as usize;
                hits &= hits - 1;
                let offset = (xs[index] - x, ys[index] - y);
                if squared(offset) <= i64::from(range).pow(2) {
                    visit(index, offset);
                }
            }
            block += S::i32s::LEN;
        }
    }
}

/// The best animal that a watcher has seen so far.
struct Choice<'a> {
    eyes: &'a Eyes<'a>,
    watcher: &'a Watcher,
    best: Option<(Place, (i32, i32))>,
    score: f64,
}

impl Choice<'_> {
    fn offset(&self) -> Option<(i32, i32)> {
        self.best.map(|(_, offset)| offset)
    }

    #[inline(always)]
    fn consider(&mut self, offset: (i32, i32), appeal: f64, place: impl Fn() -> Place) {
        let score = squared(offset) as f64 / appeal;
        if score > self.score || self.is_hidden(offset) {
            return;
        }
        let place = place();
        if score < self.score
            || self.best.is_some_and(|(best, _)| self.draw(place) < self.draw(best))
        {
            self.best = Some((place, offset));
            self.score = score;
        }
    }

    #[inline(always)]
    fn is_hidden(&self, (dx, dy): (i32, i32)) -> bool {
        let Watcher { x, y, range, .. } = *self.watcher;
        let Some(ground) = &self.eyes.now.rules.ground else { return false };
        let cover = ground.cover_at(x + dx, y + dy);
        cover == 0.0 || squared((dx, dy)) > i64::from((f64::from(range) * cover) as i32).pow(2)
    }

    fn draw(&self, place: Place) -> u64 {
        let (strip, slot) = place.indices();
        let other = self.eyes.nearby.all[strip].id[slot];
        self.eyes.now.dice.roll_for_pair(self.watcher.id, other, Purpose::Target)
    }

    #[inline(never)]
    fn look_far(
        mut self,
        mut wanted: SpeciesSet,
        range: i32,
        appeal: &dyn Fn(usize) -> f64,
    ) -> Option<(i32, i32)> {
        let finder = self.eyes.finder;
        let from = (self.watcher.x, self.watcher.y);
        while wanted != 0 {
            let species = wanted.trailing_zeros() as usize;
            wanted &= wanted - 1;
            let mut look = FarLook {
                choice: &mut self,
                appeal: appeal(species),
                limit: i64::from(range).pow(2),
            };
            look.narrow();
            finder.search(species, from, &mut look);
        }
        self.offset()
    }
}

/// A look for one species beyond the neighbourhood.
struct FarLook<'a, 'b> {
    choice: &'a mut Choice<'b>,
    appeal: f64,
    limit: i64,
}

impl FarLook<'_, '_> {
    /// To where an animal can still tie with the best, with a little to spare for rounding.
    fn narrow(&mut self) {
        self.limit = self.limit.min((self.choice.score * self.appeal * (1.0 + 1e-9) + 1.0) as i64);
    }
}

impl Search for FarLook<'_, '_> {
    #[inline]
    fn limit(&self) -> i64 {
        self.limit
    }

    #[inline]
    fn offer(&mut self, place: Place, offset: (i32, i32)) {
        self.choice.consider(offset, self.appeal, || place);
        self.narrow();
    }
}
