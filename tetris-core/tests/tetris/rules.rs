//! Kicks, spins, scores, levels and the ways that a game ends, each with its right value.

use tetris_core::Orientation::{East, North, South};
use tetris_core::{Board, Bot, End, Event, Game, Goal, Input, Key, Piece, Placement, Spin};

use crate::play::*;

/// Turns a piece clockwise and drops it. Returns the spin, lines and score.
fn spin(board: &str, from: Placement) -> (Spin, u32, u64) {
    let mut game = with_active(&game(board, "T"), from);
    tap(&mut game, &[Key::Clockwise, Key::HardDrop]);
    let clear = last_clear(&game).unwrap();
    (clear.spin, clear.lines, game.stats().score)
}

fn place(game: &mut Game, placement: Placement) -> u64 {
    game.step(&[Input::Place(placement)]);
    last_clear(game).map_or(0, |clear| clear.points)
}

fn rows(row: &str, count: usize) -> String {
    vec![row; count].join("/")
}

#[test]
fn pieces_spawn_centred_and_step_down() {
    assert_eq!(active_cells(&game(EMPTY, "I")), [(3, 19), (4, 19), (5, 19), (6, 19)]);
    assert_eq!(active_cells(&game(EMPTY, "O")), [(4, 19), (4, 20), (5, 19), (5, 20)]);
    assert_eq!(
        active_cells(&game(&rows("....X.....", 20), "L")),
        [(3, 20), (4, 20), (5, 20), (5, 21)]
    );
}

#[test]
fn floor_kicks() {
    let turned = |piece| {
        let mut game = with_active(&game(EMPTY, ""), at(piece, North, 4, 0));
        tap(&mut game, &[Key::Clockwise]);
        active_cells(&game)
    };
    assert_eq!(turned(Piece::I), [(6, 0), (6, 1), (6, 2), (6, 3)]);
    assert_eq!(turned(Piece::T), [(3, 0), (3, 1), (3, 2), (4, 1)]);
}

#[test]
fn full_and_mini_spins() {
    let slot = "XXXX....../XXX...XXXX/XXXX.XXXX./XXXX.XXXXX";
    assert_eq!(spin(slot, at(Piece::T, East, 4, 2)), (Spin::Full, 1, 800));
    assert_eq!(spin(".XXXXXXXXX", at(Piece::T, North, 1, 1)), (Spin::Mini, 1, 200));
    let fifth_kick = "XX......../X........./X.XXXXXXXX/X..XXXXXXX/X..XXXXXXX";
    assert_eq!(spin(fifth_kick, at(Piece::T, North, 2, 3)), (Spin::Full, 2, 1200));
}

#[test]
fn a_fall_cancels_a_spin() {
    let mut game = with_active(
        &game("X.X......./........../X.X......./X.X.......", "T"),
        at(Piece::T, North, 1, 9),
    );
    tap(&mut game, &[Key::Clockwise, Key::HardDrop]);
    assert!(
        game.events().iter().any(|event| matches!(event, Event::Locked { spin: Spin::None, .. }))
    );
}

#[test]
fn a_plain_triple_after_a_spin_ends_back_to_back() {
    let mut game =
        game(&format!("XX......../X...XXXXXX/XX.XXXXXXX/{}", rows("XXXXXXXXX.", 3)), "TI");
    assert_eq!(place(&mut game, at(Piece::T, South, 2, 4)), 1200);
    assert!(game.stats().back_to_back);
    assert_eq!(place(&mut game, at(Piece::I, East, 9, 2)), 500 + 50);
    assert_eq!(last_clear(&game).unwrap().spin, Spin::None);
    assert!(!game.stats().back_to_back);
}

#[test]
fn back_to_back_combo_and_perfect_clear_add_up() {
    let mut config = setup(&rows("XXXXXXXXX.", 8), "II");
    config.level = 3;
    let mut game = Game::new(config, 0).unwrap();
    assert_eq!(place(&mut game, at(Piece::I, East, 9, 2)), 3 * 800);
    assert_eq!(last_clear(&game).unwrap().attack, 4);
    assert_eq!(place(&mut game, at(Piece::I, East, 9, 2)), 3 * (1200 + 3200 + 50));
    let clear = last_clear(&game).unwrap();
    assert_eq!(
        (clear.rows, clear.combo, clear.back_to_back, clear.perfect, clear.attack),
        (0b1111, 1, true, true, 10)
    );
}

#[test]
fn a_lock_without_lines_ends_a_combo_but_not_back_to_back() {
    let mut game = game(&rows("XXXXXXXXX.", 9), "IOI");
    place(&mut game, at(Piece::I, East, 9, 2));
    place(&mut game, at(Piece::O, North, 0, 5));
    assert_eq!(place(&mut game, at(Piece::I, East, 9, 2)), 1200);
    assert_eq!(last_clear(&game).unwrap().attack, 5);
}

#[test]
fn drops_score_by_the_row() {
    let mut game = game(EMPTY, "I");
    tap(&mut game, &[Key::SoftDrop, Key::SoftDrop, Key::HardDrop]);
    assert_eq!(game.stats().score, 2 + 2 * 17);
}

#[test]
fn a_flat_i_clears_a_board_four_wide() {
    let mut game = game("....", "I");
    tap(&mut game, &[Key::HardDrop]);
    assert_eq!(last_clear(&game).map(|clear| (clear.lines, clear.points)), Some((1, 100 + 800)));
}

#[test]
fn goals_end_the_game_and_levels_follow_lines() {
    for (goal, lines, level) in [(Goal::Sprint, 40, 5), (Goal::Marathon, 150, 16)] {
        let mut config = config(|c| c.goal = goal);
        config.level = 5;
        let mut game = Game::new(config, 1).unwrap();
        while let Some(placement) = Bot::choose(&game) {
            let before = *game.stats();
            assert!(before.lines < lines);
            assert_eq!(before.level, (before.lines as u32 / 10 + 1).max(5));
            place(&mut game, placement);
            assert_eq!(
                game.events().contains(&Event::LevelUp(before.level + 1)),
                game.stats().level > before.level
            );
        }
        assert_eq!((game.end(), game.stats().level), (Some(End::Goal), level));
    }
    let mut game = Game::new(tall_ultra(), 1).unwrap();
    wait(&mut game, 8000);
    assert_eq!((game.end(), game.tick()), (Some(End::Goal), 7200));
}

#[test]
fn lock_out_needs_all_four_cells_hidden() {
    for (height, end) in [(19, None), (20, Some(End::LockOut))] {
        let mut game = game(&rows("X.........", height), "OO");
        tap(&mut game, &[Key::Clockwise]);
        game = with_active(&game, at(Piece::O, North, 0, 20));
        tap(&mut game, &[Key::HardDrop]);
        assert_eq!(game.end(), end);
    }
}

#[test]
fn a_blocked_spawn_ends_the_game_from_hold_too() {
    assert_eq!(game(&rows("....X.....", 21), "T").end(), Some(End::BlockOut));
    let mut game = game(&rows("......X...", 21), "TI");
    tap(&mut game, &[Key::Hold]);
    assert_eq!(game.events(), [Event::Held, Event::GameOver(End::BlockOut)]);
    assert_eq!((game.active(), game.ghost(), game.placements().count()), (None, None, 0));
}

#[test]
fn every_piece_turns_at_spawn_on_every_board() {
    for (cols, rows) in Board::COLS.flat_map(|cols| Board::ROWS.map(move |rows| (cols, rows))) {
        for piece in Piece::ALL {
            let mut config = sized(cols, rows);
            config.queue = vec![piece];
            let mut game = Game::new(config, 0).unwrap();
            let before = game.active();
            tap(&mut game, &[[Key::Clockwise; 4], [Key::Anticlockwise; 4]].concat());
            assert_eq!((game.events(), game.active()), (&[Event::Turned; 8][..], before));
        }
    }
}

#[test]
fn other_sizes_are_refused_with_the_range() {
    let error = |cols, rows| Game::new(sized(cols, rows), 0).unwrap_err().to_string();
    assert_eq!(error(33, 20), "cols must be from 4 to 32, not 33");
    assert_eq!(error(10, 3), "rows must be from 4 to 40, not 3");
}

#[test]
fn counters_do_not_overflow() {
    for start in [50_000_000, u64::MAX] {
        let mut game = edited(&game("....", "IIIIIIIIII"), |snapshot| {
            for counter in ["score", "lines", "pieces"] {
                snapshot["stats"][counter] = start.into();
            }
            snapshot["stats"]["streak"] = (start as u32).into();
            snapshot["tick"] = start.into();
        });
        tap(&mut game, &[Key::HardDrop; 10]);
        assert_eq!(game.stats().lines, start.saturating_add(10));
        assert!(game.stats().score >= start.saturating_add(9 * 900 * 5_000_000));
    }
}
