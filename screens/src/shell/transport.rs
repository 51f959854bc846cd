//! Pause, speed and the timeline, for a replay of any game and for the live savanna.

use super::host::Stopwatch;
use crate::toolkit::input::Key;
use crate::toolkit::paint::Rect;
use crate::toolkit::ui::{Icon, Ui, theme::*};
use persistence::{Recording, Result, Simulation};
use std::time::Duration;

const SPEEDS: [f64; 11] = [0.03125, 0.0625, 0.125, 0.25, 0.5, 1.0, 2.0, 4.0, 8.0, 16.0, 64.0];
/// The index of 1 in [`SPEEDS`].
const NORMAL_SPEED: usize = 5;
/// A frame starts no tick after this long, so a heavy world slows down and the window does not.
const BUDGET: Duration = Duration::from_millis(10);
const JUMP_SECONDS: f64 = 10.0;

pub const HELP: [(&[Key], &str); 5] = [
    (&[Key::Space], "Pause or continue"),
    (&[Key::Period], "One step"),
    (&[Key::LeftBracket, Key::RightBracket], "Slower, faster"),
    (&[Key::J, Key::L], "Ten seconds back, forward"),
    (&[Key::Home, Key::End], "To the start, to the end"),
];

pub struct Transport {
    pub paused: bool,
    ticks_per_second: f64,
    speed: usize,
    /// Ticks that time has earned and no frame has taken up yet.
    owed: f64,
    /// The ticks that this frame is to play, and how many of them it has.
    due: u64,
    played: u64,
    /// Whether the next frame must play a tick, due or not.
    hurried: bool,
    /// The tick that a seek is on its way to.
    target: Option<u64>,
    /// Whether the last frame ran out of time.
    behind: bool,
}

impl Transport {
    pub fn new(ticks_per_second: f64) -> Self {
        Self {
            paused: false,
            ticks_per_second,
            speed: NORMAL_SPEED,
            owed: 0.0,
            due: 0,
            played: 0,
            hurried: false,
            target: None,
            behind: false,
        }
    }

    /// Takes the fastest speed that is at most `most` times normal, or else the slowest.
    pub fn slow_to(&mut self, most: f64) {
        while self.speed > 0 && SPEEDS[self.speed] > most {
            self.speed -= 1;
        }
    }

    /// The multiple of real time at which the game runs. It is 0 in a pause.
    pub fn speed(&self) -> f64 {
        if self.paused { 0.0 } else { SPEEDS[self.speed] }
    }

    pub fn is_seeking(&self) -> bool {
        self.target.is_some()
    }

    /// Works out the ticks that `seconds` or a seek call for, which [`Self::next_tick`] then hands
    /// out. Returns whether the game may move in this frame.
    pub fn begin_frame<S: Simulation>(
        &mut self,
        seconds: f32,
        recording: &mut Recording<S>,
    ) -> Result<bool> {
        if let Some(target) = self.target {
            recording.seek_near(target)?;
            self.owed = target.saturating_sub(recording.game().tick()) as f64;
        } else if !self.paused {
            self.owed += f64::from(seconds) * self.ticks_per_second * SPEEDS[self.speed];
        }
        self.due = (self.owed as u64).max(self.hurried.into());
        self.played = 0;
        // Ticks that this frame has no time for are dropped, so that no debt builds up.
        self.owed = self.owed.fract();
        self.hurried = false;
        self.behind = false;
        Ok(self.due > 0 || self.is_seeking())
    }

    /// Whether to play one more tick in the frame that `frame` is timing.
    pub fn next_tick(&mut self, frame: &Stopwatch) -> bool {
        if self.played >= self.due {
            self.target = None;
            return false;
        }
        if self.played > 0 && frame.elapsed() > BUDGET {
            // A seek goes on in the next frame.
            self.behind = true;
            return false;
        }
        self.played += 1;
        true
    }

    /// Pauses and gives up any seek, because the game can go no further.
    pub fn stop(&mut self) {
        self.paused = true;
        self.due = 0;
        self.target = None;
    }

    pub fn seek(&mut self, tick: u64) {
        self.target = Some(tick);
    }

    /// Makes sure of a tick in the next frame.
    pub fn hurry(&mut self) {
        self.hurried = true;
    }

    /// `clock` says how the game writes a time.
    pub fn bar<S: Simulation>(
        &mut self,
        ui: &mut Ui,
        mut bar: Rect,
        recording: &Recording<S>,
        clock: impl Fn(f64) -> String,
    ) {
        let icon = if self.paused { Icon::Play } else { Icon::Pause };
        if ui.tool(bar.cut_left(Ui::TOOL), icon, Key::Space, self.paused) {
            self.paused = !self.paused;
        }
        if ui.tool(bar.cut_left(Ui::TOOL), Icon::Step, Key::Period, false)
            || ui.repeated(Key::Period)
        {
            self.paused = true;
            self.owed += 1.0;
        }
        if ui.tool(bar.cut_left(Ui::TOOL), Icon::Slower, Key::LeftBracket, false) {
            self.speed = self.speed.saturating_sub(1);
        }
        let speed = SPEEDS[self.speed];
        let speed = if speed < 1.0 { format!("1/{}×", 1.0 / speed) } else { format!("{speed}×") };
        let (below, color) = if self.behind { ("<", ACCENT) } else { ("", TEXT) };
        ui.text(bar.cut_left(52.0), format!("{below}{speed}"), NOTE.bold().color(color).centre());
        if ui.tool(bar.cut_left(Ui::TOOL), Icon::Faster, Key::RightBracket, false) {
            self.speed = (self.speed + 1).min(SPEEDS.len() - 1);
        }
        let [played, length] = [recording.game().tick(), recording.last_tick()]
            .map(|tick| clock(tick as f64 / self.ticks_per_second));
        let times = format!("{played} / {length}");
        let mut corner = bar.cut_right((times.len() as f32 * 7.0).max(120.0)).inset(4.0, 0.0);
        ui.text(corner.cut_top(19.0), times, NOTE.color(TEXT).right());
        ui.text(corner, format!("tick {}", recording.game().tick()), NOTE.size(11.0).right());
        self.timeline(ui, bar, recording);
    }

    fn timeline<S: Simulation>(&mut self, ui: &mut Ui, bar: Rect, recording: &Recording<S>) {
        let (first, last) = (recording.first_tick(), recording.last_tick());
        let now = self.target.unwrap_or(recording.game().tick());
        let share = if last > first { (now - first) as f32 / (last - first) as f32 } else { 1.0 };
        let dragged = ui.slider(bar.inset(6.0, 0.0), share);
        let jump = (JUMP_SECONDS * self.ticks_per_second) as u64;
        let tick = if let Some(share) = dragged {
            first + (f64::from(share) * (last - first) as f64) as u64
        } else if ui.repeated(Key::J) {
            now.saturating_sub(jump)
        } else if ui.repeated(Key::L) {
            now.saturating_add(jump)
        } else if ui.repeated(Key::Home) {
            first
        } else if ui.repeated(Key::End) {
            last
        } else {
            return;
        };
        self.seek(tick.clamp(first, last));
    }
}
