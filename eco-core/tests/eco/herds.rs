//! Herding, litters and background mortality.

use eco_core::{Cause, Event, Point, World};

use crate::stage::*;

/// The mean number of others within 30 units.
fn company(world: &World) -> f64 {
    mean(world.positions().map(|(_, place)| world.neighbours(place, 30.0).count() as f64 - 1.0))
}

fn company_when(changes: &str) -> f64 {
    let scenario = bare(&format!(
        "world={{width=1200, height=1200, edges='wrap', turn_every=0.1}};
         species.deer={{count=900, size=4, speed=40, sight=40, wander=1}}; {changes}"
    ));
    let mut world = world(&scenario, 1);
    run_seconds(&mut world, 30.0);
    mean((0..30).map(|_| {
        run_seconds(&mut world, 1.0);
        company(&world)
    }))
}

#[test]
fn stronger_herding_makes_closer_company_at_any_tick() {
    let [none, weak, strong] =
        [0.0, 0.4, 1.0].map(|it| company_when(&format!("species.deer.herding={it}")));
    assert!(none < 1.9 && weak > 1.3 * none && strong > 1.3 * weak, "{none}, {weak}, {strong}");
    let finer = company_when(
        "species.deer.herding=0.4; world.turn_every=0.025; world.ticks_per_second=120",
    );
    assert!((finer / weak - 1.0).abs() < 0.15, "{finer} against {weak}");
}

#[test]
fn an_animal_turns_to_the_centre_of_all_that_it_sees_however_far() {
    for (edges, sight) in
        [("walls", 30.0_f64), ("walls", 400.0), ("wrap", 30.0), ("wrap", 230.0), ("wrap", 900.0)]
    {
        let scenario = bare(&format!(
            "world={{width=400, height=500, edges='{edges}'}};
             species.deer={{count=1500, size=10, speed=270, sight={sight}, herding=1, passes_through=true}}"
        ));
        let mut herding = world(&scenario, 1);
        let mut straight = world(&changed(scenario, "species.deer.herding=0"), 1);
        herding.step(&[]);
        straight.step(&[]);
        let weight = 1.0 - (-4.0 * 270.0 / 60.0 / sight).exp();
        for (turned, me) in herding.animals().zip(straight.animals()) {
            let mates = straight.neighbours(me.position, sight);
            let sum: Point = mates.map(|mate| straight.offset(me.position, mate.position)).sum();
            let expected = (me.heading * (1.0 - weight) + sum.unit() * weight).unit();
            assert!((turned.heading - expected).length() < 3e-4, "{edges}, {sight}");
        }
    }
}

#[test]
fn a_birth_is_a_whole_litter_and_the_parent_pays_for_each() {
    let scenario = bare(
        "species.lion={count=1, size=9, speed=0, energy={max=100, upkeep=0}, breeding={every=0.1, litter=3, cost=20}}",
    );
    let mut world = world(&scenario, 1);
    while world.events().is_empty() {
        world.step(&[]);
    }
    assert!(matches!(world.events(), [Event::Born { .. }, Event::Born { .. }, Event::Born { .. }]));
    run(&mut world, 600);
    assert_eq!(
        Vec::from_iter(world.animals().filter_map(|it| it.energy)),
        [40.0, 20.0, 20.0, 20.0]
    );

    let error = changed(scenario, "species.lion.breeding.litter=10").check().unwrap_err();
    assert_eq!(
        error.to_string(),
        "`species.lion.breeding.litter` of 10 costs 200 in all, but the parent stores at most 100"
    );
}

#[test]
fn mortality_is_a_steady_rate_at_any_tick_and_turn() {
    for clock in ["world.ticks_per_second=2", "world.ticks_per_second=60", "world.turn_every=0.5"] {
        let scenario = bare(&format!(
            "species.deer={{count=100000, size=0.1, speed=0, mortality=0.4}}; {clock}"
        ));
        let mut world = world(&scenario, 1);
        run_seconds(&mut world, 2.0);
        let died = world.counts()[DEER].died_of(Cause::Other) as f64;
        assert!(
            (died / 100_000.0 / (1.0 - (-0.8_f64).exp()) - 1.0).abs() < 0.01,
            "{clock}: {died}"
        );
    }
}
