//! Written on the public API alone, as a bot's search would be.

use super::batch::Batch;
use crate::board::Board;
use crate::error::{Error, check_range};
use crate::piece::Piece;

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
    check_range("the queue's length", queue.len(), 0..=MOST_PIECES)?;
    let mut levels: Vec<_> = queue.iter().map(|&piece| (Batch::new(board), piece)).collect();
    let Some((first, _)) = levels.first_mut() else { return Ok(1) };
    first.push(board);
    // Each level leaves the next one partly full.
    Ok((0..levels.len()).map(|depth| expand(&mut levels[depth..])).sum())
}

/// Empties the first level's batch into the next, which is expanded in turn whenever it fills.
fn expand(levels: &mut [(Batch, Piece)]) -> u64 {
    let [(batch, piece), deeper @ ..] = levels else { return 0 };
    let found = batch.search(*piece);
    let mut leaves = 0;
    if deeper.is_empty() {
        leaves = found.total();
    } else {
        for index in 0..found.boards() {
            let (board, mut placements) = (found.board(index), found.placements(index));
            deeper[0].0.push_after(&board, &mut placements);
            while deeper[0].0.is_full() {
                leaves += expand(deeper);
                deeper[0].0.push_after(&board, &mut placements);
            }
        }
    }
    batch.clear();
    leaves
}
