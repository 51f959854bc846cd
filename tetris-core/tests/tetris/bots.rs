//! The built-in bot, and the opponent that it drives.

use tetris_core::{Bot, Field, Game, Input, Opponent, Orientation, Piece};

use crate::play::*;

#[test]
fn the_bot_survives_on_boards_of_many_sizes() {
    for (cols, rows) in [(10, 20), (7, 16), (17, 12), (32, 40)] {
        let mut game = Game::new(sized(cols, rows), 1).unwrap();
        for pieces in 1..=2000 {
            game.step(&[Input::Place(Bot::choose(&game).unwrap())]);
            assert_eq!(game.stats().pieces, pieces);
        }
    }
}

#[test]
fn the_bot_ranks_a_placement_that_sticks_out_last() {
    let field: Field = "XXXX.XXXX./XXXX.XXXX./XXXX.XXXX./X.........".parse().unwrap();
    let clearing = at(Piece::I, Orientation::East, 4, 3);
    let inside = at(Piece::I, Orientation::North, 6, 0);
    let board = field.board(4).unwrap();
    assert_eq!(Bot::best(&board, [clearing, inside]), Some(inside));
    assert_eq!(Bot::best(&board, [clearing]), Some(clearing));
    assert_eq!(Bot::best(&board, []), None);
}

#[test]
fn the_opponent_plays_at_its_pace() {
    let pieces_in_two_minutes = |ticks_per_key| {
        let mut game = Game::new(config(|_| {}), 1).unwrap();
        for _ in 0..7200 {
            game.step(&Opponent::new(ticks_per_key).inputs(&game));
        }
        assert_eq!(game.end(), None);
        assert!(game.board().stack().len() < 10);
        game.stats().pieces
    };
    for ticks_per_key in [30, 12, 6] {
        let keys_per_piece =
            7200.0 / f64::from(ticks_per_key) / pieces_in_two_minutes(ticks_per_key) as f64;
        assert!((3.5..5.5).contains(&keys_per_piece), "{ticks_per_key}: {keys_per_piece}");
    }
}
