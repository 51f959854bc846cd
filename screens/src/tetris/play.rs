//! A game or a match being played.

use super::result::{self, Next};
use super::{contest::Contest, guide::Guide, players::Players, scene, scores};
use crate::shell::viewer::Scene;
use crate::shell::{Context, Go, Screen, live::Live, writer::Purpose};
use crate::toolkit::input::{Event, Key};
use crate::toolkit::paint::Rect;
use crate::toolkit::ui::{Icon, Ui};
use anyhow::Result;
use persistence::{Rank, Recording};
use tetris_core::{Input, Key as Action, TICKS_PER_SECOND};

/// The result waits this long, so that a last frantic key does not dismiss it.
const RESULT_DELAY: f32 = 0.9;

enum Phase {
    Playing,
    Paused,
    Over { verdict: String, rank: Option<Rank>, seconds: f32 },
}

pub struct Play<S: Contest> {
    live: Live<S>,
    scene: scene::Boards,
    phase: Phase,
    /// The inputs since the last tick.
    pending: Vec<S::Input>,
    /// Ticks that are due and not yet played.
    owed: f64,
    /// Whether the last try to save failed.
    save_failed: bool,
}

impl<S: Contest> Play<S> {
    /// A new game starts at once, and a loaded one waits for its player.
    pub fn new(recording: Recording<S>, name: &str) -> Self {
        let players = Players::new(name, &recording.notes, S::PLAYERS);
        let phase = if recording.game().tick() == 0 { Phase::Playing } else { Phase::Paused };
        Self {
            live: Live::new(recording, &players.names[0]),
            scene: scene::Boards::new(players),
            phase,
            pending: vec![],
            owed: 0.0,
            save_failed: false,
        }
    }

    pub fn go(recording: Recording<S>, name: &str) -> Go {
        Go::Play(Box::new(Self::new(recording, name)))
    }

    fn name(&self) -> &str {
        &self.scene.players.names[0]
    }

    fn save(&mut self, cx: &mut Context) {
        let saved = self.live.save(cx);
        self.save_failed = cx.report(saved).is_none();
        if !self.save_failed {
            cx.notify("Saved");
        }
    }

    fn read_keys(&mut self, ui: &mut Ui, cx: &Context) {
        let (key, input): (Key, fn(Action) -> Input) = match ui.event() {
            Some(Event::KeyDown(key)) if !ui.is_repeat() => (key, Input::Press),
            Some(Event::KeyUp(key)) => (key, Input::Release),
            _ => return,
        };
        for (board, &seat) in self.scene.players.seats().iter().enumerate() {
            if let Some(action) = cx.settings.keys.action(seat, key) {
                self.pending.push(S::input(board, input(action)));
                ui.take_event();
            }
        }
    }

    fn resume(&mut self) {
        // The game did not see the keys that came up while it was paused or saved.
        for board in 0..self.scene.players.seats().len() {
            for &action in Action::ALL {
                self.pending.push(S::input(board, Input::Release(action)));
            }
        }
        self.phase = Phase::Playing;
    }

    fn is_tick_due(&self) -> bool {
        // A waiting key may borrow the next tick, so that it shows in this frame.
        let needed = if self.pending.is_empty() { 1.0 } else { 0.0 };
        matches!(self.phase, Phase::Playing) && self.owed >= needed
    }

    fn tick(&mut self, cx: &mut Context) {
        if let Some(computer) = self.scene.players.computer {
            let inputs = computer.inputs(self.live.game().boards()[1]);
            self.pending.extend(inputs.into_iter().map(|input| S::input(1, input)));
        }
        self.live.step(&self.pending, cx);
        self.pending.clear();
        self.scene.observe(self.live.game(), Some(&cx.sound));
        if let Some(verdict) = self.live.game().verdict(&self.scene.players.names) {
            self.live.finish(cx);
            self.phase = Phase::Over { verdict, rank: self.rank(cx), seconds: 0.0 };
        }
    }

    /// The result shows the place, so the score is written at once. If that fails, the writer
    /// takes it over, to tell the player and to try again.
    fn rank(&self, cx: &Context) -> Option<Rank> {
        if let Ok(rank) = S::rank(&self.live.recording, self.name(), &*cx.store) {
            return rank;
        }
        let recording = self.live.recording.clone();
        let name = self.name().to_owned();
        cx.writer.submit(Purpose::Keeping("score"), move |store| {
            S::rank(&recording, &name, store)?;
            Ok(())
        });
        None
    }

    fn tools(&mut self, ui: &mut Ui, cx: &mut Context) {
        let mut corner = Rect::new(8.0, ui.bounds().h - 38.0, 400.0, 30.0);
        let mut slot = || corner.cut_left(36.0);
        let pause = ui.tool(slot(), Icon::Pause, Key::Escape, false);
        let help = ui.tool(slot(), Icon::Help, Key::F1, false);
        if ui.tool(slot(), Icon::Music, Key::F3, cx.settings.music) {
            cx.settings.music = !cx.settings.music;
        }
        if ui.tool(slot(), Icon::NextTune, Key::F4, false) {
            cx.settings.tune = cx.settings.tune.next();
            cx.settings.music = true;
            cx.notify(format!("Now playing: {}", cx.settings.tune.name()));
        }
        if pause || help || ui.pressed(Key::P) || ui.got(Event::FocusLost) {
            self.phase = Phase::Paused;
        }
        if help {
            cx.open(Guide);
        }
    }

    fn pause_menu(&mut self, ui: &mut Ui, cx: &mut Context) {
        let mut body = ui.dialog("Paused", 280.0, if self.save_failed { 282.0 } else { 234.0 });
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
            if !self.save_failed {
                cx.back();
            }
        }
        if self.save_failed && ui.button(body.row(42.0), "Leave without saving") {
            self.live.abandon();
            cx.back();
        }
    }

    fn result(&self, ui: &mut Ui, cx: &mut Context, verdict: &str, rank: Option<&Rank>) {
        let games = self.live.game().boards();
        match result::dialog(ui, verdict, &games, &self.scene.players.names, rank) {
            Some(Next::PlayAgain) => {
                if let Some(mut recording) =
                    cx.report(cx.record::<S>(games[0].config().clone(), None))
                {
                    recording.notes = self.live.recording.notes.clone();
                    cx.go = Some(Self::go(recording.played_by_person(), self.name()));
                }
            }
            Some(Next::Watch) => {
                let mut recording = self.live.recording.clone();
                if cx.report(recording.seek(0)).is_some() {
                    cx.open(scene::viewer(recording, self.name()));
                }
            }
            Some(Next::Leaderboard) => {
                let table = scores::table(cx, rank);
                cx.open(table);
            }
            Some(Next::Menu) => cx.back(),
            None => {}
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
        let playing = matches!(self.phase, Phase::Playing);
        let paused = matches!(self.phase, Phase::Paused);
        if playing {
            self.read_keys(ui, cx);
        }
        if (playing || paused) && ui.pressed(Key::F5) {
            self.save(cx);
        }
        self.scene.hidden = paused;
        self.scene.show(ui, ui.bounds(), self.live.game(), cx);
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
                let was_waiting = *seconds < RESULT_DELAY;
                *seconds += elapsed;
                return was_waiting || animated;
            }
            Phase::Playing => self.owed += f64::from(elapsed) * f64::from(TICKS_PER_SECOND),
        }
        while self.is_tick_due() {
            self.owed -= 1.0;
            self.tick(cx);
        }
        true
    }

    fn has_music(&self) -> bool {
        matches!(self.phase, Phase::Playing)
    }

    fn autosave(&mut self, cx: &mut Context) {
        self.live.autosave(cx);
    }

    fn close(&mut self, cx: &Context) -> Result<()> {
        self.live.close(cx)
    }

    fn write_replay(&self, cx: &Context) -> Option<Result<String>> {
        Some(self.live.write_replay(cx))
    }
}
