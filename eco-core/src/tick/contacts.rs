//! What touching does: a predator attacks its prey, and all others turn apart.

use fearless_simd::Simd;

use super::moment::Moment;
use super::neighbourhood::Nearby;
use super::outcome::{Attack, Outcome};
use super::sweep::Sweep;
use crate::Activity;
use crate::body::Tag;
use crate::dice::Purpose;
use crate::escapes::Escape;
use crate::geometry::Heading;
use crate::lanes::room;
use crate::strips::Private;

/// More attacks than this wait only until each predator has chosen among its own.
const MAX_ATTACKS_AN_ANIMAL: usize = 4;

#[derive(Debug, Default)]
pub(super) struct Contacts {
    sweep: Sweep,
    /// For each member, twice the sum of its offsets from the animals that it avoids. Sums do not depend
    /// on the order of the pairs. The lowest bit of x says that there was at least one.
    push_x: Vec<i32>,
    push_y: Vec<i32>,
    attacks: Vec<Attack>,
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
    ) {
        let push_x = room(&mut self.push_x, nearby.len);
        let push_y = room(&mut self.push_y, nearby.len);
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
                push_y[member_a] = push_y[member_a].wrapping_add(dy);
                push_x[member_b] = push_x[member_b].wrapping_sub(dx) | avoid;
                push_y[member_b] = push_y[member_b].wrapping_sub(dy);

                if rules.catches[species_a] >> species_b & 1 != 0 {
                    consider_attack(
                        now,
                        nearby,
                        private,
                        a,
                        b,
                        &mut self.attacks,
                        &mut outcome.escapes,
                    );
                }
                if rules.catches[species_b] >> species_a & 1 != 0 {
                    consider_attack(
                        now,
                        nearby,
                        private,
                        b,
                        a,
                        &mut self.attacks,
                        &mut outcome.escapes,
                    );
                }
            },
        );
        outcome.half_contacts += half_contacts;
        keep_one_attack_each(&mut self.attacks);
        outcome.attacks.append(&mut self.attacks);
        turn_apart(
            now,
            &nearby.own.id,
            &push_x[..own],
            &push_y[..own],
            &mut private.heading[..own],
        );
    }
}

/// Notes an attack if the predator is this strip's, hungry and rested, and the prey has not just escaped it.
#[cold]
fn consider_attack(
    now: &Moment,
    nearby: &Nearby,
    private: &Private,
    hunter: usize,
    prey: usize,
    attacks: &mut Vec<Attack>,
    escapes: &mut Vec<Escape>,
) {
    let Some(life) = private.life.get(nearby.member[hunter] as usize) else { return };
    let Some(habits) = &now.rules.kinds[Tag(nearby.tag[hunter]).species()].hunter else { return };
    if habits.ticks_to_lunge.is_some()
        && let Some(escape) = now.escapes.find(nearby.id(hunter), nearby.id(prey))
        && (life.activity != Activity::Chasing || now.tick < escape.retry_at)
    {
        return escapes.push(escape);
    }
    if life.ready_at > now.tick || life.energy >= habits.hungry_below {
        return;
    }
    let draw = now.dice.roll_for_pair(nearby.id(hunter), nearby.id(prey), Purpose::Target);
    attacks.push(Attack { predator: nearby.place(hunter), prey: nearby.place(prey), draw });
    // In a pile-up the pairs far outnumber the animals, and must not all be stored.
    if attacks.len() > MAX_ATTACKS_AN_ANIMAL * nearby.len {
        keep_one_attack_each(attacks);
    }
}

fn keep_one_attack_each(attacks: &mut Vec<Attack>) {
    attacks.sort_unstable_by_key(|attack| (attack.predator.slot, attack.draw));
    attacks.dedup_by_key(|attack| attack.predator.slot);
}

/// Heads each pushed animal along its push. One whose pushes cancel, as on a shared point, goes any way.
#[inline(always)]
fn turn_apart(now: &Moment, ids: &[u64], push_x: &[i32], push_y: &[i32], headings: &mut [Heading]) {
    let cancels = |x: i32, y: i32| (x == 1) & (y == 0);
    // The first loop vectorises. It gives a cancelled push a senseless heading, which the second replaces.
    let mut any_cancels = false;
    for (heading, (&x, &y)) in headings.iter_mut().zip(push_x.iter().zip(push_y)) {
        *heading = std::hint::select_unpredictable(x & 1 != 0, Heading::along(x & !1, y), *heading);
        any_cancels |= cancels(x, y);
    }
    if any_cancels {
        for slot in (0..headings.len()).filter(|&slot| cancels(push_x[slot], push_y[slot])) {
            headings[slot] = Heading::random(now.dice.roll(ids[slot], Purpose::Part));
        }
    }
}
