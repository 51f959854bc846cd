//! Garbage and pieces from outside, the dig goal, and each player's handling.

use proptest::prelude::*;
use tetris_core::{
    Bag, Bot, Cell, Config, End, Game, Goal, Handling, Input, Key, Opponent, Piece, Player, Preset,
    Versus, VersusInput,
};

use crate::play::*;

fn grey_rows(game: &Game) -> Vec<usize> {
    let grey = game.field().stack().filter(|row| row.contains(&Cell::Garbage));
    grey.map(|row| row.iter().position(|&cell| cell != Cell::Garbage).unwrap()).collect()
}

#[test]
fn given_garbage_waits_and_rises_with_its_hole() {
    let mut game = game(EMPTY, "O");
    let garbage = |rows, hole| Input::Garbage { rows, hole: Some(hole) };
    game.step(&[garbage(2, 9), garbage(0, 1), garbage(5, 10), garbage(1, 0)]);
    assert_eq!((game.garbage(), grey_rows(&game)), (3, vec![]));
    tap(&mut game, &[Key::HardDrop]);
    assert_eq!((game.garbage(), grey_rows(&game)), (0, vec![0, 9, 9]));
}

#[test]
fn two_games_that_pass_on_their_attacks_play_a_match() {
    for preset in [Preset::Guideline, Preset::League] {
        let config = sized(6, 16).with_preset(preset);
        let mut versus = Versus::new(config.clone(), 5).unwrap();
        let mut games = [0, 1].map(|_| Game::new(config.clone(), 5).unwrap());
        while versus.end().is_none() && versus.tick() < 5000 {
            let mut both = Vec::new();
            let sent = games.each_ref().map(|game| game.sent().to_vec());
            for (side, player) in Player::ALL.into_iter().enumerate() {
                let keys = Opponent::new(2 + side as u32).inputs(&games[side]);
                both.extend(keys.iter().map(|&input| VersusInput { player, input }));
                let garbage =
                    sent[1 - side].iter().map(|&rows| Input::Garbage { rows, hole: None });
                games[side].step(&garbage.chain(keys).collect::<Vec<_>>());
            }
            versus.step(&both);
            assert_eq!(
                Player::ALL.map(|it| versus.game(it).field()),
                games.each_ref().map(Game::field)
            );
        }
        assert!(games[0].stats().attack > 5);
    }
}

#[test]
fn given_pieces_come_after_the_queue_and_before_the_seeds() {
    let mut game = game(EMPTY, "OO");
    game.step(&[Piece::L, Piece::L].map(Input::Piece));
    let seeds: Vec<Piece> = Bag::new(0).take(4).collect();
    assert_eq!(game.previews(), [Piece::O, Piece::L, Piece::L, seeds[0], seeds[1]]);
    assert_eq!(game.bag().len(), 5);

    tap(&mut game, &[Key::HardDrop; 3]);
    game.step(&[Input::Piece(Piece::T)]);
    assert_eq!(game.active().unwrap().piece, Piece::L);
    assert_eq!(game.previews(), [&[Piece::T], &seeds[..]].concat());
}

proptest! {
    #![proptest_config(seeded(20))]

    #[test]
    fn a_dig_shows_ten_rows_until_eighteen_have_gone(seed: u64) {
        let mut game = Game::new(config(|c| c.goal = Goal::Dig), seed).unwrap();
        prop_assert!(grey_rows(&game).windows(2).all(|holes| holes[0] != holes[1]));
        prop_assert_eq!(game.garbage_left(), Some(18));
        while game.end().is_none() {
            prop_assert_eq!(grey_rows(&game).len() as u32, game.garbage_left().unwrap().min(10));
            game.step(&[Input::Place(Bot::choose(&game).unwrap())]);
        }
        prop_assert_eq!((game.end(), grey_rows(&game).len()), (Some(End::Goal), 0));
        // Every cell that is not from a piece came from those rows.
        let cells = game.board().stack().iter().map(|row| u64::from(row.count_ones())).sum::<u64>();
        prop_assert_eq!(cells + 10 * game.stats().lines, 4 * game.stats().pieces + 18 * 9);
    }
}

#[test]
fn a_dig_fills_at_most_half_of_a_low_board() {
    let mut config = sized(10, 8);
    config.goal = Goal::Dig;
    assert_eq!(grey_rows(&Game::new(config, 1).unwrap()).len(), 4);
}

#[test]
fn each_player_has_their_own_handling() {
    let mut config = Config::default();
    config.second_handling = Some(Handling { das: 1, arr: 0, soft_drop_factor: 20 });
    let mut versus = Versus::new(config.clone(), 1).unwrap();
    versus.step(&Player::ALL.map(|player| VersusInput { player, input: Input::Press(Key::Left) }));
    let mut versus = Versus::restore(versus.snapshot()).unwrap();
    versus.step(&[]);
    let [one, two] = Player::ALL.map(|player| active_cells(versus.game(player))[0].0);
    assert!(one >= 2 && two == 0);
    assert_eq!(versus.config(), &config);

    config.second_handling = Some(Handling { das: 0, ..Handling::default() });
    assert!(Versus::new(config, 1).is_err());
}
