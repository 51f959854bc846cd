//! How a game went, and what to do next.

use super::{figures, scene::Boards};
use crate::toolkit::input::Key;
use crate::toolkit::paint::Rect;
use crate::toolkit::ui::{Ui, theme::*};
use persistence::Rank;
use tetris_core::Game;

pub struct Outcome {
    pub verdict: String,
    pub rank: Option<Rank>,
    /// Whether the player has never done better.
    pub is_best: bool,
}

#[derive(Clone, Copy)]
pub enum Next {
    PlayAgain,
    Watch,
    Leaderboard,
    Menu,
    Home,
}

const FIRST_ROW: [(&str, Next); 2] =
    [("Play again", Next::PlayAgain), ("Watch the replay", Next::Watch)];
const SECOND_ROW: [(&str, Next); 3] =
    [("Leaderboard", Next::Leaderboard), ("Menu", Next::Menu), ("Home", Next::Home)];

pub fn dialog(ui: &mut Ui, outcome: &Outcome, games: &[&Game], scene: &Boards) -> Option<Next> {
    let is_match = games.len() == 2;
    let row = if is_match { 92.0 } else { 62.0 };
    let mut body = ui.dialog(&outcome.verdict, 560.0, row * games.len() as f32 + 138.0);
    for (game, name) in games.iter().zip(&scene.players.names) {
        let mut row = body.cut_top(row);
        if is_match {
            ui.fill(Rect { h: row.h - 4.0, ..row }, RADIUS, CONTROL);
            ui.text(row.cut_top(26.0).inset(14.0, 0.0), name, BODY.size(14.0).bold().centre());
        }
        figures(ui, Rect { y: row.y + 4.0, h: 52.0, ..row }, game, is_match);
    }
    let color = if outcome.is_best || is_match { ACCENT } else { MUTED };
    let line = body.cut_top(46.0).moved(0.0, -3.0);
    ui.text(line, standing(outcome, scene), BODY.bold().color(color).centre());

    let first = ui.buttons(&mut body, [FIRST_ROW]);
    let second = ui.buttons(&mut body, [SECOND_ROW]);
    if ui.pressed(Key::Escape) { Some(Next::Menu) } else { first.or(second) }
}

/// The tally of a match, or a game's place.
fn standing(outcome: &Outcome, scene: &Boards) -> String {
    if let ([first, second], [won, lost]) = (&scene.players.names[..], scene.players.wins) {
        return format!("{first}   {won} – {lost}   {second}");
    }
    let place = match &outcome.rank {
        Some(rank) if rank.is_new => format!("Number {} on the leaderboard", rank.place),
        Some(rank) => format!("This game once ended better, as number {}", rank.place),
        None if scene.is_practice => "Practice is not ranked".into(),
        None => "Not on the leaderboard".into(),
    };
    match &scene.best {
        _ if outcome.is_best => format!("A personal best!  ·  {place}"),
        Some(best) => format!("{place}  ·  Your best is {best}"),
        None => place,
    }
}

/// The figure that the mode is played for, and the others beside it.
fn figures(ui: &mut Ui, mut row: Rect, game: &Game, is_match: bool) {
    let mut figures = figures::progress(game, is_match);
    figures.extend(figures::pace(game, is_match));
    let (caption, value) = figures.remove(0);
    ui.figure(row.cut_left(170.0), caption, value, TITLE.size(28.0).color(ACCENT).centre());
    let width = row.w / figures.len() as f32;
    for (caption, value) in figures {
        ui.figure(row.cut_left(width), caption, value, HEADING.size(17.0).centre());
    }
}
