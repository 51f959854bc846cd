//! Ways to set up and drive games, and random ones for the properties.

use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use tetris_core::{
    Board, Bot, Cell, Clear, Config, Event, Field, Game, Goal, Input, Key, Orientation, Piece,
    Placement, Preset, Spin,
};

pub fn config(edit: impl FnOnce(&mut Config)) -> Config {
    let mut config = Config::default();
    edit(&mut config);
    config
}

pub fn sized(cols: u32, rows: u32) -> Config {
    config(|c| {
        c.cols = cols;
        c.rows = rows;
    })
}

/// Tall enough that nobody loses in two minutes without a key.
pub fn tall_ultra() -> Config {
    let mut config = sized(10, 40);
    config.goal = Goal::Ultra;
    config
}

pub fn setup(board: &str, queue: &str) -> Config {
    config(|c| c.queue = Piece::parse_queue(queue).unwrap()).with_board(board.parse().unwrap())
}

pub fn game(board: &str, queue: &str) -> Game {
    Game::new(setup(board, queue), 0).unwrap()
}

pub const EMPTY: &str = "..........";

/// Taps keys within one tick.
pub fn tap(game: &mut Game, keys: &[Key]) {
    game.step(&keys.iter().flat_map(|key| key.tap()).collect::<Vec<_>>());
}

pub fn wait(game: &mut Game, ticks: u32) {
    for _ in 0..ticks {
        game.step(&[]);
    }
}

pub fn at(piece: Piece, orientation: Orientation, x: i8, y: i8) -> Placement {
    Placement { piece, orientation, x, y }
}

/// The game, restored from its snapshot with some stored fields changed.
pub fn edited(game: &Game, edit: impl FnOnce(&mut serde_json::Value)) -> Game {
    let mut snapshot = serde_json::to_value(game.snapshot()).unwrap();
    edit(&mut snapshot);
    Game::restore(serde_json::from_value(snapshot).unwrap()).unwrap()
}

/// The game with its active piece put somewhere.
pub fn with_active(game: &Game, placement: Placement) -> Game {
    edited(game, |snapshot| {
        snapshot["falling"]["at"] = serde_json::to_value(placement).unwrap();
        snapshot["falling"]["lowest"] = cells(placement).iter().map(|cell| cell.1).min().into();
    })
}

/// The game with some rows of garbage waiting.
pub fn under_attack(game: &Game, rows: u32) -> Game {
    edited(game, |snapshot| {
        snapshot["garbage"]["waiting"] = serde_json::json!([{"rows": rows, "hole": 0}]);
    })
}

pub fn cells(placement: Placement) -> [(i32, i32); 4] {
    let mut cells = placement.cells();
    cells.sort();
    cells
}

pub fn active_cells(game: &Game) -> [(i32, i32); 4] {
    cells(game.active().unwrap())
}

pub fn first_lock(game: &Game) -> Option<([(i32, i32); 4], Spin)> {
    game.events().iter().find_map(|event| match *event {
        Event::Locked { placement, spin, .. } => Some((cells(placement), spin)),
        _ => None,
    })
}

pub fn last_clear(game: &Game) -> Option<Clear> {
    game.events().iter().find_map(|event| match event {
        Event::Cleared(clear) => Some(*clear),
        _ => None,
    })
}

/// The same cases on every run. `PROPTEST_CASES` asks for more.
pub fn seeded(cases: u32) -> ProptestConfig {
    let cases = std::env::var("PROPTEST_CASES").map_or(cases, |cases| cases.parse().unwrap());
    ProptestConfig {
        cases,
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..Default::default()
    }
}

pub fn any_piece() -> impl Strategy<Value = Piece> {
    prop::sample::select(&Piece::ALL[..])
}

/// Columns and rows, often those where the code changes course.
pub fn any_size() -> impl Strategy<Value = (u32, u32)> {
    let cols = prop_oneof![Board::COLS, prop::sample::select(&[4, 5, 10, 16, 17, 32][..])];
    (cols, prop_oneof![Board::ROWS, 4..8u32, Just(20)])
}

/// Noise of any density, often up to about the spawn rows and sometimes to the ceiling.
pub fn any_field(cols: u32, rows: u32) -> impl Strategy<Value = Field> {
    let height = prop_oneof![1..=rows, rows - 3..=rows + 3, 1..=rows + Board::HIDDEN_ROWS];
    (height, 0.02..0.7).prop_flat_map(move |(height, density)| {
        let cell = prop::bool::weighted(density)
            .prop_map(|on| if on { Cell::Garbage } else { Cell::Empty });
        let rows =
            prop::collection::vec(prop::collection::vec(cell, cols as usize), height as usize);
        rows.prop_map(|rows| Field::try_from(rows).unwrap())
    })
}

pub fn any_config() -> impl Strategy<Value = Config> {
    let timing = (Config::LEVELS, 1..12u32, 0..3u32, prop_oneof![Just(30), 0..5u32], 1..1200u32);
    let goal = prop::sample::select(Goal::ALL);
    let preset = prop::sample::select(Preset::ALL);
    (any_size(), timing, goal, preset).prop_flat_map(|((cols, rows), timing, goal, preset)| {
        let start =
            (prop::option::of(any_field(cols, rows)), prop::collection::vec(any_piece(), 0..9));
        let (level, das, arr, lock_delay, soft_drop_factor) = timing;
        start.prop_map(move |(board, queue)| {
            let mut config = sized(cols, rows).with_preset(preset);
            config.goal = goal;
            config.level = level;
            config.das = das;
            config.arr = arr;
            config.lock_delay = lock_delay;
            config.soft_drop_factor = soft_drop_factor;
            config.board = board;
            config.queue = queue;
            config
        })
    })
}

/// A tick's inputs. `None` stands for the bot's move, which keeps games long and clears lines.
pub type Tick = Vec<Option<Input>>;

pub fn any_ticks(most: usize) -> impl Strategy<Value = Vec<Tick>> {
    let key = || prop::sample::select(Key::ALL);
    let coordinate = || prop_oneof![0..8i8, any::<i8>()];
    let placement =
        (any_piece(), prop::sample::select(&Orientation::ALL[..]), coordinate(), coordinate());
    let input = prop_oneof![
        4 => key().prop_map(|key| Some(Input::Press(key))),
        4 => key().prop_map(|key| Some(Input::Release(key))),
        1 => placement.prop_map(|(piece, orientation, x, y)| Some(Input::Place(at(piece, orientation, x, y)))),
        1 => (0..4u32, prop::option::of(0..12u8)).prop_map(|(rows, hole)| Some(Input::Garbage { rows, hole })),
        1 => any_piece().prop_map(|piece| Some(Input::Piece(piece))),
        3 => Just(None),
    ];
    prop::collection::vec(prop::collection::vec(input, 0..3), 0..most)
}

pub fn inputs(game: &Game, tick: &Tick) -> Vec<Input> {
    tick.iter().filter_map(|input| input.or_else(|| Bot::choose(game).map(Input::Place))).collect()
}
