//! A game or a match being played.

use super::{board::seconds, contest::Contest, guide::Guide, players::Players, scene, scores};
use crate::shell::viewer::Scene;
use crate::shell::{Context, Go, Screen};
use crate::toolkit::input::{Event, Key};
use crate::toolkit::paint::Rect;
use crate::toolkit::ui::{Icon, Ui, format, theme::*};
use anyhow::{Context as _, Result};
use persistence::{Rank, Recording, Shelf};
use tetris_core::{Input, Key as Action, TICKS_PER_SECOND};

/// The result waits this long, so that a last frantic key does not dismiss it.
const RESULT_DELAY: f32 = 0.9;

enum Phase {
    Playing,
    Paused,
    Over { verdict: String, rank: Option<Rank>, seconds: f32 },
}

pub struct Play<S: Contest> {
    recording: Recording<S>,
    scene: scene::Boards,
    phase: Phase,
    /// The inputs since the last tick.
    pending: Vec<S::Input>,
    /// Ticks that are due and not yet played.
    owed: f64,
    /// Whether the last try to save failed.
    unsaved: bool,
}

impl<S: Contest> Play<S> {
    /// A new game starts at once, and a loaded one waits for its player.
    pub fn new(recording: Recording<S>, name: &str) -> Self {
        let players = Players::new(name, &recording.notes, S::PLAYERS);
        let phase = if recording.game().tick() == 0 { Phase::Playing } else { Phase::Paused };
        Self {
            recording,
            scene: scene::Boards::new(players),
            phase,
            pending: vec![],
            owed: 0.0,
            unsaved: false,
        }
    }

    pub fn go(recording: Recording<S>, name: &str) -> Go {
        Go::Play(Box::new(Self::new(recording, name)))
    }

    fn name(&self) -> &str {
        &self.scene.players.names[0]
    }

    fn store(&self, cx: &Context) -> Result<String> {
        Shelf::saves(&*cx.store).put(self.name(), &self.recording).context("The game was not saved")
    }

    fn save(&mut self, cx: &mut Context) {
        self.unsaved = cx.report(self.store(cx)).is_none();
        if !self.unsaved {
            cx.notify("Saved");
        }
    }

    fn read_keys(&mut self, ui: &mut Ui, cx: &Context) {
        let is_repeat = ui.is_repeat();
        for (board, &seat) in self.scene.players.seats().iter().enumerate() {
            let input = ui.take(|event| match event {
                Event::KeyDown(key) if !is_repeat => {
                    cx.settings.keys.action(seat, key).map(Input::Press)
                }
                Event::KeyUp(key) => cx.settings.keys.action(seat, key).map(Input::Release),
                _ => None,
            });
            self.pending.extend(input.map(|input| S::input(board, input)));
        }
    }

    fn resume(&mut self) {
        // The game did not see the keys that came up while it was paused or saved.
        for board in 0..self.scene.players.seats().len() {
            self.pending
                .extend(Action::ALL.iter().map(|&action| S::input(board, Input::Release(action))));
        }
        self.phase = Phase::Playing;
    }

    fn tick(&mut self, cx: &mut Context) {
        if let Some(computer) = self.scene.players.computer {
            let inputs = computer.inputs(self.recording.game().boards()[1]);
            self.pending.extend(inputs.into_iter().map(|input| S::input(1, input)));
        }
        self.recording.step(&self.pending);
        self.pending.clear();
        self.scene.observe(self.recording.game(), cx);
        if let Some(verdict) = self.recording.game().verdict(&self.scene.players.names) {
            let rank = S::rank(&self.recording, self.name(), &*cx.store)
                .context("The score was not saved");
            self.phase = Phase::Over { verdict, rank: cx.report(rank).flatten(), seconds: 0.0 };
        }
    }

    fn tools(&mut self, ui: &mut Ui, cx: &mut Context) {
        let mut corner = Rect::new(8.0, ui.bounds().h - 38.0, 400.0, 30.0);
        let mut slot = || corner.cut_left(36.0);
        let pause = ui.tool(slot(), Icon::Pause, Key::Escape, false);
        let help = ui.tool(slot(), Icon::Help, Key::F1, false);
        cx.settings.music ^= ui.tool(slot(), Icon::Music, Key::F3, cx.settings.music);
        if ui.tool(slot(), Icon::NextTune, Key::F4, false) {
            (cx.settings.tune, cx.settings.music) = (cx.settings.tune.next(), true);
            cx.notify(format!("Now playing: {:?}", cx.settings.tune));
        }
        if matches!(self.phase, Phase::Playing)
            && (pause || help || ui.pressed(Key::P) || ui.got(Event::FocusLost))
        {
            self.phase = Phase::Paused;
        }
        if help {
            cx.open(Guide);
        }
    }

    fn pause_menu(&mut self, ui: &mut Ui, cx: &mut Context) {
        let mut body = ui.dialog("Paused", 280.0, if self.unsaved { 282.0 } else { 234.0 });
        if ui.button(body.row(42.0), "Resume") || ui.pressed(Key::Escape) || ui.pressed(Key::P) {
            self.resume();
        }
        if ui.button(body.row(42.0), "Save") {
            self.save(cx);
        }
        if ui.button(body.row(42.0), "Write the replay") {
            cx.announce_replay(self);
        }
        if ui.button(body.row(42.0), "Rules and keys") || ui.pressed(Key::F1) {
            cx.open(Guide);
        }
        if ui.button(body.row(42.0), "Save and leave") {
            self.save(cx);
            cx.go = (!self.unsaved).then_some(Go::Back);
        }
        if self.unsaved && ui.button(body.row(42.0), "Leave without saving") {
            cx.back();
        }
    }

    fn result(&self, ui: &mut Ui, cx: &mut Context, verdict: &str, rank: Option<&Rank>) {
        let games = self.recording.game().boards();
        let mut body = ui.dialog(verdict, 420.0, 58.0 * games.len() as f32 + 138.0);
        for (game, name) in games.iter().zip(&self.scene.players.names) {
            let (stats, mut row) = (game.stats(), body.cut_top(58.0).inset(0.0, 5.0));
            let caption = if games.len() == 1 { "Score" } else { name };
            ui.figure(
                row.cut_left(160.0),
                caption,
                format::count(stats.score),
                TITLE.color(ACCENT).centre(),
            );
            let figures = [
                ("Lines", format::count(stats.lines)),
                ("Level", stats.level.to_string()),
                ("Time", format::clock(seconds(game.tick()))),
            ];
            for (area, (caption, value)) in row.columns::<3>(0.0).into_iter().zip(figures) {
                ui.figure(area, caption, value, HEADING.centre());
            }
        }
        let place = match rank {
            Some(rank) if rank.is_new => format!("Number {} on the leaderboard", rank.place),
            Some(rank) => format!("This game once ended better, as number {}", rank.place),
            None if games.len() == 1 => "Not on the leaderboard".into(),
            None => format!("Seed {}", games[0].seed()),
        };
        ui.text(
            body.cut_top(46.0).moved(0.0, -4.0),
            place,
            BODY.color(if rank.is_some() { TEXT } else { MUTED }).centre(),
        );
        let ([again, replay], [leaderboard, menu]) =
            (body.row(42.0).columns(6.0), body.row(42.0).columns(6.0));
        if ui.button(again, "Play again") {
            cx.go =
                cx.report(cx.record::<S>(games[0].config().clone(), None)).map(|mut recording| {
                    recording.notes = self.recording.notes.clone();
                    Self::go(recording.played_by_person(), self.name())
                });
        }
        if ui.button(replay, "Watch the replay") {
            let mut recording = self.recording.clone();
            if cx.report(recording.seek(0)).is_some() {
                cx.open(scene::viewer(recording, self.name()));
            }
        }
        if ui.button(leaderboard, "Leaderboard") {
            let table = scores::table(cx, rank);
            cx.open(table);
        }
        if ui.button(menu, "Menu") || ui.pressed(Key::Escape) {
            cx.back();
        }
    }
}

impl<S: Contest> Screen for Play<S> {
    fn title(&self) -> String {
        match &self.phase {
            Phase::Playing => "Tetris".into(),
            Phase::Paused => "Tetris, paused".into(),
            Phase::Over { verdict, .. } => verdict.clone(),
        }
    }

    fn show(&mut self, ui: &mut Ui, cx: &mut Context) {
        let (playing, paused) =
            (matches!(self.phase, Phase::Playing), matches!(self.phase, Phase::Paused));
        if playing {
            self.read_keys(ui, cx);
        }
        if (playing || paused) && ui.pressed(Key::F5) {
            self.save(cx);
        }
        self.scene.hidden = paused;
        self.scene.show(ui, ui.bounds(), self.recording.game(), cx);
        ui.under(!playing, |ui| self.tools(ui, cx));
        match &self.phase {
            Phase::Paused => self.pause_menu(ui, cx),
            Phase::Over { verdict, rank, seconds } if *seconds >= RESULT_DELAY => {
                self.result(ui, cx, verdict, rank.as_ref())
            }
            _ => {}
        }
    }

    fn advance(&mut self, elapsed: f32, ui: &Ui, cx: &mut Context) -> bool {
        let animated = Scene::<S>::animate(&mut self.scene, elapsed, ui);
        match &mut self.phase {
            Phase::Paused => return false,
            Phase::Over { seconds, .. } => {
                return std::mem::replace(seconds, *seconds + elapsed) < RESULT_DELAY || animated;
            }
            Phase::Playing => self.owed += f64::from(elapsed) * f64::from(TICKS_PER_SECOND),
        }
        // A waiting key may borrow the next tick, so that it shows in this frame.
        while matches!(self.phase, Phase::Playing)
            && (self.owed >= 1.0 || self.owed >= 0.0 && !self.pending.is_empty())
        {
            self.owed -= 1.0;
            self.tick(cx);
        }
        true
    }

    fn has_music(&self) -> bool {
        matches!(self.phase, Phase::Playing)
    }

    fn close(&mut self, cx: &Context) -> Result<()> {
        if matches!(self.phase, Phase::Over { .. }) { Ok(()) } else { self.store(cx).map(drop) }
    }

    fn write_replay(&self, cx: &Context) -> Option<Result<String>> {
        Some(cx.shelve_replay(self.name(), &self.recording))
    }
}
