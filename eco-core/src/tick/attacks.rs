//! Which of a strip's predators attack the prey that they touch.

use std::hint::black_box;

use super::moment::Moment;
use super::neighbourhood::Nearby;
use super::outcome::{Attack, Outcome};
use crate::Activity;
use crate::body::{Tag, Throttle};
use crate::dice::Purpose;
use crate::escapes::Escape;
use crate::strips::Private;

/// A predator that does not rest after a miss tries up to this many new encounters in a tick.
const MAX_TRIES: usize = 64;
/// Meetings that are collected before they are judged.
const BATCH: usize = 256;

#[derive(Debug, Default)]
pub(super) struct Attacks {
    /// A predator of the strip and its prey, as indices of the sorted animals.
    meetings: Vec<(usize, usize)>,
    attacks: Vec<Attack>,
}

impl Attacks {
    #[inline(always)]
    pub fn note(
        &mut self,
        now: &Moment,
        nearby: &Nearby,
        private: &Private,
        meeting: (usize, usize),
        escapes: &mut Vec<Escape>,
    ) {
        self.meetings.push(meeting);
        if self.meetings.len() == BATCH {
            self.judge(now, nearby, private, escapes);
        }
    }

    pub fn report(
        &mut self,
        now: &Moment,
        nearby: &Nearby,
        private: &Private,
        outcome: &mut Outcome,
    ) {
        self.judge(now, nearby, private, &mut outcome.escapes);
        keep_first_tries(now, nearby, &mut self.attacks);
        outcome.attacks.append(&mut self.attacks);
    }

    /// A predator attacks if it is hungry and rested, and the prey has not just escaped it and is not
    /// behind a fence.
    #[inline(never)]
    fn judge(
        &mut self,
        now: &Moment,
        nearby: &Nearby,
        private: &Private,
        escapes: &mut Vec<Escape>,
    ) {
        let life_of = |index: usize| &private.life[nearby.member[index] as usize];
        // Here the reads overlap. Below, each would wait for memory on its own.
        for &(hunter, _) in &self.meetings {
            black_box(life_of(hunter).ready_at);
        }
        for (hunter, prey) in self.meetings.drain(..) {
            let life = life_of(hunter);
            let species = Tag(nearby.tag[hunter]).species();
            let Some(habits) = &now.rules.kinds[species].hunter else { continue };
            let is_chasing =
                || life.activity == Activity::Chasing || life.throttle != Throttle::UNSET;
            if habits.ticks_to_lunge.is_some()
                && let Some(escape) = now.escapes.find(nearby.id(hunter), nearby.id(prey))
                && (!is_chasing() || now.tick < escape.retry_at)
            {
                escapes.push(escape);
                continue;
            }
            if life.ready_at > now.tick || life.energy >= habits.hungry_below {
                continue;
            }
            let from = (nearby.x[hunter], nearby.y[hunter]);
            let offset = (nearby.x[prey] - from.0, nearby.y[prey] - from.1);
            if now.rules.ground.as_ref().is_some_and(|it| !it.is_way_open(species, from, offset)) {
                continue;
            }
            // In a pile-up the pairs far outnumber the animals, and must not all be stored.
            if self.attacks.len() == self.attacks.capacity() {
                keep_first_tries(now, nearby, &mut self.attacks);
                self.attacks.reserve(self.attacks.len());
            }
            let draw = now.dice.roll_for_pair(nearby.id(hunter), nearby.id(prey), Purpose::Target);
            self.attacks.push(Attack {
                predator: nearby.place(hunter),
                prey: nearby.place(prey),
                draw,
                nth: 0,
            });
        }
    }
}

/// Keeps each predator's attack with the lowest draw. One that goes on after a miss keeps more, or the
/// encounters that it could try would depend on the tick's length.
fn keep_first_tries(now: &Moment, nearby: &Nearby, attacks: &mut Vec<Attack>) {
    attacks.sort_unstable_by_key(|attack| (attack.predator.slot, attack.draw));
    let mut kept = 0;
    let mut start = 0;
    while let Some(&Attack { predator, .. }) = attacks.get(start) {
        let count = attacks[start..].iter().take_while(|it| it.predator == predator).count();
        let hunter = &now.rules.kinds[Tag(nearby.own.tag[predator.slot as usize]).species()].hunter;
        let goes_on = hunter.as_ref().is_some_and(|it| it.ticks_to_lunge.is_some());
        for nth in 0..count.min(if goes_on { MAX_TRIES } else { 1 }) {
            attacks[kept] = Attack { nth: nth as u8, ..attacks[start + nth] };
            kept += 1;
        }
        start += count;
    }
    attacks.truncate(kept);
}
