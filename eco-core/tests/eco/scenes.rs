//! Named runs and their pinned digests. This file needs only `eco_core` and `std`, so that a check for
//! another platform can include it. A digest changes only with `RULES_VERSION` or a built-in scenario.

use eco_core::{Input, Point, Scenario, Weather, World};

pub struct Scene {
    pub name: &'static str,
    pub run: fn() -> u64,
    pub digest: u64,
}

pub const SCENES: &[Scene] = &[
    Scene {
        name: "classic",
        run: || after("classic", 3600).digest(),
        digest: 0x0b40_00cf_18aa_8bfc,
    },
    Scene { name: "herd", run: || after("herd", 200).digest(), digest: 0x1247_cc7f_fcb4_1f4e },
    Scene {
        name: "savanna",
        run: || after("savanna", 3600).digest(),
        digest: 0x5a41_64f0_d328_1474,
    },
    Scene { name: "experiment", run: experiment, digest: 0x323f_b5e8_9895_ffe6 },
];

fn after(scenario: &str, ticks: u64) -> World {
    let mut world = World::new(Scenario::builtin(scenario).unwrap(), 1).unwrap();
    (0..ticks).for_each(|_| world.step(&[]));
    world
}

/// Every kind of input, and a save and load.
fn experiment() -> u64 {
    let mut world = after("savanna", 100);
    world.step(&[
        Input::add("tiger", 30),
        Input::add_at("deer", Point::new(0.1, 1234.5)),
        Input::Remove { id: 3 },
        Input::Cull { species: "zebra".into(), count: 200 },
        Input::Weather { weather: Weather::Drought, seconds: Some(3.3) },
        Input::set("species.deer.sight", 41.7),
    ]);
    let mut world = World::restore(world.snapshot()).unwrap();
    (0..500).for_each(|_| world.step(&[]));
    world.digest()
}
