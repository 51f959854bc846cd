//! Under any kick table, the move generator finds exactly what real key presses reach.

use std::collections::{BTreeMap, BTreeSet, HashSet};

use proptest::prelude::*;
use tetris_core::{
    Batch, Board, Config, Game, Key, Orientation, Piece, Preset, Spawn, Spin, SpinRule,
};

use crate::model::Cells;
use crate::play::*;

const MOVES: [Key; 6] =
    [Key::Left, Key::Right, Key::SoftDrop, Key::Clockwise, Key::Anticlockwise, Key::HalfTurn];

type Shifts = Vec<(i8, i8)>;

/// Up to six different shifts. Most turns try standing still first, as in real tables.
fn any_shifts() -> impl Strategy<Value = Shifts> {
    let all: Shifts = (-2..=2).flat_map(|x| (-2..=2).map(move |y| (x, y))).collect();
    let some = prop::sample::subsequence(all, 0..=6).prop_shuffle();
    (some, prop::bool::weighted(0.7)).prop_map(|(mut shifts, stands_still)| {
        if stands_still {
            shifts.retain(|&shift| shift != (0, 0));
            shifts.insert(0, (0, 0));
            shifts.truncate(6);
        }
        shifts
    })
}

/// A game with random kicks for its first piece, or a preset's, and too slow to lock by itself.
fn any_game() -> impl Strategy<Value = Game> {
    let size =
        (prop_oneof![4..=12u32, Just(10), Just(17)], prop_oneof![4..12u32, Just(20), 20..26u32]);
    let board = size.prop_flat_map(|(cols, rows)| (any_field(cols, rows), Just(rows)));
    let turns = prop::option::weighted(0.8, prop::collection::vec(any_shifts(), 12));
    let preset = prop::sample::select(Preset::ALL);
    let spawn = prop::sample::select(&[Spawn::Above, Spawn::Inside][..]);
    let spins = prop::sample::select(&[SpinRule::TSpins, SpinRule::AllMini][..]);
    (board, any_piece(), turns, preset, spawn, spins).prop_map(
        |((field, rows), piece, turns, preset, spawn, spins)| {
            let mut config: Config = sized(field.cols(), rows).with_board(field);
            config.queue = vec![piece];
            config.lock_delay = 3600;
            config.lock_resets = 1000;
            config.rules.timing.gravity = vec![3000.0.try_into().unwrap()].into();
            config.rules.spawn = spawn;
            config.rules.spins = spins;
            config.rules.kicks = preset.rules().kicks.clone();
            for (index, shifts) in turns.iter().flatten().enumerate().filter(|_| piece != Piece::O)
            {
                let from = Orientation::ALL[index % 4];
                let to = Orientation::ALL[(index % 4 + 1 + index / 4) % 4];
                config.rules.kicks.set(piece, from, to, shifts).unwrap();
            }
            Game::new(config, 0).unwrap()
        },
    )
}

/// Tries every key from every position, and hard-drops from each.
fn locks_by_keys(start: &Game) -> BTreeMap<Cells, BTreeSet<Spin>> {
    let mut locks: BTreeMap<Cells, BTreeSet<Spin>> = BTreeMap::new();
    let mut seen = HashSet::new();
    let mut games = std::collections::VecDeque::from([start.clone()]);
    while let Some(game) = games.pop_front() {
        let Some(position) = game.active() else { continue };
        let mut dropped = game.clone();
        tap(&mut dropped, &[Key::HardDrop]);
        let (cells, spin) = first_lock(&dropped).unwrap();
        locks.entry(cells).or_default().insert(spin);
        if seen.insert(position) {
            for key in MOVES {
                let mut next = game.clone();
                tap(&mut next, &[key]);
                games.push_back(next);
            }
        }
    }
    locks
}

proptest! {
    #![proptest_config(seeded(600))]

    #[test]
    fn moves_are_those_that_keys_reach(game in any_game()) {
        let rules = game.rules();
        let board: &Board = game.board();
        let piece = game.config().queue[0];
        let found: BTreeMap<_, _> =
            rules.moves(board, piece).map(|it| (cells(it.placement), it.spins.iter().collect())).collect();
        prop_assert_eq!(found.len(), rules.moves(board, piece).len());
        prop_assert_eq!(found, locks_by_keys(&game));

        let mut batch = Batch::with_rules(board, rules);
        batch.push(board);
        prop_assert!(batch.search_playable(piece).placements(0).eq(rules.playable(board, piece)));
        prop_assert!(batch.search(piece).placements(0).eq(rules.placements(board, piece)));
    }

    #[test]
    fn so_are_those_from_part_way_down(mut game in any_game(), keys in prop::collection::vec(prop::sample::select(&MOVES[..]), 0..40)) {
        tap(&mut game, &keys);
        let found: BTreeMap<_, _> = game.moves().map(|it| (cells(it.placement), it.spins.iter().collect())).collect();
        prop_assert_eq!(found, locks_by_keys(&game));
        if let Some(last) = game.moves().last() {
            let keys = game.keys(last.placement).unwrap();
            tap(&mut game, &keys);
            prop_assert_eq!(first_lock(&game), Some((cells(last.placement), last.spin)));
        }
    }
}
