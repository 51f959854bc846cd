//! A predator that does not rest after a miss gets one try in each encounter.

use eco_core::{Cause, World};

use crate::stage::*;

#[test]
fn the_chance_of_escape_is_for_a_whole_encounter_at_any_tick_rate() {
    for rate in [15, 240] {
        let scenario = bare(&format!(
            "world.ticks_per_second={rate}; species.lion.speed=60; species.lion.hunting.escape.deer=0.75"
        ));
        // The lion walks through two deer that stand side by side.
        let inputs = [
            facing("lion", 185.0, 200.0, RIGHT),
            at("deer", 200.0, 194.0),
            at("deer", 200.0, 206.0),
        ];
        let escaped = mean((0..3000).map(|seed| {
            let mut world = scene(&scenario, seed, &inputs);
            run_seconds(&mut world, 0.5);
            world.counts()[DEER].living as f64 / 2.0
        }));
        assert!((escaped - 0.75).abs() < 0.02, "{escaped} at {rate} ticks a second");
    }
}

#[test]
fn a_chase_is_a_new_try_for_each_length_of_the_two_boxes() {
    for rate in [20, 200] {
        let scenario = bare(&format!(
            "world.ticks_per_second={rate}; species.lion.sprint=50; species.lion.sight=50;
             species.lion.hunting.escape.deer=0.5"
        ));
        let inputs = [at("lion", 195.0, 200.0), at("deer", 200.0, 200.0)];
        let escaped = mean((0..2000).map(|seed| {
            let mut world = scene(&scenario, seed, &inputs);
            run_seconds(&mut world, 1.0); // tries at 0, 0.4 and 0.8 s
            world.counts()[DEER].living as f64
        }));
        assert!((escaped - 0.125).abs() < 0.025, "{escaped} at {rate} ticks a second");
    }
}

#[test]
fn an_escape_holds_across_a_save() {
    let scenario = bare(
        "species.deer.count=400; species.lion.count=400; species.lion.hunting.escape.deer=0.8",
    );
    let mut world = world(&scenario, 1);
    run(&mut world, 20);
    let eaten = world.counts()[DEER].died_of(Cause::Eaten);
    let text = serde_json::to_string(&world.snapshot()).unwrap();
    let mut restored = World::restore(serde_json::from_str(&text).unwrap()).unwrap();
    assert_eq!(restored.digest(), world.digest());
    run(&mut restored, 20);
    assert!(eaten > 40 && restored.counts()[DEER].died_of(Cause::Eaten) == eaten);
}

#[test]
fn a_predator_that_meets_many_in_each_tick_tries_them_all_at_any_tick() {
    let kills = |ticks_per_second: u32| {
        let scenario = bare(&format!(
            "world.ticks_per_second={ticks_per_second}; species.deer={{count=8000, size=1, speed=0}};
             species.lion={{count=40, size=30, speed=50, passes_through=true, hunting.escape.deer=0.99}}"
        ));
        let mut world = world(&scenario, 1);
        run_seconds(&mut world, 20.0);
        (8000 - world.counts()[DEER].living) as f64
    };
    let ratio = kills(10) / kills(100);
    assert!((0.85..1.15).contains(&ratio), "{ratio}");
}
