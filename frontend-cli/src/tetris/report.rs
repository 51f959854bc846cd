use std::io;

use tetris_core::{Cell, Game, Outcome, Player, TICKS_PER_SECOND, Versus};

use super::rules_argument::rules_name;
use crate::terminal::print;

/// Ticks as `m:ss.hh`.
pub fn time_played(ticks: u64) -> String {
    let rate = u64::from(TICKS_PER_SECOND);
    let seconds = ticks / rate;
    format!("{}:{:02}.{:02}", seconds / 60, seconds % 60, ticks % rate * 100 / rate)
}

/// The board, with the figures beside it.
pub fn print_game(game: &Game) -> io::Result<()> {
    let facts = facts(game);
    let mut height = (game.config().rows as usize).max(game.field().stack().len()).max(facts.len());
    if let Some(active) = game.active() {
        for (_, y) in active.cells() {
            height = height.max(y as usize + 1);
        }
    }
    for (line, y) in (0..height as i32).rev().enumerate() {
        let cells: String = (0..game.config().cols as i32).map(|x| letter(game, x, y)).collect();
        let fact = facts.get(line).map_or("", String::as_str);
        print(format!("  {cells}   {fact}").trim_end())?;
    }
    Ok(())
}

/// The falling piece is in lower case, and the empty cells of the hidden rows are blank.
fn letter(game: &Game, x: i32, y: i32) -> char {
    if let Some(active) = game.active()
        && active.cells().contains(&(x, y))
    {
        return active.piece.letter().to_ascii_lowercase();
    }
    match game.field().get(x, y) {
        Cell::Empty if y >= game.config().rows as i32 => ' ',
        cell => cell.into(),
    }
}

fn facts(game: &Game) -> Vec<String> {
    let stats = game.stats();
    let state = game.end().map_or("in play".into(), |end| format!("ended by {end}"));
    let mut facts = vec![
        format!("{}, {}", game.config().goal, state.replace('_', " ")),
        format!("score   {}", stats.score),
        format!("lines   {}", stats.lines),
        format!("level   {}", stats.level),
        format!("pieces  {}", stats.pieces),
        format!("attack  {}", stats.attack),
        format!("time    {}", time_played(game.tick())),
        format!("hold    {}", game.hold().map_or('-', |piece| piece.letter())),
        format!("next    {}", game.previews().iter().map(|it| it.letter()).collect::<String>()),
        format!("rules   {}", rules_name(game.config())),
    ];
    facts.extend(game.garbage_left().map(|rows| format!("to dig  {rows}")));
    facts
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
