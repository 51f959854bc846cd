//! The promise that the way a world is stored and computed never shows. These tests need its insides.

use fearless_simd::Level;
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use super::World;
use crate::dice::absorb;
use crate::strips::Strips;
use crate::{Input, Scenario};

/// Every SIMD level that this machine can run.
fn levels() -> Vec<Level> {
    let best = Level::new();
    let mut levels = vec![Level::fallback(), Level::baseline(), best];
    #[cfg(target_arch = "x86_64")]
    levels.extend(
        best.as_sse4_2().map(Level::Sse4_2).into_iter().chain(best.as_avx2().map(Level::Avx2)),
    );
    levels.dedup_by_key(|level| std::mem::discriminant(level));
    levels
}

/// Stores the animals in another order, in strips of another height.
fn shuffle(world: &mut World, height: i32, salt: u64) {
    let mut bodies: Vec<_> = world.population.strips.bodies().collect();
    bodies.sort_by_key(|body| absorb(salt, body.id));
    world.population.strips = Strips::with_height(&world.rules, world.population(), height);
    for body in bodies {
        world.population.strips.push(body);
    }
}

/// A crowded savanna at its cap, so that every kind of contest is frequent.
fn contested_savanna() -> Scenario {
    let mut scenario = Scenario::default();
    scenario.scale_to(300).unwrap();
    let changes = [
        ("world.width", "420"),
        ("world.height", "700"),
        ("world.max_animals", "300"),
        ("world.turn_every", "0.05"),
        ("day.seconds", "2"),
        ("species.deer.grazing.bite", "15"),
        ("species.deer.breeding", "{ every = 0.2, cost = 5 }"),
        ("species.zebra.thirst", "1.5"),
        ("species.tiger.lifespan", "2"),
    ];
    for (key, value) in changes {
        scenario.set(key, value).unwrap();
    }
    scenario
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 12,
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn simd_level_strips_and_storage_order_never_show(seed: u64, height in 0..400_000, savanna: bool) {
        let scenario = if savanna { contested_savanna() } else {
            let mut herd = Scenario::builtin("herd").unwrap();
            herd.scale_to(700).unwrap();
            herd
        };
        let mut plain = World::new(scenario, seed).unwrap();
        let mut others: Vec<World> = levels().into_iter().map(|level| World { level, ..plain.clone() }).collect();
        for tick in 0..120 {
            let inputs = match tick % 40 {
                9 => vec![Input::Cull { species: "deer".into(), count: 9 }, Input::Remove { id: tick }],
                19 => vec![Input::add("lion", 12)],
                _ => vec![],
            };
            plain.step(&inputs);
            for (other, salt) in others.iter_mut().zip(1..) {
                shuffle(other, height / salt, tick + salt as u64);
                other.step(&inputs);
                prop_assert_eq!(other.events(), plain.events());
                prop_assert_eq!(other.digest(), plain.digest(), "{:?} at tick {}", other.level, tick);
            }
        }
        let turned_away = plain.counts().iter().any(|counts| counts.turned_away > 0);
        prop_assert_eq!(turned_away, savanna);
    }
}
