//! Save, load and continue equals never stopping, and a doctored snapshot cannot cause a panic.

use eco_core::{Input, Point, Rect, Sample, Snapshot, World};
use proptest::prelude::*;
use serde_json::{Value, json};

use crate::stage::*;

fn small(name: &str, seed: u64, ticks: u64) -> World {
    let mut scenario =
        builtin(name, "schedule.later={at=9, add.lion=3, set=['species.deer.speed=30']}");
    scenario.scale_to(120).unwrap();
    let mut world = scene(&scenario, seed, &[Input::set("species.lion.sight", 55)]);
    run(&mut world, ticks);
    world
}

/// A pointer to every number.
fn numbers(path: String, value: &Value) -> Vec<String> {
    match value {
        Value::Object(fields) => {
            fields.iter().flat_map(|(name, it)| numbers(format!("{path}/{name}"), it)).collect()
        }
        Value::Array(items) => items
            .iter()
            .zip(0..2)
            .flat_map(|(it, at)| numbers(format!("{path}/{at}"), it))
            .collect(),
        Value::Number(_) => vec![path],
        _ => vec![],
    }
}

proptest! {
    #![proptest_config(seeded(18))]

    #[test]
    fn a_restored_world_goes_on_as_the_original(
        name in prop::sample::select(&["savanna", "classic", "herd"]), seed: u64, ticks in 0..1200_u64,
    ) {
        let mut world = small(name, seed, ticks);
        let text = serde_json::to_string(&world.snapshot()).unwrap();
        prop_assert_eq!(&serde_json::to_string(&world.lazy_snapshot()).unwrap(), &text);
        let mut restored = World::restore(serde_json::from_str(&text).unwrap()).unwrap();
        for _ in 0..300 {
            prop_assert_eq!(restored.digest(), world.digest());
            world.step(&[]);
            restored.step(&[]);
            prop_assert_eq!(restored.events(), world.events());
        }
        prop_assert_eq!(Sample::of(&restored), Sample::of(&world));
        prop_assert_eq!(restored.snapshot(), world.snapshot());
    }
}

#[test]
fn any_changed_number_is_refused_or_shows_in_the_digest_and_still_steps() {
    let world = small("savanna", 1, 400);
    let sound = serde_json::to_value(world.snapshot()).unwrap();
    let extremes =
        [0, 1, -1, 7, 255, 65_535, i32::MAX.into(), i32::MIN.into(), 1 << 51, i64::MAX, i64::MIN];
    let mut refused = 0;
    let mut accepted = 0;
    for path in numbers(String::new(), &sound).iter().filter(|path| !path.starts_with("/scenario"))
    {
        for extreme in extremes.map(|it| json!(it)).into_iter().chain([json!(u64::MAX)]) {
            let mut doctored = sound.clone();
            *doctored.pointer_mut(path).unwrap() = extreme;
            let snapshot = serde_json::from_value::<Snapshot>(doctored.clone()).ok();
            let Some(mut restored) = snapshot.and_then(|it| World::restore(it).ok()) else {
                refused += 1;
                continue;
            };
            assert_eq!(restored.digest() == world.digest(), doctored == sound, "{path}");
            run(&mut restored, 16);
            assert_sound(&restored);
            accepted += 1;
        }
    }
    assert!(refused > 300 && accepted > 100, "{refused} and {accepted}");
}

#[test]
fn the_plain_ways_to_list_animals_go_by_id_before_and_after_a_restore() {
    let world = small("savanna", 1, 900);
    let restored = World::restore(world.snapshot()).unwrap();
    let area = Rect::around(Point::new(300.0, 300.0), 250.0);
    assert!(world.animals().is_sorted_by_key(|animal| animal.id));
    assert!(!world.animals_unordered().is_sorted_by_key(|animal| animal.id));
    assert!(world.animals().eq(restored.animals()));
    assert!(world.positions().eq(restored.positions()));
    assert!(world.animals_in(area).eq(restored.animals_in(area)));
}
