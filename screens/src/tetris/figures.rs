//! The numbers that tell how a game is going.

use crate::toolkit::ui::format;
use tetris_core::{Game, Goal, TICKS_PER_SECOND};

/// A caption and its value.
pub type Figure = (&'static str, String);

pub fn seconds(ticks: u64) -> f64 {
    ticks as f64 / f64::from(TICKS_PER_SECOND)
}

/// A time to the hundredth, which tells every tick from the next.
pub fn exact_time(ticks: u64) -> String {
    let second = u64::from(TICKS_PER_SECOND);
    format!("{}.{:02}", format::clock(seconds(ticks)), ticks % second * 100 / second)
}

/// What a game with this goal is ranked by.
pub fn result(goal: Goal, score: u64, ticks: u64) -> Figure {
    if goal.ranks_by_time() { ("Time", exact_time(ticks)) } else { ("Score", format::count(score)) }
}

/// The figure that the mode is played for, and then those of its progress.
pub fn progress(game: &Game, is_match: bool) -> Vec<Figure> {
    let (stats, goal) = (game.stats(), game.config().goal);
    let is_duel = is_match && goal == Goal::Endless;
    let mut figures =
        vec![if is_duel { attack(game) } else { result(goal, stats.score, game.tick()) }];
    if let (Some(left), Some(all)) = (game.garbage_left(), goal.garbage_rows()) {
        figures.push(("Dug", format!("{}/{all}", all.saturating_sub(left))));
    } else if let Some(wanted) = goal.lines() {
        figures.push(("Lines", format!("{}/{wanted}", format::count(stats.lines))));
    } else {
        figures.push(("Lines", format::count(stats.lines)));
    }
    if goal.ranks_by_time() {
        figures.push(("Pieces", format::count(stats.pieces)));
        return figures;
    }
    figures.push(("Level", stats.level.to_string()));
    figures.push(match goal.ticks() {
        // Rounded up, so that it reads 0:00 only when the time is up.
        Some(last) => ("Left", format::clock(seconds(last.saturating_sub(game.tick())).ceil())),
        None => ("Time", format::clock(seconds(game.tick()))),
    });
    figures
}

/// How fast and how hard the player plays. A duel has its attack for a headline.
pub fn pace(game: &Game, is_match: bool) -> [Figure; 2] {
    // The first second counts in full, or one early piece would read as a wild speed.
    let elapsed = seconds(game.tick()).max(1.0);
    let speed = ("Pieces/s", format!("{:.2}", game.stats().pieces as f64 / elapsed));
    if is_match && game.config().goal == Goal::Endless {
        return [speed, ("Atk/min", format!("{:.1}", 60.0 * game.stats().attack as f64 / elapsed))];
    }
    [speed, attack(game)]
}

fn attack(game: &Game) -> Figure {
    ("Attack", format::count(game.stats().attack))
}
