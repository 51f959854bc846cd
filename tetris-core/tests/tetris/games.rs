//! What holds for every game, whatever its size and inputs.

use proptest::prelude::*;
use tetris_core::{Bag, Batch, Bot, Cell, Event, Game, Input, Key, Piece};

use crate::play::*;

fn filled(game: &Game) -> u64 {
    game.field().stack().flatten().filter(|&&cell| cell != Cell::Empty).count() as u64
}

fn through_json(game: &Game) -> Game {
    edited(game, |_| {})
}

proptest! {
    #![proptest_config(seeded(200))]

    #[test]
    fn cells_are_conserved_and_never_overlap(config in any_config(), seed: u64, ticks in any_ticks(300)) {
        let mut game = Game::new(config.clone(), seed).unwrap();
        let mut start = filled(&game);
        for tick in &ticks {
            game.step(&inputs(&game, tick));
            for event in game.events() {
                if let Event::GarbageRose { rows, .. } = event {
                    start += u64::from(rows * (config.cols - 1));
                }
            }
            let stats = game.stats();
            prop_assert_eq!(filled(&game) + stats.lines * u64::from(config.cols), start + 4 * stats.pieces);
            prop_assert_eq!(&game.field().board(config.rows).unwrap(), game.board());
            for (x, y) in game.active().into_iter().chain(game.ghost()).flat_map(|at| at.cells()) {
                prop_assert!(!game.board().is_filled(x, y));
            }
        }
    }

    #[test]
    fn restoring_equals_never_stopping(config in any_config(), seed: u64, ticks in any_ticks(120)) {
        let mut game = Game::new(config.clone(), seed).unwrap();
        let mut resumed = through_json(&Game::new(config, seed).unwrap());
        for (i, tick) in ticks.iter().enumerate() {
            let inputs = inputs(&game, tick);
            let old_snapshot = game.snapshot();
            let old_digest = game.digest();
            game.step(&inputs);
            resumed.step(&inputs);
            prop_assert_eq!((resumed.events(), resumed.previews()), (game.events(), game.previews()));
            // The digest changes exactly when the state does.
            prop_assert_eq!(game.snapshot() == old_snapshot, game.digest() == old_digest);

            resumed = if i % 30 == 0 { through_json(&resumed) } else { Game::restore(resumed.snapshot()).unwrap() };
            prop_assert_eq!((resumed.snapshot(), resumed.digest()), (game.snapshot(), game.digest()));
        }
    }

    #[test]
    fn every_bag_holds_seven_different_pieces(seed: u64) {
        for bag in Bag::new(seed).take(700).collect::<Vec<_>>().chunks_mut(7) {
            bag.sort();
            prop_assert_eq!(bag, Piece::ALL);
        }
    }

    #[test]
    fn a_game_deals_its_queue_and_then_its_bags(seed: u64, queue in prop::collection::vec(any_piece(), 0..9)) {
        let expected: Vec<_> = queue.iter().copied().chain(Bag::new(seed).take(35)).collect();
        let mut config = sized(10, 40);
        config.queue = queue.clone();
        let mut game = Game::new(config, seed).unwrap();
        for i in 0..15 {
            prop_assert_eq!(game.previews(), &expected[i + 1..i + 6]);
            let unseen = i + 6;
            let left_in_bag = unseen.checked_sub(queue.len()).map_or(1, |drawn| 7 - drawn % 7);
            let mut bag = expected[unseen..][..left_in_bag].to_vec();
            bag.sort();
            prop_assert_eq!(game.bag(), bag);
            tap(&mut game, &[Key::HardDrop]);
            let locked = |event: &Event| matches!(event, Event::Locked { placement, .. } if placement.piece == expected[i]);
            prop_assert!(game.events().iter().any(locked));
        }
    }
}

#[test]
fn ticks_and_searches_do_not_allocate() {
    let mut game = Game::new(config(|_| {}), 1).unwrap();
    let mut batch = Batch::new(game.board());
    let used = allocation_counter::measure(|| {
        for key in Key::ALL.iter().filter(|&&key| key != Key::HardDrop).cycle().take(500) {
            game.step(&key.tap());
            game.step(&[Input::Place(Bot::choose(&game).unwrap())]);
            batch.clear();
            batch.push_after(game.board(), &mut game.placements());
            assert!(batch.search(Piece::T).total() > 0);
        }
    });
    assert_eq!((used.count_total, game.stats().pieces), (0, 500));
}

#[test]
fn bags_are_shuffled_evenly() {
    let mut counts = [[0; 7]; 7];
    for (i, piece) in Bag::new(1).take(7 * 70_000).enumerate() {
        counts[i % 7][piece as usize] += 1;
    }
    // Four and a half standard deviations.
    assert!(counts.as_flattened().iter().all(|count| (9580..10_420).contains(count)), "{counts:?}");
}
