//! An animal's turn: it pays for living, looks around, and decides what to do until its next one.

use std::hint::black_box;

use fearless_simd::Simd;

use super::detours::way_round;
use super::grazing::{Bite, Pasture};
use super::herding::towards_the_herd;
use super::moment::Moment;
use super::outcome::{Litter, Outcome};
use super::sight::{Eyes, Watcher};
use super::walls::Walker;
use crate::body::{Life, Tag, Throttle};
use crate::dice::{Dice, Purpose, fraction};
use crate::geometry::{Heading, STEPS_PER_UNIT};
use crate::rounding::Mean;
use crate::rules::Kind;
use crate::strips::{Place, Private, Shown};
use crate::{Activity, Cause};

/// An animal goes to drink when its water falls below this.
const THIRSTY_BELOW: i32 = Life::FULL_WATER / 2;
/// Animals sleep only in less daylight than this.
const DUSK: f64 = 0.5;
/// Lifespans differ from the species' mean by up to this share of it.
const LIFESPAN_SPREAD: f64 = 0.25;

pub(super) struct Turns<'a> {
    pub now: &'a Moment<'a>,
    pub eyes: &'a Eyes<'a>,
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
        pasture: Option<&mut Pasture>,
        found: &mut Vec<i32>,
    ) {
        let own = self.eyes.nearby.own;
        let slots = self.now.whose_turn(simd, &own.tag, found);
        warm_cache(slots, &own.id, private);
        if let Some(ground) = &self.now.rules.ground {
            ground.map.warm_cache(&own.x, &own.y, slots);
        }
        for &slot in slots {
            self.take(simd, slot as usize, private, pasture.as_deref());
        }
        if let Some(pasture) = pasture {
            pasture.serve(self.now, self.bites, own, &mut private.life);
        }
    }

    #[inline(always)]
    fn take<S: Simd>(
        &mut self,
        simd: S,
        slot: usize,
        private: &mut Private,
        pasture: Option<&Pasture>,
    ) {
        let now = self.now;
        let nearby = self.eyes.nearby;
        let id = nearby.own.id[slot];
        let tag = Tag(nearby.own.tag[slot]);
        let kind = &now.rules.kinds[tag.species()];
        let place = Place::new(nearby.strip, slot);
        let life = &mut private.life[slot];

        life.fate = wear(now, id, kind, life);
        if life.fate.is_some() {
            return self.outcome.dying.push(place);
        }

        let eyes = kind.night.sight + (1.0 - kind.night.sight) * now.daylight;
        let range = (kind.sight * life.sight_gene.factor() * eyes * STEPS_PER_UNIT) as i32;
        let watcher = Watcher { id, x: nearby.own.x[slot], y: nearby.own.y[slot], range };
        let grazes = if tag.is_steered() {
            drink_in_passing(now, kind, life, &watcher);
            kind.dawdles(life)
        } else {
            self.set_course(simd, slot, tag, private, &watcher) == Activity::Grazing
        };

        if let (true, Some(grazer), Some(pasture)) = (grazes, &kind.grazer, pasture)
            && now.rules.ground.as_ref().is_none_or(|it| it.bears_grass(watcher.x, watcher.y))
        {
            self.bites.push(pasture.bite(slot, watcher.x, watcher.y, grazer));
        }
        let young = conceive(now, id, kind, &private.life[slot]);
        if young > 0 {
            self.outcome.litters.push(Litter::new(now.dice, place, id, young));
        }
    }

    /// Decides what it does until its next turn, and how fast and which way it goes.
    #[inline(always)]
    fn set_course<S: Simd>(
        &self,
        simd: S,
        slot: usize,
        tag: Tag,
        private: &mut Private,
        watcher: &Watcher,
    ) -> Activity {
        let rules = self.now.rules;
        let kind = &rules.kinds[tag.species()];
        let &Watcher { id, x, y, .. } = watcher;
        let life = &mut private.life[slot];
        let (activity, goal) = self.decide(simd, tag.species(), life, watcher);
        let goes_on = activity == life.activity && rules.follows_walls;
        life.activity = activity;
        life.throttle = Throttle::UNSET;
        let pace = rules.pace(kind, life, x, y);
        private.pace[slot] = pace;

        let heading = &mut private.heading[slot];
        if let Some((dx, dy)) = goal {
            let wanted = Heading::try_along(dx, dy).unwrap_or(*heading);
            let walker = Walker { rules, x, y, tag, distance: pace.longest() };
            let along_a_wall = match activity {
                _ if !goes_on => None,
                Activity::Fleeing => walker.flees_on(*heading, wanted).then_some(*heading),
                _ if rules.ground.is_some() => way_round(self.now, &walker, id, *heading, (dx, dy)),
                _ => None,
            };
            *heading = along_a_wall.unwrap_or(wanted);
        } else if matches!(activity, Activity::Wandering | Activity::Grazing) {
            wander(self.now.dice, id, kind, heading);
            if kind.herding > 0.0 {
                *heading = towards_the_herd(
                    simd,
                    self.eyes,
                    watcher,
                    tag.species(),
                    *heading,
                    kind.herding,
                );
            }
        }
        activity
    }

    /// Needs in order of urgency: safety, rest, water, sleep, food. Gives the offset to head along, if any.
    #[inline(always)]
    fn decide<S: Simd>(
        &self,
        simd: S,
        species: usize,
        life: &mut Life,
        watcher: &Watcher,
    ) -> (Activity, Option<(i32, i32)>) {
        let now = self.now;
        let kind = &now.rules.kinds[species];
        if let Some((dx, dy)) = self.eyes.nearest(simd, watcher, kind.hunted_by, |_| 1.0) {
            return (Activity::Fleeing, Some((-dx, -dy)));
        }
        if life.ready_at > now.tick {
            return (Activity::Resting, None);
        }
        let thirsty = life.water < THIRSTY_BELOW || life.activity == Activity::Drinking;
        if thirsty
            && let Some(ponds) = now.ponds
            && let Some(route) = ponds.nearest(watcher.x, watcher.y, now.pond_depth)
        {
            if !route.arrived {
                return (Activity::SeekingWater, Some(route.offset));
            }
            drink(now, kind, life);
            if life.water < Life::FULL_WATER {
                return (Activity::Drinking, None);
            }
        }
        if now.daylight < DUSK && now.nap_dice.chance(watcher.id, Purpose::Nap, kind.night.sleep) {
            return (Activity::Sleeping, None);
        }
        if let Some(hunter) = &kind.hunter {
            if life.energy >= hunter.hungry_below {
                return (Activity::Resting, None);
            }
            let prey = now.rules.catches[species];
            let appeal = |species: usize| hunter.catch_chance[species];
            if let Some(offset) = self.eyes.nearest(simd, watcher, prey, appeal) {
                return (Activity::Chasing, Some(offset));
            }
        }
        (if kind.grazer.is_some() { Activity::Grazing } else { Activity::Wandering }, None)
    }
}

/// A speed that a behaviour has set ends with the next turn, also where the built-in rules take none.
#[inline(always)]
pub(super) fn end_set_speeds<S: Simd>(
    simd: S,
    now: &Moment,
    shown: &Shown,
    private: &mut Private,
    found: &mut Vec<i32>,
) {
    for &slot in now.whose_turn(simd, &shown.tag, found) {
        let slot = slot as usize;
        let tag = Tag(shown.tag[slot]);
        let life = &mut private.life[slot];
        if life.throttle != Throttle::UNSET && !tag.is_steered() {
            life.throttle = Throttle::UNSET;
            private.pace[slot] =
                now.rules.pace(&now.rules.kinds[tag.species()], life, shown.x[slot], shown.y[slot]);
        }
    }
}

/// In a large world each turn would wait for memory on its own. This loop has no branches to wait on,
/// so its reads overlap.
fn warm_cache(slots: &[i32], ids: &[u64], private: &Private) {
    for &slot in slots {
        let slot = slot as usize;
        // A life may span two cache lines, and these fields lie at its two ends.
        let Life { born, activity, .. } = private.life[slot];
        black_box((ids[slot], born, activity, private.pace[slot], private.heading[slot]));
    }
}

/// Charges for the round that has passed, and gives the cause if that kills the animal.
#[inline(always)]
fn wear(now: &Moment, id: u64, kind: &Kind, life: &mut Life) -> Option<Cause> {
    if kind.starves {
        let speed = life.speed_gene.factor();
        let sight = life.sight_gene.factor();
        let genes = kind.evolution.speed_cost * (speed * speed - 1.0)
            + kind.evolution.sight_cost * (sight * sight - 1.0);
        let sprint = kind.sprint_cost * kind.effort(life);
        life.energy -= now.dither.up(kind.upkeep * (1.0 + genes) + sprint);
        if life.energy <= 0 {
            return Some(Cause::Starved);
        }
    }
    life.water -= water_loss(now, kind);
    if life.water <= 0 {
        return Some(Cause::Thirst);
    }
    if kind.mortality != Mean::ZERO
        && kind.mortality.draw(now.dice.roll(id, Purpose::Mortality)) > 0
    {
        return Some(Cause::Other);
    }
    let mean_lifespan = kind.lifespan_ticks?;
    let draw = fraction(now.lifelong_dice.roll(id, Purpose::Lifespan));
    let lifespan = mean_lifespan * (1.0 + LIFESPAN_SPREAD * (2.0 * draw - 1.0));
    (life.age(now.tick) as f64 + kind.early_death_ticks >= lifespan).then_some(Cause::OldAge)
}

#[inline(always)]
fn water_loss(now: &Moment, kind: &Kind) -> i32 {
    now.dither.up(kind.water_loss * now.thirst)
}

/// It also gets back what it has just lost, so that it gains at the same rate in any weather.
#[inline(always)]
fn drink(now: &Moment, kind: &Kind, life: &mut Life) {
    let water =
        i64::from(life.water) + now.dither.down(kind.gulp) + i64::from(water_loss(now, kind));
    life.water = water.min(Life::FULL_WATER.into()) as i32;
}

/// A steered animal drinks whenever it is in a pond.
fn drink_in_passing(now: &Moment, kind: &Kind, life: &mut Life, &Watcher { x, y, .. }: &Watcher) {
    let route = now.ponds.and_then(|ponds| ponds.nearest(x, y, now.pond_depth));
    if route.is_some_and(|route| route.arrived) {
        drink(now, kind, life);
    }
}

#[inline(always)]
fn wander(dice: Dice, id: u64, kind: &Kind, heading: &mut Heading) {
    for veer in 0..kind.veers.draw(dice.roll(id, Purpose::Wander)) {
        *heading = heading.veered(dice.nth(veer).roll(id, Purpose::Veer));
    }
}

/// The number of young that it has on this turn.
#[inline(always)]
fn conceive(now: &Moment, id: u64, kind: &Kind, life: &Life) -> u64 {
    let Some(breeder) = &kind.breeder else { return 0 };
    // The draw comes first: it mostly says no, so the branch is easy to predict.
    let births = breeder.births.draw(now.dice.roll(id, Purpose::Conceive));
    if births == 0 || life.age(now.tick) < breeder.min_age_ticks || life.energy < breeder.min_energy
    {
        return 0;
    }
    breeder.affordable(births, life.energy)
}
