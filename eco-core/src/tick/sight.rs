//! Finding the nearest predator or the most promising prey in sight.

use fearless_simd::prelude::*;

use super::moment::Moment;
use super::neighbourhood::Nearby;
use crate::body::Tag;
use crate::dice::Purpose;
use crate::lanes::load;
use crate::rules::SpeciesSet;

/// The range of a first look, in halves of the largest box.
const FIRST_LOOK_IN_HALVES: i32 = 16;
/// Each further look reaches this many times as far.
const WIDENING: i32 = 3;

/// An animal that is looking around.
pub(super) struct Watcher {
    pub id: u64,
    pub x: i32,
    pub y: i32,
    /// How far it sees, centre to centre, in fixed point.
    pub range: i32,
}

impl Watcher {
    /// The offset to the nearest animal of the `wanted` species in sight. Each squared distance is first
    /// divided by the `appeal` of its species, and a draw settles ties.
    #[inline(always)]
    pub fn nearest<S: Simd>(
        &self,
        simd: S,
        now: &Moment,
        nearby: &Nearby,
        wanted: SpeciesSet,
        appeal: impl Fn(usize) -> f64,
    ) -> Option<(i32, i32)> {
        if wanted == 0 || self.range == 0 {
            return None;
        }
        // Looking near first keeps far sight from costing a look at every animal. No appeal is over 1,
        // so nothing beyond a range can beat a score of its square.
        let mut range = self.range.min(FIRST_LOOK_IN_HALVES * now.rules.largest_half);
        loop {
            let (best, score) = Self { range, ..*self }.best(simd, now, nearby, wanted, &appeal);
            if range == self.range || score < f64::from(range) * f64::from(range) {
                return best;
            }
            range = self.range.min(range.saturating_mul(WIDENING));
        }
    }

    /// The offset and score of the best of all that are in range.
    #[inline(always)]
    fn best<S: Simd>(
        &self,
        simd: S,
        now: &Moment,
        nearby: &Nearby,
        wanted: SpeciesSet,
        appeal: impl Fn(usize) -> f64,
    ) -> (Option<(i32, i32)>, f64) {
        let left = self.x.saturating_sub(self.range).saturating_sub(now.rules.largest_half);
        let candidates = nearby.between(left, self.x.saturating_add(self.range));
        let offset = |index: usize| (nearby.x[index] - self.x, nearby.y[index] - self.y);
        let draw = |index| now.dice.roll_for_pair(self.id, nearby.id(index), Purpose::Target);

        let mut best = None;
        let mut best_score = f64::INFINITY;
        for block in candidates.step_by(S::i32s::LEN) {
            // A whole vector is tested against the square, and only the few hits against the circle.
            let mut hits = self.in_square(simd, nearby, block, wanted);
            while hits != 0 {
                let index = block + hits.trailing_zeros() as usize;
                hits &= hits - 1;
                let (dx, dy) = offset(index);
                let squared = i64::from(dx).pow(2) + i64::from(dy).pow(2);
                if squared > i64::from(self.range).pow(2) || index >= nearby.len {
                    continue;
                }
                let score = squared as f64 / appeal(Tag(nearby.tag[index]).species());
                let wins_a_tie =
                    || score == best_score && best.is_some_and(|best| draw(index) < draw(best));
                if score < best_score || wins_a_tie() {
                    best = Some(index);
                    best_score = score;
                }
            }
        }
        (best.map(offset), best_score)
    }

    /// A bit for each animal of a block that is wanted and lies in the square around the circle of sight.
    #[inline(always)]
    fn in_square<S: Simd>(
        &self,
        simd: S,
        nearby: &Nearby,
        block: usize,
        wanted: SpeciesSet,
    ) -> u64 {
        let dx = load(simd, nearby.x, block) - self.x;
        let dy = load(simd, nearby.y, block) - self.y;
        let species = load(simd, nearby.tag, block) & Tag::SPECIES_MASK;
        let is_wanted = ((S::i32s::splat(simd, wanted as i32) >> species) & 1).simd_ne(0);
        (is_wanted & dx.abs().max(dy.abs()).simd_le(self.range)).to_bitmask()
    }
}
