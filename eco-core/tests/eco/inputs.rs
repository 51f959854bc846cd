//! Changes from outside, given by hand or by the schedule.

use eco_core::{Cause, Event, Input, Point, Rect, Weather, World};

use crate::stage::*;

#[test]
fn animals_are_added_and_removed_once() {
    let mut world = scene(&bare(""), 1, &[at("deer", 50.0, 60.0)]);
    let [Event::Added { id: 0, species: DEER, position, .. }] = world.events() else { panic!() };
    assert_eq!(*position, Point::new(50.0, 60.0));
    assert_eq!(world.animal(0).unwrap().name(), "deer 0");

    // Enough removals that they are looked up in an index, with arrivals between them.
    let mut inputs = Vec::new();
    for ids in [0..150, 100..300] {
        inputs.push(Input::add("deer", 200));
        inputs.extend(ids.map(|id| Input::Remove { id }));
    }
    world.step(&inputs);
    assert_eq!(world.census().map(|it| it.id).collect::<Vec<_>>(), (300..401).collect::<Vec<_>>());
    world.step(&[Input::Cull { species: "deer".into(), count: 100 }]);
    assert_eq!((world.population(), world.counts()[DEER].died_of(Cause::Removed)), (1, 400));
}

#[test]
fn a_senseless_input_is_refused_and_changes_nothing() {
    let add = |area, heading| Input::Add { species: "deer".into(), count: 1, area, heading };
    let cases = [
        (Input::add("unicorn", 1), "deer, lion"),
        (Input::Cull { species: "unicorn".into(), count: 1 }, "deer, lion"),
        (add(Some(Rect::around(Point::new(f64::NAN, 0.0), 1.0)), None), "area"),
        (add(None, Some(Point::default())), "heading"),
        (Input::Weather { weather: Weather::Rain, seconds: None }, "[weather]"),
        (Input::set("species.lion.speed", 1e9), "species.lion.speed"),
        (Input::set("species.lion.sped", 1), "expected one of"),
        (Input::set("world.width", 900), "once the run has started"),
        (Input::set("species.lion.count", 9), "once the run has started"),
    ];
    let scenario = builtin("classic", "");
    for (input, reason) in cases {
        let world = scene(&scenario, 1, &[input]);
        assert!(
            matches!(world.events(), [Event::Refused(error)] if error.to_string().contains(reason)),
            "{reason}"
        );
        assert_eq!(world.digest(), scene(&scenario, 1, &[]).digest());
    }
}

#[test]
fn a_changed_parameter_acts_at_once_and_shows_in_the_digest() {
    let mut world = scene(&bare(""), 1, &[facing("deer", 100.0, 100.0, RIGHT)]);
    world.step(&[Input::set("species.deer.speed", 120)]);
    assert_eq!(world.animal(0).unwrap().position.x, 102.0);

    let mut other = world.clone();
    world.step(&[]);
    other.step(&[Input::set("species.lion.speed", 1)]);
    assert_ne!(world.digest(), other.digest());
}

#[test]
fn the_schedule_does_what_the_same_inputs_do() {
    let entry = "{at=1, weather='drought', seconds=2, set=['species.deer.speed=20'], add.lion=5, remove.zebra=50}";
    let mut scheduled = world(&builtin("savanna", &format!("schedule.dry={entry}")), 1);
    run(&mut scheduled, 180);
    assert_eq!(scheduled.weather(), Weather::Drought);

    let mut by_hand = world(&builtin("savanna", ""), 1);
    run(&mut by_hand, 60);
    by_hand.step(&[
        Input::set("species.deer.speed", 20),
        Input::Weather { weather: Weather::Drought, seconds: Some(2.0) },
        Input::Cull { species: "zebra".into(), count: 50 },
        Input::add("lion", 5),
    ]);
    run(&mut by_hand, 119);
    assert_eq!(scheduled.digest(), by_hand.digest());
}

#[test]
fn an_input_names_a_species_in_any_letter_case() {
    let cull = Input::Cull { species: "DEER".into(), count: 1 };
    assert_eq!(scene(&bare(""), 1, &[Input::add(" Deer", 3), cull]).population(), 2);

    let mut scenario = bare("");
    let hunting = scenario.species.get_mut("lion").unwrap().hunting.as_mut().unwrap();
    hunting.escape.insert("Deer".into(), 0.5);
    assert!(scenario.check().is_err());
}

#[test]
fn a_scheduled_spell_needs_weather_at_its_own_time_only() {
    let with_spell = |name, change: &str, at: u32| {
        let spell = format!("schedule.spell={{at={at}, weather='rain'}}");
        builtin(name, &format!("schedule.change={{at=1, set=['{change}']}}; {spell}"))
    };
    let after_two_seconds = |scenario| {
        let mut world = world(&scenario, 1);
        run(&mut world, 121);
        World::restore(world.snapshot()).unwrap().weather()
    };
    assert_eq!(after_two_seconds(with_spell("savanna", "weather=off", 0)), Weather::Clear);
    assert_eq!(after_two_seconds(with_spell("classic", "weather={}", 2)), Weather::Rain);
    let error = with_spell("savanna", "weather=off", 2).check().unwrap_err();
    assert!(error.to_string().contains("schedule.spell.weather"), "{error}");
}

#[test]
fn a_world_that_has_turned_away_any_number_still_loads() {
    let mut world = scene(&bare("world.max_animals=1"), 1, &[]);
    let flood = vec![Input::add("deer", u32::MAX); 1 << 10];
    // Together they ask for more than the 2^52 that a counter may hold.
    for _ in 0..=1 << 10 {
        world.step(&flood);
    }
    assert_eq!(World::restore(world.snapshot()).unwrap().digest(), world.digest());
}
