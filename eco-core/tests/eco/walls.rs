//! At a wall a wanderer reverses, and an animal with a goal runs along it.

use eco_core::{Activity, Point};
use proptest::prelude::*;

use crate::stage::*;

#[test]
fn at_a_wall_a_wanderer_stays_and_reverses() {
    let mut world = scene(
        &bare("species.deer.speed=120"),
        1,
        &[facing("deer", 394.0, 200.0, Point::new(4.0, 3.0))],
    );
    let deer = world.animal(0).unwrap();
    assert_eq!(deer.position, Point::new(394.0, 200.0));
    assert!((deer.heading.x + 0.8).abs() < 1e-4 && (deer.heading.y + 0.6).abs() < 1e-4);
    world.step(&[]);
    assert!((world.animal(0).unwrap().position.x - 392.4).abs() < 0.01);
}

proptest! {
    #![proptest_config(seeded(300))]

    #[test]
    fn a_fast_animal_at_a_wall_or_in_a_corner_neither_sticks_nor_escapes(
        x in prop_oneof![Just(5.0), 5.0..9.0, Just(395.0)],
        y in prop_oneof![Just(5.0), 5.0..395.0, 391.0..395.0],
        heading in (-3..=3, -3..=3).prop_filter("a direction", |it| *it != (0, 0)),
    ) {
        let heading = Point::new(heading.0.into(), heading.1.into());
        let mut world = scene(&bare("species.deer.speed=270"), 1, &[facing("deer", x, y, heading)]);
        let mut moves = 0;
        for _ in 0..30 {
            let before = world.animal(0).unwrap().position;
            world.step(&[]);
            assert_sound(&world);
            moves += u32::from(world.animal(0).unwrap().position != before);
        }
        prop_assert!(moves >= 15);
    }
}

proptest! {
    #![proptest_config(seeded(100))]

    #[test]
    fn a_deer_twice_as_fast_as_a_lion_is_not_caught_at_a_wall_or_in_a_corner(
        deer in (5.0..60.0, 5.0..300.0),
        lion in (40.0..90.0, -40.0..90.0),
        turn_every in prop::sample::select(&[0.0, 0.1]),
        seed: u64,
    ) {
        let scenario = bare(&format!(
            "world.turn_every={turn_every}; species.deer.speed=40; species.deer.sprint=80;
             species.deer.sight=100; species.lion.speed=40; species.lion.sight=600"
        ));
        let inputs = [at("deer", deer.0, deer.1), at("lion", deer.0 + lion.0, deer.1 + lion.1)];
        let mut world = scene(&scenario, seed, &inputs);
        run(&mut world, 1800);
        prop_assert_eq!(world.counts()[DEER].living, 1);
    }
}

#[test]
fn no_fleeing_animal_stands_still() {
    let scenario = bare(
        "species.deer={count=50, size=10, speed=40, sprint=80, sight=100, wander=2};
         species.lion={count=5, size=10, speed=40, wander=2, hunting.escape.deer=1}",
    );
    let mut world = world(&scenario, 1);
    let mut along_a_wall = 0;
    for _ in 0..1200 {
        let before = world.clone();
        world.step(&[]);
        assert_sound(&world);
        for (then, now) in before.animals().zip(world.animals()) {
            if then.activity == Activity::Fleeing {
                let dx = now.position.x - then.position.x;
                let dy = now.position.y - then.position.y;
                assert!((dx.hypot(dy) * 60.0 / 80.0 - 1.0).abs() < 0.01, "{then:?}");
                along_a_wall += u32::from(dx == 0.0 || dy == 0.0);
            }
        }
    }
    assert!(along_a_wall > 1000);
}
