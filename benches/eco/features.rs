//! Everything else that a caller can ask of a world, and worlds of awkward shapes.

use std::cell::LazyCell;
use std::hint::black_box;

use criterion::{BatchSize, Criterion};
use eco_core::{Input, Point, Rect, Sample, Scenario, World};

use crate::workloads::{self, scaled};
use crate::{group, time_ticks};

pub fn all(criterion: &mut Criterion) {
    awkward_ticks(criterion);
    steering(criterion);
    calls(criterion);
}

/// `herd`'s deer, added to an empty square world, within one of `corner` at its top left.
fn deer_in_a_corner(side: f64, corner: f64, count: u32) -> World {
    let mut scenario = Scenario::builtin("herd").unwrap();
    scenario.world.width = side;
    scenario.world.height = side;
    for species in scenario.species.values_mut() {
        species.count = 0;
    }
    let mut world = World::new(scenario, 1).unwrap();
    let area = Some(Rect { min: Point::default(), max: Point::new(corner, corner) });
    world.step(&[Input::Add { species: "deer".into(), count, area, heading: None }]);
    world
}

fn awkward_ticks(criterion: &mut Criterion) {
    let mut group = group(criterion, "one tick");
    let mut tick = |name, span, build: fn() -> World| {
        let world = LazyCell::new(build);
        group.bench_function(name, |bencher| {
            bencher.iter_custom(|ticks| time_ticks(&*world, span, ticks, |it| it.step(&[])));
        });
    };
    tick("classic", 600, || World::new(Scenario::builtin("classic").unwrap(), 1).unwrap());
    tick("100 animals in the largest world", 600, || deer_in_a_corner(1e6, 1e6, 100));
    tick("10k animals piled in a corner", 3, || deer_in_a_corner(4000.0, 200.0, 10_000));
}

/// A tick in which every animal gets a new velocity, beside a plain tick of the same world.
fn steering(criterion: &mut Criterion) {
    let mut group = group(criterion, "steering 100k");
    for (name, build) in
        [("herd", workloads::herd as fn(u64) -> World), ("savanna", workloads::savanna)]
    {
        let world = LazyCell::new(|| build(100_000));
        for (case, is_steered) in [("plain", false), ("steered", true)] {
            group.bench_function(format!("{name}, {case}"), |bencher| {
                let velocities =
                    world.animals().map(|it| (it.id, it.heading.rotated(0.1) * it.speed));
                let inputs = Vec::from_iter(is_steered.then(|| Input::steer_all(velocities)));
                bencher.iter_custom(|ticks| time_ticks(&*world, 30, ticks, |it| it.step(&inputs)));
            });
        }
    }
}

fn calls(criterion: &mut Criterion) {
    let mut group = group(criterion, "savanna of 1M");
    let new = || World::new(scaled("savanna", 1_000_000), 1).unwrap();
    let world = LazyCell::new(new);
    group.bench_function("new", |bencher| bencher.iter(new));
    group.bench_function("clone", |bencher| bencher.iter(|| world.clone()));
    group.bench_function("digest", |bencher| bencher.iter(|| world.digest()));
    group.bench_function("sample", |bencher| bencher.iter(|| Sample::of(&world)));
    group.bench_function("snapshot", |bencher| bencher.iter(|| world.snapshot()));
    group.bench_function("restore", |bencher| {
        let snapshot = world.snapshot();
        bencher.iter_batched(|| snapshot.clone(), World::restore, BatchSize::PerIteration);
    });
    group.bench_function("a tick that adds 100k", |bencher| {
        let inputs = [Input::add("deer", 100_000)];
        bencher.iter_batched_ref(|| world.clone(), |it| it.step(&inputs), BatchSize::PerIteration);
    });
    group.bench_function("a tick that changes a key", |bencher| {
        let inputs = [Input::set("species.deer.speed", 55)];
        bencher.iter_custom(|ticks| time_ticks(&*world, 30, ticks, |it| it.step(&inputs)));
    });
    group.bench_function("touching pairs", |bencher| bencher.iter(|| world.touching_pairs()));
    group.bench_function("nearest to 100k points", |bencher| {
        let point = |n: u32| Point::new(f64::from(n * 7919 % 86_000), f64::from(n * 4409 % 57_000));
        let find = |it: &mut World| (0..100_000).filter_map(|n| it.nearest(point(n))).count();
        bencher.iter_batched_ref(|| world.clone(), find, BatchSize::PerIteration);
    });
    group.bench_function("find 100k by id", |bencher| {
        let find = |it: &mut World| (0..100_000).filter_map(|id| it.animal(id * 7)).count();
        bencher.iter_batched_ref(|| world.clone(), find, BatchSize::PerIteration);
    });
    group.bench_function("find by area", |bencher| {
        bencher.iter(|| {
            world.animals_in(Rect::around(black_box(Point::new(9000.0, 9000.0)), 100.0)).count()
        });
    });
}
