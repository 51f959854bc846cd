//! A bot's work: playing, and listing the placements on the boards of its search.

use std::hint::black_box;

use tetris_core::{Batch, Board, Bot, Config, Game, Input, Piece};

pub fn config(cols: u32, rows: u32) -> Config {
    let mut config = Config::default();
    config.cols = cols;
    config.rows = rows;
    config
}

pub fn played(cols: u32, rows: u32, pieces: u32) -> Game {
    let mut game = Game::new(config(cols, rows), 1).unwrap();
    for _ in 0..pieces {
        game.step(&[Input::Place(Bot::choose(&game).unwrap())]);
    }
    game
}

/// The boards two pieces on from a position in mid-game.
pub fn second_ply(cols: u32, rows: u32) -> Vec<Board> {
    let children = |board: Board, piece| {
        board.placements(piece).map(move |placement| {
            let mut child = board;
            child.place(placement);
            child
        })
    };
    let root = *played(cols, rows, 100).board();
    children(root, Piece::L).flat_map(|board| children(board, Piece::S)).take(2000).collect()
}

/// Visits every placement of every piece on every board.
pub fn list_singly(boards: &[Board]) {
    for board in boards {
        for piece in Piece::ALL {
            for placement in board.placements(piece) {
                black_box(placement);
            }
        }
    }
}

/// The same, but loading the boards anew for each piece, as a bot that knows its queue would.
pub fn list_in_batches(boards: &[Board]) {
    let mut batch = Batch::new(&boards[0]);
    for piece in Piece::ALL {
        for (i, board) in boards.iter().enumerate() {
            batch.push(board);
            if batch.is_full() || i + 1 == boards.len() {
                let found = batch.search(piece);
                for lane in 0..found.boards() {
                    for placement in found.placements(lane) {
                        black_box(placement);
                    }
                }
                batch.clear();
            }
        }
    }
}
