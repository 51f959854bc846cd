//! From one piece to the next: the lock, garbage, the spawn and the end.

use super::Game;
use crate::config::Goal;
use crate::event::{End, Event};
use crate::falling::Falling;
use crate::lock::{Clear, Lock};
use crate::piece::Piece;

impl Game {
    pub(super) fn begin(&mut self) {
        let had_room = self.raise_dig_rows();
        if had_room {
            self.spawn_next();
        } else {
            self.finish(End::TopOut);
        }
    }

    pub(super) fn lock(&mut self) {
        let lock = self.add_to_stack();
        // The goal comes first, so that a lock that would lose can still win.
        if self.has_cleared_enough() {
            return self.finish(End::Goal);
        }
        if lock.locks_out {
            return self.finish(End::LockOut);
        }
        let clears = lock.lines > 0;
        let had_room = if clears { self.raise_dig_rows() } else { self.raise_waiting_rows() };
        if !had_room {
            return self.finish(End::TopOut);
        }
        self.state.pause = self.rules().timing.pause(self.state.falling.at, clears);
        if self.state.pause == 0 {
            self.spawn_next();
        }
    }

    /// Locks the active piece by the same function as a search does, and tells of it.
    #[inline]
    fn add_to_stack(&mut self) -> Lock {
        let Falling { at: placement, spin, .. } = self.state.falling;
        let old_level = self.stats().level;
        let old_grey_rows = self.stack.grey_rows;
        self.stack.stats = self.state.stats;
        let lock = self.stack.lock(&self.state.config.rules, placement, spin);
        self.state.stats = self.stack.stats;

        self.changed_piece = true;
        self.state.hold_used = false;
        self.state.field.paint(placement);
        self.events.push(Event::Locked { placement, spin });
        if let Some(clear) = lock.clear {
            self.state.field.remove_rows(clear.rows);
            if self.config().goal == Goal::Dig {
                self.state.dig.count_cleared((clear.rows & old_grey_rows).count_ones());
            }
            self.events.push(Event::Cleared(clear));
            self.send(clear);
        }
        if self.stats().level > old_level {
            self.events.push(Event::LevelUp(self.stats().level));
        }
        lock
    }

    fn has_cleared_enough(&self) -> bool {
        let has_lines = self.config().goal.lines().is_some_and(|lines| self.stats().lines >= lines);
        has_lines || self.garbage_left() == Some(0)
    }

    /// Each part of an attack cancels waiting rows, and what is left of it goes out.
    fn send(&mut self, clear: Clear) {
        let shares_hole = !self.rules().attack.separate_holes;
        for part in clear.attacks() {
            let rows = self.state.garbage.cancel(part);
            match self.sent.last_mut() {
                Some(earlier) if shares_hole => *earlier = earlier.saturating_add(rows),
                _ if rows > 0 => self.sent.push(rows),
                _ => {}
            }
        }
    }

    /// Returns whether there was room. If not, the row that would not fit is dropped.
    fn raise_waiting_rows(&mut self) -> bool {
        for _ in 0..self.rules().attack.rise_per_lock {
            let Some(hole) = self.state.garbage.take_row() else { break };
            if !self.raise_row(hole) {
                return false;
            }
        }
        true
    }

    /// Tops up the rows of a dig. Returns whether there was room.
    fn raise_dig_rows(&mut self) -> bool {
        while self.config().goal == Goal::Dig
            && self.state.dig.needs_row(self.stack.grey_rows.count_ones(), self.config().rows)
        {
            let hole = self.state.dig.take_row(self.state.seed, self.state.config.cols);
            if !self.raise_row(hole) {
                return false;
            }
        }
        true
    }

    fn raise_row(&mut self, hole: u32) -> bool {
        if !self.stack.raise_row(hole) {
            return false;
        }
        self.state.field.raise(hole);
        // Rows with the same hole share an event.
        match self.events.last_mut() {
            Some(Event::GarbageRose { rows, hole: same }) if *same == hole => *rows += 1,
            _ => self.events.push(Event::GarbageRose { rows: 1, hole }),
        }
        true
    }

    pub(super) fn spawn_next(&mut self) {
        let piece = self.dealer.deal(&mut self.state);
        self.spawn(piece);
    }

    pub(super) fn spawn(&mut self, piece: Piece) {
        if let Some(at) = self.rules().start(self.board(), piece) {
            self.state.falling = Falling::new(at);
            self.changed_piece = true;
        } else {
            self.finish(End::BlockOut);
        }
    }

    pub(super) fn finish(&mut self, end: End) {
        self.state.end = Some(end);
        self.events.push(Event::GameOver(end));
    }
}
