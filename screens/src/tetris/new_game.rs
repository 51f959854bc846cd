//! Asks who plays, and starts the game.

use super::{contest::Contest, options, play::Play, players::Players};
use crate::art::{Backdrop, BlockStyle};
use crate::settings::bindings::{Seat, WASD};
use crate::settings::{Rival, Settings};
use crate::shell::{Context, Go, Screen};
use crate::toolkit::input::Key;
use crate::toolkit::ui::{Ui, format, theme::*};
use anyhow::{Result, ensure};
use tetris_core::{Config, Field, Game, Versus};

/// A game by `settings`, from an empty board unless one is given.
pub fn start(
    cx: &Context,
    settings: &Settings,
    seed: Option<u64>,
    board: Option<Field>,
) -> Result<Box<dyn Screen>> {
    fn play<S: Contest>(
        cx: &Context,
        settings: &Settings,
        config: Config,
        seed: Option<u64>,
    ) -> Result<Box<dyn Screen>> {
        let mut recording = cx.record::<S>(config, seed)?.played_by_person();
        recording.notes = Players::notes(settings);
        let named =
            !settings.name.trim().is_empty() && !recording.notes.values().any(String::is_empty);
        ensure!(named, "Each player needs a name.");
        // An exported player.txt numbers two of each of these, and calls any other 0.
        let looks = [
            ("choice of keys", settings.keys.of(Seat::Solo) == WASD),
            ("background style", settings.background == Backdrop::ALL[1]),
            ("block style", settings.blocks == BlockStyle::ALL[1]),
        ];
        recording.notes.extend(
            looks.into_iter().filter(|note| note.1).map(|(name, _)| (name.into(), "1".into())),
        );
        Ok(Box::new(Play::new(recording, settings.name.trim())))
    }
    let config = board.into_iter().fold(settings.config(), Config::with_board);
    let play = if settings.players == 1 { play::<Game> } else { play::<Versus> };
    play(cx, settings, config, seed)
}

pub struct NewGame {
    /// Becomes the settings when the game starts.
    draft: Settings,
    seed: String,
    error: String,
}

impl NewGame {
    pub fn new(cx: &Context) -> Self {
        Self { draft: cx.settings.clone(), seed: String::new(), error: String::new() }
    }
}

impl Screen for NewGame {
    fn title(&self) -> String {
        "New game".into()
    }

    fn show(&mut self, ui: &mut Ui, cx: &mut Context) {
        cx.settings.background.fill_window(ui);
        let draft = &mut self.draft;
        let two_people = draft.players == 2 && draft.opponent == Rival::Person;
        let rows = 2 + draft.players + u32::from(two_people);
        let mut body = ui.dialog("New game", 400.0, 46.0 * rows as f32 + 92.0);
        // Enter starts the game from any row.
        let entered = ui.focus_is_before(rows as usize) && ui.entered();
        ui.field(body.row(40.0), "Your name", &mut draft.name, "");
        options::players(ui, &mut body, 40.0, draft);
        if two_people {
            ui.field(body.row(40.0), "Their name", &mut draft.second_name, "");
        }
        ui.field(body.row(40.0), "Seed", &mut self.seed, "random");

        let [go, back] = body.cut_bottom(42.0).columns(6.0);
        let about = format!(
            "{}  ·  {} × {}  ·  from level {}",
            format::capitalised(draft.goal),
            draft.cols,
            draft.rows,
            draft.level
        );
        let (line, style) =
            if self.error.is_empty() { (&about, NOTE) } else { (&self.error, ERROR) };
        ui.text(body, line, style.centre());
        if ui.button(go, "Start") || entered {
            match format::parse_optional(&self.seed, "The seed")
                .and_then(|seed| start(cx, draft, seed, None))
            {
                Ok(game) => (cx.go, cx.settings) = (Some(Go::Play(game)), draft.clone()),
                Err(error) => self.error = error.to_string(),
            }
        }
        if ui.button(back, "Back") || ui.pressed(Key::Escape) {
            cx.back();
        }
    }
}
