//! The move generator finds exactly what single moves reach, alone or in a batch.

use std::collections::BTreeMap;

use proptest::prelude::*;
use tetris_core::{
    Batch, Board, Event, Field, Game, Input, Key, Orientation, Piece, Placement, Preset, Spin,
    perft,
};

use crate::model::Boxed;
use crate::play::*;

fn table(text: &str) -> impl Iterator<Item = (Board, Vec<&str>)> {
    text.lines().skip(1).map(|line| {
        let words: Vec<_> = line.split(' ').collect();
        (words[1].parse::<Field>().unwrap().board(20).unwrap(), words)
    })
}

#[test]
fn perft_matches_other_engines() {
    for (board, row) in table(include_str!("perft.txt")) {
        let count = perft(&board, &Piece::parse_queue(row[2]).unwrap()).unwrap();
        assert_eq!(count.to_string(), row[3], "{row:?}");
    }
    assert_eq!(perft(&Board::default(), &[]), Ok(1));
    assert!(perft(&Board::default(), &[Piece::O; 65]).is_err());
}

#[test]
fn placement_counts_match_other_engines() {
    for (board, row) in table(include_str!("placements.txt")) {
        let pieces = Piece::parse_queue("IOTLJSZ").unwrap();
        let counts: Vec<_> =
            pieces.iter().map(|&piece| board.placements(piece).count().to_string()).collect();
        assert_eq!(counts, row[2..], "{}", row[0]);
    }
}

fn any_boards(most: usize) -> impl Strategy<Value = Vec<Board>> {
    any_size().prop_flat_map(move |(cols, rows)| {
        let board = any_field(cols, rows).prop_map(move |field| field.board(rows).unwrap());
        prop::collection::vec(board, 1..=most)
    })
}

/// A game on a random board with its piece anywhere that it fits, as if steered there.
fn any_position() -> impl Strategy<Value = Game> {
    let start = any_size().prop_flat_map(|(cols, rows)| (any_field(cols, rows), Just(rows)));
    let headroom = prop_oneof![Just(4), Just(Board::HIDDEN_ROWS)];
    (start, any_piece(), any::<prop::sample::Index>(), headroom).prop_map(
        |((field, rows), piece, index, headroom)| {
            let mut config = sized(field.cols(), rows).with_board(field);
            config.queue = vec![piece];
            let game = Game::new(config, 0).unwrap();
            if game.end().is_some() {
                return game;
            }
            let positions = fitting(game.board(), piece, rows + headroom);
            with_active(&game, *index.get(&positions))
        },
    )
}

/// Every position where a piece fits, with its centre in the lowest `rows` rows.
fn fitting(board: &Board, piece: Piece, rows: u32) -> Vec<Placement> {
    let mut positions = Vec::new();
    for y in 0..rows as i8 {
        for x in 0..board.cols() as i8 {
            positions.extend(Orientation::ALL.map(|orientation| at(piece, orientation, x, y)));
        }
    }
    positions.retain(|&position| board.fits(position));
    positions
}

fn boxed(placement: Placement) -> Boxed {
    Boxed::covering(placement.piece, placement.orientation as usize, cells(placement))
}

proptest! {
    #![proptest_config(seeded(300))]

    #[test]
    fn placements_and_spins_equal_a_plain_search(boards in any_boards(1), piece in any_piece()) {
        let board = boards[0];
        for piece in [piece, Piece::T] {
            let found: BTreeMap<_, _> = board.placements(piece).map(|p| (cells(p), board.spin(p))).collect();
            prop_assert_eq!(found.len(), board.placements(piece).count());
            let expected = Boxed::spawn(&board, piece).placements(&board);
            let best = expected.into_iter().map(|(cells, spins)| (cells, *spins.last().unwrap()));
            prop_assert_eq!(found, best.collect());
            prop_assert!(board.placements(piece).all(|p| p == p.canonical()));
        }
    }

    #[test]
    fn so_do_those_from_anywhere_in_a_game(game in any_position()) {
        let found: BTreeMap<_, _> = game.placements().map(|p| (cells(p), game.spins(p).collect())).collect();
        let expected = game.active().map(|at| boxed(at).placements(game.board()));
        prop_assert_eq!(found, expected.unwrap_or_default());
    }

    #[test]
    fn playable_placements_are_those_that_a_game_accepts(config in any_config(), seed: u64) {
        let mut game = Game::new(config.with_preset(Preset::Guideline), seed).unwrap();
        let board = *game.board();
        let Some(active) = game.active() else { return Ok(()) };
        prop_assert!(board.playable(active.piece).eq(game.placements()));
        for placement in game.placements() {
            prop_assert_eq!(game.can_place(placement), Some(board.playable_spin(placement)));
        }
        let after_hold = game.placements_after_hold();
        tap(&mut game, &[Key::Hold]);
        prop_assert!(after_hold.eq(game.placements()));
        prop_assert_eq!(game.placements_after_hold().count(), 0);
    }

    #[test]
    fn a_placement_scores_the_spin_that_is_asked_for_or_is_refused(game in any_position()) {
        for placement in game.placements() {
            for spin in [Spin::None, Spin::Mini, Spin::Full] {
                let mut after = game.clone();
                after.step(&[Input::PlaceWithSpin { placement, spin }]);
                if game.spins(placement).any(|possible| possible == spin) {
                    prop_assert_eq!(first_lock(&after), Some((cells(placement), spin)));
                } else {
                    let is_refused = matches!(after.events()[0], Event::Refused { .. });
                    prop_assert!(is_refused);
                }
            }
        }
    }

    #[test]
    fn turns_follow_the_kick_table(game in any_position(), clockwise: bool) {
        let Some(from) = game.active() else { return Ok(()) };
        let expected = boxed(from).turned(game.board(), clockwise).map_or(cells(from), |to| to.0.cells());
        let mut game = game;
        tap(&mut game, &[if clockwise { Key::Clockwise } else { Key::Anticlockwise }]);
        prop_assert_eq!(active_cells(&game), expected);
    }

    #[test]
    fn a_batch_equals_one_board_at_a_time(boards in any_boards(3), pieces in [any_piece(), any_piece()]) {
        let mut batch = Batch::new(&boards[0]);
        for board in &boards {
            let mut expected = vec![*board];
            batch.clear();
            batch.push(board);
            for parent in &boards {
                let added = batch.push_after(parent, &mut parent.placements(pieces[0]).step_by(3));
                for placement in parent.placements(pieces[0]).step_by(3).take(added) {
                    let mut child = *parent;
                    child.place(placement);
                    expected.push(child);
                }
            }
            let found = batch.search(pieces[1]);
            prop_assert_eq!(found.boards(), expected.len());
            for (i, board) in expected.iter().enumerate() {
                prop_assert_eq!(&found.board(i), board);
                prop_assert!(found.placements(i).eq(board.placements(pieces[1])));
            }
            let total: usize = expected.iter().map(|board| board.placements(pieces[1]).count()).sum();
            prop_assert_eq!(found.total(), total as u64);

            let found = batch.search_playable(pieces[1]);
            for (i, board) in expected.iter().enumerate() {
                prop_assert!(found.placements(i).eq(board.playable(pieces[1])));
            }
        }
    }
}

proptest! {
    #![proptest_config(seeded(100))]

    #[test]
    fn each_placements_keys_reach_it_with_its_spin(game in any_position()) {
        for placement in game.placements().step_by(1 + game.placements().count() / 30) {
            let mut tapped = game.clone();
            let mut placed = game.clone();
            tap(&mut tapped, &game.keys(placement).unwrap());
            placed.step(&[Input::Place(placement)]);
            prop_assert_eq!(first_lock(&tapped), Some((cells(placement), game.can_place(placement).unwrap())));
            prop_assert_eq!(first_lock(&tapped), first_lock(&placed));
            prop_assert_eq!(tapped.field(), placed.field());
        }
    }
}

#[test]
fn keys_are_the_fewest_and_steer_first() {
    let board = Board::default();
    let keys = board.keys(at(Piece::T, Orientation::East, 2, 1));
    assert_eq!(keys.unwrap(), [Key::Clockwise, Key::Left, Key::Left, Key::HardDrop]);
    assert_eq!(board.keys(at(Piece::T, Orientation::East, 2, 5)), None);
}

#[test]
fn a_placement_that_cannot_be_reached_is_refused() {
    let mut game = game("XXXXXXXXX./..XXXXXXX./..XXXXXXX.", "O");
    let before = game.field().clone();
    let sealed = at(Piece::O, Orientation::North, 0, 0);
    let floating = at(Piece::O, Orientation::North, 0, 9);
    let other_piece = at(Piece::T, Orientation::North, 4, 3);
    for asked in [sealed, floating, other_piece] {
        game.step(&[Input::Place(asked)]);
        assert!(matches!(game.events(), [Event::Refused { placement, .. }] if *placement == asked));
        assert_eq!(game.field(), &before);
    }

    // Any name for the same cells will do.
    game.step(&[Input::Place(at(Piece::O, Orientation::South, 1, 4))]);
    assert_eq!(game.stats().pieces, 1);
}

#[test]
fn a_piece_that_has_stepped_down_cannot_cross_a_tower() {
    let game = game(&[".......X.."; 20].join("/"), "OO");
    let board = game.board();
    let mut batch = Batch::new(board);
    batch.push(board);
    assert_eq!(board.placements(Piece::O).count(), 9);
    assert_eq!(batch.search(Piece::O).total(), 9);
    for placements in [board.playable(Piece::O), game.placements(), game.placements_after_hold()] {
        assert_eq!(placements.count(), 6);
    }
    assert_eq!(batch.search_playable(Piece::O).total(), 6);
}

#[test]
fn a_place_that_a_drop_and_a_turn_both_reach_scores_as_asked() {
    let game = game(".XXXXXXXXX", "T");
    let placement = at(Piece::T, Orientation::East, 0, 1);
    assert!(game.spins(placement).eq([Spin::None, Spin::Mini]));
    for (spin, points) in [(Spin::None, Some(100)), (Spin::Mini, Some(200)), (Spin::Full, None)] {
        let mut game = game.clone();
        game.step(&[Input::PlaceWithSpin { placement, spin }]);
        assert_eq!(last_clear(&game).map(|clear| clear.points), points);
    }
}
