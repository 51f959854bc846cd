//! `player.txt`: one saved game as thirteen values and then its cells.

use std::ops::RangeInclusive;
use std::time::Duration;

use tetris_core::{Board, Cell, Config, Field, Game, Piece, time_per_row};

use super::lines::{Lines, one_line};
use crate::error::{Error, Result};
use crate::recording::Recording;

/// Lines 3 to 8, with their largest and default values. They change nothing in a game, and are kept
/// as notes so that an export gives them back.
const LOOKS: [(&str, u64, u64); 6] = [
    ("left margin", u64::MAX, 20),
    ("top margin", u64::MAX, 20),
    ("block size", u64::MAX, 30),
    ("choice of keys", 1, 0),
    ("background style", 1, 0),
    ("block style", 1, 0),
];

/// Reads a `player.txt` as its player's name and game. The layout has no falling piece or bag, so
/// the game goes on with the pieces of `seed`.
pub fn read_player_txt(text: &str, seed: u64) -> Result<(String, Recording<Game>)> {
    let widen = |range: RangeInclusive<u32>| u64::from(*range.start())..=u64::from(*range.end());
    let mut lines = Lines::new(text);
    let mut config = Config::default();
    config.rows = lines.number("the number of rows", widen(Board::ROWS))? as u32;
    config.cols = lines.number("the number of columns", widen(Board::COLS))? as u32;
    let looks = LOOKS.iter().map(|&(name, most, _)| {
        Ok((name.into(), lines.number(&format!("the {name}"), 0..=most)?.to_string()))
    });
    let notes = looks.collect::<Result<_>>()?;
    let speed = Duration::from_millis(lines.number("the starting speed", 1..=u64::MAX)?);
    config.level = Config::LEVELS.min_by_key(|&it| time_per_row(it).abs_diff(speed)).unwrap_or(1);
    let level = lines.number("the level", widen(1..=u32::MAX))? as u32;
    let cleared = lines.number("the number of lines", 0..=u64::MAX)?;
    let name = lines.text("the name")?;
    let score = lines.number("the score", 0..=u64::MAX)?;
    let field = read_cells(&mut lines, &config)?;

    let mut state = Game::new(config.with_board(field), seed).map_err(Error::invalid)?.snapshot();
    (state.stats.level, state.stats.lines, state.stats.score) = (level, cleared, score);
    let mut recording = Recording::from_game(Game::restore(state).map_err(Error::invalid)?);
    recording.notes = notes;
    Ok((name.into(), recording))
}

fn read_cells(lines: &mut Lines, &Config { rows, cols, .. }: &Config) -> Result<Field> {
    let mut cells = vec![vec![Cell::Empty; cols as usize]; rows as usize];
    for (index, cell) in cells.iter_mut().rev().flatten().enumerate() {
        let code = lines.number(&format!("cell {} of {}", index + 1, rows * cols), 0..=7)?;
        *cell = code.checked_sub(1).map_or(Cell::Empty, |it| Cell::Piece(Piece::ALL[it as usize]));
    }
    if lines.next().is_some() {
        return Err(lines.refuse(format!("a board of {rows} by {cols} has no more cells")));
    }
    Field::try_from(cells).map_err(Error::invalid)
}

/// Writes a game as a `player.txt`, with garbage as I cells. Refuses cells above the visible rows.
pub fn write_player_txt(name: &str, recording: &Recording<Game>) -> Result<String> {
    let game = recording.game();
    let (&Config { rows, cols, level, .. }, stats) = (game.config(), game.stats());
    if game.field().stack().len() > rows as usize {
        return Err(Error::invalid("player.txt cannot hold cells above the visible rows"));
    }
    let looks = LOOKS.map(|(name, most, default)| {
        let noted = recording.notes.get(name).and_then(|value| value.parse().ok());
        noted.filter(|&value| value <= most).unwrap_or(default)
    });
    let speed = (time_per_row(level).as_micros() as u64 + 500) / 1000;
    let places = (0..rows as i32).rev().flat_map(|y| (0..cols as i32).map(move |x| (x, y)));
    let cells = places.map(|(x, y)| match game.field().get(x, y) {
        Cell::Empty => 0,
        Cell::Piece(piece) => piece as u64 + 1,
        Cell::Garbage => 1,
    });
    let line = |number: u64| format!("{number}\n");
    let before =
        [&[rows.into(), cols.into()], &looks[..], &[speed, stats.level.into(), stats.lines]];
    let before: String = before.concat().into_iter().map(line).collect();
    let after: String = [stats.score].into_iter().chain(cells).map(line).collect();
    Ok(format!("{before}{}\n{after}", one_line(name)))
}
