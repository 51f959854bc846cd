//! Held keys, gravity, lock delay and hold, tick by tick.

use tetris_core::Input::{Press, Release};
use tetris_core::Orientation::North;
use tetris_core::{Config, Event, Game, Key, Piece, time_per_row};

use crate::play::*;

/// The ticks, from 0 for the one with the presses, in which `event` happens.
fn ticks_with(game: &mut Game, keys: &[Key], event: Event) -> Vec<u32> {
    let presses: Vec<_> = keys.iter().copied().map(Press).collect();
    let mut ticks = Vec::new();
    for tick in 0..60 {
        game.step(if tick == 0 { &presses } else { &[] });
        if game.events().contains(&event) {
            ticks.push(tick);
        }
    }
    ticks
}

fn grounded() -> Game {
    with_active(&game(EMPTY, "T"), at(Piece::T, North, 4, 0))
}

fn x(game: &Game) -> i8 {
    game.active().unwrap().x
}

fn y(game: &Game) -> i8 {
    game.active().unwrap().y
}

#[test]
fn shifts_repeat_and_turns_do_not() {
    let keys = [Key::Clockwise, Key::Right];
    assert_eq!(ticks_with(&mut game(EMPTY, "T"), &keys, Event::Moved), [0, 10, 12, 14]);
    assert_eq!(ticks_with(&mut game(EMPTY, "T"), &keys, Event::Turned), [0]);
}

#[test]
fn arr_0_goes_straight_to_the_wall() {
    let mut config = sized(32, 20);
    config.das = 4;
    config.arr = 0;
    config.queue = vec![Piece::T];
    let mut game = Game::new(config, 0).unwrap();
    assert_eq!(ticks_with(&mut game, &[Key::Right], Event::Moved), [0, 4]);
    assert_eq!(x(&game), 30);
}

#[test]
fn a_tap_the_other_way_gives_way_to_the_held_key() {
    let mut game = game(EMPTY, "T");
    ticks_with(&mut game, &[Key::Right], Event::Moved);
    game.step(&[Press(Key::Left)]);
    game.step(&[Release(Key::Left)]);
    assert_eq!(x(&game), 7);
    wait(&mut game, 10);
    assert_eq!(x(&game), 8);
}

#[test]
fn a_tap_within_one_tick_acts_once_and_a_second_press_not_at_all() {
    let mut game = game(EMPTY, "T");
    tap(&mut game, &[Key::Left]);
    wait(&mut game, 30);
    assert_eq!(x(&game), 3);
    game.step(&[Press(Key::HardDrop), Press(Key::HardDrop)]);
    game.step(&[Press(Key::HardDrop)]);
    assert_eq!(game.stats().pieces, 1);
}

#[test]
fn gravity_follows_the_formula() {
    for level in 1..=18 {
        let seconds = (0.8 - 0.007 * f64::from(level - 1)).powi(level as i32 - 1);
        assert!((time_per_row(level).as_secs_f64() - seconds).abs() < 1e-6, "level {level}");
    }
    for level in Config::LEVELS {
        let mut config = sized(10, 40);
        config.level = level;
        let mut game = Game::new(config, 0).unwrap();
        // Long enough for nine and a half rows, or one tick where that is 20 rows.
        let ticks =
            if level < 19 { (time_per_row(level).as_secs_f64() * 60.0 * 9.5).ceil() } else { 1.0 };
        wait(&mut game, ticks as u32);
        let rows = (ticks / 60.0 / time_per_row(level).as_secs_f64()) as i8;
        assert_eq!(39 - y(&game), rows, "level {level}");
    }
}

#[test]
fn a_new_piece_waits_a_tick_for_gravity() {
    let mut game = Game::new(config(|c| c.level = 20), 0).unwrap();
    for key in [Key::HardDrop, Key::Hold] {
        tap(&mut game, &[key]);
        assert_eq!(y(&game), 19);
    }
    wait(&mut game, 1);
    assert_eq!(game.active(), game.ghost());
}

#[test]
fn turning_does_not_slow_gravity() {
    let mut game = game(EMPTY, "T");
    game.step(&[Press(Key::Left)]);
    for _ in 1..180 {
        tap(&mut game, &[Key::Clockwise]);
    }
    assert_eq!(y(&game), 19 - 3);
}

#[test]
fn soft_drop_is_twenty_times_gravity_and_does_not_lock() {
    let mut game = game(EMPTY, "T");
    game.step(&[Press(Key::SoftDrop)]);
    wait(&mut game, 29);
    assert_eq!((y(&game), game.stats().score), (19 - 11, 11));
    wait(&mut game, 40);
    assert_eq!((y(&game), game.stats().pieces), (0, 0));
}

#[test]
fn a_piece_locks_30_ticks_after_it_lands() {
    let mut game = game(EMPTY, "T");
    tap(&mut game, &[Key::SoftDrop; 19]);
    wait(&mut game, 29);
    assert_eq!(game.stats().pieces, 0);
    wait(&mut game, 1);
    assert_eq!(game.stats().pieces, 1);
}

#[test]
fn shifts_and_turns_use_up_15_resets() {
    let o = with_active(&grounded(), at(Piece::O, North, 4, 0));
    for (mut game, keys) in [(grounded(), [Key::Left, Key::Right]), (o, [Key::Clockwise; 2])] {
        for moves in 1..=15 {
            wait(&mut game, 20);
            tap(&mut game, &[keys[moves % 2]]);
            assert_eq!(game.stats().pieces, u64::from(moves == 15));
        }
    }
}

#[test]
fn only_a_new_lowest_row_gives_the_resets_back() {
    let mut ledge = with_active(&game("XXXX......", "O"), at(Piece::O, North, 2, 1));
    tap(&mut ledge, &[[Key::Left, Key::Right]; 6].concat());
    tap(&mut ledge, &[Key::Right, Key::Right, Key::SoftDrop]);
    tap(&mut ledge, &[[Key::Right, Key::Left]; 7].concat());
    assert_eq!(ledge.stats().pieces, 0);

    // Kicked up off the floor and falling back, again and again.
    let mut game = grounded();
    for _ in 0..8 {
        assert_eq!(game.stats().pieces, 0);
        tap(&mut game, &[Key::Clockwise, Key::Anticlockwise, Key::SoftDrop]);
    }
    assert_eq!(game.stats().pieces, 1);
}

#[test]
fn hold_swaps_once_a_lock_and_spawns_afresh() {
    let mut game = game(EMPTY, "TIOS");
    let spawned = game.active();
    tap(&mut game, &[Key::Clockwise, Key::Left, Key::Hold, Key::Hold]);
    assert_eq!(
        (game.hold(), game.active().unwrap().piece, game.can_hold()),
        (Some(Piece::T), Piece::I, false)
    );
    tap(&mut game, &[Key::HardDrop, Key::Hold]);
    assert_eq!(
        (game.hold(), game.active(), game.previews()[0]),
        (Some(Piece::O), spawned, Piece::S)
    );
}
