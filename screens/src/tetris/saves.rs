//! The saved and autosaved games and matches of every player.

use super::figures::seconds;
use super::{contest::Contest, play::Play, players::Players, rule_sets};
use crate::shell::table::{Form, Row, Table, newest_first};
use crate::shell::{Context, Go, saved};
use crate::toolkit::ui::format;
use anyhow::Result;
use persistence::{Header, Recording, Shelf, Store};
use tetris_core::{Game, Preset, Versus};

/// The replay of a game that was given up has this note.
pub const ABANDONED: &str = "abandoned";

pub const FORM: Form = Form {
    title: "Saved games",
    columns: &[
        ("PLAYER", 2.8),
        ("GAME", 2.0),
        ("SCORE", 1.1),
        ("LINES", 0.8),
        ("TIME", 0.8),
        ("SAVED", 1.9),
    ],
    left: 2,
    when_empty: "No game is saved yet.",
};

pub fn table(cx: &mut Context) -> Table {
    let shelves = [
        saved::rows(cx, cells::<Game>, |_| true, resume::<Game>),
        saved::rows(cx, cells::<Versus>, |_| true, resume::<Versus>),
    ];
    Table::new(FORM, newest_first(shelves))
}

/// The newest save of a game that has not ended since. Its first cell names the players, and its
/// second the game.
pub fn latest_unfinished(cx: &mut Context) -> Option<Row> {
    newest_first([unfinished::<Game>(cx), unfinished::<Versus>(cx)]).into_iter().next()
}

fn unfinished<S: Contest>(cx: &mut Context) -> Vec<(u64, Row)> {
    let store = cx.store.clone();
    let is_open = |save: &Header<S::Summary>| {
        !S::has_ended(&save.summary) && !has_ended_since::<S>(save, &*store)
    };
    saved::rows(cx, cells::<S>, is_open, resume::<S>)
}

/// Whether a later replay shows that game finished or given up.
fn has_ended_since<S: Contest>(save: &Header<S::Summary>, store: &dyn Store) -> bool {
    let replays = Shelf::<S>::replays(store);
    // A replay's key starts with its seed, which spares reading the others.
    let start = format!("{}/{}-", replays.folder(), save.seed);
    for key in store.keys(replays.folder()).unwrap_or_default() {
        if key.starts_with(&start)
            && let Ok(Some(bytes)) = store.read(&key)
            && let Ok(replay) = Header::<S::Summary>::read(&bytes)
            && replay.id == save.id
            && replay.written_ms > save.written_ms
            && (S::has_ended(&replay.summary) || replay.notes.contains_key(ABANDONED))
        {
            return true;
        }
    }
    false
}

fn resume<S: Contest>(recording: Recording<S>, name: &str, _: &mut Context) -> Result<Go> {
    Ok(Play::go(recording, name))
}

pub fn cells<S: Contest>(header: &Header<S::Summary>) -> Vec<String> {
    let first = S::first_player(&header.summary);
    let [game, players] = describe::<S>(header);
    vec![players, game, format::count(first.score), format::count(first.lines), length(header)]
}

/// A stored game's mode, with its rules unless they are the usual, and its players.
pub fn describe<S: Contest>(header: &Header<S::Summary>) -> [String; 2] {
    let first = S::first_player(&header.summary);
    let mut game = if S::PLAYERS == 2 { "Match".into() } else { format::capitalised(first.goal) };
    if first.preset != Some(Preset::default()) {
        game += &format!(", {}", rule_sets::title_of(first.preset).to_lowercase());
    }
    [game, Players::new(&header.name, &header.notes, S::PLAYERS).names.join(" vs ")]
}

/// How long a stored game has been played.
pub fn length<T>(header: &Header<T>) -> String {
    format::clock(seconds(header.tick))
}
