//! Perft as a user of the crate would write it, besides the crate's own count in batches.

use std::hint::black_box;

use tetris_core::{Batch, Board, Orientation, Piece, Rules, State};

/// One board at a time, under the guideline rules.
pub fn singly(board: &Board, queue: &[Piece]) -> u64 {
    let [piece, rest @ ..] = queue else { return 1 };
    let placements = board.placements(*piece);
    if rest.is_empty() {
        return placements.count() as u64;
    }
    let mut leaves = 0;
    for placement in placements {
        let mut next = *board;
        next.place(placement);
        leaves += singly(&next, rest);
    }
    leaves
}

/// With spins, scores and attack, as a bot's search has them.
pub fn through_states(rules: &Rules, state: &State) -> u64 {
    let Some(piece) = state.queue.iter().next() else { return 1 };
    let moves = rules.moves(&state.board, piece);
    if state.queue.len() == 1 {
        return moves.count() as u64;
    }
    moves.map(|it| through_states(rules, &state.after(rules, it.placement, it.spin).0)).sum()
}

/// In batches, visiting every leaf.
pub fn listing(board: &Board, queue: &[Piece]) -> u64 {
    let mut batches = vec![Batch::new(board); queue.len()];
    batches[0].push(board);
    (0..queue.len()).map(|depth| expand(&mut batches[depth..], &queue[depth..])).sum()
}

fn expand(batches: &mut [Batch], queue: &[Piece]) -> u64 {
    let [batch, deeper @ ..] = batches else { return 0 };
    let found = batch.search(queue[0]);
    let mut leaves = 0;
    for index in 0..found.boards() {
        let mut placements = found.placements(index);
        if deeper.is_empty() {
            for placement in placements {
                black_box(placement);
                leaves += 1;
            }
            continue;
        }
        let board = found.board(index);
        while deeper[0].push_after(&board, &mut placements) > 0 && deeper[0].is_full() {
            leaves += expand(deeper, &queue[1..]);
        }
    }
    batch.clear();
    leaves
}

/// The guideline's, with two tries swapped for every piece, so that none gets a preset's code.
pub fn own_rules() -> Rules {
    let mut rules = Rules::default();
    for piece in Piece::parse_queue("IJLSTZ").unwrap() {
        let mut shifts = rules.kicks.get(piece, Orientation::North, Orientation::East);
        shifts.swap(3, 4);
        rules.kicks.set(piece, Orientation::North, Orientation::East, &shifts).unwrap();
    }
    rules
}
