//! The time to draw one whole frame at 1280 x 720, and the time that an autosave adds to a frame.
//! The game steps between frames, off the clock.

#[path = "../tests/screens/host.rs"]
mod host;

use criterion::Criterion;
use host::{TestHost, WAITING_JOBS};
use screens::{App, Event, Key};
use std::hint::black_box;
use std::time::{Duration, Instant};

const FRAME: Duration = Duration::from_micros(16_667);
/// After this many, the game starts again, so that it keeps about its stated size.
const FRAMES_A_GAME: u32 = 120;
const CROWD: &str = "eco --seed 1 --set world.width=1560 --set world.height=980 \
    --set species.deer.count=5000 --set species.zebra.count=4800";
const LARGEST_MATCH: &str = "players = 2\nopponent = 'hard'\nrows = 40\ncols = 32";

/// Opens `args` with these settings, and taps `keys`.
fn scene(criterion: &mut Criterion, name: &str, args: &str, settings: &str, keys: &[Key]) {
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join("settings.toml"), settings).unwrap();
    let open = || {
        let mut app = App::new(TestHost::new(folder.path()), host::launch(args)).unwrap();
        for &key in keys {
            app.handle(Event::KeyDown(key));
            app.handle(Event::KeyUp(key));
        }
        app.draw();
        app
    };
    let mut app = None;
    let mut age = 0;
    criterion.bench_function(&format!("draw/{name}"), |bencher| {
        bencher.iter_custom(|frames| {
            let mut drawing = Duration::ZERO;
            for _ in 0..frames {
                if age % FRAMES_A_GAME == 0 {
                    app = None;
                }
                age += 1;
                let app = app.get_or_insert_with(open);
                app.advance(FRAME);
                let started = Instant::now();
                black_box(app.draw());
                drawing += started.elapsed();
            }
            drawing
        });
    });
}

fn drawing(criterion: &mut Criterion) {
    let stack =
        |row: &str, rows: usize| format!("tetris --seed 1 --board {}", vec![row; rows].join("/"));
    scene(criterion, "savanna/10k/near", "eco --seed 1 --animals 10000", "", &[Key::F, Key::W]);
    scene(criterion, "savanna/10k/all_as_pictures", CROWD, "", &[Key::Z]);
    scene(criterion, "savanna/10k/whole", "eco --seed 1 --animals 10000", "", &[Key::Z]);
    scene(criterion, "savanna/elk/whole", "eco elk --seed 1", "", &[]);
    scene(criterion, "savanna/1M/whole", "eco --seed 1 --animals 1000000", "", &[Key::Z]);
    scene(
        criterion,
        "tetris/two_boards",
        &stack("IOTSZJLIO.", 12),
        "players = 2\nopponent = 'hard'",
        &[],
    );
    scene(
        criterion,
        "tetris/two_largest_boards",
        &stack("IOTSZJLIOTSZJLIOTSZJLIOTSZJLIOT.", 30),
        LARGEST_MATCH,
        &[],
    );
}

/// What an autosave adds to a frame: packing the world, but not the job that then writes it.
fn autosaving(criterion: &mut Criterion, animals: u64) {
    let folder = tempfile::tempdir().unwrap();
    let mut app = None;
    criterion.bench_function(&format!("autosave/{animals}"), |bencher| {
        let app = app.get_or_insert_with(|| {
            let launch = host::launch(&format!("eco --seed 1 --animals {animals}"));
            App::new(TestHost::new(folder.path()), launch).unwrap()
        });
        bencher.iter_custom(|autosaves| {
            let mut packing = Duration::ZERO;
            for _ in 0..autosaves {
                app.advance(FRAME);
                WAITING_JOBS.set(Some(Vec::new()));
                // This makes an autosave due, and the frame that follows has no tick to play.
                app.handle(Event::FocusLost);
                let started = Instant::now();
                app.advance(Duration::ZERO);
                packing += started.elapsed();
                for job in WAITING_JOBS.take().unwrap() {
                    job();
                }
            }
            packing
        });
    });
}

fn main() {
    let mut criterion = Criterion::default()
        .sample_size(10)
        .warm_up_time(Duration::from_millis(500))
        .measurement_time(Duration::from_secs(2))
        .configure_from_args();
    drawing(&mut criterion);
    // The largest world that is autosaved whole has 200,000 animals, and this one grows a little.
    for animals in [1_740, 195_000, 1_000_000] {
        autosaving(&mut criterion, animals);
    }
    criterion.final_summary();
}
