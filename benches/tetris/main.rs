//! `cargo bench --bench tetris`

mod bots;
mod perft;
mod whole_games;

use std::hint::black_box;
use std::time::Duration;

use criterion::{Criterion, Throughput, criterion_group, criterion_main};
use tetris_core::{Board, Field, Game, Piece, Preset, Rules, State};

const SIZES: [(u32, u32); 4] = [(10, 20), (7, 16), (15, 30), (32, 40)];

/// The three boards on which move generators are compared, each a piece short of its usual depth;
/// three that the code was not tuned on; and one that reaches the spawn.
const PERFT: [(&str, &str, &str); 7] = [
    ("empty", "..........", "IOLJST"),
    (
        "messy-cave",
        "###.###.##/##.....###/##.......#/##...##.../##.######./#...####../##.####.../####.###../\
         ##....##../....#####./..######../..#####..#",
        "TLIZS",
    ),
    (
        "midgame-well",
        "##......../###...#.../####.###../#########./#########./#########./#########./###.######/\
         ###.######/#######.##",
        "SZTIL",
    ),
    (
        "scattered",
        ".#....#.../..#.#...#./........../..#......./....#....#/.#..#...../#...#...#./.....#.###/\
         ....#...#.",
        "ZJTOL",
    ),
    (
        "roofed",
        "...#...###/#..##.#.##/...####.../........../........##/...#....##/##.##....#/....##...#/\
         .........#/##.....###",
        "LISJT",
    ),
    (
        "ragged",
        ".#.###..#./..####.###/..########/..#..#####/.#########/.#########/.#########/##.#######",
        "TSOIZ",
    ),
    (
        "four-wide",
        "###....###/###....###/###....###/###....###/###....###/###....###/###....###/###....###/\
         ###....###/###....###/###....###/###....###/####...###/#####..###",
        "LSTJZ",
    ),
];

fn counting(c: &mut Criterion) {
    let mut group = c.benchmark_group("perft");
    let standard = PERFT.map(|(name, board, queue)| {
        (name.to_string(), board.parse::<Field>().unwrap().board(20).unwrap(), queue)
    });
    let odd = SIZES[1..].iter().map(|&(cols, rows)| {
        (format!("{cols}x{rows}"), *bots::played(cols, rows, 100).board(), "SIOT")
    });
    let guideline = Rules::default();
    let own = perft::own_rules();
    for (name, board, queue) in standard.into_iter().chain(odd) {
        let queue = Piece::parse_queue(queue).unwrap();
        // The boards that the last piece is searched on.
        let searched = guideline.perft(&board, &queue[..queue.len() - 1]).unwrap();
        group.throughput(Throughput::Elements(searched));
        let mut time = |way: &str, count: &dyn Fn(&Board) -> u64| {
            group.bench_function(format!("{way}/{name}"), |b| b.iter(|| count(black_box(&board))));
        };
        time("batch", &|board| guideline.perft(board, &queue).unwrap());
        time("single", &|board| perft::singly(board, &queue));
        if board.cols() == 10 {
            time("listing", &|board| perft::listing(board, &queue));
            time("states", &|board| {
                perft::through_states(&guideline, &State::new(*board, queue.clone()))
            });
            time("league", &|board| Preset::League.rules().perft(board, &queue).unwrap());
            time("own-kicks", &|board| own.perft(board, &queue).unwrap());
        }
    }
}

fn listing(c: &mut Criterion) {
    let mut group = c.benchmark_group("list");
    for (cols, rows) in SIZES {
        let boards: Vec<Board> = bots::second_ply(cols, rows);
        group.throughput(Throughput::Elements(7 * boards.len() as u64));
        group.bench_function(format!("single/{cols}x{rows}"), |b| {
            b.iter(|| bots::list_singly(&boards))
        });
        group.bench_function(format!("batch/{cols}x{rows}"), |b| {
            b.iter(|| bots::list_in_batches(&boards))
        });
    }
}

fn games(c: &mut Criterion) {
    let mut group = c.benchmark_group("games");
    let random = |(cols, rows)| {
        (0..500).map(move |seed| whole_games::random(&bots::config(cols, rows), seed))
    };
    let workloads = [
        ("played", Vec::from_iter((0..50).map(whole_games::played))),
        ("random", random(SIZES[0]).collect()),
        ("random-32x40", random(SIZES[3]).collect()),
    ];
    for (name, scripts) in &workloads {
        group.throughput(Throughput::Elements(scripts.iter().map(|it| it.keys.len() as u64).sum()));
        group.bench_function(*name, |b| {
            b.iter(|| scripts.iter().map(whole_games::ours).sum::<u64>())
        });
        if scripts[0].config.cols == 10 {
            group.bench_function(format!("{name}/falling-tetromino-engine"), |b| {
                b.iter(|| scripts.iter().map(whole_games::peer).sum::<u64>())
            });
        }
    }
}

fn the_bot(c: &mut Criterion) {
    let mut group = c.benchmark_group("bot");
    group.throughput(Throughput::Elements(1000));
    for (cols, rows) in SIZES {
        group.bench_function(format!("{cols}x{rows}"), |b| {
            b.iter(|| bots::played(cols, rows, 1000))
        });
    }
}

fn state(c: &mut Criterion) {
    let mut group = c.benchmark_group("state");
    for (cols, rows) in [SIZES[0], SIZES[3]] {
        let game = bots::played(cols, rows, 100);
        let name = |call| format!("{call}/{cols}x{rows}");
        group.bench_function(name("clone"), |b| b.iter(|| game.clone()));
        group.bench_function(name("digest"), |b| b.iter(|| black_box(&game).digest()));
        group.bench_function(name("restore"), |b| b.iter(|| Game::restore(game.snapshot())));
        group.bench_function(name("1000-idle-ticks"), |b| {
            b.iter(|| {
                let mut game = game.clone();
                for _ in 0..1000 {
                    game.step(&[]);
                }
                game
            })
        });
    }
}

criterion_group! {
    name = benches;
    config = Criterion::default()
        .sample_size(10)
        .warm_up_time(Duration::from_millis(300))
        .measurement_time(Duration::from_millis(1500));
    targets = counting, listing, games, the_bot, state
}
criterion_main!(benches);
