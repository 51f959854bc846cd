//! The bot in the simplified game that the research on Tetris bots uses, on the public board API:
//! 10 x 10, independent random pieces, straight drops from above, and a loss as soon as a piece
//! sticks out.
//!
//! `cargo run --release -p tetris-core --example simplified_game [GAMES]`

use std::error::Error;

use rand::{Rng, SeedableRng};
use rand_chacha::ChaCha8Rng;
use tetris_core::{Board, Bot, Orientation, Piece, Placement};

fn main() -> Result<(), Box<dyn Error>> {
    let games = std::env::args().nth(1).map_or(Ok(1000), |games| games.parse::<u32>());
    let games = games.ok().filter(|&games| games > 1).ok_or("GAMES must be 2 or more")?;
    let empty = Board::new(10, 10)?;
    let drops = Piece::ALL.map(|piece| drops(&empty, piece));

    let mut sum = 0.0;
    let mut squares = 0.0;
    for seed in 0..games {
        let lines = f64::from(play(empty, &drops, seed.into()));
        sum += lines;
        squares += lines * lines;
    }
    let games = f64::from(games);
    let mean = sum / games;
    let standard_error = ((squares / games - mean * mean) / (games - 1.0)).sqrt();
    println!("{games} games: {mean:.0} lines a game, standard error {standard_error:.0}");
    Ok(())
}

/// Each orientation and column, well above the stack.
fn drops(board: &Board, piece: Piece) -> Vec<Placement> {
    let y = board.rows() as i8 + 2;
    let mut starts = Vec::new();
    for orientation in Orientation::ALL {
        for x in 0..board.cols() as i8 {
            let start = Placement { piece, orientation, x, y };
            if board.fits(start) && start == start.canonical() {
                starts.push(start);
            }
        }
    }
    starts
}

/// Returns the lines cleared.
fn play(mut board: Board, drops: &[Vec<Placement>; 7], seed: u64) -> u32 {
    let mut rng = ChaCha8Rng::seed_from_u64(seed);
    let mut lines = 0;
    loop {
        let starts = &drops[(rng.next_u64() % 7) as usize];
        match Bot::best(&board, starts.iter().map(|&start| board.dropped(start))) {
            Some(best) if best.cells().iter().all(|&(_, y)| y < board.rows() as i32) => {
                lines += board.place(best).count_ones();
            }
            _ => return lines,
        }
    }
}
