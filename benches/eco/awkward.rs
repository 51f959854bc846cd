//! Worlds that defeat a simple search, and a map, each beside the savanna.

use std::cell::LazyCell;

use criterion::{BenchmarkId, Criterion};
use eco_core::World;

use crate::{group, time_ticks, workloads};

/// One round of turns, twice.
const SPAN: u64 = 30;

pub fn race(criterion: &mut Criterion) {
    let mut group = group(criterion, "awkward");
    for animals in [10_000, 100_000] {
        for (name, build) in workloads::AWKWARD {
            let world = LazyCell::new(|| build(animals));
            group.bench_function(BenchmarkId::new(*name, animals), |bencher| {
                let work = work(&world);
                // The time is scaled to a million animals plus touching pairs, so ms read as ns for each.
                bencher.iter_custom(|runs| {
                    time_ticks(&*world, SPAN, runs * SPAN, |it| it.step(&[])).div_f64(work / 1e6)
                });
            });
        }
    }
}

/// The animals plus the touching pairs, summed over the ticks that are timed.
fn work(world: &World) -> f64 {
    let mut world = world.clone();
    world.step(&[]);
    let contacts = world.contacts();
    let mut animals = 0;
    for _ in 0..SPAN {
        world.step(&[]);
        animals += world.population();
    }
    (animals + world.contacts() - contacts) as f64
}
