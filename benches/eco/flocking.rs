//! The flocking example, beside the same rules as a plain loop.

use std::cell::LazyCell;

use criterion::{BenchmarkId, Criterion, Throughput};
use eco_core::World;

use crate::looped_flock::Looped;
use crate::plain_flock::PlainFlock;
use crate::{group, ours, time_ticks};

#[path = "../../eco-core/examples/flocking.rs"]
#[expect(dead_code, reason = "its `main` is not run here")]
pub mod example;

/// The standard model runs this many steps from a random start, in which the flocks form.
const STEPS: u64 = 100;

pub fn race(criterion: &mut Criterion) {
    let mut group = group(criterion, "flocking");
    for birds in [400, 10_000, 100_000] {
        let new = || World::with_behaviour(example::sky(birds), 1, &example::FLOCKING).unwrap();
        let world = LazyCell::new(new);
        // One iteration is the whole run.
        group.throughput(Throughput::Elements(u64::from(birds) * STEPS));
        for threads in [1, 2].into_iter().filter(|&threads| threads == 1 || birds >= 10_000) {
            ours(&mut group, birds.into(), threads, (STEPS, STEPS), &|| world.clone());
        }
        group.bench_function(BenchmarkId::new("eco-core with a loop", birds), |bencher| {
            let looped =
                World::with_behaviour(example::sky(birds), 1, &Looped(example::FLOCKING)).unwrap();
            bencher.iter_custom(|runs| time_ticks(&looped, STEPS, runs * STEPS, |it| it.step(&[])));
        });
        let plain = LazyCell::new(|| checked_copy(&world));
        group.bench_function(BenchmarkId::new("plain grid", birds), |bencher| {
            bencher.iter_custom(|runs| time_ticks(&*plain, STEPS, runs * STEPS, PlainFlock::step));
        });
    }
}

/// The world's birds, after a check that a few steps turn both alike.
fn checked_copy(world: &World) -> PlainFlock {
    let mut ours = world.clone();
    let mut plain = PlainFlock::copy_of(world);
    for _ in 0..3 {
        ours.step(&[]);
        plain.step();
    }
    let difference = PlainFlock::copy_of(&ours).checksum() - plain.checksum();
    assert!(
        difference.abs() < 1e-4 * world.population() as f64,
        "the two flocks differ by {difference}"
    );
    PlainFlock::copy_of(world)
}
