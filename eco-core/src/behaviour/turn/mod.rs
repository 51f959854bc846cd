//! One animal, as a behaviour reads and changes it.

mod acts;
mod senses;

use std::cell::RefCell;

use super::herd::Herds;
use super::outlook::Outlook;
use crate::body::{Life, Tag};
use crate::rules::Kind;
use crate::strips::{Place, Private, read};
use crate::tick::Outcome;
use crate::{Activity, Animal, Point};

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Occasion {
    Turn,
    Touch,
}

/// The animal that a [`Behaviour`](crate::Behaviour) is called for. It reads its own changes at once,
/// and others read them from the next tick.
pub struct Turn<'a> {
    outlook: &'a Outlook<'a>,
    occasion: Occasion,
    private: &'a mut Private,
    outcome: &'a mut Outcome,
    rewritten: &'a mut [Option<u32>],
    /// The sorted animals that it stands for, one after another.
    calls: &'a [u32],
    herds: RefCell<Herds>,
    /// Which of those it is now.
    nth: usize,
    /// Among the sorted animals.
    index: usize,
    slot: usize,
    draws: u64,
    births: u32,
}

/// # The animal
impl Turn<'_> {
    /// Its id.
    #[inline]
    pub fn id(&self) -> u64 {
        self.outlook.nearby.own.id[self.slot]
    }

    /// Its species' index in the scenario.
    #[inline]
    pub fn species(&self) -> usize {
        self.tag().species()
    }

    /// Whether its species has this name.
    #[inline]
    pub fn is(&self, species: &str) -> bool {
        self.kind().name == species
    }

    /// The centre of its box.
    #[inline]
    pub fn position(&self) -> Point {
        self.outlook.position(self.index)
    }

    /// Where it faces, as a vector of length 1.
    #[inline]
    pub fn heading(&self) -> Point {
        self.private.heading[self.slot].to_point()
    }

    /// What the built-in rules have it do.
    #[inline]
    pub fn activity(&self) -> Activity {
        self.life().activity
    }

    /// One of its marks, or 0 if its species lacks that mark.
    ///
    /// # Panics
    /// If no species has a mark of that name.
    #[inline]
    #[track_caller]
    pub fn mark(&self, name: &str) -> f64 {
        self.outlook.mark_index(self.kind(), name).map_or(0.0, |index| self.marks()[index])
    }

    /// All else about it, such as its energy, age and speed.
    #[inline]
    pub fn animal(&self) -> Animal<'_> {
        let now = self.outlook.now;
        let body = read(self.outlook.nearby.own, self.private, self.slot);
        Animal::of(now.rules, now.tick, body, self.marks())
    }
}

impl<'a> Turn<'a> {
    pub(super) fn new(
        outlook: &'a Outlook<'a>,
        occasion: Occasion,
        calls: &'a [u32],
        private: &'a mut Private,
        outcome: &'a mut Outcome,
        rewritten: &'a mut [Option<u32>],
    ) -> Self {
        Self {
            outlook,
            occasion,
            private,
            outcome,
            rewritten,
            calls,
            herds: RefCell::default(),
            nth: 0,
            index: 0,
            slot: 0,
            draws: 0,
            births: 0,
        }
    }

    /// Stands for one of its animals.
    #[inline]
    pub(super) fn become_animal(&mut self, nth: usize) {
        self.nth = nth;
        self.index = self.calls[nth] as usize;
        self.slot = self.outlook.nearby.member[self.index] as usize;
        self.draws = 0;
        self.births = 0;
    }

    #[inline]
    fn marks(&self) -> &[f64] {
        let marks = self.outlook.marks;
        match self.rewritten.get(self.slot) {
            Some(&Some(nth)) => {
                &self.outcome.marks.values[nth as usize * marks.width()..][..marks.width()]
            }
            _ => marks.row(self.life().marks_row),
        }
    }

    #[inline]
    fn tag(&self) -> Tag {
        Tag(self.outlook.nearby.tag[self.index])
    }

    #[inline]
    fn kind(&self) -> &'a Kind {
        self.outlook.kind(self.index)
    }

    #[inline]
    fn life(&self) -> &Life {
        &self.private.life[self.slot]
    }

    #[inline]
    fn fixed_position(&self) -> (i32, i32) {
        (self.outlook.nearby.x[self.index], self.outlook.nearby.y[self.index])
    }

    fn place(&self) -> Place {
        Place::new(self.outlook.nearby.strip, self.slot)
    }
}
