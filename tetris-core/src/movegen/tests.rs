//! Every SIMD level, and so every layout, finds the same moves.

use fearless_simd::Level;
use rand::{Rng, SeedableRng};
use rand_chacha::ChaCha8Rng;

use super::single::{SpinJob, search};
use super::{Batch, Move, Moves};
use crate::board::Board;
use crate::piece::{Orientation, Piece};
use crate::rules::{Preset, Rules};
use crate::spin::Spin;

/// Every SIMD level that this machine can run.
fn levels() -> Vec<Level> {
    let best = Level::new();
    let mut levels = vec![Level::fallback(), Level::baseline(), best];
    #[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
    levels.extend(
        [best.as_sse4_2().map(Level::Sse4_2), best.as_avx2().map(Level::Avx2)]
            .into_iter()
            .flatten(),
    );
    levels
}

fn rule_sets() -> Vec<Rules> {
    let mut sets: Vec<Rules> = Preset::ALL.iter().map(|preset| preset.rules().clone()).collect();
    let mut own = Preset::League.rules().clone();
    for piece in Piece::parse_queue("IJLSTZ").unwrap() {
        own.kicks
            .set(piece, Orientation::East, Orientation::North, &[(0, 0), (2, -2), (-2, 2)])
            .unwrap();
    }
    sets.push(own);
    sets
}

/// Noise up to about the spawn rows, with a quarter of its cells filled.
fn noise(rng: &mut ChaCha8Rng, cols: u32, rows: u32) -> Board {
    let height = rng.next_u32() % (rows + 4);
    let row = |_| (rng.next_u32() & rng.next_u32()) >> (u32::BITS - cols);
    Board::from_stack(cols, rows, &(0..height).map(row).collect::<Vec<_>>()).unwrap()
}

fn moves_at(level: Level, rules: &Rules, board: &Board, piece: Piece) -> Vec<Move> {
    let Some(start) = rules.start(board, piece) else { return Vec::new() };
    let mut spins = SpinJob { so_far: Spin::None, by_spin: None };
    let placements = search(level, rules, board, start, Some(&mut spins));
    Moves { placements, by_spin: spins.by_spin }.collect()
}

#[test]
fn every_level_finds_the_same_moves() {
    let mut rng = ChaCha8Rng::seed_from_u64(1);
    for rules in rule_sets() {
        for (cols, rows) in [(10, 20), (10, 20), (4, 6), (11, 40), (16, 20), (32, 8)] {
            let boards: Vec<Board> = (0..13).map(|_| noise(&mut rng, cols, rows)).collect();
            for (level, piece) in
                levels().into_iter().flat_map(|level| Piece::ALL.map(|it| (level, it)))
            {
                let mut batch = Batch::with_rules(&boards[0], &rules);
                batch.level = level;
                for board in &boards {
                    batch.push(board);
                }
                let found = batch.search_playable(piece);
                for (lane, board) in boards.iter().enumerate() {
                    let expected: Vec<Move> = rules.moves(board, piece).collect();
                    assert_eq!(
                        moves_at(level, &rules, board, piece),
                        expected,
                        "{level:?} {board:?}"
                    );
                    let placements = expected.iter().map(|it| it.placement);
                    assert!(found.placements(lane).eq(placements), "{level:?} {piece} {board:?}");
                }
            }
        }
    }
}
