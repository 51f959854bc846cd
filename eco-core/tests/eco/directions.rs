//! Inputs that steer, move, feed, kill and mark.

use eco_core::{Activity, Cause, Event, Input, Point, World};
use proptest::prelude::*;

use crate::stage::*;

const GAITS: &str = "species.deer.speed=30; species.deer.sprint=90; species.deer.sight=99";

#[test]
fn a_steered_animal_keeps_its_velocity_whatever_it_meets_until_it_is_released() {
    let scenario =
        bare(&format!("{GAITS}; species.deer.wander=0.1; species.lion.hunting.escape.deer=1"));
    let crowd = [at("deer", 50.0, 50.0), at("deer", 80.0, 52.0), at("lion", 95.0, 47.0)];
    let mut world = scene(&scenario, 1, &crowd);
    world
        .step(&[Input::move_to(0, Point::new(50.0, 50.0)), Input::steer(0, Point::new(60.0, 0.0))]);
    world = World::restore(world.snapshot()).unwrap();
    run(&mut world, 59);
    assert_near(position(&world, 0), 110.0, 50.0);
    assert_eq!(world.animal(0).unwrap().activity, Activity::Steered);
    world.step(&[Input::release(0)]);
    assert_eq!(world.animal(0).unwrap().activity, Activity::Fleeing);
}

#[test]
fn it_goes_no_faster_than_it_can_and_stands_when_told_to() {
    let speed_after = |velocity| {
        scene(&bare(GAITS), 1, &[at("deer", 50.0, 50.0), Input::steer(0, velocity)])
            .animal(0)
            .unwrap()
            .speed
    };
    assert_eq!(speed_after(Point::new(0.0, -1e300)), 90.0);
    assert_eq!(speed_after(Point::new(27.0, 36.0)), 45.0);
    assert_eq!(speed_after(Point::ZERO), 0.0);
}

#[test]
fn it_slides_along_a_wall() {
    let mut world =
        scene(&bare(GAITS), 1, &[at("deer", 6.0, 50.0), Input::steer(0, Point::new(-60.0, 60.0))]);
    run(&mut world, 59);
    let deer = position(&world, 0);
    assert!(deer.x < 6.1 && (deer.y - 110.0).abs() < 0.05, "{deer:?}");
}

#[test]
fn it_pays_for_haste_in_proportion_and_grazes_only_at_a_grazers_pace() {
    let scenario = bare(&format!(
        "{GAITS}; grass={{patch=400, energy=1e6, regrowth.hay=0}}; species.deer.grazing={{grass='hay', bite=1e-5}};
         species.deer.energy={{max=100, start=50, upkeep=2, sprint=6}}"
    ));
    for (speed, gain) in
        [(0.0, 8.0), (15.0, 8.0), (16.0, -2.0), (30.0, -2.0), (60.0, -5.0), (90.0, -8.0)]
    {
        let mut world =
            scene(&scenario, 1, &[at("deer", 50.0, 50.0), Input::steer(0, RIGHT * speed)]);
        run(&mut world, 59);
        let energy = world.animal(0).unwrap().energy.unwrap();
        assert!((energy - 50.0 - gain).abs() < 0.01, "{energy} at {speed}");
    }
}

#[test]
fn it_catches_what_it_touches_and_drinks_in_a_pond() {
    let scenario = bare(
        "species.lion.speed=60; species.lion.thirst=9; species.lion.hunting.rest_after_meal=9; water={spacing=400, radius=50}",
    );
    let pond = world(&scenario, 1).ponds().next().unwrap().centre;
    let cast = [
        at("lion", pond.x - 15.0, pond.y),
        at("deer", pond.x, pond.y),
        Input::steer(0, RIGHT * 30.0),
    ];
    let mut world = scene(&scenario, 1, &cast);
    run(&mut world, 59);
    let lion = world.animal(0).unwrap();
    assert_eq!((lion.captures, lion.water, lion.speed), (1, Some(1.0), 30.0));
}

#[test]
fn food_stays_within_the_store_and_the_empty_starve() {
    let scenario = bare("species.lion.energy={max=100, start=50, upkeep=0}; species.lion.count=3");
    let world = scene(&scenario, 1, &[Input::feed_all([(0, 12.5), (1, 1e300), (2, -1e300)])]);
    assert_eq!(Vec::from_iter(world.animals().map(|it| it.energy.unwrap())), [62.5, 100.0]);
    assert_eq!(world.counts()[LION].died_of(Cause::Starved), 1);
}

#[test]
fn marks_go_with_their_animal_and_the_young_start_afresh() {
    let scenario = bare(
        "species.deer.count=2; species.lion.count=1; species.lion.hunting=off; species.deer.marks={a=0.5, b=2}; species.deer.breeding.every=0.2",
    );
    let mut world = scene(&scenario, 1, &[Input::mark_all("b", [(0, 7.0), (1, -0.1), (2, 9.0)])]);
    world.step(&[Input::kill(0)]);
    run(&mut world, 30);
    let restored = World::restore(world.snapshot()).unwrap();
    assert_eq!(restored.digest(), world.digest());
    assert!(restored.population() > 3);
    for animal in restored.animals() {
        let expected = match animal.id {
            1 => vec![("a", 0.5), ("b", -0.1)],
            2 => vec![],
            _ => vec![("a", 0.5), ("b", 2.0)],
        };
        assert_eq!(Vec::from_iter(animal.marks()), expected);
    }
    let mut marked = world.clone();
    marked.step(&[Input::mark(1, "a", 0.6)]);
    world.step(&[]);
    assert_ne!(marked.digest(), world.digest());
}

#[test]
fn an_input_that_makes_no_sense_is_refused_whole() {
    let scenario = bare("species.deer.count=2; species.deer.speed=9");
    let inputs = [
        Input::steer_all([(0, RIGHT), (1, Point::new(f64::NAN, 0.0))]),
        Input::Move { ids: vec![0, 1], positions: vec![Point::ZERO] },
        Input::feed(0, f64::INFINITY),
        Input::mark(0, "sick", 1.0),
        Input::CullShare { species: "deer".into(), share: 1.5 },
        Input::kill(99),
    ];
    let world = scene(&scenario, 1, &inputs);
    assert_eq!(world.digest(), scene(&scenario, 1, &[]).digest());
    assert_eq!(
        refusals(&world),
        [
            "`velocities` must be finite, but is not for animal 1",
            "`positions` has 1 items, but `ids` has 2",
            "`points` must be finite, but is not for animal 0",
            "`sick` names no mark; the scenario has: none",
            "`share` must be from 0 to 1, not 1.5",
        ]
    );
}

proptest! {
    #![proptest_config(seeded(16))]

    #[test]
    fn one_input_for_many_does_what_one_for_each_does(
        seed: u64,
        rows in prop::collection::vec((0..2000_u64, -99.0..4000.0, -99.0..99.0), 0..300),
    ) {
        let mut together = world(&builtin("savanna", "species.deer.marks.a=0"), seed);
        let mut singly = together.clone();
        let points = || rows.iter().map(|&(id, x, y)| (id, Point::new(x, y)));
        let numbers = || rows.iter().map(|&(id, _, y)| (id, y));
        let doomed = || rows.iter().map(|row| row.0 / 3);
        together.step(&[
            Input::kill_all(doomed()),
            Input::move_all(points()),
            Input::steer_all(points()),
            Input::feed_all(numbers()),
            Input::mark_all("a", numbers()),
        ]);
        let mut inputs: Vec<Input> = doomed().map(Input::kill).collect();
        inputs.extend(points().flat_map(|(id, point)| [Input::move_to(id, point), Input::steer(id, point)]));
        inputs.extend(numbers().flat_map(|(id, value)| [Input::feed(id, value), Input::mark(id, "a", value)]));
        singly.step(&inputs);
        prop_assert_eq!(together.events(), singly.events());
        prop_assert!(!together.events().iter().any(|event| matches!(event, Event::Refused(_))));

        singly = World::restore(singly.snapshot()).unwrap();
        for world in [&mut together, &mut singly] {
            run(world, 20);
            assert_sound(world);
        }
        prop_assert_eq!(together.digest(), singly.digest());
    }
}
