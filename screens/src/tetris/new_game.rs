//! Asks who plays, and starts the game.

use super::play::{CHOSEN_SEED, Play};
use super::{contest::Contest, modes::Mode, options, players::Players, rule_sets};
use crate::settings::{Rival, Settings};
use crate::shell::{Context, Go, Screen};
use crate::toolkit::paint::Rect;
use crate::toolkit::ui::{Ui, format, theme::*};
use anyhow::{Result, ensure};
use tetris_core::{Config, Game, Goal, Versus};

const ROW: f32 = 40.0;

/// A game of `config`, between the players of `settings`.
pub fn start(
    cx: &Context,
    settings: &Settings,
    config: Config,
    seed: Option<u64>,
) -> Result<Box<dyn Screen>> {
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
    let mut notes = Players::notes(settings);
    ensure!(!name.is_empty() && !notes.values().any(String::is_empty), "Each player needs a name.");
    if seed.is_some() {
        notes.insert(CHOSEN_SEED.into(), "yes".into());
    }
    let people = Players::new(name, &notes, S::PLAYERS).seats().len();
    let config = rule_sets::handled(config, settings, people);
    let mut recording = cx.record::<S>(config, seed)?.played_by_person();
    recording.notes = notes;
    Ok(Box::new(Play::new(recording, name)))
}

pub struct NewGame {
    mode: Mode,
    /// Becomes the settings when the game starts.
    draft: Settings,
    rules: Result<Config>,
    seed: String,
    error: String,
}

impl NewGame {
    pub fn new(mode: Mode, cx: &Context) -> Self {
        let rules = rule_sets::rules(&cx.settings.rules, &*cx.store);
        let error = rules.as_ref().err().map(|error| format!("{error:#}")).unwrap_or_default();
        Self { mode, draft: mode.chosen(&cx.settings), rules, seed: String::new(), error }
    }

    fn start(&self, cx: &mut Context) -> Result<()> {
        let seed = format::parse_optional(&self.seed, "The seed")?;
        let config = self.draft.config(rule_sets::rules(&self.draft.rules, &*cx.store)?);
        cx.go = Some(Go::Play(start(cx, &self.draft, config, seed)?));
        cx.settings = Settings { fullscreen: cx.settings.fullscreen, ..self.draft.clone() };
        Ok(())
    }

    fn rows(&mut self, ui: &mut Ui, body: &mut Rect) {
        let draft = &mut self.draft;
        ui.field(body.row(ROW), "Your name", &mut draft.name, "");
        if self.mode == Mode::TwoPlayers {
            ui.field(body.row(ROW), "Their name", &mut draft.second_name, "");
        }
        if self.mode == Mode::Computer {
            let name = |rival: Rival| format::capitalised(rival.name());
            ui.choice(body.row(ROW), "Strength", &mut draft.opponent, &Rival::ALL[1..], name);
        }
        if draft.players == 2 {
            let name = |goal| match goal {
                Goal::Endless => "Outlast the other".into(),
                race => format!("A race: {race}"),
            };
            ui.choice(body.row(ROW), "Goal", &mut draft.goal, Goal::ALL, name);
        }
        options::level(ui, body.row(ROW), &mut draft.level, self.rules.as_ref().ok());
        ui.field(body.row(ROW), "Seed", &mut self.seed, "random");
    }
}

impl Screen for NewGame {
    fn title(&self) -> String {
        "New game".into()
    }

    fn show(&mut self, ui: &mut Ui, cx: &mut Context) {
        cx.settings.background.fill_window(ui);
        let rows = if self.draft.players == 1 { 3 } else { 5 };
        let room = if self.rules.is_ok() { 92.0 } else { 180.0 };
        let mut body = cx.page(ui, &self.mode.name(), 440.0, 46.0 * rows as f32 + room);
        // Enter starts the game from any row.
        let entered = ui.focus_is_before(rows) && ui.entered();
        self.rows(ui, &mut body);

        let start = ui.button(body.cut_bottom(44.0), "Start");
        let Settings { rules, cols, rows, .. } = &self.draft;
        let rules = rule_sets::title(rules.clone());
        let about = format!("{}  ·  {rules}  ·  {cols} × {rows}", self.mode.about());
        let (line, style) =
            if self.error.is_empty() { (&about, NOTE) } else { (&self.error, ERROR) };
        ui.text(body, line, style.centre());
        if (start || entered)
            && let Err(error) = self.start(cx)
        {
            self.error = format!("{error:#}");
        }
    }
}
