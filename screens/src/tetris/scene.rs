//! A game or a match on screen, live or replayed.

use super::{board::Board, contest::Contest, effects::Effects, players::Players};
use crate::shell::Context;
use crate::shell::viewer::{Scene, Viewer};
use crate::toolkit::paint::Rect;
use crate::toolkit::sound::Sound;
use crate::toolkit::ui::{Ui, format, theme::*};
use persistence::Recording;
use tetris_core::TICKS_PER_SECOND;

pub struct Boards {
    pub players: Players,
    /// Whether the blocks are hidden, so that a pause gives no time to think.
    pub hidden: bool,
    effects: [Effects; 2],
}

impl Boards {
    pub fn new(players: Players) -> Self {
        Self { players, hidden: false, effects: Default::default() }
    }
}

/// The viewer of a game that was stored as `name`.
pub fn viewer<S: Contest>(recording: Recording<S>, name: &str) -> Viewer<S, Boards> {
    let players = Players::new(name, &recording.notes, S::PLAYERS);
    Viewer::new(recording, Boards::new(players))
}

impl<S: Contest> Scene<S> for Boards {
    fn ticks_per_second(_: &S) -> f64 {
        TICKS_PER_SECOND.into()
    }

    fn observe(&mut self, contest: &S, sound: Option<&Sound>) {
        let people = self.players.seats().len();
        for (index, game) in contest.boards().into_iter().enumerate() {
            // The computer plays in silence.
            let sound = sound.filter(|_| index < people);
            self.effects[index].observe(game, sound);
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

    fn show(&mut self, ui: &mut Ui, area: Rect, contest: &S, cx: &mut Context) {
        ui.clipped(area, |canvas| {
            cx.settings.background.fill_window(canvas);
            let games = contest.boards();
            let mut area = area.inset(0.0, 8.0);
            let about = format!(
                "{}  ·  seed {}",
                format::capitalised(games[0].config().goal),
                contest.seed()
            );
            canvas.text(area.cut_bottom(18.0), about, NOTE.color(TEXT.alpha(0.75)).centre());
            let width = area.w / games.len() as f32;
            let style = if self.hidden { None } else { Some(cx.settings.blocks) };
            for (index, game) in games.into_iter().enumerate() {
                let board = Board::fitting(canvas, area.cut_left(width).inset(8.0, 0.0), game);
                board.draw(canvas, game, &self.players.names[index], style);
                if !self.hidden {
                    self.effects[index].draw(canvas, &board);
                }
            }
        });
    }
}
