//! What touching does: a predator attacks its prey, and all others turn apart.

use fearless_simd::Simd;

use super::attacks::Attacks;
use super::moment::Moment;
use super::neighbourhood::Nearby;
use super::outcome::Outcome;
use super::sweep::Sweep;
use crate::body::Tag;
use crate::dice::Purpose;
use crate::geometry::Heading;
use crate::lanes::room;
use crate::strips::{Private, Shown};

#[derive(Debug, Default)]
pub(super) struct Contacts {
    sweep: Sweep,
    /// For each member, twice the sum of its offsets from the animals that it avoids. Sums do not depend
    /// on the order of the pairs. The lowest bit of x says that there was at least one, and
    /// that of y that it touched any animal at all.
    push_x: Vec<i32>,
    push_y: Vec<i32>,
    attacks: Attacks,
}

/// Which of a strip's animals touch another.
pub(super) struct Touched<'a>(&'a [i32]);

impl Touched<'_> {
    #[inline]
    pub fn has(&self, member: usize) -> bool {
        self.0[member] & 1 != 0
    }
}

impl Contacts {
    #[inline(always)]
    pub fn settle<S: Simd>(
        &mut self,
        simd: S,
        now: &Moment,
        nearby: &Nearby,
        private: &mut Private,
        outcome: &mut Outcome,
    ) -> Touched<'_> {
        let len = nearby.len;
        let push_x = room(&mut self.push_x, len);
        let push_y = room(&mut self.push_y, len);
        push_x.fill(0);
        push_y.fill(0);
        let rules = now.rules;
        let own = nearby.own.x.len();
        let mut half_contacts = 0;
        // With all columns cut to one length, one bounds check serves them all.
        let xs = nearby.x;
        let ys = &nearby.y[..xs.len()];
        let tags = &nearby.tag[..xs.len()];
        let members = &nearby.member[..xs.len()];
        self.sweep.for_each_pair(
            simd,
            nearby,
            #[inline(always)]
            |a, b| {
                let member_a = members[a] as usize;
                let member_b = members[b] as usize;
                let species_a = Tag(tags[a]).species();
                let species_b = Tag(tags[b]).species();
                // A visitor's half of the pair is counted by its own strip.
                half_contacts += u64::from(member_a < own) + u64::from(member_b < own);

                // Multiplying by 0 or 1 is cheaper than a branch that depends on the pair.
                let avoid = (rules.avoids[species_a] >> species_b & 1) as i32;
                let dx = (xs[a] - xs[b]) * 2 * avoid;
                let dy = (ys[a] - ys[b]) * 2 * avoid;
                push_x[member_a] = push_x[member_a].wrapping_add(dx) | avoid;
                push_y[member_a] = push_y[member_a].wrapping_add(dy) | 1;
                push_x[member_b] = push_x[member_b].wrapping_sub(dx) | avoid;
                push_y[member_b] = push_y[member_b].wrapping_sub(dy) | 1;

                if rules.catches[species_a] >> species_b & 1 != 0 && member_a < own {
                    self.attacks.note(now, nearby, private, (a, b), &mut outcome.escapes);
                }
                if rules.catches[species_b] >> species_a & 1 != 0 && member_b < own {
                    self.attacks.note(now, nearby, private, (b, a), &mut outcome.escapes);
                }
            },
        );
        outcome.half_contacts += half_contacts;
        self.attacks.report(now, nearby, private, outcome);
        turn_apart(now, nearby.own, &push_x[..own], &push_y[..own], &mut private.heading[..own]);
        Touched(push_y)
    }
}

/// Heads each pushed animal along its push, unless it is steered. One whose pushes cancel, as on a
/// shared point, goes any way.
#[inline(always)]
fn turn_apart(now: &Moment, own: &Shown, push_x: &[i32], push_y: &[i32], headings: &mut [Heading]) {
    let cancels = |x: i32, y: i32| (x == 1) & (y == 1);
    // The first loop vectorises. It gives a cancelled push a senseless heading, which the second replaces.
    let mut any_cancels = false;
    for ((heading, &tag), (&x, &y)) in
        headings.iter_mut().zip(&own.tag).zip(push_x.iter().zip(push_y))
    {
        let turns = (x & 1 != 0) & !Tag(tag).is_steered();
        *heading = std::hint::select_unpredictable(turns, Heading::along(x & !1, y & !1), *heading);
        any_cancels |= cancels(x, y);
    }
    if any_cancels {
        for (slot, heading) in headings.iter_mut().enumerate() {
            if cancels(push_x[slot], push_y[slot]) && !Tag(own.tag[slot]).is_steered() {
                *heading = Heading::random(now.dice.roll(own.id[slot], Purpose::Part));
            }
        }
    }
}
