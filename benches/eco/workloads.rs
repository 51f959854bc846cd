//! The worlds that are timed. Each is ordinary scenario data and inputs.

use eco_core::{Input, Point, Scenario, World};
use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;

pub fn scaled(name: &str, animals: u64) -> Scenario {
    let mut scenario = Scenario::builtin(name).unwrap();
    scenario.scale_to(animals).unwrap();
    scenario
}

fn warmed_up(scenario: Scenario, ticks: u64) -> World {
    let mut world = World::new(scenario, 1).unwrap();
    for _ in 0..ticks {
        world.step(&[]);
    }
    world
}

/// After the overlaps of the random start have parted.
pub fn herd(animals: u64) -> World {
    warmed_up(scaled("herd", animals), 20)
}

/// `herd` with lions eight times as wide as deer.
pub fn mixed_sizes(animals: u64) -> World {
    let mut scenario = scaled("herd", animals);
    scenario.set("species.deer.size", "8").unwrap();
    scenario.set("species.lion.size", "64").unwrap();
    warmed_up(scenario, 20)
}

/// `herd` with its animals in 64 bell-shaped herds, each with a deviation of 1/64 of the world's side.
pub fn clustered(animals: u64) -> World {
    let mut scenario = scaled("herd", animals);
    let side = scenario.world.width;
    let mut random = ChaCha8Rng::seed_from_u64(1);
    let mut anywhere = || side * (0.05 + 0.9 * random.random::<f64>());
    let centres: Vec<Point> = (0..64).map(|_| Point::new(anywhere(), anywhere())).collect();

    let mut inputs = Vec::new();
    for (name, species) in &mut scenario.species {
        // The scenario starts empty, and inputs place its animals.
        let count = std::mem::take(&mut species.count);
        for centre in centres.iter().cycle().take(count as usize) {
            // The Box-Muller transform.
            let radius = side / 64.0 * (-2.0 * (1.0 - random.random::<f64>()).ln()).sqrt();
            let (sin, cos) = (std::f64::consts::TAU * random.random::<f64>()).sin_cos();
            inputs.push(Input::add_at(
                name,
                Point::new(centre.x + radius * cos, centre.y + radius * sin),
            ));
        }
    }
    let mut world = World::new(scenario, 1).unwrap();
    world.step(&inputs);
    world.step(&[]);
    world
}

/// The shipped savanna after 20 seconds, when animals hunt, drink, breed and die, scaled so that it then
/// has `animals` animals, give or take a few per cent.
pub fn savanna(animals: u64) -> World {
    const WARM_UP: u64 = 1200;
    let growth = warmed_up(scaled("savanna", 20_000), WARM_UP).population() as f64 / 20_000.0;
    let world = warmed_up(scaled("savanna", (animals as f64 / growth) as u64), WARM_UP);
    assert!(world.population().abs_diff(animals) < animals / 20);
    world
}
