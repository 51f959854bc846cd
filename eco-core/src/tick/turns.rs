//! An animal's turn: it pays for living, looks around, and decides what to do until its next one.

use fearless_simd::Simd;

use super::grazing::{Bite, Pasture};
use super::moment::Moment;
use super::neighbourhood::Nearby;
use super::outcome::Outcome;
use super::sight::Watcher;
use crate::body::{Life, Tag};
use crate::dice::{Dice, Purpose, fraction};
use crate::geometry::{Heading, STEPS_PER_UNIT};
use crate::lanes::find;
use crate::rules::Kind;
use crate::strips::{Place, Private};
use crate::{Activity, Cause};

/// An animal goes to drink when its water falls below this.
const THIRSTY_BELOW: i32 = Life::FULL_WATER / 2;
const SECONDS_TO_DRINK_FULL: f64 = 2.0;
/// A sleeper decides again after this long.
const NAP_SECONDS: u64 = 2;
/// Lifespans differ from the species' mean by up to this share of it.
const LIFESPAN_SPREAD: f64 = 0.25;

pub(super) struct Turns<'a> {
    pub now: &'a Moment<'a>,
    pub nearby: &'a Nearby<'a>,
    pub bites: &'a mut Vec<Bite>,
    pub outcome: &'a mut Outcome,
}

impl Turns<'_> {
    /// Turns are staggered by id, so every tick does the same share of the work.
    #[inline(always)]
    pub fn take_all<S: Simd>(
        &mut self,
        simd: S,
        private: &mut Private,
        pasture: Option<Pasture>,
        found: &mut Vec<i32>,
    ) {
        let (now, own) = (self.now, self.nearby.own);
        let due = ((now.tick % now.rules.round) as i32) << Tag::TURN_SHIFT;
        let lifelong = Dice::new(now.first_seed, 0);
        let naps = Dice::new(
            now.seed,
            now.tick / (NAP_SECONDS * u64::from(now.rules.scenario.world.ticks_per_second)),
        );

        let slots = find(simd, &own.tag, Tag::TURN_MASK, (due, due + 1), found);
        warm_cache(slots, &own.id, private);
        for slot in slots.iter().map(|&slot| slot as usize) {
            let (id, species, place) =
                (own.id[slot], Tag(own.tag[slot]).species(), Place::new(self.nearby.strip, slot));
            let (kind, life) = (&now.rules.kinds[species], &mut private.life[slot]);
            let age = now.tick as i64 - life.born;
            life.fate = wear(kind, life, age, lifelong.roll(id, Purpose::Lifespan));
            if life.fate.is_some() {
                self.outcome.dying.push(place);
                continue;
            }

            let eyes = kind.night.sight + (1.0 - kind.night.sight) * now.daylight;
            let range = (kind.sight * life.sight_gene.factor() * eyes * STEPS_PER_UNIT) as i32;
            let watcher = Watcher { id, x: own.x[slot], y: own.y[slot], range };
            let sleepy = now.daylight < 0.5 && naps.chance(id, Purpose::Nap, kind.night.sleep);
            let (activity, goal) = self.decide(simd, species, life, &watcher, sleepy);
            life.activity = activity;
            private.pace[slot] = kind.pace(activity, life.speed_gene);
            steer(now.dice, id, kind, activity, goal, &mut private.heading[slot]);

            if let (Activity::Grazing, Some(grazer), Some(pasture)) =
                (activity, &kind.grazer, &pasture)
            {
                self.bites.push(pasture.bite(
                    slot,
                    (watcher.x, watcher.y),
                    grazer.grass,
                    grazer.bite,
                ));
            }
            if let Some(breeder) = &kind.breeder
                && now.dice.chance(id, Purpose::Conceive, breeder.chance)
                && age >= breeder.min_age_ticks
                && life.energy >= breeder.min_energy
            {
                self.outcome.parents.push(place);
            }
        }
        if let Some(mut pasture) = pasture {
            pasture.serve(now.rules, self.bites, &own.tag, &mut private.life);
        }
    }

    /// Needs in order of urgency: safety, rest, water, sleep, food. Gives the offset to head along, if any.
    #[inline(always)]
    fn decide<S: Simd>(
        &self,
        simd: S,
        species: usize,
        life: &mut Life,
        watcher: &Watcher,
        sleepy: bool,
    ) -> (Activity, Option<(i32, i32)>) {
        let (now, kind) = (self.now, &self.now.rules.kinds[species]);
        if let Some((dx, dy)) = watcher.nearest(simd, now, self.nearby, kind.hunted_by, |_| 1.0) {
            return (Activity::Fleeing, Some((-dx, -dy)));
        }
        if life.ready_at > now.tick {
            return (Activity::Resting, None);
        }
        let thirsty = life.water < THIRSTY_BELOW || life.activity == Activity::Drinking;
        if thirsty
            && let Some(route) =
                now.ponds.and_then(|it| it.nearest(watcher.x, watcher.y, now.pond_depth))
        {
            if !route.arrived {
                return (Activity::SeekingWater, Some(route.offset));
            }
            let gulp = (f64::from(Life::FULL_WATER) * now.rules.round_seconds
                / SECONDS_TO_DRINK_FULL) as i32;
            life.water = life
                .water
                .saturating_add(gulp)
                .saturating_add(kind.water_loss)
                .min(Life::FULL_WATER);
            if life.water < Life::FULL_WATER {
                return (Activity::Drinking, None);
            }
        }
        if sleepy {
            return (Activity::Sleeping, None);
        }
        if let Some(hunter) = &kind.hunter {
            if life.energy >= hunter.hungry_below {
                return (Activity::Resting, None);
            }
            let appeal = |prey: usize| hunter.catch_chance[prey];
            if let Some(offset) =
                watcher.nearest(simd, now, self.nearby, now.rules.catches[species], appeal)
            {
                return (Activity::Chasing, Some(offset));
            }
        }
        (if kind.grazer.is_some() { Activity::Grazing } else { Activity::Wandering }, None)
    }
}

/// In a large world each turn would wait for memory on its own. This loop has no branches to wait on,
/// so its reads overlap.
fn warm_cache(slots: &[i32], ids: &[u64], private: &Private) {
    for slot in slots.iter().map(|&slot| slot as usize) {
        std::hint::black_box((
            ids[slot],
            private.life[slot],
            private.pace[slot],
            private.heading[slot],
        ));
    }
}

/// Charges for the round that has passed, and gives the cause if that kills the animal.
#[inline(always)]
fn wear(kind: &Kind, life: &mut Life, age: i64, lifespan_draw: u64) -> Option<Cause> {
    if kind.starves {
        let (speed, sight) = (life.speed_gene.factor(), life.sight_gene.factor());
        let genes = kind.evolution.speed_cost * (speed * speed - 1.0)
            + kind.evolution.sight_cost * (sight * sight - 1.0);
        let sprint = if life.activity.is_sprint() { kind.sprint_cost } else { 0.0 };
        life.energy -= (kind.upkeep * (1.0 + genes) + sprint).ceil() as i32;
        if life.energy <= 0 {
            return Some(Cause::Starved);
        }
    }
    life.water -= kind.water_loss;
    if life.water <= 0 {
        return Some(Cause::Thirst);
    }
    let luck = 1.0 + LIFESPAN_SPREAD * (2.0 * fraction(lifespan_draw) - 1.0);
    kind.lifespan_ticks.is_some_and(|mean| age as f64 >= mean * luck).then_some(Cause::OldAge)
}

#[inline(always)]
fn steer(
    dice: Dice,
    id: u64,
    kind: &Kind,
    activity: Activity,
    goal: Option<(i32, i32)>,
    heading: &mut Heading,
) {
    if let Some((dx, dy)) = goal {
        *heading = Heading::try_along(dx, dy).unwrap_or(*heading);
    } else if matches!(activity, Activity::Wandering | Activity::Grazing)
        && dice.chance(id, Purpose::Wander, kind.wander_chance)
    {
        *heading = heading.veered(dice.roll(id, Purpose::Veer));
    }
}
