//! Perft. It uses only the public interface, so it shows how a search keeps its batches full.

use super::batch::Batch;
use crate::board::Board;
use crate::error::{Error, check_range};
use crate::piece::Piece;
use crate::rules::{Preset, Rules};

/// Each piece multiplies the count by about 20, so far fewer than this can finish on an open board.
const MOST_PIECES: u32 = 64;

/// Counts the ways to play `queue`, of up to 64 pieces, in order on `board`: the standard test of a
/// move generator. Rows clear, no placement ends the game, and equal boards are not merged.
///
/// ```
/// use tetris_core::{Board, Piece, perft};
///
/// assert_eq!(perft(&Board::default(), &Piece::parse_queue("IOL")?)?, 5266);
/// # Ok::<(), tetris_core::Error>(())
/// ```
pub fn perft(board: &Board, queue: &[Piece]) -> Result<u64, Error> {
    Preset::Guideline.rules().perft(board, queue)
}

impl Rules {
    /// [`perft`], under these rules.
    pub fn perft(&self, board: &Board, queue: &[Piece]) -> Result<u64, Error> {
        check_range("the queue's length", queue.len(), 0..=MOST_PIECES)?;
        let mut levels: Vec<_> = queue
            .iter()
            .map(|&piece| Level { piece, batch: Batch::with_rules(board, self) })
            .collect();
        let Some(first) = levels.first_mut() else { return Ok(1) };
        first.batch.push(board);
        // Expanding a level leaves a part of a batch waiting in the next one, so go through them all.
        let mut leaves = 0;
        for depth in 0..levels.len() {
            leaves += expand(&mut levels[depth..]);
        }
        Ok(leaves)
    }
}

/// One piece of the queue, and the boards that wait for it.
struct Level {
    piece: Piece,
    batch: Batch,
}

/// Empties the first level's batch into the next, which is expanded in turn whenever it fills.
/// Returns the placements that the last level found meanwhile.
fn expand(levels: &mut [Level]) -> u64 {
    let [level, deeper @ ..] = levels else { return 0 };
    let found = level.batch.search(level.piece);
    let mut leaves = 0;
    if deeper.is_empty() {
        leaves = found.total();
    } else {
        for index in 0..found.boards() {
            let board = found.board(index);
            let mut placements = found.placements(index);
            deeper[0].batch.push_after(&board, &mut placements);
            while deeper[0].batch.is_full() {
                leaves += expand(deeper);
                deeper[0].batch.push_after(&board, &mut placements);
            }
        }
    }
    level.batch.clear();
    leaves
}
