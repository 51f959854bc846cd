//! The rules of a tick.

use super::Game;
use crate::event::{End, Event};
use crate::falling::Falling;
use crate::garbage::MOST_ROWS_PER_LOCK;
use crate::gravity::{TICK, row_time};
use crate::input::{Input, Key};
use crate::piece::{Piece, Turn};
use crate::placement::Placement;
use crate::spin::Spin;

const SOFT_DROP_POINTS: u64 = 1;
const HARD_DROP_POINTS: u64 = 2;

impl Game {
    /// Plays one tick: the inputs in order, then repeats of a held key, gravity and lock delay.
    /// Once the game has ended it does nothing.
    ///
    /// A new piece feels no gravity or lock delay until the next tick. So a bot that places a piece
    /// every tick does so from the top, at any level.
    pub fn step(&mut self, inputs: &[Input]) {
        self.step_with(inputs.iter());
    }

    pub(crate) fn step_with<'a>(&mut self, inputs: impl Iterator<Item = &'a Input>) {
        self.events.clear();
        self.rows_sent = 0;
        self.spawned = false;
        if self.end().is_some() {
            return;
        }
        self.state.tick = self.state.tick.saturating_add(1);
        for input in inputs {
            self.apply(input);
            if self.end().is_some() {
                return;
            }
        }
        self.repeat_shift();
        if !self.spawned {
            self.apply_gravity();
            if self.state.falling.must_lock(&self.board, &self.state.config) {
                self.lock();
            }
        }
        let time_is_up = self.config().goal.ticks().is_some_and(|last| self.tick() >= last);
        if time_is_up && self.end().is_none() {
            self.finish(End::Goal);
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
            Input::Release(key) => self.state.keyboard.release(key, &self.state.config),
            Input::Place(placement) => self.place(placement, self.can_place(placement)),
            Input::PlaceWithSpin { placement, spin } => {
                let is_possible = self.spin_set(placement).contains(spin);
                self.place(placement, is_possible.then_some(spin));
            }
        }
    }

    fn act(&mut self, key: Key) {
        match key {
            Key::Left => self.start_shifting(-1),
            Key::Right => self.start_shifting(1),
            Key::SoftDrop => self.start_soft_drop(),
            Key::HardDrop => {
                let rows = self.state.falling.fall(&self.board, u32::MAX);
                self.lock_after_drop(rows);
            }
            Key::Clockwise => self.turn(Turn::Clockwise),
            Key::Anticlockwise => self.turn(Turn::Anticlockwise),
            Key::Hold => self.swap_hold(),
        }
    }

    fn start_shifting(&mut self, direction: i8) {
        self.state.keyboard.charge(direction, &self.state.config);
        self.shift(direction, 1);
    }

    #[inline]
    fn repeat_shift(&mut self) {
        if self.state.keyboard.repeats(&self.state.config) {
            let columns = if self.config().arr == 0 { self.board.cols() } else { 1 };
            self.shift(self.state.keyboard.direction, columns);
        }
    }

    #[inline(always)]
    fn shift(&mut self, direction: i8, columns: u32) {
        if self.state.falling.shift(&self.board, direction, columns) {
            self.events.push(Event::Moved);
        }
    }

    fn turn(&mut self, turn: Turn) {
        if self.state.falling.turn(&self.board, turn) {
            self.events.push(Event::Turned);
        }
    }

    fn start_soft_drop(&mut self) {
        let rows = self.state.falling.fall(&self.board, 1);
        self.state.falling.fall_time = 0;
        self.state.stats.add_points(SOFT_DROP_POINTS * u64::from(rows));
    }

    #[inline]
    fn apply_gravity(&mut self) {
        let soft = self.is_down(Key::SoftDrop);
        let time = if soft { TICK * self.config().soft_drop_factor } else { TICK };
        let rows = self.state.falling.pull(&self.board, time, row_time(self.state.stats.level));
        if soft {
            self.state.stats.add_points(SOFT_DROP_POINTS * u64::from(rows));
        }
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
        self.state.stats.add_points(HARD_DROP_POINTS * u64::from(rows));
        self.events.push(Event::Dropped { rows });
        self.lock();
    }

    fn lock(&mut self) {
        let Falling { at: placement, spin, .. } = self.state.falling;
        self.events.push(Event::Locked { placement, spin });
        self.state.hold_used = false;
        let rows = self.board.place(placement);
        self.state.field.paint(placement);
        self.state.field.remove_rows(rows);
        self.score_lock(rows, spin);

        // The goal comes first, so that a lock that would lose can still win.
        if self.config().goal.lines().is_some_and(|lines| self.stats().lines >= lines) {
            return self.finish(End::Goal);
        }
        if placement.bottom() >= self.board.rows() as i32 {
            return self.finish(End::LockOut);
        }
        if rows == 0 {
            let had_room = self.raise_garbage();
            if !had_room {
                return self.finish(End::TopOut);
            }
        }
        self.spawn_next();
    }

    /// Counts a lock that cleared this set of rows, and sends its attack.
    #[inline]
    fn score_lock(&mut self, rows: u64, spin: Spin) {
        let old_level = self.stats().level;
        let is_perfect = self.board.stack().is_empty();
        if let Some(clear) = self.state.stats.count_lock(rows, spin, is_perfect) {
            self.events.push(Event::Cleared(clear));
            let sent = self.state.garbage.cancel(clear.attack);
            self.rows_sent = self.rows_sent.saturating_add(sent);
        }
        if self.stats().level > old_level {
            self.events.push(Event::LevelUp(self.stats().level));
        }
    }

    /// Lets waiting garbage rise, and returns whether there was room. If not, the row that would
    /// not fit is dropped.
    fn raise_garbage(&mut self) -> bool {
        for _ in 0..MOST_ROWS_PER_LOCK {
            let Some(hole) = self.state.garbage.take_row() else { break };
            if self.board.stack().len() == self.board.ceiling() as usize {
                return false;
            }
            self.board.raise(hole);
            self.state.field.raise(hole);
            // Rows with the same hole share an event.
            match self.events.last_mut() {
                Some(Event::GarbageRose { rows, hole: same }) if *same == hole => *rows += 1,
                _ => self.events.push(Event::GarbageRose { rows: 1, hole }),
            }
        }
        true
    }

    pub(super) fn spawn_next(&mut self) {
        let piece = self.queue.pop(&self.state.config.queue);
        self.state.dealt = self.state.dealt.saturating_add(1);
        self.spawn(piece);
    }

    fn spawn(&mut self, piece: Piece) {
        if let Some(at) = self.board.start(piece) {
            self.state.falling = Falling::new(at);
            self.spawned = true;
        } else {
            self.finish(End::BlockOut);
        }
    }

    fn finish(&mut self, end: End) {
        self.state.end = Some(end);
        self.events.push(Event::GameOver(end));
    }
}
