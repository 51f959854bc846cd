//! The rules of a tick.

use super::Game;
use crate::event::{End, Event};
use crate::falling::Pull;
use crate::input::{Input, Key};
use crate::piece::Turn;
use crate::placement::Placement;
use crate::rules::{Style, TICK};
use crate::spin::Spin;

impl Game {
    /// Plays one tick: the inputs in order, then repeats of a held key, gravity and lock delay.
    /// Once the game has ended it does nothing.
    ///
    /// A new piece feels no gravity or lock delay until the next tick. So a bot that places a piece
    /// every tick does so from the top, at any level.
    pub fn step(&mut self, inputs: &[Input]) {
        self.step_with(inputs.iter());
    }

    pub(crate) fn step_with<'a>(&mut self, inputs: impl Iterator<Item = &'a Input> + Clone) {
        self.events.clear();
        self.sent.clear();
        self.changed_piece = false;
        if self.end().is_some() {
            return;
        }
        self.state.tick = self.state.tick.saturating_add(1);
        if self.is_classic() {
            // The NES shifts before it turns.
            self.apply_all(inputs.clone().filter(|input| input.is_sideways()));
            self.repeat_shift();
            self.apply_all(inputs.filter(|input| !input.is_sideways()));
        } else {
            self.apply_all(inputs);
            self.repeat_shift();
        }
        if !self.changed_piece && self.end().is_none() {
            self.pass_time();
        }
        let time_is_up = self.config().goal.ticks().is_some_and(|last| self.tick() >= last);
        if time_is_up && self.end().is_none() {
            self.finish(End::Goal);
        }
    }

    #[inline]
    fn is_classic(&self) -> bool {
        self.rules().timing.style == Style::Classic
    }

    #[inline]
    fn apply_all<'a>(&mut self, inputs: impl Iterator<Item = &'a Input>) {
        for input in inputs {
            if self.end().is_none() {
                self.apply(input);
            }
        }
    }

    #[inline]
    fn apply(&mut self, input: &Input) {
        match *input {
            Input::Press(key) => {
                let was_up = self.state.keyboard.press(key);
                if was_up {
                    self.act(key);
                }
            }
            Input::Release(key) => self.release(key),
            Input::Place(placement) => self.place(placement, self.can_place(placement)),
            Input::PlaceWithSpin { placement, spin } => {
                let is_possible = self.spin_set(placement).contains(spin);
                self.place(placement, is_possible.then_some(spin));
            }
            Input::Garbage { rows, hole } => self.receive_garbage(rows, hole),
            Input::Piece(piece) => self.dealer.give(&mut self.state, piece),
        }
    }

    fn act(&mut self, key: Key) {
        match key {
            Key::Left => self.start_shifting(-1),
            Key::Right => self.start_shifting(1),
            _ if self.state.pause > 0 => {}
            Key::SoftDrop => self.start_soft_drop(),
            Key::HardDrop => self.hard_drop(),
            Key::Clockwise => self.turn(Turn::Clockwise),
            Key::Anticlockwise => self.turn(Turn::Anticlockwise),
            Key::HalfTurn => self.turn(Turn::Half),
            Key::Hold => self.swap_hold(),
        }
    }

    #[inline]
    fn release(&mut self, key: Key) {
        // If the opposite key is still down, it takes over, after a fresh wait.
        if let Some(direction) = self.state.keyboard.release(key) {
            self.charge(direction);
        }
        if key == Key::SoftDrop {
            self.state.falling.soft_drop_in = 0;
        }
    }

    fn start_shifting(&mut self, direction: i8) {
        self.charge(direction);
        self.shift(direction, 1);
    }

    #[inline]
    fn charge(&mut self, direction: i8) {
        if self.repeat_is_frozen() {
            self.state.keyboard.direction = direction;
        } else {
            self.state.keyboard.charge(direction, &self.state.config);
        }
    }

    #[inline]
    fn repeat_is_frozen(&self) -> bool {
        self.end().is_some() || (self.state.pause > 0 && self.is_classic())
    }

    #[inline]
    fn repeat_shift(&mut self) {
        if !self.repeat_is_frozen() && self.state.keyboard.repeats(&self.state.config) {
            let columns = if self.config().arr == 0 { self.config().cols } else { 1 };
            self.shift(self.state.keyboard.direction, columns);
        }
    }

    #[inline(always)]
    fn shift(&mut self, direction: i8, columns: u32) {
        if self.state.pause > 0 {
            return;
        }
        if self.state.falling.shift(&self.stack.board, direction, columns) {
            self.events.push(Event::Moved);
        } else if self.is_classic() {
            self.state.keyboard.ticks_to_repeat = 0;
        }
    }

    fn turn(&mut self, turn: Turn) {
        if self.state.falling.turn(&self.stack.board, &self.state.config.rules, turn) {
            self.events.push(Event::Turned);
        }
    }

    fn start_soft_drop(&mut self) {
        if self.is_classic() {
            return self.state.falling.start_classic_soft_drop();
        }
        let rows = self.state.falling.fall(&self.stack.board, 1);
        self.state.falling.fall_time = 0;
        self.score_drop(rows, self.rules().scores.soft_drop);
    }

    fn hard_drop(&mut self) {
        if self.rules().hard_drop {
            let rows = self.state.falling.fall(&self.stack.board, u32::MAX);
            self.lock_after_drop(rows);
        }
    }

    #[inline]
    fn pass_time(&mut self) {
        if self.state.pause > 0 {
            self.state.pause -= 1;
            if self.state.pause == 0 {
                self.spawn_next();
            }
            return;
        }
        let row_time = self.rules().timing.row_time(self.stats().level);
        let must_lock = match self.rules().timing.style {
            Style::Modern => self.fall_modern(row_time),
            Style::Classic => self.fall_classic(row_time),
        };
        if must_lock {
            self.lock();
        }
    }

    /// Returns whether the piece must lock.
    #[inline]
    fn fall_modern(&mut self, row_time: u32) -> bool {
        let soft = self.is_down(Key::SoftDrop);
        let time = if soft { TICK * self.config().soft_drop_factor } else { TICK };
        let rows = self.state.falling.pull(&self.stack.board, time, row_time);
        if soft {
            self.score_drop(rows, self.rules().scores.soft_drop);
        }
        self.state.falling.must_lock(&self.stack.board, &self.state.config)
    }

    /// Returns whether the piece must lock.
    fn fall_classic(&mut self, row_time: u32) -> bool {
        let Some(pull) = self.state.falling.classic_pull(row_time) else { return false };
        let rows = self.state.falling.fall(&self.stack.board, 1);
        if pull == Pull::SoftDrop {
            self.score_drop(rows, self.rules().scores.soft_drop);
        }
        rows == 0
    }

    #[inline]
    fn score_drop(&mut self, rows: u32, points_per_row: u32) {
        self.state.stats.add_points(u64::from(rows) * u64::from(points_per_row));
    }

    fn swap_hold(&mut self) {
        if !self.can_hold() {
            return;
        }
        self.state.hold_used = true;
        self.events.push(Event::Held);
        match self.state.hold.replace(self.state.falling.at.piece) {
            Some(piece) => self.spawn(piece),
            None => self.spawn_next(),
        }
    }

    /// `spin` is `None` if the piece cannot get there as asked.
    fn place(&mut self, placement: Placement, spin: Option<Spin>) {
        let Some(spin) = spin else {
            self.events.push(Event::Refused { placement });
            return;
        };
        let falling = &mut self.state.falling;
        // A kick can leave the piece higher than it was.
        let rows = (falling.at.bottom() - placement.bottom()).max(0);
        falling.at = placement;
        falling.spin = spin;
        self.lock_after_drop(rows as u32);
    }

    fn lock_after_drop(&mut self, rows: u32) {
        self.score_drop(rows, self.rules().scores.hard_drop);
        self.events.push(Event::Dropped { rows });
        self.lock();
    }
}
