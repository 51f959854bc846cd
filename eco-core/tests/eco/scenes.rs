//! Named runs and their pinned digests. This file needs only `eco_core` and `std`, so that a check for
//! another platform can include it.

use eco_core::{Base, Input, Point, Recipe, Scenario, Weather, World};

pub struct Scene {
    pub name: &'static str,
    pub run: fn() -> u64,
    pub digest: u64,
}

const fn scene(name: &'static str, run: fn() -> u64, digest: u64) -> Scene {
    Scene { name, run, digest }
}

pub const SCENES: &[Scene] = &[
    // Release 0.1.0 gave these digests, and they never change.
    scene("classic-1", || after("classic", 1, 3600).digest(), 0x0b40_00cf_18aa_8bfc),
    scene("herd-1", || after("herd", 1, 200).digest(), 0x1247_cc7f_fcb4_1f4e),
    scene("savanna-1", || after("savanna", 1, 3600).digest(), 0x5a41_64f0_d328_1474),
    scene("experiment-1", || experiment(1), 0x323f_b5e8_9895_ffe6),
    // These change only with `RULES_VERSION` or a built-in scenario.
    scene("classic-2", || after("classic", 2, 3600).digest(), 0xd90c_4918_78a9_ee3a),
    scene("herd-2", || after("herd", 2, 200).digest(), 0x4a2d_9257_3e68_75d4),
    scene("savanna-2", || after("savanna", 2, 3600).digest(), 0x729f_181e_5753_07e4),
    scene("experiment-2", || experiment(2), 0xbb34_b504_ed7a_ca0c),
    scene("replicate-2", replicate, 0xa842_7a23_fbad_317a),
    scene("landscape-2", landscape, 0xbc2f_7472_4442_59eb),
];

fn after(name: &str, rules: u32, ticks: u64) -> World {
    let set = [("world.rules".to_string(), rules.to_string())];
    let recipe = Recipe { base: Base::Builtin(name), set: &set, animals: None };
    let mut world = World::new(recipe.scenario().unwrap(), 1).unwrap();
    run(&mut world, ticks);
    world
}

fn run(world: &mut World, ticks: u64) {
    for _ in 0..ticks {
        world.step(&[]);
    }
}

/// Every kind of input that rules 1 had, and a save and load.
fn experiment(rules: u32) -> u64 {
    let mut world = after("savanna", rules, 100);
    world.step(&[
        Input::add("tiger", 30),
        Input::add_at("deer", Point::new(0.1, 1234.5)),
        Input::Remove { id: 3 },
        Input::Cull { species: "zebra".into(), count: 200 },
        Input::Weather { weather: Weather::Drought, seconds: Some(3.3) },
        Input::set("species.deer.sight", 41.7),
    ]);
    let mut world = World::restore(world.snapshot()).unwrap();
    run(&mut world, 500);
    world.digest()
}

/// What came with rules 2: another seed, a new entry of the schedule, escapes that hold, litters, and
/// times that are no whole number of ticks.
fn replicate() -> u64 {
    let mut world = after("savanna", 2, 100);
    let changes = [
        ("schedule.dry", "{at=3, weather='drought', seconds=1.234}"),
        ("world.turn_every", "0.71"),
        ("day.seconds", "3.21"),
        ("species.lion.hunting.rest_after_miss", "0"),
        ("species.deer.energy.max", "300"),
        ("species.deer.breeding", "{every=0.3, min_age=9, min_energy=40, cost=10}"),
    ];
    world.step(&[Input::Reseed { seed: 9 }, Input::set_all(changes)]);
    run(&mut world, 200);
    let mut world = World::restore(world.snapshot()).unwrap();
    run(&mut world, 200);
    world.digest()
}

/// A map on a world that wraps, with herds, litters, mortality, a harvest and animals that are driven.
fn landscape() -> u64 {
    let mut scenario = Scenario::builtin("corridor").unwrap();
    let changes = [
        ("world.edges", "wrap"),
        ("terrain.farmland.blocks", "['lynx']"),
        ("species.deer.mortality", "0.02"),
        ("species.deer.marks.seen", "0.1"),
        ("species.lynx.sight", "900"),
        ("schedule.hunt", "{at=1, every=0.77, remove_share.deer=0.013}"),
    ];
    for (key, value) in changes {
        scenario.set(key, value).unwrap();
    }
    let mut world = World::new(scenario, 1).unwrap();
    let velocity = |id: u64| Point::new(0.3 * id as f64, 0.0).rotated(id as f64);
    world.step(&[
        Input::steer_all((0..300).map(|id| (id, velocity(id)))),
        Input::move_to(3, Point::new(-0.7, 9.9)),
        Input::feed(4, 12.3),
        Input::mark(5, "seen", 0.7),
    ]);
    run(&mut world, 200);
    let mut world = World::restore(world.snapshot()).unwrap();
    run(&mut world, 200);
    world.digest()
}
