//! The bot, as a rival and as an adviser. No other file knows which bot that is.
//!
//! The built-in bot only survives. To attack, it is here kept out of the last column while that is
//! safe, and an I is held until it can clear four rows there.

use crate::settings::Rival;
use tetris_core::{Board, Bot, Game, Input, Key, Opponent, Piece, Placement};

const TETRIS: u32 = 4;

#[derive(Clone)]
pub struct Computer {
    ticks_per_key: u32,
    attacks: bool,
}

impl Computer {
    pub fn new(strength: Rival) -> Self {
        match strength {
            Rival::Easy => Self { ticks_per_key: 30, attacks: false },
            Rival::Medium | Rival::Person => Self { ticks_per_key: 14, attacks: true },
            Rival::Hard => Self { ticks_per_key: 6, attacks: true },
        }
    }

    /// Its keys for the game's next tick. It keeps no memory, so a loaded match goes on as it would have.
    pub fn inputs(&self, game: &Game) -> Vec<Input> {
        let plain = Opponent::new(self.ticks_per_key).inputs(game);
        if plain.is_empty() || !self.attacks || !game.rules().hard_drop {
            return plain;
        }
        let Some(placement) = attack(game) else { return plain };
        // No keys lead to the placement of a piece that has yet to come out of hold.
        let keys = game.keys(placement).unwrap_or(vec![Key::Hold]);
        let soft_drops = keys.iter().take_while(|&&key| key == Key::SoftDrop).count();
        keys.into_iter().take(soft_drops.max(1)).flat_map(Key::tap).collect()
    }
}

/// Where the bot would put a piece. If that is not the active piece, it would hold first.
pub fn advice(game: &Game) -> Option<Placement> {
    attack(game).or_else(|| Bot::choose(game))
}

/// A move that clears four rows or builds towards that, unless survival comes first.
fn attack(game: &Game) -> Option<Placement> {
    let (board, active) = (game.board(), game.active()?.piece);
    let clears_four =
        |&placement: &Placement| board.clone().place(placement).count_ones() == TETRIS;
    if let Some(tetris) = game.placements().chain(game.placements_after_hold()).find(clears_four) {
        return Some(tetris);
    }
    if board.stack().len() as u32 + game.garbage() > board.rows() * 3 / 5 {
        return None;
    }
    let own = || beside_the_well(game, game.placements());
    let held = || beside_the_well(game, game.placements_after_hold());
    if active == Piece::I && game.piece_after_hold() != Some(Piece::I) {
        held().or_else(own)
    } else {
        own().or_else(held)
    }
}

/// The bot's choice among the placements that leave no hole and keep out of the last column.
fn beside_the_well(game: &Game, placements: impl Iterator<Item = Placement>) -> Option<Placement> {
    let board = game.board();
    let well = board.cols() - 1;
    let beside = (1 << well) - 1;
    // The rows up to the last that is finished, or that reaches into the well, are only a floor.
    let floor = board.stack().iter().rposition(|&row| row >= beside).map_or(0, |top| top + 1);
    let narrow = Board::from_stack(well, board.rows(), &board.stack()[floor..]).ok()?;
    // Holes of its own making are dug out first. Those of the garbage may wait.
    let garbage = (u64::BITS - game.state().grey_rows.leading_zeros()) as usize;
    if has_hole(board.stack().get(garbage..).unwrap_or_default()) {
        return None;
    }
    let rests_flush = |placement: &Placement| {
        let cells = placement.cells();
        cells
            .iter()
            .all(|&(x, y)| board.is_filled(x, y - 1) || y == 0 || cells.contains(&(x, y - 1)))
    };
    let moved = |mut placement: Placement, rows: i8| {
        placement.y += rows;
        placement
    };
    let lowered = placements.filter(rests_flush).map(|placement| moved(placement, -(floor as i8)));
    let best = Bot::best(&narrow, lowered.filter(|&placement| narrow.fits(placement)))?;
    Some(moved(best, floor as i8))
}

fn has_hole(rows: &[u32]) -> bool {
    rows.array_windows().any(|&[below, above]| above & !below != 0)
}
