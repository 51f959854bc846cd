//! The ecosystem's whole step, beside collision libraries that do the same work.

mod awkward;
mod features;
mod flocking;
mod looped_flock;
mod peers;
mod plain_flock;
mod workloads;

use std::hint::black_box;
use std::time::{Duration, Instant};

use criterion::measurement::WallTime;
use criterion::{
    BenchmarkGroup, BenchmarkId, Criterion, SamplingMode, Throughput, criterion_group,
    criterion_main,
};
use eco_core::World;
use peers::{Flock, PEERS};
use rayon::ThreadPoolBuilder;

/// The peers allocate on every tick. glibc would hand that memory back each time, and the page faults
/// would halve their speed.
#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

type Group<'a> = BenchmarkGroup<'a, WallTime>;

/// The time per element that criterion reports is then the time per animal and tick.
fn group<'a>(criterion: &'a mut Criterion, name: &str) -> Group<'a> {
    let mut group = criterion.benchmark_group(name);
    group.sampling_mode(SamplingMode::Flat).sample_size(10);
    group.warm_up_time(Duration::from_millis(200)).measurement_time(Duration::from_millis(800));
    group
}

/// Times ticks of a copy of `start`, and goes back to it every `span` ticks, off the clock.
fn time_ticks<T: Clone>(start: &T, span: u64, ticks: u64, step: impl Fn(&mut T)) -> Duration {
    let mut elapsed = Duration::ZERO;
    for first in (0..ticks).step_by(span as usize) {
        let mut state = start.clone();
        step(&mut state); // a copy's first tick allocates its scratch space
        let clock = Instant::now();
        for _ in first..ticks.min(first + span) {
            step(black_box(&mut state));
        }
        elapsed += clock.elapsed();
    }
    elapsed
}

/// An iteration is `ticks` ticks, and the world starts again after `span`.
fn ours(
    group: &mut Group,
    animals: u64,
    threads: usize,
    (ticks, span): (u64, u64),
    world: &impl Fn() -> World,
) {
    let pool = ThreadPoolBuilder::new().num_threads(threads).build().unwrap();
    let name =
        if threads == 1 { "eco-core".into() } else { format!("eco-core on {threads} threads") };
    group.bench_function(BenchmarkId::new(name, animals), |bencher| {
        let world = world();
        bencher.iter_custom(|iterations| {
            pool.install(|| time_ticks(&world, span, iterations * ticks, |it| it.step(&[])))
        });
    });
}

/// Runs one workload on every engine, each from the same animals.
fn race(criterion: &mut Criterion, name: &str, sizes: &[u64], span: u64, build: fn(u64) -> World) {
    let mut group = group(criterion, name);
    for &animals in sizes {
        let world = std::cell::LazyCell::new(|| build(animals));
        group.throughput(Throughput::Elements(animals));
        ours(&mut group, animals, 1, (1, span), &|| world.clone());
        if animals >= 100_000 {
            ours(&mut group, animals, 2, (1, span), &|| world.clone());
        }
        for (peer, find_pairs) in PEERS.iter().filter(|_| animals <= 1_000_000) {
            let flock = std::cell::LazyCell::new(|| Flock::checked_copy(&world, *find_pairs));
            group.bench_function(BenchmarkId::new(*peer, animals), |bencher| {
                bencher.iter_custom(|ticks| {
                    time_ticks(&*flock, span, ticks, |it| it.step(*find_pairs))
                });
            });
        }
    }
}

fn collisions(criterion: &mut Criterion) {
    race(
        criterion,
        "herd",
        &[1_000, 10_000, 100_000, 1_000_000, 10_000_000],
        1000,
        workloads::herd,
    );
    // Herds scatter as their animals turn apart, so only their first ticks count as clustered.
    race(criterion, "clustered", &[1_000, 10_000, 100_000, 1_000_000], 5, workloads::clustered);
    race(criterion, "mixed sizes", &[10_000, 100_000, 1_000_000], 1000, workloads::mixed_sizes);
}

fn savanna(criterion: &mut Criterion) {
    let mut group = group(criterion, "savanna");
    for animals in [10_000, 100_000, 1_000_000] {
        let world = std::cell::LazyCell::new(|| workloads::savanna(animals));
        group.throughput(Throughput::Elements(animals));
        for threads in [1, 2].into_iter().filter(|&threads| threads == 1 || animals >= 100_000) {
            ours(&mut group, animals, threads, (1, 60), &|| world.clone());
        }
    }
}

/// Outside a pool of their own, large worlds would take every core.
fn on_one_thread(_: &mut Criterion) {
    ThreadPoolBuilder::new().num_threads(1).use_current_thread().build_global().unwrap();
}

criterion_group!(
    benches,
    on_one_thread,
    collisions,
    savanna,
    flocking::race,
    awkward::race,
    features::all
);
criterion_main!(benches);
