use std::io;

use tetris_core::{Cell, Game, Outcome, Player, TICKS_PER_SECOND, Versus};

use crate::terminal::print;

/// Ticks as `m:ss.hh`.
pub fn time_played(ticks: u64) -> String {
    let rate = u64::from(TICKS_PER_SECOND);
    let seconds = ticks / rate;
    format!("{}:{:02}.{:02}", seconds / 60, seconds % 60, ticks % rate * 100 / rate)
}

/// The stack beside the figures, with the falling piece in lower case.
pub fn print_game(game: &Game) -> io::Result<()> {
    let (config, stats) = (game.config(), game.stats());
    let state = game.end().map_or("in play".into(), |end| format!("ended by {end}"));
    let facts = [
        format!("{}, {}", config.goal, state.replace('_', " ")),
        format!("score   {}", stats.score),
        format!("lines   {}", stats.lines),
        format!("level   {}", stats.level),
        format!("pieces  {}", stats.pieces),
        format!("time    {}", time_played(game.tick())),
        format!("hold    {}", game.hold().map_or('-', |piece| piece.letter())),
        format!("next    {}", game.previews().iter().map(|it| it.letter()).collect::<String>()),
    ];
    let falling = game.active().map(|active| (active.cells(), Cell::Piece(active.piece)));
    let letter = |x, y| match falling {
        Some((cells, cell)) if cells.contains(&(x, y)) => char::from(cell).to_ascii_lowercase(),
        _ if y >= config.rows as i32 && game.field().get(x, y) == Cell::Empty => ' ',
        _ => game.field().get(x, y).into(),
    };
    let tops = falling.iter().flat_map(|(cells, _)| cells).map(|&(_, y)| y as usize + 1);
    let height = tops.chain([config.rows as usize, game.field().stack().len(), facts.len()]).max();
    for (row, y) in (0..height.unwrap_or(0) as i32).rev().enumerate() {
        let cells: String = (0..config.cols as i32).map(|x| letter(x, y)).collect();
        print(format!("  {cells}   {}", facts.get(row).map_or("", String::as_str)).trim_end())?;
    }
    Ok(())
}

pub fn print_match(versus: &Versus) -> io::Result<()> {
    for (number, player) in (1..).zip(Player::ALL) {
        let verdict = match versus.end() {
            Some(Outcome::Winner(winner)) if winner == player => ", the winner",
            Some(Outcome::Draw) => ", in a draw",
            _ => "",
        };
        print(format_args!("\nPlayer {number}{verdict}"))?;
        print_game(versus.game(player))?;
    }
    Ok(())
}
