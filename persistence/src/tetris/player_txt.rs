//! `player.txt`: one saved game as thirteen values and then its cells.

use std::collections::BTreeMap;
use std::ops::RangeInclusive;
use std::time::Duration;

use tetris_core::{Board, Cell, Config, Field, Game, Piece, time_per_row};

use super::lines::{Lines, one_line};
use crate::error::{Error, Result};
use crate::recording::Recording;

/// A value that changes nothing in a game. It is kept as a note, so that an export gives it back.
struct Look {
    name: &'static str,
    most: u64,
    default: u64,
}

/// Lines 3 to 8.
const LOOKS: [Look; 6] = [
    Look { name: "left margin", most: u64::MAX, default: 20 },
    Look { name: "top margin", most: u64::MAX, default: 20 },
    Look { name: "block size", most: u64::MAX, default: 30 },
    Look { name: "choice of keys", most: 1, default: 0 },
    Look { name: "background style", most: 1, default: 0 },
    Look { name: "block style", most: 1, default: 0 },
];

/// Reads a `player.txt` as its player's name and game. The layout has no falling piece or bag, so
/// the game goes on with the pieces of `seed`.
pub fn read_player_txt(text: &str, seed: u64) -> Result<(String, Recording<Game>)> {
    let widen = |range: RangeInclusive<u32>| u64::from(*range.start())..=u64::from(*range.end());
    let mut lines = Lines::new(text);
    let mut config = Config::default();
    config.rows = lines.number("the number of rows", widen(Board::ROWS))? as u32;
    config.cols = lines.number("the number of columns", widen(Board::COLS))? as u32;
    let mut notes = BTreeMap::new();
    for Look { name, most, .. } in LOOKS {
        let value = lines.number(&format!("the {name}"), 0..=most)?;
        notes.insert(name.into(), value.to_string());
    }
    let speed = Duration::from_millis(lines.number("the starting speed", 1..=u64::MAX)?);
    config.level = Config::LEVELS.min_by_key(|&it| time_per_row(it).abs_diff(speed)).unwrap_or(1);
    let level = lines.number("the level", widen(1..=u32::MAX))? as u32;
    let cleared = lines.number("the number of lines", 0..=u64::MAX)?;
    let name = lines.text("the name")?;
    let score = lines.number("the score", 0..=u64::MAX)?;
    let field = read_cells(&mut lines, &config)?;

    let mut state = Game::new(config.with_board(field), seed).map_err(Error::invalid)?.snapshot();
    state.stats.level = level;
    state.stats.lines = cleared;
    state.stats.score = score;
    let mut recording = Recording::from_game(Game::restore(state).map_err(Error::invalid)?);
    recording.notes = notes;
    Ok((name.into(), recording))
}

fn read_cells(lines: &mut Lines, &Config { rows, cols, .. }: &Config) -> Result<Field> {
    let mut cells = vec![vec![Cell::Empty; cols as usize]; rows as usize];
    // The file goes from the top, and a field from the bottom.
    for (index, cell) in cells.iter_mut().rev().flatten().enumerate() {
        let what = format!("cell {} of {}", index + 1, rows * cols);
        let code = lines.number(&what, 0..=Piece::ALL.len() as u64)?;
        if code > 0 {
            *cell = Cell::Piece(Piece::ALL[code as usize - 1]);
        }
    }
    if lines.next().is_some() {
        return Err(lines.refuse(format!("a board of {rows} by {cols} has no more cells")));
    }
    Field::try_from(cells).map_err(Error::invalid)
}

/// Writes a game as a `player.txt`, with garbage as I cells. Refuses cells above the visible rows.
pub fn write_player_txt(name: &str, recording: &Recording<Game>) -> Result<String> {
    let game = recording.game();
    let Config { rows, cols, level, .. } = *game.config();
    if game.field().stack().len() > rows as usize {
        return Err(Error::invalid("player.txt cannot hold cells above the visible rows"));
    }
    let mut lines = vec![rows.to_string(), cols.to_string()];
    for Look { name, most, default } in LOOKS {
        let noted = recording.notes.get(name).and_then(|value| value.parse().ok());
        lines.push(noted.filter(|&value| value <= most).unwrap_or(default).to_string());
    }
    let nearest_millisecond = (game.rules().time_per_row(level).as_micros() + 500) / 1000;
    lines.push(nearest_millisecond.to_string());
    lines.push(game.stats().level.to_string());
    lines.push(game.stats().lines.to_string());
    lines.push(one_line(name).into());
    lines.push(game.stats().score.to_string());
    for y in (0..rows as i32).rev() {
        for x in 0..cols as i32 {
            lines.push(code_of(game.field().get(x, y)).to_string());
        }
    }
    Ok(lines.join("\n") + "\n")
}

fn code_of(cell: Cell) -> u8 {
    match cell {
        Cell::Empty => 0,
        Cell::Piece(piece) => piece as u8 + 1,
        Cell::Garbage => code_of(Cell::Piece(Piece::I)),
    }
}
