//! A game or a match being played.

mod controls;
mod dialogs;

use super::records::{self, Bests};
use super::{computer, contest::Contest, guide::Guide, outfit, players, players::Players};
use super::{result::Outcome, rule_sets, saves::ABANDONED, scene, sounds};
use crate::settings::bindings::Action;
use crate::shell::viewer::Scene;
use crate::shell::{Context, Go, Screen, live::Live, writer::Purpose};
use crate::toolkit::input::{Event, Key};
use crate::toolkit::paint::Rect;
use crate::toolkit::ui::{Icon, Ui};
use anyhow::Result;
use controls::Controls;
use persistence::{Rank, Recording};
use tetris_core::TICKS_PER_SECOND;

/// A game has this note if its player chose the seed. Starting again then keeps it.
pub const CHOSEN_SEED: &str = "chosen seed";
/// And this one once the bot's moves have been shown.
const PRACTICE: &str = "practice";

const COUNT_FROM: f32 = 3.0;
const COUNTS_PER_SECOND: f32 = 2.0;
/// The result shows this long after the end.
const RESULT_DELAY: f32 = 0.9;
/// Starting again saves a game that has lasted longer, in case the key was hit by mistake.
const LONG_GAME_TICKS: u64 = 150 * TICKS_PER_SECOND as u64;

enum Phase {
    /// The countdown, with the counts that are left.
    Ready(f32),
    Playing,
    Paused,
    /// With the seconds since the end, and since a key of the game last went down.
    Over {
        outcome: Outcome,
        seconds: f32,
        calm: f32,
    },
}

pub struct Play<S: Contest> {
    live: Live<S>,
    scene: scene::Boards,
    phase: Phase,
    controls: Controls<S>,
    /// Ticks that are due and not yet played.
    owed: f64,
    /// Whether the bot's move is shown.
    advising: bool,
}

impl<S: Contest> Play<S> {
    /// A new game counts down at once, and a loaded one waits for its player.
    pub fn new(recording: Recording<S>, name: &str) -> Self {
        let players = Players::new(name, &recording.notes, S::PLAYERS);
        let is_new = recording.game().tick() == 0 && recording.is_unassisted();
        let mut scene = scene::Boards::new(players.clone());
        scene.is_practice = recording.notes.contains_key(PRACTICE);
        Self {
            live: Live::new(recording, &players.names[0]),
            scene,
            phase: if is_new { Phase::Ready(COUNT_FROM) } else { Phase::Paused },
            controls: Controls::new(players.seats()),
            owed: 0.0,
            advising: false,
        }
    }

    pub fn go(recording: Recording<S>, name: &str) -> Go {
        Go::Play(Box::new(Self::new(recording, name)))
    }

    fn name(&self) -> &str {
        &self.scene.players.names[0]
    }

    fn guide(&self) -> Guide {
        Guide(self.live.game().boards()[0].config().preset())
    }

    /// Keeps the keys and looks that are in force with the game.
    fn note_outfit(&mut self, cx: &Context) {
        if !matches!(self.phase, Phase::Over { .. }) {
            for (key, value) in outfit::notes(&cx.settings, self.scene.players.seats()) {
                self.live.note(key, value);
            }
        }
    }

    /// Returns whether it worked.
    fn save(&mut self, cx: &mut Context) -> bool {
        let saved = self.live.save(cx);
        let worked = cx.report(saved).is_some();
        if worked {
            cx.notify("Saved");
        }
        worked
    }

    /// Gives the game up. Its replay is kept, but it is not offered to be continued.
    fn abandon(&mut self, cx: &mut Context) {
        self.live.note(ABANDONED, "yes".into());
        self.live.finish(cx);
    }

    /// Starts another game like this one.
    fn retry(&mut self, cx: &mut Context) {
        self.note_outfit(cx);
        let Players { wins, .. } = self.scene.players;
        let game = self.live.game();
        let mut notes = self.live.recording.notes.clone();
        notes.remove(PRACTICE);
        if wins != [0, 0] {
            notes.insert(players::WINS.into(), format!("{} {}", wins[0], wins[1]));
        }
        let seed = notes.contains_key(CHOSEN_SEED).then(|| game.seed());
        let people = self.scene.players.seats().len();
        let config = rule_sets::handled(game.boards()[0].config().clone(), &cx.settings, people);
        let Some(mut recording) = cx.report(cx.record::<S>(config, seed)) else { return };
        recording.notes = notes;
        cx.go = Some(Self::go(recording.played_by_person(), self.name()));

        if matches!(self.phase, Phase::Over { .. }) {
            return;
        }
        if game.tick() > LONG_GAME_TICKS {
            cx.notify("The game that you left is saved");
        } else {
            self.abandon(cx);
        }
    }

    fn toggle_advice(&mut self) {
        self.advising = !self.advising;
        self.live.recording.mark_assisted();
        self.live.note(PRACTICE, "yes".into());
        self.scene.is_practice = true;
        self.advise();
    }

    fn advise(&mut self) {
        let game = self.live.game().boards()[0];
        self.scene.advice = if self.advising { computer::advice(game) } else { None };
    }

    fn count_down(&mut self, left: f32, ui: &Ui, cx: &Context) {
        let count = (left > 0.0).then_some(left.ceil() as u32);
        if count != self.scene.count {
            cx.sound.play_effect(sounds::count(count.is_none()));
        }
        self.scene.count = count;
        self.phase = Phase::Ready(left);
        if count.is_none() {
            self.controls.catch_up(ui, &cx.settings.keys, self.live.game());
            self.phase = Phase::Playing;
        }
    }

    fn is_tick_due(&self) -> bool {
        // A waiting key may borrow the next tick, so that it shows in this frame.
        let needed = if self.controls.pending.is_empty() { 1.0 } else { 0.0 };
        matches!(self.phase, Phase::Playing) && self.owed >= needed
    }

    fn tick(&mut self, cx: &mut Context) {
        let mut inputs = std::mem::take(&mut self.controls.pending);
        if let Some(computer) = &self.scene.players.computer {
            let keys = computer.inputs(self.live.game().boards()[1]);
            inputs.extend(keys.into_iter().map(|input| S::input(1, input)));
        }
        self.live.step(&inputs, cx);
        self.controls.observe(self.live.game());
        self.scene.observe(self.live.game(), Some(&cx.sound));
        if let Some(verdict) = self.live.game().verdict(&self.scene.players.names) {
            self.end(verdict, cx);
        }
    }

    fn end(&mut self, verdict: String, cx: &mut Context) {
        self.live.finish(cx);
        if let Some(winner) = self.live.game().winner() {
            self.scene.players.wins[winner] = self.scene.players.wins[winner].saturating_add(1);
        }
        let rank = self.rank(cx);
        let bests = Bests::of(self.name(), cx);
        let best = bests.like(self.live.game().boards()[0].config());
        let is_best = rank
            .as_ref()
            .zip(best)
            .is_some_and(|(rank, best)| rank.is_new && rank.place == best.place);
        let outcome = Outcome { verdict, rank, is_best };
        self.phase = Phase::Over { outcome, seconds: 0.0, calm: 0.0 };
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
        // They stand in both lower corners, clear of the boards and their footer.
        let mut row = ui.bounds().inset(6.0, 6.0).cut_bottom(30.0);
        let pause = ui.tool(row.cut_left(36.0), Icon::Pause, Key::Escape, false);
        cx.home_tool(ui, row.cut_left(36.0));
        if self.scene.players.seats().len() == 1 {
            let [retry, hint] = [Action::Retry, Action::Hint].map(|it| cx.settings.keys.solo(it));
            if ui.tool(row.cut_left(36.0), Icon::Retry, retry, false) {
                self.retry(cx);
            }
            if ui.tool(row.cut_left(36.0), Icon::Hint, hint, self.advising) {
                self.toggle_advice();
            }
        }
        let help = ui.tool(row.cut_right(36.0), Icon::Help, Key::F1, false);
        music_tools(ui, row, cx);
        if pause || help || ui.pressed(Key::P) || ui.got(Event::FocusLost) {
            self.phase = Phase::Paused;
            self.scene.count = None;
        }
        if help {
            cx.open(self.guide());
        }
    }
}

fn music_tools(ui: &mut Ui, mut row: Rect, cx: &mut Context) {
    if ui.tool(row.cut_right(36.0), Icon::NextTune, Key::F4, false) {
        cx.settings.tune = cx.settings.tune.next();
        cx.settings.music = true;
        cx.notify(format!("Now playing: {}", cx.settings.tune.name()));
    }
    if ui.tool(row.cut_right(36.0), Icon::Music, Key::F3, cx.settings.music) {
        cx.settings.music = !cx.settings.music;
    }
}

impl<S: Contest> Screen for Play<S> {
    fn title(&self) -> String {
        match &self.phase {
            Phase::Ready(_) => "Tetris, ready".into(),
            Phase::Playing => "Tetris".into(),
            Phase::Paused => "Tetris, paused".into(),
            Phase::Over { outcome, .. } => outcome.verdict.clone(),
        }
    }

    fn enter(&mut self, cx: &mut Context) {
        let config = self.live.game().boards()[0].config();
        let notes = &self.live.recording.notes;
        let theirs = outfit::restored(&cx.settings, notes, config, self.scene.players.seats());
        if cx.dress_as(&theirs) && matches!(self.phase, Phase::Paused) {
            cx.notify(format!("This game has brought back {}'s keys and looks", self.name()));
        }
        if S::PLAYERS == 1 {
            self.scene.best = Bests::of(self.name(), cx).like(config).map(records::result);
        }
        // Only looking at a save does not make it need saving again.
        for (key, value) in outfit::notes(&cx.settings, self.scene.players.seats()) {
            self.live.recording.notes.insert(key.into(), value);
        }
    }

    fn show(&mut self, ui: &mut Ui, cx: &mut Context) {
        let is_live = matches!(self.phase, Phase::Ready(_) | Phase::Playing);
        match self.phase {
            Phase::Playing => self.controls.read(ui, &cx.settings.keys, self.live.game().tick()),
            // The keys that are held count once the game begins.
            Phase::Ready(_) => _ = self.takes_game_key(ui, cx),
            Phase::Over { .. } => self.ignore_late_keys(ui, cx),
            Phase::Paused => {}
        }
        if !matches!(self.phase, Phase::Over { .. }) && ui.pressed(Key::F5) {
            self.save(cx);
        }
        self.scene.hidden = matches!(self.phase, Phase::Paused);
        self.scene.show(ui, ui.bounds(), self.live.game(), cx);
        ui.under(!is_live, |ui| self.tools(ui, cx));
        if !is_live {
            self.dialog(ui, cx);
        }
    }

    fn advance(&mut self, elapsed: f32, ui: &Ui, cx: &mut Context) -> bool {
        let animated = Scene::<S>::animate(&mut self.scene, elapsed, ui);
        match &mut self.phase {
            Phase::Paused => return false,
            Phase::Over { seconds, calm, .. } => {
                let was_waiting = *seconds < RESULT_DELAY;
                *seconds += elapsed;
                *calm += elapsed;
                return was_waiting || animated;
            }
            &mut Phase::Ready(left) => {
                self.count_down(left - elapsed * COUNTS_PER_SECOND, ui, cx);
                return true;
            }
            Phase::Playing => self.owed += f64::from(elapsed) * f64::from(TICKS_PER_SECOND),
        }
        while self.is_tick_due() {
            self.owed -= 1.0;
            self.tick(cx);
        }
        self.advise();
        true
    }

    fn has_music(&self) -> bool {
        matches!(self.phase, Phase::Playing)
    }

    fn uncover(&mut self, cx: &mut Context) {
        self.note_outfit(cx);
    }

    fn autosave(&mut self, cx: &mut Context) {
        self.live.autosave(cx);
    }

    fn close(&mut self, cx: &Context) -> Result<()> {
        self.note_outfit(cx);
        self.live.close(cx)
    }

    fn write_replay(&self, cx: &Context) -> Option<Result<String>> {
        Some(self.live.write_replay(cx))
    }
}
