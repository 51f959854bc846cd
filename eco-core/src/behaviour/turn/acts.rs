//! What an animal can draw and do.

use super::{Occasion, Turn};
use crate::dice::Purpose;
use crate::geometry::Heading;
use crate::rounding::share_gone;
use crate::tick::Litter;
use crate::{Cause, Point};

/// # Its dice
impl Turn<'_> {
    /// A number from 0 up to, but not including, 1. Each call gives another.
    #[inline]
    pub fn random(&mut self) -> f64 {
        let purpose =
            if self.occasion == Occasion::Turn { Purpose::OwnTurn } else { Purpose::OwnTouch };
        let bits = self.outlook.now.dice.roll_for_pair(self.id(), self.draws, purpose);
        self.draws += 1;
        (bits >> 11) as f64 / (1_u64 << 53) as f64
    }

    /// True with this probability.
    #[inline]
    pub fn chance(&mut self, probability: f64) -> bool {
        self.random() < probability
    }

    /// Whether something that happens at this rate does so in [`Turn::dt`]. Unlike a plain chance, it
    /// gives the same outcome in the mean at any tick.
    #[inline]
    pub fn chance_per_second(&mut self, rate: f64) -> bool {
        // Beyond this it is certain, to the last bit.
        const CERTAIN: f64 = 64.0;
        let exposure = rate * self.dt();
        self.chance(if exposure > 0.0 { share_gone(exposure.min(CERTAIN)) } else { 0.0 })
    }
}

/// # Changing it
impl Turn<'_> {
    /// Turns it to face along a vector of any length. One without a direction does nothing, nor does
    /// any on a steered animal.
    #[inline]
    pub fn head(&mut self, direction: Point) {
        if !self.tag().is_steered()
            && let Some(heading) = Heading::of_usual(direction)
        {
            self.private.heading[self.slot] = heading;
        }
    }

    /// Sets its speed until its next turn, from 0 to its top speed and before the terrain's multiple.
    /// It pays for a speed over its walk in proportion. A steered animal keeps its own.
    #[inline]
    pub fn set_speed(&mut self, speed: f64) {
        if !self.tag().is_steered() {
            let kind = self.kind();
            let (x, y) = self.fixed_position();
            let life = &mut self.private.life[self.slot];
            life.throttle = kind.throttle_for(life, speed);
            self.private.pace[self.slot] = self.outlook.now.rules.pace(kind, life, x, y);
        }
    }

    /// Gives it energy, or takes some with a negative number, if it spends any. With none left it
    /// starves on its next turn.
    pub fn feed(&mut self, points: f64) {
        self.kind().feed_points(&mut self.private.life[self.slot], points);
    }

    /// Sets one of its marks, if its species has that mark.
    ///
    /// # Panics
    /// If no species has a mark of that name, or the value is not finite.
    #[inline]
    #[track_caller]
    pub fn set_mark(&mut self, name: &str, value: f64) {
        let Some(index) = self.settable_mark(name, value) else { return };
        let marks = self.outlook.marks;
        let row = self.life().marks_row;
        let new = &mut self.outcome.marks;
        let nth = *self.rewritten[self.slot].get_or_insert_with(|| {
            new.rows.push(row);
            new.values.extend_from_slice(marks.row(row));
            new.rows.len() as u32 - 1
        });
        new.values[nth as usize * marks.width() + index] = value;
    }

    /// Bears one young on its spot at the end of the tick, if it still lives, the world has room, and it
    /// can pay its species' `breeding.cost`.
    pub fn give_birth(&mut self) {
        self.give_birth_with(&[]);
    }

    /// [`Turn::give_birth`] to a young that starts with these marks, such as inherited ones.
    ///
    /// # Panics
    /// As [`Turn::set_mark`] does.
    #[track_caller]
    pub fn give_birth_with(&mut self, marks: &[(&str, f64)]) {
        let mut litter = Litter::new(self.outlook.now.dice, self.place(), self.id(), 1);
        self.births += 1;
        // Those of its turn come before those of its touch.
        litter.order = self.births | u32::from(self.occasion == Occasion::Touch) << 23;
        for &(name, value) in marks {
            litter.marks.extend(self.settable_mark(name, value).map(|index| (index, value)));
        }
        self.outcome.litters.push(litter);
    }

    /// It dies at the end of the tick, of [`Cause::Other`].
    pub fn die(&mut self) {
        if self.private.life[self.slot].fate.replace(Cause::Other).is_none() {
            self.outcome.dying.push(self.place());
        }
    }

    #[inline]
    #[track_caller]
    fn settable_mark(&self, name: &str, value: f64) -> Option<usize> {
        assert!(value.is_finite(), "the mark `{name}` must be a finite number, not {value}");
        self.outlook.mark_index(self.kind(), name)
    }
}
