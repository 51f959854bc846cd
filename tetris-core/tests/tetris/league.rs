//! The league rules agree with other engines that play them.

use tetris_core::{
    Board, Config, Event, Field, Game, Input, Key, Orientation, Piece, Placement, Player, Preset,
    Spin, State, Versus, VersusInput,
};

use crate::play::*;

fn rows_of(table: &str) -> impl Iterator<Item = Vec<&str>> {
    table.lines().skip(1).map(|line| line.split(' ').collect())
}

fn league(board: &str, queue: &str) -> Config {
    setup(board, queue).with_preset(Preset::League)
}

#[test]
fn perft_matches_other_engines() {
    for row in rows_of(include_str!("perft-league.txt")) {
        let board = row[1].parse::<Field>().unwrap().board(20).unwrap();
        let queue = Piece::parse_queue(row[2]).unwrap();
        let rules = Preset::League.rules();
        assert_eq!(rules.perft(&board, &queue).unwrap().to_string(), row[3], "{row:?}");
        if let [piece] = queue[..] {
            assert_eq!(rules.placements(&board, piece).count().to_string(), row[3], "{row:?}");
        }
    }
}

#[test]
fn keys_give_the_spins_that_other_engines_do() {
    for row in rows_of(include_str!("league-spins.txt")) {
        let mut game = Game::new(league(row[1], row[2]), 0).unwrap();
        let moves = game.moves();
        let mut keys = Vec::new();
        for name in row[3].split(',') {
            match name {
                "left" => keys.push(Key::Left),
                "right" => keys.push(Key::Right),
                "cw" => keys.push(Key::Clockwise),
                "ccw" => keys.push(Key::Anticlockwise),
                "half" => keys.push(Key::HalfTurn),
                _ => keys.extend([Key::SoftDrop; 25]),
            }
        }
        keys.push(Key::HardDrop);
        tap(&mut game, &keys);

        let (cells, spin) = first_lock(&game).unwrap();
        let found = [
            cells.map(|(x, y)| format!("{x},{y}")).join("/"),
            format!("{spin:?}").to_lowercase(),
            game.stats().lines.to_string(),
        ];
        assert_eq!(found, row[4..], "{}", row[0]);
        let mut listed = moves.filter(|it| crate::play::cells(it.placement) == cells);
        assert!(listed.any(|it| it.spins.contains(spin)), "{}", row[0]);
    }
}

/// A board, and a placement that clears `lines` of it.
fn clearing(lines: usize, is_perfect: bool) -> (Board, Placement) {
    let placement = match lines {
        0 | 1 => at(Piece::I, Orientation::North, 1, 0),
        2 => at(Piece::O, Orientation::North, 0, 0),
        3 => at(Piece::L, Orientation::East, 0, 1),
        _ => at(Piece::I, Orientation::West, 0, 1),
    };
    let mut stack = vec![0x3ff; lines];
    for (x, y) in placement.cells().into_iter().take(4 * lines) {
        stack[y as usize] ^= 1 << x;
    }
    stack.push(if is_perfect { 0 } else { 0x200 });
    (Board::from_stack(10, 20, &stack).unwrap(), placement)
}

#[test]
fn attacks_match_another_engine() {
    for row in rows_of(include_str!("league-attack.txt")) {
        let mut state = State::new(Board::default(), []);
        for (index, word) in row[1..].iter().enumerate() {
            let (kind, expected) = word.split_once('=').unwrap();
            let (board, placement) = clearing(kind[..1].parse().unwrap(), kind.contains('p'));
            let spin =
                [('m', Spin::Mini), ('f', Spin::Full)].into_iter().find(|it| kind.contains(it.0));
            state.board = board;
            state.grey_rows = kind.contains('g').into();
            state.queue.push(placement.piece);
            let lock =
                state.play(Preset::League.rules(), placement, spin.map_or(Spin::None, |it| it.1));

            let parts: Vec<u32> = lock.clear.iter().flat_map(|clear| clear.attacks()).collect();
            let expected: Vec<u32> =
                expected.split('+').flat_map(str::parse).filter(|&rows| rows > 0).collect();
            assert_eq!(
                (lock.attack, parts),
                (expected.iter().sum(), expected),
                "{} {index}",
                row[0]
            );
        }
    }
}

#[test]
fn each_part_of_an_attack_cancels_first_and_has_its_own_hole() {
    let four_grey_rows = [".XXXXXXXXX"; 4].join("/");
    let mut versus = Versus::new(league(&four_grey_rows, "I"), 0).unwrap();
    let inputs = [
        Input::Garbage { rows: 2, hole: None },
        Input::Place(at(Piece::I, Orientation::West, 0, 1)),
    ];
    versus.step(&inputs.map(|input| VersusInput { player: Player::One, input }));
    // Four lines and one for the garbage in them, less two; and then the perfect clear.
    assert_eq!(versus.game(Player::One).sent(), [3, 5]);
    let waiting =
        &serde_json::to_value(versus.snapshot()).unwrap()["players"][1]["garbage"]["waiting"];
    assert_eq!((&waiting[0]["rows"], &waiting[1]["rows"]), (&3.into(), &5.into()));
}

#[test]
fn eight_rows_rise_on_a_lock() {
    let mut game = Game::new(league(EMPTY, "O"), 0).unwrap();
    game.step(&[Input::Garbage { rows: 11, hole: Some(0) }]);
    tap(&mut game, &[Key::HardDrop]);
    assert!(
        game.events().iter().any(|it| matches!(it, Event::GarbageRose { rows: 8, hole: 0, .. }))
    );
    assert_eq!(game.garbage(), 3);
}

#[test]
fn a_lock_above_the_visible_rows_does_not_end_the_game() {
    let tower = ["XXXXXXXXX."; 20].join("/");
    let mut game = Game::new(league(&tower, "OO"), 0).unwrap();
    game.step(&[Input::Place(at(Piece::O, Orientation::North, 0, 20))]);
    assert_eq!((game.stats().pieces, game.end()), (1, None));
}
