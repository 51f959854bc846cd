//! The promise that the way a world is stored and computed never shows. These tests need its insides.

use fearless_simd::Level;
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use super::World;
use crate::dice::absorb;
use crate::strips::Strips;
use crate::{Behaviour, Input, Point, Scenario, Turn};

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
    world.population.strips = Strips::new(&world.rules, world.population(), height.max(2000));
    // The spacing decides who is a giant, and which looks leave the neighbourhood.
    world.population.crowd.spacing = (absorb(salt, 0) % 4).pow(3) as f64 * 1000.0;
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

/// That savanna with all that needs more than a strip's fringe: a seam, giants and far sight. It has a
/// map and herds too.
fn wild_savanna(wraps: bool) -> Scenario {
    let mut scenario = contested_savanna();
    let changes = [
        ("world.edges", if wraps { "wrap" } else { "walls" }),
        ("species.lion.size", "110"),
        ("species.lion.count", "6"),
        ("species.tiger.sight", "900"),
        ("species.zebra.sight", "200"),
        ("species.zebra.herding", "0.5"),
        ("species.deer.marks.m", "0"),
        ("species.deer.mortality", "0.1"),
        (
            "terrain",
            "{wood={symbol='w', cover=0.3, speed=0.5, growth=2}, wall={symbol='#', blocks=['tiger']}}",
        ),
        ("map.rows", "['..w..', '.##ww', '.....', 'w..#.']"),
    ];
    for (key, value) in changes {
        scenario.set(key, value).unwrap();
    }
    scenario
}

/// Sums floats and takes the first neighbour, so that any change of order would show.
#[derive(serde::Serialize, serde::Deserialize)]
struct OrderShows;

impl Behaviour for OrderShows {
    const NAME: &str = "order shows";

    fn reach(&self) -> f64 {
        60.0
    }

    fn turn(&self, me: &mut Turn) {
        let pull: Point =
            me.neighbours(60.0).map(|it| it.offset().unit() * (0.3 + it.mark("m"))).sum();
        me.head(me.heading() + pull * 0.1 + me.herd(45.0).headings);
        me.set_mark("m", pull.x.fract());
    }

    fn touch(&self, me: &mut Turn) {
        if me.touching().next().is_some_and(|first| first.id() % 16 == 0) && me.chance(0.1) {
            me.give_birth();
        }
    }
}

fn world_of_kind(kind: usize, seed: u64) -> World {
    let mut herd = Scenario::builtin("herd").unwrap();
    herd.scale_to(700).unwrap();
    match kind {
        0 => World::new(herd, seed),
        1 => World::new(contested_savanna(), seed),
        2 | 3 => World::new(wild_savanna(kind == 2), seed),
        _ => World::with_behaviour(wild_savanna(kind == 4), seed, &OrderShows),
    }
    .unwrap()
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 24,
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn simd_level_strips_and_storage_order_never_show(seed: u64, height in 0..400_000, kind in 0..6_usize) {
        let mut plain = world_of_kind(kind, seed);
        let mut others: Vec<World> = levels().into_iter().map(|level| World { level, ..plain.clone() }).collect();
        for tick in 0..120 {
            let inputs = match tick % 40 {
                9 => vec![Input::Cull { species: "deer".into(), count: 9 }, Input::Remove { id: tick }],
                19 => vec![Input::add("lion", 12)],
                29 => vec![Input::steer(tick, Point::new(30.0, 40.0)), Input::move_to(tick + 1, Point::new(9.0, 600.0))],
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
        prop_assert_eq!(turned_away, kind > 0);
    }
}
