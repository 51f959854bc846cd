//! How a game went, and what to do next.

use super::board::seconds;
use crate::toolkit::input::Key;
use crate::toolkit::paint::Rect;
use crate::toolkit::ui::{Ui, format, theme::*};
use persistence::Rank;
use tetris_core::Game;

#[derive(Clone, Copy)]
pub enum Next {
    PlayAgain,
    Watch,
    Leaderboard,
    Menu,
}

const CHOICES: [[(&str, Next); 2]; 2] = [
    [("Play again", Next::PlayAgain), ("Watch the replay", Next::Watch)],
    [("Leaderboard", Next::Leaderboard), ("Menu", Next::Menu)],
];

pub fn dialog(
    ui: &mut Ui,
    verdict: &str,
    games: &[&Game],
    names: &[String],
    rank: Option<&Rank>,
) -> Option<Next> {
    let is_solo = games.len() == 1;
    let mut body = ui.dialog(verdict, 420.0, 58.0 * games.len() as f32 + 138.0);
    for (game, name) in games.iter().zip(names) {
        let caption = if is_solo { "Score" } else { name };
        figures(ui, body.cut_top(58.0).inset(0.0, 5.0), caption, game);
    }
    let place = match rank {
        Some(rank) if rank.is_new => format!("Number {} on the leaderboard", rank.place),
        Some(rank) => format!("This game once ended better, as number {}", rank.place),
        None if is_solo => "Not on the leaderboard".into(),
        None => format!("Seed {}", games[0].seed()),
    };
    let color = if rank.is_some() { TEXT } else { MUTED };
    ui.text(body.cut_top(46.0).moved(0.0, -4.0), place, BODY.color(color).centre());

    let chosen = ui.buttons(&mut body, CHOICES);
    if ui.pressed(Key::Escape) { Some(Next::Menu) } else { chosen }
}

/// One player's score, under `caption`, and the other figures beside it.
fn figures(ui: &mut Ui, mut row: Rect, caption: &str, game: &Game) {
    let stats = game.stats();
    let score = format::count(stats.score);
    ui.figure(row.cut_left(160.0), caption, score, TITLE.color(ACCENT).centre());
    let figures = [
        ("Lines", format::count(stats.lines)),
        ("Level", stats.level.to_string()),
        ("Time", format::clock(seconds(game.tick()))),
    ];
    for (area, (caption, value)) in row.columns::<3>(0.0).into_iter().zip(figures) {
        ui.figure(area, caption, value, HEADING.centre());
    }
}
