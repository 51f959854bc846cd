//! The classic rules follow the NES, frame by frame.

use tetris_core::Orientation::{North, South, West};
use tetris_core::{Bag, Config, Game, Input, Key, Opponent, Piece, Preset, Randomizer};

use crate::play::*;

fn classic(board: &str, queue: &str, level: u32) -> Game {
    let mut config = setup(board, queue).with_preset(Preset::Classic);
    config.level = level;
    Game::new(config, 0).unwrap()
}

/// The ticks, out of the next `ticks` and counted from 0, in which the piece shifts.
fn shifts(game: &mut Game, first: &[Input], ticks: u32) -> Vec<u32> {
    let mut moved = Vec::new();
    for tick in 0..ticks {
        game.step(if tick == 0 { first } else { &[] });
        if game.events().contains(&tetris_core::Event::Moved) {
            moved.push(tick);
        }
    }
    moved
}

fn ticks_until(game: &mut Game, is_done: impl Fn(&Game) -> bool) -> u64 {
    let start = game.tick();
    while !is_done(game) {
        game.step(&[]);
    }
    game.tick() - start
}

#[test]
fn pieces_spawn_flat_side_up_and_turn_about_the_pivot() {
    let spawned = |piece| active_cells(&classic(EMPTY, piece, 1));
    assert_eq!(spawned("I"), [(3, 19), (4, 19), (5, 19), (6, 19)]);
    assert_eq!(spawned("O"), [(4, 18), (4, 19), (5, 18), (5, 19)]);
    assert_eq!(spawned("T"), [(4, 19), (5, 18), (5, 19), (6, 19)]);

    let upright = [
        ("I", [(5, 18), (5, 19), (5, 20), (5, 21)]),
        ("S", [(5, 19), (5, 20), (6, 18), (6, 19)]),
        ("Z", [(5, 18), (5, 19), (6, 19), (6, 20)]),
    ];
    for (piece, turned) in upright {
        for key in [Key::Clockwise, Key::Anticlockwise] {
            let mut game = classic(EMPTY, piece, 1);
            for expected in [turned, spawned(piece), turned, spawned(piece)] {
                tap(&mut game, &[key]);
                assert_eq!(active_cells(&game), expected, "{piece} {key:?}");
            }
        }
    }
}

#[test]
fn there_is_no_kick_hold_hard_drop_or_half_turn() {
    let mut game = with_active(&classic(EMPTY, "T", 1), at(Piece::T, West, 9, 5));
    tap(&mut game, &[Key::Clockwise, Key::Anticlockwise, Key::HalfTurn, Key::Hold, Key::HardDrop]);
    assert_eq!((game.events(), game.previews().len()), (&[][..], 1));
}

#[test]
fn a_tick_shifts_before_it_turns() {
    let mut game = with_active(&classic(EMPTY, "T", 1), at(Piece::T, West, 9, 5));
    tap(&mut game, &[Key::Clockwise, Key::Left]);
    assert_eq!(game.active(), Some(at(Piece::T, North, 8, 5)));
}

#[test]
fn a_piece_falls_by_the_table_and_locks_on_the_first_fall_that_fails() {
    for (level, ticks_per_row) in [(1, 48), (9, 8), (10, 6), (13, 5), (14, 4), (19, 3), (20, 2)] {
        let mut game = classic(EMPTY, "I", level);
        assert_eq!(ticks_until(&mut game, |game| game.stats().pieces == 1), 20 * ticks_per_row);
    }
    let rules = Preset::Classic.rules();
    assert_eq!(rules.time_per_row(29), rules.time_per_row(20));
    assert_eq!(rules.time_per_row(300).as_micros(), 16_666);
}

#[test]
fn soft_drop_takes_two_ticks_a_row_and_a_new_press_for_each_piece() {
    let mut game = classic(EMPTY, "II", 1);
    game.step(&[Input::Press(Key::SoftDrop)]);
    assert_eq!(ticks_until(&mut game, |game| game.active().unwrap().y == 18), 2);
    assert_eq!(ticks_until(&mut game, |game| game.active().is_none()), 2 * 19);
    assert_eq!(game.stats().score, 19);

    ticks_until(&mut game, |game| game.active().is_some());
    assert_eq!(ticks_until(&mut game, |game| game.active().unwrap().y == 18), 48);
}

#[test]
fn a_held_key_repeats_after_16_ticks_and_then_every_6() {
    let mut game = classic(EMPTY, "O", 1);
    assert_eq!(shifts(&mut game, &[Input::Press(Key::Left)], 40), [0, 16, 22, 28]);
}

#[test]
fn a_blocked_shift_charges_the_key_through_a_pause() {
    let mut game = with_active(&classic(EMPTY, "OO", 20), at(Piece::O, South, 1, 1));
    game.step(&[Input::Press(Key::Left)]);
    ticks_until(&mut game, |game| game.active().is_none());
    // A press in the pause keeps the charge, even in the other direction.
    game.step(&[Input::Release(Key::Left), Input::Press(Key::Right)]);
    ticks_until(&mut game, |game| game.active().is_some());
    assert_eq!(shifts(&mut game, &[], 8), [0, 6]);
}

#[test]
fn a_press_in_a_pause_carries_on_from_the_last_count() {
    let mut game = classic(EMPTY, "OO", 1);
    tap(&mut game, &[Key::Left]);
    game.step(&[Input::Place(game.ghost().unwrap())]);
    game.step(&[Input::Press(Key::Left)]);
    ticks_until(&mut game, |game| game.active().is_some());
    assert_eq!(shifts(&mut game, &[], 17), [15]);
}

#[test]
fn the_pause_grows_with_the_height_of_the_lock_and_with_a_clear() {
    let pause = |board: &str, piece| {
        let mut game = classic(board, piece, 1);
        game.step(&[Input::Place(game.ghost().unwrap())]);
        ticks_until(&mut game, |game| game.active().is_some())
    };
    for (height, ticks) in [(1, 10), (2, 12), (5, 12), (6, 14), (13, 16), (14, 18), (17, 18)] {
        assert_eq!(pause(&vec!["XXXXXXXXX."; height].join("/"), "I"), ticks, "{height}");
    }
    // An O's pivot is in its upper row.
    assert_eq!(pause("XXXXXXXXX.", "O"), 12);
    assert_eq!(pause("XXX....XXX", "I"), 10 + 18);
}

#[test]
fn a_clear_scores_by_the_level_after_it() {
    for (start, first_rise) in [(1, 10), (10, 100), (11, 100), (16, 100), (17, 110), (20, 140)] {
        for (lines, level) in
            [(first_rise - 2, start), (first_rise - 1, start + 1), (first_rise + 9, start + 2)]
        {
            let game = classic("XXX....XXX", "I", start);
            let mut game = edited(&game, |snapshot| snapshot["stats"]["lines"] = lines.into());
            game.step(&[Input::Place(game.ghost().unwrap())]);
            let stats = game.stats();
            assert_eq!((stats.level, stats.score, stats.attack), (level, 40 * u64::from(level), 0));
        }
    }
}

#[test]
fn each_piece_follows_another_with_the_nes_chances() {
    let pieces: Vec<Piece> = Bag::with_randomizer(Randomizer::Classic, 1).take(700_000).collect();
    let mut counts = [[0.0; 7]; 7];
    for pair in pieces.windows(2) {
        counts[pair[0] as usize][pair[1] as usize] += 1.0;
    }
    for last in Piece::ALL {
        let favoured = Piece::parse_queue("SOZSJTT").unwrap()[last as usize];
        let total: f64 = counts[last as usize].iter().sum();
        for next in Piece::ALL {
            // In 64ths. The first draw gives 8 to each other piece, and the second shares out 16.
            let expected = 2 + 8 * i32::from(next != last) + 2 * i32::from(next == favoured);
            let found = 64.0 * counts[last as usize][next as usize] / total;
            assert!((found - f64::from(expected)).abs() < 0.4, "{next} after {last}: {found}");
        }
    }
}

#[test]
fn the_opponent_plays_under_every_preset() {
    for &preset in Preset::ALL {
        let mut game = Game::new(Config::default().with_preset(preset), 1).unwrap();
        for _ in 0..6000 {
            game.step(&Opponent::new(6).inputs(&game));
        }
        assert!(game.end().is_none() && game.stats().lines >= 20, "{preset}: {:?}", game.stats());
    }
}
