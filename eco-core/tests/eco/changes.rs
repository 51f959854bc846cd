//! Changing the scenario or the seed of a running world.

use eco_core::{Event, Input, Weather, World};

use crate::stage::*;

/// A classic world after one second.
fn running(rules: u32, changes: &str) -> World {
    let mut world = world(&builtin("classic", &format!("world.rules={rules}; {changes}")), 1);
    run(&mut world, 60);
    world
}

fn after(world: &World, inputs: &[Input]) -> World {
    let mut world = world.clone();
    world.step(inputs);
    world
}

fn refusal(world: &World, input: Input) -> Option<String> {
    after(world, &[input]).events().iter().find_map(|event| match event {
        Event::Refused(error) => Some(error.to_string()),
        _ => None,
    })
}

#[test]
fn equal_worlds_have_equal_digests_however_the_change_was_written() {
    for rules in [1, 2] {
        let world = running(rules, "");
        let digest = |changes: &[(&str, &str)]| {
            after(&world, &[Input::set_all(changes.iter().copied())]).digest()
        };
        let speed = ("species.deer.speed", "30");
        let sight = ("species.lion.sight", "5");
        let plain = digest(&[speed, sight]);
        assert_eq!(plain, digest(&[sight, (" Species.Deer.speed", "3.0e1 ")]));
        assert_eq!(plain, digest(&[("species.deer.speed", "7"), sight, speed]));
        assert_ne!(plain, digest(&[speed]));
        assert_eq!(digest(&[("species.deer.speed", "45.0")]), after(&world, &[]).digest());
        assert_eq!(
            digest(&[("schedule.x", "{at=9, set=['species.deer.speed=30']}")]),
            digest(&[("schedule.x", "{set=['species.deer.speed = 30.0'], at=9.0}")])
        );
    }
    let set = |value| after(&running(2, ""), &[Input::set("species.deer.speed", value)]).digest();
    assert_eq!(set("30"), set("30.0"));
}

#[test]
fn under_rules_1_a_set_is_taken_or_refused_as_it_was() {
    let world = running(1, "weather={}; schedule.dry={at=5, weather='drought'}");
    let refused = [
        ("world.max_animals", "1e3"),
        ("species.deer.speed", ".5"),
        ("water", "off"),
        ("world.rules", "1"),
        ("world", "{width=800, height=600, rules=1}"),
        ("weather.rain.thirst", "2"),
        ("schedule.more", "{at=9, add.deer=1}"),
    ];
    for (key, value) in refused {
        assert!(refusal(&world, Input::set(key, value)).is_some(), "{key}");
    }
    for (key, value) in [("weather", "off"), ("world", "{width=800, height=600}")] {
        assert_eq!(refusal(&world, Input::set(key, value)), None);
    }
}

#[test]
fn a_change_that_spoils_the_schedule_gets_the_refusal_of_a_fresh_run() {
    let plans = "weather={}; schedule.dry={at=5, weather='drought'};
                 schedule.rich={at=6, set=['species.lion.breeding.cost=190']}";
    for rules in [1, 2] {
        let world = running(rules, plans);
        for (key, value) in [("weather", "off"), ("species.lion.energy.max", "170")] {
            let fresh = changed(world.scenario().clone(), &format!("{key}={value}")).check();
            assert_eq!(world.check_inputs(&[Input::set(key, value)]), fresh);
            let expected = fresh.unwrap_err().to_string();
            assert_eq!(refusal(&world, Input::set_all([(key, value)])), Some(expected));
        }
        let both = Input::set_all([("weather", "off"), ("schedule.dry", "off")]);
        assert_eq!(world.check_inputs(&[both]), Ok(()));
    }
    let mut world = running(2, plans);
    assert!(refusal(&world, Input::set("weather", "off")).is_some());
    run(&mut world, 300);
    assert_eq!(refusal(&world, Input::set("weather", "off")), None);
}

#[test]
fn the_future_of_the_schedule_can_change_but_not_its_past_or_the_rules() {
    for rules in [1, 2] {
        let world = running(rules, "weather={}; schedule.old={at=0.5, add.deer=1}");
        let entry = |at| Input::set_all([("schedule.new", format!("{{at={at}, weather='rain'}}"))]);
        assert_eq!(after(&world, &[entry(1.0)]).weather(), Weather::Rain);

        let mut waiting = World::restore(after(&world, &[entry(2.0)]).snapshot()).unwrap();
        run(&mut waiting, 59);
        assert_eq!(waiting.weather(), Weather::Clear);
        assert_eq!(after(&waiting, &[]).weather(), Weather::Rain);

        assert!(refusal(&world, entry(0.9)).unwrap().contains("at least 1,"));
        let refusal = |key, value| refusal(&world, Input::set_all([(key, value)])).unwrap();
        assert!(refusal("schedule.old.at", 3).contains("already acted"));
        assert!(refusal("world.rules", 3 - rules).contains("once the run has started"));
    }
}

#[test]
fn keys_change_together() {
    let changes = ["species.lion.energy.max=90", "species.lion.breeding.min_energy=85"];
    let together = Input::set_all(changes.map(|it| it.split_once('=').unwrap()));
    let by_hand = after(&running(2, ""), &[together]);
    assert_eq!(by_hand.scenario().get("species.lion.energy.max").unwrap(), "90");
    let scheduled = running(2, &format!("schedule.lean={{at=1, set={changes:?}}}"));
    assert_eq!(after(&scheduled, &[]).digest(), by_hand.digest());
}

#[test]
fn another_seed_gives_another_future_on_the_same_land() {
    let settled = scene(&builtin("savanna", ""), 1, &[]);
    let replicate = |seed| {
        let mut world = after(&settled, &[Input::Reseed { seed }]);
        run(&mut world, 200);
        world
    };
    let mut second = replicate(2);
    assert_eq!(second.seed(), 2);
    assert_ne!(second.counts(), replicate(3).counts());

    let mut restored = World::restore(second.snapshot()).unwrap();
    let centres = |world: &World| world.ponds().map(|pond| pond.centre).collect::<Vec<_>>();
    assert_eq!(centres(&restored), centres(&settled));
    run(&mut restored, 100);
    run(&mut second, 100);
    assert_eq!(restored.digest(), second.digest());

    let mut untouched = settled.clone();
    run(&mut untouched, 201);
    assert_eq!(replicate(1).digest(), untouched.digest());
}
