//! Small worlds to set a scene in.

use std::ops::Range;

use eco_core::{Animal, Edges, Event, Input, Point, Rect, Scenario, World};
use proptest::test_runner::{Config, RngSeed};

pub const LEFT: Point = Point::new(-1.0, 0.0);
pub const RIGHT: Point = Point::new(1.0, 0.0);

/// An empty field of 400 x 400, where deer and lions of size 10 stand still and a lion never misses.
const BARE: &str = "
    world = { width = 400, height = 400 }
    species.deer = { count = 0, size = 10, speed = 0 }
    species.lion = { count = 0, size = 10, speed = 0, hunting.escape.deer = 0 }
";
pub const DEER: usize = 0;
pub const LION: usize = 1;

/// Applies `KEY=VALUE` changes, separated by semicolons.
pub fn changed(mut scenario: Scenario, changes: &str) -> Scenario {
    for (key, value) in changes.split(';').filter_map(|change| change.split_once('=')) {
        scenario.set(key, value).unwrap();
    }
    scenario
}

pub fn bare(changes: &str) -> Scenario {
    changed(Scenario::from_toml(BARE).unwrap(), changes)
}

pub fn builtin(name: &str, changes: &str) -> Scenario {
    changed(Scenario::builtin(name).unwrap(), changes)
}

/// The dotted path of every value and section.
pub fn keys(scenario: &Scenario) -> Vec<String> {
    fn collect(prefix: &str, section: &toml::Table, keys: &mut Vec<String>) {
        for (name, value) in section {
            if let Some(inner) = value.as_table() {
                collect(&format!("{prefix}{name}."), inner, keys);
            }
            keys.push(format!("{prefix}{name}"));
        }
    }
    let mut keys = Vec::new();
    collect("", &toml::Table::try_from(scenario).unwrap(), &mut keys);
    keys
}

/// The result of each seed, with the seeds shared among a few threads.
pub fn for_seeds<T: Send>(seeds: Range<u64>, work: impl Fn(u64) -> T + Sync) -> Vec<T> {
    const THREADS: usize = 4;
    let seeds: Vec<u64> = seeds.collect();
    let work_on = |seeds: &[u64]| seeds.iter().map(|&seed| work(seed)).collect::<Vec<_>>();
    std::thread::scope(|scope| {
        let shares = seeds.chunks(seeds.len().div_ceil(THREADS));
        let threads: Vec<_> = shares.map(|seeds| scope.spawn(|| work_on(seeds))).collect();
        threads.into_iter().flat_map(|thread| thread.join().unwrap()).collect()
    })
}

pub fn mean(values: impl IntoIterator<Item = f64>) -> f64 {
    let values: Vec<f64> = values.into_iter().collect();
    values.iter().sum::<f64>() / values.len() as f64
}

pub fn world(scenario: &Scenario, seed: u64) -> World {
    World::new(scenario.clone(), seed).unwrap()
}

pub fn at(species: &str, x: f64, y: f64) -> Input {
    Input::add_at(species, Point::new(x, y))
}

pub fn facing(species: &str, x: f64, y: f64, heading: Point) -> Input {
    let area = Some(Rect::around(Point::new(x, y), 0.0));
    Input::Add { species: species.into(), count: 1, area, heading: Some(heading) }
}

/// A world one tick after these inputs.
pub fn scene(scenario: &Scenario, seed: u64, inputs: &[Input]) -> World {
    let mut world = world(scenario, seed);
    world.step(inputs);
    world
}

pub fn run(world: &mut World, ticks: u64) {
    for _ in 0..ticks {
        world.step(&[]);
    }
}

pub fn run_seconds(world: &mut World, seconds: f64) {
    run(world, world.scenario().world.ticks(seconds));
}

pub fn refusals(world: &World) -> Vec<String> {
    let refusals = world.events().iter().filter_map(|event| match event {
        Event::Refused(error) => Some(error.to_string()),
        _ => None,
    });
    refusals.collect()
}

pub fn position(world: &World, id: u64) -> Point {
    world.animal(id).unwrap().position
}

#[track_caller]
pub fn assert_near(found: Point, x: f64, y: f64) {
    assert!((found - Point::new(x, y)).length() < 0.05, "{found:?} is not at {x}, {y}");
}

pub fn killers(world: &World) -> impl Iterator<Item = u64> {
    world.events().iter().filter_map(|event| match event {
        Event::Died { killer, .. } => *killer,
        _ => None,
    })
}

pub fn overlap(a: &Animal, b: &Animal) -> bool {
    let reach = (a.size + b.size) / 2.0;
    (a.position.x - b.position.x).abs() < reach && (a.position.y - b.position.y).abs() < reach
}

/// What must hold of any world after any tick.
pub fn assert_sound(world: &World) {
    let field = &world.scenario().world;
    let mut living = vec![0; world.counts().len()];
    for animal in world.animals_unordered() {
        let inside = |centre: f64, side: f64| {
            let margin = if field.edges == Edges::Wrap { 0.0 } else { animal.size / 2.0 };
            centre >= margin && centre + margin <= side + 1e-3
        };
        assert!(
            inside(animal.position.x, field.width) && inside(animal.position.y, field.height),
            "{animal:?}"
        );
        if let Some(terrain) = world.terrain_at(animal.position) {
            let blocks = &world.scenario().terrain[terrain].blocks;
            assert!(!blocks.iter().any(|it| it == animal.species_name), "{animal:?} in {terrain}");
        }
        living[animal.species] += 1;
    }
    for (counts, living) in world.counts().iter().zip(living) {
        assert_eq!((counts.living, counts.added + counts.born - counts.died()), (living, living));
    }
}

pub fn seeded(cases: u32) -> Config {
    Config { cases, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() }
}
