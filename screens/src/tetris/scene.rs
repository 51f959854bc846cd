//! A game or a match on screen, live or replayed.

use super::board::{Board, Shown};
use super::{contest::Contest, effects::Effects, figures, players::Players, rule_sets};
use crate::shell::Context;
use crate::shell::viewer::{Scene, Viewer};
use crate::toolkit::paint::Rect;
use crate::toolkit::sound::Sound;
use crate::toolkit::ui::{Icon, Ui, format, theme::*};
use persistence::Recording;
use tetris_core::{Placement, TICKS_PER_SECOND};

/// A replay of a bot is slowed to this many pieces a second, going by so many of its first ticks.
const WATCHABLE_PACE: f64 = 4.0;
const SAMPLED_TICKS: u64 = 300;
/// No person plays faster than this.
const HUMAN_PACE: f64 = 8.0;

pub struct Boards {
    pub players: Players,
    /// Whether the blocks are hidden, so that a pause gives no time to think.
    pub hidden: bool,
    /// These two are for the first board.
    pub best: Option<String>,
    pub advice: Option<Placement>,
    /// Whether the bot has helped, so that the game does not rank.
    pub is_practice: bool,
    /// The number that a countdown has come to.
    pub count: Option<u32>,
    effects: [Effects; 2],
}

impl Boards {
    pub fn new(players: Players) -> Self {
        let effects = Default::default();
        Self {
            players,
            hidden: false,
            best: None,
            advice: None,
            is_practice: false,
            count: None,
            effects,
        }
    }

    /// A player's name and, from a match's second round on, their wins.
    fn plate(&self, board: usize) -> String {
        let Players { names, wins, .. } = &self.players;
        match wins {
            [0, 0] => names[board].clone(),
            _ => format!("{}  ·  {}", names[board], wins[board]),
        }
    }

    /// The mode, the rules and the seed.
    fn footer<S: Contest>(&self, ui: &mut Ui, line: Rect, contest: &S, cx: &mut Context) {
        let config = contest.boards()[0].config();
        let (goal, rules) =
            (format::capitalised(config.goal), rule_sets::title_of(config.preset()));
        let practice = if self.is_practice { "Practice, unranked  ·  " } else { "" };
        let about = format!("{practice}{goal}  ·  {rules}  ·  seed {}", contest.seed());
        let area = line.centred(about.chars().count() as f32 * 6.2 + 40.0, line.h);
        ui.fill(area, area.h, GLASS.alpha(0.6));
        let style = NOTE.size(12.5).color(TEXT.alpha(0.85)).centre();
        let used = ui.text(area.moved(-7.0, 0.0), about, style);
        let color = if ui.hovers(area) { TEXT } else { MUTED };
        ui.icon(
            Rect::around((used.right() + 11.0, area.centre().1), 11.0, 11.0),
            Icon::Copy,
            color,
        );
        cx.offer_seed(ui, area, contest.seed());
    }
}

/// The viewer of a game that was stored as `name`.
pub fn viewer<S: Contest>(recording: Recording<S>, name: &str) -> Viewer<S, Boards> {
    let players = Players::new(name, &recording.notes, S::PLAYERS);
    let pace = opening_pace(recording.clone());
    let viewer = Viewer::new(recording, Boards::new(players));
    if pace > HUMAN_PACE { viewer.slowed_to(WATCHABLE_PACE / pace) } else { viewer }
}

/// The pieces a second on the first board, as a replay begins.
fn opening_pace<S: Contest>(mut replay: Recording<S>) -> f64 {
    let pieces = |replay: &Recording<S>| replay.game().boards()[0].stats().pieces;
    let before = pieces(&replay);
    let mut ticks = 0;
    while ticks < SAMPLED_TICKS && replay.advance().unwrap_or(false) {
        ticks += 1;
    }
    pieces(&replay).saturating_sub(before) as f64 / figures::seconds(ticks.max(1))
}

impl<S: Contest> Scene<S> for Boards {
    fn ticks_per_second(_: &S) -> f64 {
        TICKS_PER_SECOND.into()
    }

    fn observe(&mut self, contest: &S, sound: Option<&Sound>) {
        let people = self.players.seats().len();
        for (index, game) in contest.boards().into_iter().enumerate() {
            // The computer plays in silence.
            self.effects[index].observe(game, sound.filter(|_| index < people));
        }
    }

    fn forget(&mut self) {
        self.effects = Default::default();
    }

    fn animate(&mut self, seconds: f32, _: &Ui) -> bool {
        let mut any = false;
        for effects in &mut self.effects {
            any |= effects.animate(seconds);
        }
        any
    }

    fn show(&mut self, ui: &mut Ui, whole: Rect, contest: &S, cx: &mut Context) {
        let mut area = whole.inset(0.0, 6.0);
        let footer = area.cut_bottom(22.0);
        ui.clipped(whole, |canvas| {
            cx.settings.background.fill_window(canvas);
            let width = area.w / S::PLAYERS as f32;
            for (index, game) in contest.boards().into_iter().enumerate() {
                let shown = Shown {
                    name: &self.plate(index),
                    style: (!self.hidden).then_some(cx.settings.blocks),
                    is_match: S::PLAYERS == 2,
                    best: self.best.as_deref(),
                    advice: self.advice.filter(|_| index == 0),
                };
                let board = Board::fitting(canvas, area.cut_left(width).inset(8.0, 0.0), game);
                board.draw(canvas, game, &shown);
                if !self.hidden {
                    self.effects[index].draw(canvas, &board);
                }
                if let Some(count) = self.count {
                    let disc = Rect::around(board.well.centre(), 96.0, 96.0)
                        .moved(0.0, -0.2 * board.well.h);
                    canvas.fill(disc, disc.h, GLASS);
                    canvas.border(disc, disc.h, 3.0, ACCENT);
                    canvas.text(disc, count.to_string(), TITLE.size(60.0).centre());
                }
            }
        });
        self.footer(ui, footer, contest, cx);
    }
}
