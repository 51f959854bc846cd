//! What cannot be honoured is refused, with a value that can.

use eco_core::{Cause, Error, Scenario};

use crate::stage::*;

#[test]
fn the_value_that_a_refusal_offers_is_the_least_that_is_taken() {
    let grazer = "grass={patch=50, energy=1, regrowth.hay=0}; water={spacing=200, radius=9};
                  species.deer.grazing={grass='hay', bite=1}; species.deer.energy={max=100, upkeep=7};
                  species.lion.hunting.escape.deer=0.5; world.turn_every=0.3";
    for (key, value) in [
        ("species.deer.lifespan", 0.1),
        ("species.deer.thirst", 0.1),
        ("species.deer.energy.max", 1.0),
        ("species.lion.hunting.rest_after_miss", 0.001),
    ] {
        let check = |value: f64| bare(&format!("{grazer}; {key}={value}")).check();
        let refusal = check(value).unwrap_err().to_string();
        let offer = refusal.split("but ").nth(1).and_then(|rest| rest.split(' ').next());
        let offer: f64 = offer.unwrap().parse().unwrap();
        assert!(
            refusal.contains(key) && check(offer).is_ok() && check(offer * 0.98).is_err(),
            "{refusal}"
        );
        assert_eq!(bare(&format!("{grazer}; {key}={value}; world.rules=1")).check(), Ok(()));
    }
}

/// In kilometres, days and kilograms, with the bodies' true lengths and a tick of an hour.
const MOOSE_AND_WOLVES: &str = "
    world = { width = 20, height = 12, ticks_per_second = 24 }
    grass = { patch = 1, energy = 15000, regrowth.aspen = 0.004 }
    [species.moose]
    count = 300
    size = 0.003
    speed = 2
    sprint = 9
    sight = 0.4
    wander = 1
    energy = { max = 400, start = 250, upkeep = 2 }
    grazing = { grass = 'aspen', bite = 0.0003 }
    [species.wolf]
    count = 10
    size = 0.0015
    speed = 18
    sprint = 36
    sight = 1
    wander = 1
    energy = { max = 50, start = 30, upkeep = 0.5 }
    hunting = { escape.moose = 0.85, meal = 10, hungry_below = 40, rest_after_meal = 3, rest_after_miss = 0.5 }
";

#[test]
fn a_first_try_in_real_units_gets_one_message_whose_advice_works() {
    let scenario = Scenario::from_toml(MOOSE_AND_WOLVES).unwrap();
    let error = scenario.check().unwrap_err();
    let Error::Keys { problems, advice: Some(advice) } = &error else { panic!("{error}") };
    assert_eq!(problems.len(), 6, "{error}");
    for name in ["moose", "wolf"] {
        for key in ["size", "speed", "sprint"] {
            assert!(error.to_string().contains(&format!("`species.{name}.{key}`")), "{error}");
        }
    }

    let edits: Vec<&str> = advice.lines().skip(1).collect();
    let mut world = world(&changed(scenario, &edits.join(";")), 1);
    run_seconds(&mut world, 40.0);
    let [moose, wolves] = world.counts() else { panic!("two species") };
    assert!(
        moose.died_of(Cause::Eaten) > 10
            && moose.died_of(Cause::Starved) == 0
            && wolves.living == 10
    );
    let fattest = world.animals().filter_map(|it| it.energy).fold(0.0, f64::max);
    assert!(
        (330.0..=350.0).contains(&fattest),
        "4.5 kg in and 2 out on each of 40 days: {fattest}"
    );
}

#[test]
fn one_mistake_is_reported_once() {
    for change in [
        "species.lion.energy.max=-1",
        "species.lion.size=nan",
        "water.spacing=1e9",
        "world.height=1e9",
    ] {
        let error = builtin("savanna", change).check().unwrap_err();
        assert!(matches!(error, Error::Key { .. }), "{error}");
    }
}
