//! Ideal-gas encounter rates, Holling's type II response, and fair contests.

use std::f64::consts::{PI, TAU};

use eco_core::{Cause, Input, Scenario};

use super::expect;
use crate::stage::*;

const SIDE: f64 = 600.0;
const SIZE: f64 = 3.0;
/// Distance a tick.
const LION_STEP: f64 = 1.2;
const DEER_STEP: f64 = 0.6;

/// Straight paths with no steering, births or deaths but for the hunt.
fn gas(lions: u32, deer: u32, more: &str) -> Scenario {
    let species = |name, count, step: f64| {
        let key = format!("species.{name}");
        format!(
            "{key}.count={count}; {key}.size={SIZE}; {key}.speed={}; {key}.passes_through=true",
            step * 60.0
        )
    };
    let lions = species("lion", lions, LION_STEP);
    let deer = species("deer", deer, DEER_STEP);
    bare(&format!("world.width={SIDE}; world.height={SIDE}; {lions}; {deer}; {more}"))
}

/// The area that a lion searches in a tick, when overlap is tested once a tick.
fn search_rate() -> f64 {
    let u = LION_STEP;
    let v = DEER_STEP;
    let relative_speed = mean(
        (0..1000)
            .map(|it| (u * u + v * v - 2.0 * u * v * (f64::from(it) * TAU / 1e3).cos()).sqrt()),
    );
    4.0 * (2.0 * SIZE) * relative_speed / PI - (u * u + v * v) / PI
}

/// Deer for each unit of the area that a centre can be in.
fn density(deer: u32) -> f64 {
    f64::from(deer) / (SIDE - SIZE).powi(2)
}

/// Kills by each lion in a tick, with each eaten deer replaced at a random place. The first third is dropped.
fn kill_rate(scenario: &Scenario, seed: u64, ticks: u32) -> f64 {
    let mut world = world(scenario, seed);
    let mut kills_in = |ticks| {
        let before = world.counts()[DEER].died_of(Cause::Eaten);
        for _ in 0..ticks {
            let eaten = killers(&world).count() as u32;
            world.step(&[Input::add("deer", eaten)]);
        }
        (world.counts()[DEER].died_of(Cause::Eaten) - before) as f64
    };
    kills_in(ticks / 2);
    kills_in(ticks) / f64::from(ticks) / f64::from(scenario.species["lion"].count)
}

#[test]
fn overlaps_match_an_ideal_gas() {
    let scenario = gas(200, 1000, "species.lion.hunting.escape.deer=1");
    let contacts = mean((0..12).map(|seed| {
        let mut world = world(&scenario, seed);
        run(&mut world, 500);
        world.contacts() as f64
    }));
    let q = SIZE / (SIDE - SIZE);
    let expected = 500.0 * (1200.0 * 1199.0 / 2.0) * (2.0 * q - q * q).powi(2);
    expect("overlaps / formula", contacts / expected, 0.98..1.02);
}

/// With no escape and no rest, every new contact is a kill. The first tick's kills are old contacts.
#[test]
fn new_contacts_match_an_ideal_gas() {
    const TICKS: u64 = 50;
    let scenario = gas(200, 1000, "");
    let kills = mean((0..120).map(|seed| {
        let mut world = scene(&scenario, seed, &[]);
        let mut exposure = 0.0;
        let before = world.counts()[DEER].living;
        for _ in 0..TICKS {
            exposure += 200.0 * density(world.counts()[DEER].living as u32);
            world.step(&[]);
        }
        (before - world.counts()[DEER].living) as f64 / exposure
    }));
    expect("new contacts / formula", kills / search_rate(), 0.97..1.03);
}

#[test]
fn kills_follow_hollings_type_two() {
    const HANDLING: f64 = 30.0;
    let rest = format!("species.lion.hunting.rest_after_meal={}", HANDLING / 60.0);
    for (deer, tolerance) in [(300, 0.08), (1200, 0.04), (12_000, 0.01)] {
        let rate = mean((0..3).map(|seed| kill_rate(&gas(40, deer, &rest), seed, 2400)));
        let rho = density(deer);
        let reach = 2.0 * SIZE;
        let wait = (-rho * reach * reach).exp() / (1.0 - (-search_rate() * rho).exp());
        let what = format!("kill rate among {deer} deer / formula");
        expect(&what, rate * (HANDLING + wait), 1.0 - tolerance..1.0 + tolerance);
    }
}

#[test]
fn contests_are_fair() {
    let touching = bare("");
    let seeing = bare("species.lion.sight=100");
    for side in [-1.0, 1.0] {
        let trio = |twin, single, gap: f64| {
            [
                at(twin, 200.0 + side * gap, 200.0),
                at(twin, 200.0 - side * gap, 200.0),
                at(single, 200.0, 200.0),
            ]
        };
        let lower_id_wins = |what, won: &dyn Fn(u64) -> bool| {
            expect(what, (0..10_000).filter(|&seed| won(seed)).count() as f64, 4800.0..=5200.0);
        };
        lower_id_wins("the first of two lions eats", &|seed| {
            let killers: Vec<u64> =
                killers(&scene(&touching, seed, &trio("lion", "deer", 8.0))).collect();
            assert_eq!(killers.len(), 1);
            killers[0] == 0
        });
        lower_id_wins("the first of two deer is eaten", &|seed| {
            let world = scene(&touching, seed, &trio("deer", "lion", 8.0));
            assert_eq!(world.population(), 2);
            world.animal(0).is_none()
        });
        lower_id_wins("the first of two deer is chased", &|seed| {
            scene(&seeing, seed, &trio("deer", "lion", 50.0)).animal(2).unwrap().heading.x == side
        });
    }
}
