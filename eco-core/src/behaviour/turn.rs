//! One animal, as a behaviour reads and changes it.

use std::cell::RefCell;

use super::herd::{Herd, Herds};
use super::neighbours::Neighbours;
use super::outlook::Outlook;
use crate::body::{Life, Tag};
use crate::dice::Purpose;
use crate::geometry::Heading;
use crate::rounding::share_gone;
use crate::rules::Kind;
use crate::strips::{Place, Private, read};
use crate::tick::{Litter, Outcome};
use crate::{Activity, Animal, Cause, Point, Weather};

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
impl<'a> Turn<'a> {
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

/// # What is around it
impl<'a> Turn<'a> {
    /// The other animals whose centres are within a radius. Terrain and night hide none.
    ///
    /// # Panics
    /// Unless the radius is from 0 to the behaviour's [`reach`](crate::Behaviour::reach).
    #[inline]
    #[track_caller]
    pub fn neighbours(&self, radius: f64) -> Neighbours<'a> {
        self.require_within_reach(radius);
        Neighbours::new(self.outlook, self.index, Some(radius))
    }

    /// The number, the offsets and the headings of those [`neighbours`](Turn::neighbours) that are of its
    /// own species, each added up. That is all that flocking needs, and much faster than a loop
    /// when all animals ask with the same few radii.
    ///
    /// # Panics
    /// As [`Turn::neighbours`] does.
    #[inline(always)]
    #[track_caller]
    pub fn herd(&self, radius: f64) -> Herd {
        self.require_within_reach(radius);
        self.herds.borrow_mut().of(self.outlook, self.calls, self.nth, radius)
    }

    /// The other animals whose boxes overlap its own.
    #[inline]
    pub fn touching(&self) -> Neighbours<'a> {
        Neighbours::new(self.outlook, self.index, None)
    }

    /// The name of the terrain that it is in, or nothing on open ground.
    pub fn terrain(&self) -> Option<&'a str> {
        self.terrain_at(self.position())
    }

    /// The name of the terrain at any point, or nothing for open ground.
    pub fn terrain_at(&self, point: Point) -> Option<&'a str> {
        self.outlook.now.rules.terrain_at(point)
    }

    /// How much of one kind of grass stands on its patch, where 1 is fully grown open ground. Nothing
    /// if the scenario has no such grass.
    pub fn grass(&self, kind: &str) -> Option<f64> {
        let grass = self.outlook.now.rules.scenario.grass.as_ref()?;
        let kind = grass.regrowth.keys().position(|known| known == kind)?;
        let (x, y) = self.fixed_position();
        Some(self.outlook.pasture?.standing(x, y, kind))
    }

    /// The way to the centre of the nearest pond that has water, if one is near.
    pub fn way_to_water(&self) -> Option<Point> {
        let now = self.outlook.now;
        let (x, y) = self.fixed_position();
        let (dx, dy) = now.ponds?.nearest(x, y, now.pond_depth)?.offset;
        Some(Point::from_fixed(dx, dy))
    }

    /// From 0 at night to 1 by day.
    pub fn daylight(&self) -> f64 {
        self.outlook.now.daylight
    }

    /// The weather now.
    pub fn weather(&self) -> Weather {
        self.outlook.now.weather
    }

    /// The simulated time so far.
    pub fn seconds(&self) -> f64 {
        let now = self.outlook.now;
        now.rules.scenario.world.seconds(now.tick)
    }

    /// The seconds that this call stands for: the time between two turns, or a tick for a touch.
    #[inline]
    pub fn dt(&self) -> f64 {
        let rules = self.outlook.now.rules;
        let ticks = if self.occasion == Occasion::Turn { rules.rota.round_ticks() } else { 1.0 };
        ticks / f64::from(rules.scenario.world.ticks_per_second)
    }
}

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
    #[track_caller]
    fn require_within_reach(&self, radius: f64) {
        let reach = self.outlook.reach;
        assert!(
            (0.0..=reach).contains(&radius),
            "a radius of {radius} is not from 0 to {reach}, which `Behaviour::reach` gives"
        );
    }

    #[inline]
    #[track_caller]
    fn settable_mark(&self, name: &str, value: f64) -> Option<usize> {
        assert!(value.is_finite(), "the mark `{name}` must be a finite number, not {value}");
        self.outlook.mark_index(self.kind(), name)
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
