//! A search foresees exactly what a game does.

use std::collections::HashSet;

use proptest::prelude::*;
use tetris_core::{
    Board, Config, End, Error, Event, Game, Input, Orientation, Piece, PieceSet, Preset, Rules,
    Spin, State,
};

use crate::play::*;

#[path = "../../examples/perfect_clear.rs"]
#[expect(dead_code, reason = "its `main` only prints")]
mod perfect_clear;

#[test]
fn the_example_finds_the_perfect_clears_that_solution_finder_does() {
    assert_eq!(perfect_clear::count(perfect_clear::OPENER, 4).unwrap(), (514, 840));
}

proptest! {
    #![proptest_config(seeded(150))]

    #[test]
    fn a_state_foresees_the_game(config in any_config(), seed: u64, choices in prop::collection::vec(any::<prop::sample::Index>(), 30)) {
        let mut config = config;
        config.goal = tetris_core::Goal::Endless;
        config.queue.clear();
        config.rules.scores.hard_drop = 0;
        let rules = config.rules.clone();
        let mut game = Game::new(config, seed).unwrap();
        for (turn, choice) in choices.iter().enumerate() {
            let hole = turn as u8 % 4;
            let state = game.state();
            let mut moves: Vec<_> = state.pieces(&rules).flat_map(|piece| rules.moves(&state.board, piece)).collect();
            if game.end().is_some() {
                break;
            }
            // Clears are what there is most to get wrong about.
            moves.sort_by_key(|it| std::cmp::Reverse(state.after(&rules, it.placement, it.spin).1.points));
            let chosen = *choice.get(&moves[..moves.len().min(3)]);

            let mut expected = state;
            let mut inputs = game.inputs_for(chosen.placement, chosen.spin);
            if state.garbage == 0 && turn % 3 == 0 {
                inputs.insert(0, Input::Garbage { rows: 2, hole: Some(hole) });
                expected.garbage = 2;
            }
            let lock = expected.play(&rules, chosen.placement, chosen.spin);
            game.step(&inputs);
            prop_assert_eq!(lock.clear, last_clear(&game));
            prop_assert_eq!(lock.locks_out, game.end() == Some(End::LockOut));
            prop_assert_eq!(lock.points, game.stats().score - state.stats.score);
            for event in game.events() {
                if let Event::GarbageRose { hole, .. } = *event {
                    prop_assert_eq!(expected.raise(&rules, hole), game.end() != Some(End::TopOut));
                }
            }
            while game.active().is_none() && game.end().is_none() {
                game.step(&[]);
            }
            if game.end().is_none() {
                for piece in game.state().queue.iter().skip(expected.queue.len()) {
                    prop_assert!(expected.bag.contains(piece));
                    expected.reveal(&rules, piece);
                }
                prop_assert_eq!(expected, game.state());
            }
        }
    }

    #[test]
    fn bits_and_heights_describe_the_cells((field, rows) in any_size().prop_flat_map(|(cols, rows)| (any_field(cols, rows), Just(rows)))) {
        let board = field.board(rows).unwrap();
        prop_assert_eq!(Board::from_stack(board.cols(), rows, board.stack()), Ok(board));
        for (x, height) in board.heights().into_iter().enumerate() {
            let top = board.stack().iter().rposition(|row| row >> x & 1 == 1);
            prop_assert_eq!(usize::from(height), top.map_or(0, |y| y + 1));
        }
    }

    #[test]
    fn a_height_limit_only_filters(config in any_config(), piece in any_piece(), rows in 0..30u32, taken in 0..9usize) {
        let game = Game::new(config, 0).unwrap();
        let mut moves = game.rules().moves(game.board(), piece);
        moves.by_ref().take(taken).for_each(drop);
        let is_low = |it: &tetris_core::Move| it.placement.cells().iter().all(|cell| cell.1 < rows as i32);
        let expected: Vec<_> = moves.clone().filter(is_low).collect();
        prop_assert_eq!(moves.clone().below(rows).len(), expected.len());
        prop_assert_eq!(moves.below(rows).collect::<Vec<_>>(), expected);
    }
}

#[test]
fn bits_that_do_not_fit_are_refused() {
    assert_eq!(Board::from_stack(4, 20, &[1, 16]), Err(Error::RowBits { row: 1, cols: 4 }));
    assert_eq!(Board::from_stack(4, 4, &[1; 25]), Err(Error::TooTall { height: 25, max: 24 }));
    assert_eq!(Board::from_stack(4, 4, &[15, 1, 0]).unwrap().stack(), [1]);
}

#[test]
fn keys_are_equal_exactly_for_equal_positions() {
    let rules = Rules::default();
    let mut states = vec![State::new(Board::default(), Piece::parse_queue("IOIT").unwrap())];
    for _ in 0..3 {
        let mut next = Vec::new();
        for state in &states {
            for it in state.pieces(&rules).flat_map(|piece| rules.moves(&state.board, piece)) {
                next.push(state.after(&rules, it.placement, it.spin).0);
            }
        }
        states = next;
    }
    let positions: HashSet<_> =
        states.iter().map(|it| (it.board, it.hold, it.queue, it.stats.streak)).collect();
    let keys: HashSet<_> = states.iter().map(State::key).collect();
    assert!(positions.len() < states.len());
    assert_eq!(keys.len(), positions.len());
}

#[test]
fn hold_offers_a_second_piece_only_where_the_rules_and_the_queue_do() {
    let offered = |preset: Preset, queue, hold| {
        let mut state = State::new(Board::default(), Piece::parse_queue(queue).unwrap());
        state.hold = hold;
        state.pieces(preset.rules()).map(Piece::letter).collect::<String>()
    };
    assert_eq!(offered(Preset::Guideline, "TIO", None), "TI");
    assert_eq!(offered(Preset::Guideline, "TIO", Some(Piece::L)), "TL");
    assert_eq!(offered(Preset::Guideline, "TIO", Some(Piece::T)), "T");
    assert_eq!(offered(Preset::Guideline, "", Some(Piece::T)), "");
    assert_eq!(offered(Preset::Classic, "TIO", None), "T");
}

#[test]
#[should_panic(expected = "O cannot be played now")]
fn a_piece_that_is_not_on_offer_is_not_played() {
    let mut state = State::new(Board::default(), [Piece::T, Piece::I, Piece::O]);
    state.play(&Rules::default(), at(Piece::O, Orientation::North, 0, 0), Spin::None);
}

#[test]
fn a_search_does_not_allocate() {
    let game = Game::new(Config::default().with_preset(Preset::League), 1).unwrap();
    let state = game.state();
    assert_eq!(state.bag.len(), 1);
    let used = allocation_counter::measure(|| {
        for it in game.rules().moves(&state.board, state.queue.iter().next().unwrap()) {
            let (mut next, _) = state.after(game.rules(), it.placement, it.spin);
            next.reveal(game.rules(), state.bag.iter().next().unwrap());
            assert_eq!(next.bag, PieceSet::ALL);
        }
    });
    assert_eq!(used.count_total, 0);
}
