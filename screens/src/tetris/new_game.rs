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
    let mut config = settings.config();
    if let Some(board) = board {
        config = config.with_board(board);
    }
    if settings.players == 1 {
        play::<Game>(cx, settings, config, seed)
    } else {
        play::<Versus>(cx, settings, config, seed)
    }
}

fn play<S: Contest>(
    cx: &Context,
    settings: &Settings,
    config: Config,
    seed: Option<u64>,
) -> Result<Box<dyn Screen>> {
    let name = settings.name.trim();
    let mut recording = cx.record::<S>(config, seed)?.played_by_person();
    recording.notes = Players::notes(settings);
    let all_named = !name.is_empty() && !recording.notes.values().any(String::is_empty);
    ensure!(all_named, "Each player needs a name.");
    // player.txt knows two choices of each of these, 0 and 1. Without a note, it exports 0.
    let is_choice_1 = [
        ("choice of keys", settings.keys.of(Seat::Solo) == WASD),
        ("background style", settings.background == Backdrop::Sunset),
        ("block style", settings.blocks == BlockStyle::Bevelled),
    ];
    for (note, is_1) in is_choice_1 {
        if is_1 {
            recording.notes.insert(note.into(), "1".into());
        }
    }
    Ok(Box::new(Play::new(recording, name)))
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

    fn start(&self, cx: &mut Context) -> Result<()> {
        let seed = format::parse_optional(&self.seed, "The seed")?;
        cx.go = Some(Go::Play(start(cx, &self.draft, seed, None)?));
        cx.settings = self.draft.clone();
        Ok(())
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
        let start = ui.button(go, "Start");
        if (start || entered)
            && let Err(error) = self.start(cx)
        {
            self.error = error.to_string();
        }
        if ui.button(back, "Back") || ui.pressed(Key::Escape) {
            cx.back();
        }
    }
}
