//! What recording, saving, seeking and listing cost, each beside the work that it should not exceed.

use std::hint::black_box;
use std::time::Duration;

use criterion::measurement::WallTime;
use criterion::{
    BatchSize, BenchmarkGroup, Criterion, SamplingMode, criterion_group, criterion_main,
};
use eco_core::{Scenario, World};
use persistence::{
    AtomicFile, DirStore, Leaderboard, Recording, Shelf, Simulation, read_file, write_file,
};
use rayon::ThreadPoolBuilder;
use tetris_core::{Config, Game, Key, Opponent};

const TEN_MINUTES: u64 = 36_000;

fn group<'a>(criterion: &'a mut Criterion, name: &str) -> BenchmarkGroup<'a, WallTime> {
    let mut group = criterion.benchmark_group(name);
    group.sampling_mode(SamplingMode::Flat).sample_size(10);
    group.warm_up_time(Duration::from_millis(200)).measurement_time(Duration::from_secs(1));
    group
}

fn savanna(scenario: Scenario, ticks: u64) -> Recording<World> {
    let mut recording = Recording::new(scenario, 1).unwrap();
    for _ in 0..ticks {
        recording.step(&[]);
    }
    recording
}

/// Ten key taps a second, as a strong player makes.
fn tetris(ticks: u64) -> Recording<Game> {
    let mut recording = Recording::new(Config::default(), 1).unwrap().played_by_person();
    for _ in 0..ticks {
        recording.step(&Opponent::new(6).inputs(recording.game()));
    }
    recording
}

fn recording(criterion: &mut Criterion) {
    let mut group = group(criterion, "a minute of savanna");
    group.sample_size(30).bench_function("plain", |bencher| {
        bencher.iter(|| {
            let mut world = World::new(Scenario::default(), 1).unwrap();
            for _ in 0..3600 {
                world.step(&[]);
            }
            world
        });
    });
    group.bench_function("recorded", |bencher| {
        bencher.iter(|| savanna(Scenario::default(), 3600).to_replay().unwrap());
    });
}

fn million_animals(criterion: &mut Criterion) {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("million.save");
    let saved = std::sync::LazyLock::new(|| {
        let mut scenario = Scenario::default();
        scenario.scale_to(1_000_000).unwrap();
        let recording = savanna(scenario, 60);
        write_file(&path, &recording.to_save().unwrap()).unwrap();
        recording
    });
    let mut group = group(criterion, "a million animals");
    let one_thread = ThreadPoolBuilder::new().num_threads(1).build().unwrap();
    group.bench_function("30 ticks on one thread", |bencher| {
        let mut world = saved.game().clone();
        let mut thirty_ticks = || {
            for _ in 0..30 {
                world.step(&[]);
            }
        };
        bencher.iter(|| one_thread.install(&mut thirty_ticks));
    });
    group.bench_function("save", |bencher| {
        let recording = &*saved;
        bencher.iter(|| {
            let mut file = AtomicFile::create(&path).unwrap();
            recording.write_save(&mut file).unwrap();
            file.commit().unwrap();
        });
    });
    group.bench_function("load", |bencher| {
        black_box(&*saved);
        let load = |()| Recording::<World>::from_bytes(&read_file(&path).unwrap()).unwrap();
        bencher.iter_batched(|| (), load, BatchSize::PerIteration);
    });
}

fn seeking(criterion: &mut Criterion) {
    fn seek<S: Simulation>(group: &mut BenchmarkGroup<WallTime>, played: fn() -> Recording<S>) {
        let mut recording = None;
        let mut draw = 0;
        group.bench_function(S::KIND, |bencher| {
            let recording = recording.get_or_insert_with(|| {
                let mut recording = played();
                recording.seek(0).unwrap();
                recording.seek(TEN_MINUTES).unwrap();
                recording
            });
            bencher.iter(|| {
                // The tick before a keyframe is the furthest from the one before it.
                draw = (draw + 13) % (TEN_MINUTES / 1024);
                recording.seek(draw * 1024 + 1023).unwrap();
            });
        });
    }
    let mut group = group(criterion, "the slowest seeks in ten minutes");
    seek(&mut group, || tetris(TEN_MINUTES));
    seek(&mut group, || savanna(Scenario::default(), TEN_MINUTES));
}

fn listing(criterion: &mut Criterion) {
    let folder = tempfile::tempdir().unwrap();
    let store = DirStore::new(folder.path());
    let saves = Shelf::<Game>::saves(&store);
    let board = Leaderboard::new(&store);
    let filled = std::sync::LazyLock::new(|| {
        let mut game = tetris(TEN_MINUTES / 2);
        for player in 0..1000 {
            saves.put(&format!("Player {player}"), &game).unwrap();
        }
        for _ in 0..100 {
            game.step(&Key::HardDrop.tap());
        }
        // Adding ranks each entry among all the others, so the rest are copies of the first's file.
        let first = store.path(&board.add("Player", &game).unwrap().unwrap().key);
        for copy in 1..10_000 {
            std::fs::copy(&first, first.with_file_name(format!("{copy}.replay"))).unwrap();
        }
    });
    let mut group = group(criterion, "list");
    group.bench_function("1,000 saves", |bencher| {
        black_box(&*filled);
        bencher.iter(|| saves.list().unwrap());
    });
    group.bench_function("10,000 played scores", |bencher| {
        black_box(&*filled);
        bencher.iter(|| board.list().unwrap());
    });
}

criterion_group!(benches, recording, million_animals, seeking, listing);
criterion_main!(benches);
