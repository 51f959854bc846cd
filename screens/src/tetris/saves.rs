//! The saved and autosaved games and matches of every player.

use super::{board::seconds, contest::Contest, play::Play, players::Players};
use crate::shell::table::{Form, Row, Table, newest_first};
use crate::shell::{Context, saved};
use crate::toolkit::ui::format;
use persistence::Header;
use tetris_core::{Game, Versus};

/// Newest first. The first cell names the players.
pub fn rows(cx: &mut Context) -> Vec<Row> {
    newest_first([shelf::<Game>(cx), shelf::<Versus>(cx)])
}

pub fn table(cx: &mut Context) -> Table {
    let columns = &[
        ("PLAYER", 3.0),
        ("SCORE", 1.3),
        ("LEVEL", 0.8),
        ("LINES", 0.8),
        ("TIME", 0.9),
        ("SAVED", 2.0),
    ];
    Table::new(
        Form { title: "Saved games", columns, left: 1, when_empty: "No game is saved yet." },
        rows(cx),
    )
}

fn shelf<S: Contest>(cx: &mut Context) -> Vec<(u64, Row)> {
    saved::rows(cx, cells::<S>, |_| true, |recording, name| Ok(Play::<S>::go(recording, name)))
}

fn cells<S: Contest>(header: &Header<S::Summary>) -> Vec<String> {
    let first = S::first_player(&header.summary);
    vec![
        Players::new(&header.name, &header.notes, S::PLAYERS).names.join(" vs "),
        format::count(first.score),
        first.level.to_string(),
        format::count(first.lines),
        format::clock(seconds(header.tick)),
    ]
}

/// A stored game's kind, and its players.
pub fn describe<S: Contest>(header: &Header<S::Summary>) -> [String; 2] {
    let kind = format!("Tetris, {}", S::first_player(&header.summary).goal);
    [kind, Players::new(&header.name, &header.notes, S::PLAYERS).names.join(" vs ")]
}

/// How long a stored game has been played.
pub fn length<T>(header: &Header<T>) -> String {
    format::clock(seconds(header.tick))
}
