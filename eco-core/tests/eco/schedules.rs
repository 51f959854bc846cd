//! Entries of the schedule that repeat, and harvests.

use eco_core::{Cause, Input, World};

use crate::stage::*;

#[test]
fn an_entry_repeats_on_the_nearest_tick_without_drifting_and_across_a_save() {
    let mut world =
        world(&bare("schedule.more={at=0.5, every=0.04, add.deer=1}; species.deer.size=1"), 1);
    let mut ticks = Vec::new();
    while world.tick() < 6030 {
        let tick = world.tick();
        world.step(&[]);
        ticks.extend(world.events().iter().map(|_| tick));
        if tick == 33 {
            world = World::restore(world.snapshot()).unwrap();
        }
    }
    assert_eq!(ticks[..6], [30, 32, 35, 37, 40, 42]);
    assert_eq!(ticks.len(), 2500);
}

#[test]
fn a_repeating_entry_ends_at_its_time_or_when_it_is_taken_away() {
    let mut world = world(
        &bare(
            "schedule.a={at=1, every=1, until=3, add.deer=1}; schedule.b={at=1, every=1, add.lion=1}",
        ),
        1,
    );
    run_seconds(&mut world, 5.5);
    world.step(&[Input::set("schedule.b", "off")]);
    run_seconds(&mut world, 5.0);
    assert_eq!([DEER, LION].map(|species| world.counts()[species].added), [3, 5]);
}

#[test]
fn a_harvest_takes_its_share_in_the_mean_even_of_a_few() {
    let scenario = bare("species.deer.count=5; schedule.hunt={at=0, remove_share.deer=0.3}");
    let taken = |seed| scene(&scenario, seed, &[]).counts()[DEER].died_of(Cause::Removed) as f64;
    assert!((0..50).all(|seed| [1.0, 2.0].contains(&taken(seed))));
    assert!((mean((0..4000).map(taken)) - 1.5).abs() < 0.03);
}

#[test]
fn seasons_are_two_entries_that_take_turns() {
    let seasons = "schedule.winter={at=1, every=2, set=['species.deer.speed=6']}; schedule.summer={at=2, every=2, set=['species.deer.speed=60']}";
    let mut world = scene(&bare(&format!("species.deer.count=1; {seasons}")), 1, &[]);
    let speeds = [(); 5].map(|()| {
        run_seconds(&mut world, 1.0);
        world.animal(0).unwrap().speed.round()
    });
    assert_eq!(speeds, [6.0, 60.0, 6.0, 60.0, 6.0]);
}

#[test]
fn an_entry_that_could_not_repeat_is_refused() {
    let cases = [
        ("schedule.a={at=0, every=0}", "must be over 0"),
        ("schedule.a={at=0, every=0.001}", "0.0167 can"),
        ("schedule.a={at=0, remove_share.deer=30}", "must be from 0 to 1"),
        ("schedule.a={at=0, remove_share.elk=0.1}", "names no species"),
        (
            "weather={}; schedule.a={at=0, every=5, weather='rain'}; schedule.b={at=9, set=['weather=off']}",
            "`schedule.a.weather` needs a `[weather]` section",
        ),
    ];
    for (changes, expected) in cases {
        let error = bare(changes).check().unwrap_err().to_string();
        assert!(error.contains(expected), "{error}");
    }
}
