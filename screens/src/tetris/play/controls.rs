//! The players' keys, on their way to the game.

use crate::settings::bindings::{Bindings, Seat};
use crate::tetris::contest::Contest;
use crate::toolkit::input::{Event, Key};
use crate::toolkit::ui::Ui;
use tetris_core::{Event as Happening, Input, Key as Control};

/// A hard drop within this many ticks of a piece locking by itself was meant for that piece.
const LATE_DROP_TICKS: u64 = 15;

pub struct Controls<S: Contest> {
    /// The inputs since the last tick.
    pub pending: Vec<S::Input>,
    seats: &'static [Seat],
    /// For each board, the tick until which a hard drop is ignored.
    guarded_until: [u64; 2],
}

impl<S: Contest> Controls<S> {
    pub fn new(seats: &'static [Seat]) -> Self {
        Self { pending: vec![], seats, guarded_until: [0; 2] }
    }

    /// The board that a key plays on, and what it does there.
    pub fn meaning(&self, key: Key, keys: &Bindings) -> Option<(usize, Control)> {
        let control = |seat| keys.action(seat, key)?.control();
        self.seats.iter().enumerate().find_map(|(board, &seat)| Some((board, control(seat)?)))
    }

    /// Takes the event, if it is one of the players' keys.
    pub fn read(&mut self, ui: &mut Ui, keys: &Bindings, tick: u64) {
        let Some(event @ (Event::KeyDown(key) | Event::KeyUp(key))) = ui.event() else { return };
        let Some((board, control)) = self.meaning(key, keys) else { return };
        ui.take_event();
        if event == Event::KeyUp(key) {
            self.pending.push(S::input(board, Input::Release(control)));
        } else if !ui.is_repeat() {
            let is_late = control == Control::HardDrop && tick < self.guarded_until[board];
            // Whoever presses another key has seen the new piece.
            self.guarded_until[board] = 0;
            if !is_late {
                self.pending.push(S::input(board, Input::Press(control)));
            }
        }
    }

    /// Called after each tick.
    pub fn observe(&mut self, contest: &S) {
        for (board, game) in contest.boards().into_iter().enumerate() {
            let locked =
                game.events().iter().any(|event| matches!(event, Happening::Locked { .. }));
            let dropped =
                game.events().iter().any(|event| matches!(event, Happening::Dropped { .. }));
            if locked && !dropped {
                self.guarded_until[board] = game.tick() + LATE_DROP_TICKS;
            }
        }
    }

    /// Tells the game of the keys that have come up or gone down while it stood still.
    pub fn catch_up(&mut self, ui: &Ui, keys: &Bindings, contest: &S) {
        for ((board, &seat), game) in self.seats.iter().enumerate().zip(contest.boards()) {
            for (action, key) in keys.of(seat) {
                let Some(control) = action.control() else { continue };
                // A turn or a drop is never made for a key that was pressed too early.
                let lasts = matches!(control, Control::Left | Control::Right | Control::SoftDrop);
                if lasts && ui.is_held(key) {
                    self.pending.push(S::input(board, Input::Press(control)));
                } else if game.is_down(control) {
                    self.pending.push(S::input(board, Input::Release(control)));
                }
            }
        }
    }
}
