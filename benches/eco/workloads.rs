//! The worlds that are timed. Each is ordinary scenario data and inputs.

use eco_core::{Edges, Input, Map, Point, Rect, Scenario, Terrain, World};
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
    savanna_with(animals, |_| {})
}

fn savanna_with(animals: u64, change: fn(&mut Scenario)) -> World {
    let after_warm_up = |animals| {
        let mut scenario = scaled("savanna", animals);
        change(&mut scenario);
        warmed_up(scenario, 1200)
    };
    let growth = after_warm_up(20_000).population() as f64 / 20_000.0;
    let world = after_warm_up((animals as f64 / growth) as u64);
    assert!(world.population().abs_diff(animals) < animals / 10);
    world
}

/// Blots of forest and of rock that blocks everyone, about 12 cells across, on a third of the land.
fn add_map(scenario: &mut Scenario, side: usize) {
    let forest = Terrain::new('f');
    scenario.terrain.insert("forest".into(), forest);
    scenario.terrain.insert("rock".into(), Terrain::blocking('#', scenario.species.keys()));
    set(scenario, "terrain.forest.speed=0.8; terrain.forest.cover=0.5; terrain.forest.growth=1.2");
    let symbol = |column: usize, row: usize| {
        let x = column as f64 / 4.0;
        let y = row as f64 / 4.0;
        match (x + 1.3 * (0.7 * y).sin()).sin() * (y + 1.7 * (0.6 * x).cos()).sin() {
            0.8.. => '#',
            0.25.. => 'f',
            _ => '.',
        }
    };
    let row = |row| (0..side).map(|column| symbol(column, row)).collect::<String>();
    scenario.map = Some(Map::new((0..side).map(row)));
}

/// Applies `KEY=VALUE` changes, separated by semicolons.
fn set(scenario: &mut Scenario, changes: &str) {
    for (key, value) in changes.split(';').filter_map(|change| change.split_once('=')) {
        scenario.set(key, value).unwrap();
    }
}

/// Walking deer at `herd`'s density, whose turns come as often as in the savanna, with some changes.
fn deer(animals: u64, changes: &str) -> Scenario {
    let side = 40.0 * (animals as f64).sqrt();
    let mut scenario = Scenario::new(side, side);
    scenario.world.turn_every = 0.25;
    set(&mut scenario, &format!("species.deer={{count={animals}, size=10, speed=50}}; {changes}"));
    scenario
}

fn hunted(animals: u64, lions: u64, changes: &str) -> World {
    let lions =
        format!("species.lion={{count={lions}, size=10, speed=50, hunting.escape.deer=0.99}}");
    warmed_up(deer(animals, &format!("{lions}; {changes}")), 60)
}

/// Mice of size 1, among a few animals that are 250 across.
fn giants(animals: u64, giants: u64) -> World {
    let side = 13.0 * (animals as f64).sqrt();
    let mice = format!(
        "world.width={side}; world.height={side}; species.deer.size=1; species.deer.speed=10"
    );
    warmed_up(
        deer(animals, &format!("{mice}; species.giant={{count={giants}, size=250, speed=10}}")),
        60,
    )
}

/// All the animals within a square at the corner of the largest world, just after they were put there.
fn in_a_corner(animals: u64, area_for_each: f64) -> World {
    let mut world = World::new(deer(0, "world.width=1e6; world.height=1e6"), 1).unwrap();
    let area = Some(Rect {
        min: Point::ZERO,
        max: Point::new(1.0, 1.0) * (animals as f64 * area_for_each).sqrt(),
    });
    world.step(&[Input::Add {
        species: "deer".into(),
        count: animals as u32,
        area,
        heading: None,
    }]);
    world
}

/// Plants that bear their young on their own spot, until a hundred stand on each.
fn heaps(animals: u64) -> World {
    let plants = format!(
        "species.deer={{count={}, size=10, speed=0, passes_through=true, breeding.every=1}}",
        animals / 100
    );
    warmed_up(deer(animals, &format!("world.max_animals={animals}; {plants}")), 360)
}

type Build = fn(u64) -> World;

pub const AWKWARD: &[(&str, Build)] = &[
    ("savanna", savanna),
    ("savanna that wraps", |n| savanna_with(n, |it| it.world.edges = Edges::Wrap)),
    ("savanna with a map of 100 x 100", |n| savanna_with(n, |it| add_map(it, 100))),
    ("savanna with a map of 2000 x 2000", |n| savanna_with(n, |it| add_map(it, 2000))),
    ("far sight, nothing to see", |n| hunted(n, 0, "species.deer.sight=1e6")),
    ("far sight, ten lions", |n| hunted(n, 10, "species.deer.sight=500; species.lion.sight=50")),
    ("far sight, for all", |n| hunted(n, n / 50, "species.deer.sight=1e6; species.lion.sight=1e6")),
    ("far sight, one hawk", |n| hunted(n, 1, "species.lion.sight=5000")),
    ("herds", |n| hunted(n, 0, "species.deer.sight=100; species.deer.herding=0.3")),
    ("no giant", |n| giants(n, 0)),
    ("one giant", |n| giants(n, 1)),
    ("giants on half the land", |n| giants(n, n / 740)),
    ("all in one corner", |n| in_a_corner(n, 1600.0)),
    ("a pile-up", |n| in_a_corner(n, 10.0)),
    ("heaps", heaps),
];
