//! Pause, speed and the timeline, for a replay of any game and for the live savanna.

use super::host::Stopwatch;
use crate::toolkit::input::Key;
use crate::toolkit::paint::Rect;
use crate::toolkit::ui::{Icon, Ui, format, theme::*};
use persistence::{Recording, Result, Simulation};
use std::time::Duration;

const SPEEDS: [f64; 9] = [0.125, 0.25, 0.5, 1.0, 2.0, 4.0, 8.0, 16.0, 64.0];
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
    /// Ticks that are due and not yet played.
    owed: f64,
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
            speed: 3,
            owed: 0.0,
            hurried: false,
            target: None,
            behind: false,
        }
    }

    pub fn is_seeking(&self) -> bool {
        self.target.is_some()
    }

    /// Plays the ticks that `seconds` or a seek call for, each by calling `tick`, which returns
    /// whether there was one to play. Returns whether the game may have moved.
    pub fn run<S: Simulation>(
        &mut self,
        seconds: f32,
        frame: Stopwatch,
        recording: &mut Recording<S>,
        mut tick: impl FnMut(&mut Recording<S>) -> Result<bool>,
    ) -> Result<bool> {
        let target = self.target.take();
        if let Some(target) = target {
            recording.seek_near(target)?;
            self.owed = target.saturating_sub(recording.game().tick()) as f64;
        } else if !self.paused {
            self.owed += f64::from(seconds) * self.ticks_per_second * SPEEDS[self.speed];
        }
        let due = (self.owed as u64).max(std::mem::take(&mut self.hurried).into());
        (self.owed, self.behind) = (self.owed.fract(), false);
        for played in 0..due {
            if played > 0 && frame.elapsed() > BUDGET {
                (self.target, self.behind) = (target, true);
                break;
            }
            let went_on = tick(recording);
            if !matches!(went_on, Ok(true)) {
                self.paused = true;
                return went_on.map(|_| true);
            }
        }
        Ok(due > 0 || target.is_some())
    }

    pub fn seek(&mut self, tick: u64) {
        self.target = Some(tick);
    }

    /// Makes sure of a tick in the next frame.
    pub fn hurry(&mut self) {
        self.hurried = true;
    }

    pub fn bar<S: Simulation>(&mut self, ui: &mut Ui, mut bar: Rect, recording: &Recording<S>) {
        let icon = if self.paused { Icon::Play } else { Icon::Pause };
        self.paused ^= ui.tool(bar.cut_left(38.0), icon, Key::Space, self.paused);
        if ui.tool(bar.cut_left(38.0), Icon::Step, Key::Period, false) || ui.repeated(Key::Period) {
            self.paused = true;
            self.owed += 1.0;
        }
        if ui.tool(bar.cut_left(38.0), Icon::Slower, Key::LeftBracket, false) {
            self.speed = self.speed.saturating_sub(1);
        }
        let speed = SPEEDS[self.speed];
        let speed = if speed < 1.0 { format!("1/{}×", 1.0 / speed) } else { format!("{speed}×") };
        let (below, color) = if self.behind { ("<", ACCENT) } else { ("", TEXT) };
        ui.text(bar.cut_left(52.0), format!("{below}{speed}"), NOTE.bold().color(color).centre());
        if ui.tool(bar.cut_left(38.0), Icon::Faster, Key::RightBracket, false) {
            self.speed = (self.speed + 1).min(SPEEDS.len() - 1);
        }
        self.timeline(ui, bar, recording);
    }

    fn timeline<S: Simulation>(&mut self, ui: &mut Ui, mut bar: Rect, recording: &Recording<S>) {
        let (first, last) = (recording.first_tick(), recording.last_tick());
        let now = self.target.unwrap_or(recording.game().tick());
        let [played, length] = [recording.game().tick(), last]
            .map(|tick| format::clock(tick as f64 / self.ticks_per_second));
        let mut times = bar.cut_right(120.0).inset(4.0, 0.0);
        ui.text(times.cut_top(19.0), format!("{played} / {length}"), NOTE.color(TEXT).right());
        ui.text(times, format!("tick {}", recording.game().tick()), NOTE.size(11.0).right());
        let share = if last > first { (now - first) as f32 / (last - first) as f32 } else { 1.0 };
        let dragged = ui.slider(bar.inset(6.0, 0.0), share);
        let jump = (JUMP_SECONDS * self.ticks_per_second) as u64;
        let jumps = [
            (Key::J, now.saturating_sub(jump)),
            (Key::L, now.saturating_add(jump)),
            (Key::Home, first),
            (Key::End, last),
        ];
        let jumped = jumps.into_iter().find(|&(key, _)| ui.repeated(key)).map(|(_, tick)| tick);
        let dragged =
            dragged.map(|share| first + (f64::from(share) * (last - first) as f64) as u64);
        if let Some(tick) = dragged.or(jumped) {
            self.seek(tick.clamp(first, last));
        }
    }
}
