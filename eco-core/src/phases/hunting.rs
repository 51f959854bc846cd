//! Attacks.

use super::Now;
use crate::body::{Body, Throttle};
use crate::dice::Purpose;
use crate::escapes::Escape;
use crate::population::Population;
use crate::rules::Hunter;
use crate::tick::Attack;
use crate::{Activity, Cause, Event};

/// Settles the attacks and empties their list. Lots decide their order, so that rivals for one prey
/// animal have equal chances. An escape that holds for the encounter joins `escapes`.
pub(crate) fn hunt(
    now: Now,
    attacks: &mut Vec<Attack>,
    escapes: &mut Vec<Escape>,
    population: &mut Population,
    events: &mut Vec<Event>,
) {
    for attack in attacks.iter_mut() {
        attack.draw = now.dice.roll(population.strips.id(attack.predator), Purpose::Contest);
    }
    attacks.sort_unstable_by_key(|attack| (attack.draw, attack.nth));
    // A predator's tries are next to each other, and its first catch ends them.
    let mut last_to_catch = None;
    for attack in attacks.drain(..) {
        if last_to_catch == Some(attack.predator) {
            continue;
        }
        let predator = population.strips.body(attack.predator);
        let prey = population.strips.body(attack.prey);
        if predator.life.fate.is_some() || prey.life.fate.is_some() {
            continue;
        }
        let kind = &now.rules.kinds[predator.tag.species()];
        let hunter = kind.hunter.as_ref().expect("only a hunter attacks");
        let dice = now.dice.nth(attack.nth.into());
        let caught =
            dice.chance(predator.id, Purpose::Catch, catch_chance(hunter, &predator, &prey));

        let rest_draw = dice.roll(predator.id, Purpose::Rest);
        let rest = if caught { hunter.ticks_after_meal } else { hunter.ticks_after_miss };
        let rest_ticks = rest.draw(rest_draw);
        let mut life = predator.life;
        if rest_ticks > 0 {
            life.ready_at = now.tick + rest_ticks;
        }
        if rest_ticks > 0 && !predator.tag.is_steered() {
            life.activity = Activity::Resting;
            life.throttle = Throttle::UNSET;
            *population.strips.pace_mut(attack.predator) =
                now.rules.pace(kind, &life, predator.x, predator.y);
        }
        if caught {
            last_to_catch = Some(attack.predator);
            kind.feed(&mut life, now.rules.dither(now.tick).up(hunter.meal).into());
            life.captures = life.captures.saturating_add(1);
            events.push(population.kill(now, attack.prey, Cause::Eaten, Some(predator.id)));
        } else if let Some(ticks_to_lunge) = &hunter.ticks_to_lunge {
            let retry_at = now.tick + ticks_to_lunge[prey.tag.species()].draw(rest_draw);
            escapes.push(Escape { predator: predator.id, prey: prey.id, retry_at });
        }
        *population.strips.life_mut(attack.predator) = life;
    }
}

/// The scenario's odds, times the predator's speed gene over the prey's. A sure thing stays sure.
fn catch_chance(hunter: &Hunter, predator: &Body, prey: &Body) -> f64 {
    let usual = hunter.catch_chance[prey.tag.species()];
    let catch = usual * predator.life.speed_gene.factor();
    let escape = (1.0 - usual) * prey.life.speed_gene.factor();
    catch / (catch + escape)
}
