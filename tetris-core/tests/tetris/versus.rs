//! Garbage, cancelling and who wins.

use proptest::prelude::*;
use tetris_core::Orientation::East;
use tetris_core::{
    Cell, End, Event, Input, Key, Outcome, Piece, Player, Versus, VersusEvent, VersusInput,
};

use crate::play::*;

fn by(player: Player, inputs: impl IntoIterator<Item = Input>) -> Vec<VersusInput> {
    inputs.into_iter().map(|input| VersusInput { player, input }).collect()
}

/// Both players can clear four lines at once, 15 wide, in the last column.
fn ready() -> (Versus, [Input; 1]) {
    let board = ["XXXXXXXXXXXXXX."; 5].join("/");
    (Versus::new(setup(&board, "IO"), 1).unwrap(), [Input::Place(at(Piece::I, East, 14, 2))])
}

fn waiting(versus: &Versus) -> [u32; 2] {
    Player::ALL.map(|player| versus.game(player).garbage())
}

#[test]
fn an_attack_rises_with_one_hole_on_a_lock_that_clears_nothing() {
    let (mut versus, four_lines) = ready();
    versus.step(&by(Player::One, four_lines));
    assert_eq!(waiting(&versus), [0, 4]);
    versus.step(&by(Player::Two, Key::HardDrop.tap()));
    assert_eq!(waiting(&versus), [0, 0]);
    let rose = |e: &&VersusEvent| matches!(e.event, Event::GarbageRose { rows: 4, .. });
    assert_eq!(versus.events().iter().find(rose).map(|e| e.player), Some(Player::Two));

    let rows: Vec<_> = versus.game(Player::Two).field().stack().collect();
    assert_eq!(rows.len(), 4 + 5 + 1);
    assert_eq!(rows[0].iter().filter(|&&cell| cell == Cell::Garbage).count(), 14);
    assert!(rows[1..4].iter().all(|row| *row == rows[0]));
}

#[test]
fn an_attack_cancels_waiting_rows_first() {
    let (mut versus, four_lines) = ready();
    let mut snapshot = versus.snapshot();
    snapshot.players[1] = under_attack(versus.game(Player::Two), 3).snapshot();
    versus = Versus::restore(snapshot).unwrap();
    versus.step(&by(Player::Two, four_lines));
    assert_eq!(waiting(&versus), [1, 0]);
}

#[test]
fn at_most_ten_rows_rise_at_once() {
    let mut game = under_attack(&game(EMPTY, "I"), 13);
    tap(&mut game, &[Key::HardDrop]);
    assert_eq!((game.board().stack().len(), game.garbage()), (11, 3));
}

#[test]
fn garbage_through_the_ceiling_tops_out() {
    for (rows, end) in [(2, None), (3, Some(End::TopOut))] {
        let mut game = under_attack(&game(&["X........."; 38].join("/"), "OO"), rows);
        tap(&mut game, &[Key::HardDrop]);
        assert_eq!(game.end(), end);
    }
}

#[test]
fn the_survivor_wins_and_equal_play_draws() {
    for (droppers, outcome) in
        [(&Player::ALL[..1], Outcome::Winner(Player::Two)), (&Player::ALL, Outcome::Draw)]
    {
        let mut versus = Versus::new(config(|_| {}), 1).unwrap();
        let inputs: Vec<_> =
            droppers.iter().flat_map(|&player| by(player, Key::HardDrop.tap())).collect();
        for _ in 0..100 {
            versus.step(&inputs);
        }
        assert_eq!(versus.end(), Some(outcome));
        assert!(versus.tick() < 20);
    }
}

#[test]
fn the_higher_score_wins_an_ultra() {
    let mut versus = Versus::new(tall_ultra(), 1).unwrap();
    versus.step(&by(Player::Two, Key::HardDrop.tap()));
    for _ in 0..7200 {
        versus.step(&[]);
    }
    assert_eq!((versus.end(), versus.tick()), (Some(Outcome::Winner(Player::Two)), 7200));
}

proptest! {
    #![proptest_config(seeded(100))]

    #[test]
    fn swapping_sides_swaps_the_games_and_restoring_changes_nothing(
        cols in 4..8u32, seed: u64, one in any_ticks(300), two in any_ticks(300),
    ) {
        let mut versus = Versus::new(config(|c| c.cols = cols), seed).unwrap();
        let mut swapped = versus.clone();
        for (one, two) in one.iter().zip(&two) {
            let one = inputs(versus.game(Player::One), one);
            let two = inputs(versus.game(Player::Two), two);
            versus.step(&[by(Player::One, one.clone()), by(Player::Two, two.clone())].concat());
            swapped.step(&[by(Player::Two, one), by(Player::One, two)].concat());
            swapped = Versus::restore(swapped.snapshot()).unwrap();
            let [a, b] = swapped.snapshot().players;
            prop_assert_eq!(versus.snapshot().players, [b, a]);
            let game = versus.game(Player::One);
            prop_assert_eq!(&game.field().board(20).unwrap(), game.board());
        }
    }
}
