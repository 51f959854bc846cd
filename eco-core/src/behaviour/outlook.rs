//! What a behaviour can see from one strip.

use std::cell::Cell;
use std::sync::OnceLock;

use super::lineup::Lineup;
use crate::Point;
use crate::body::{Body, Tag};
use crate::geometry::Heading;
use crate::lanes::room;
use crate::marks::Marks;
use crate::rules::Kind;
use crate::strips::{Private, read};
use crate::tick::{Moment, Nearby, Pasture};

/// One thread's buffers for an outlook.
#[derive(Debug, Default)]
pub(crate) struct Lookout {
    lineup: OnceLock<Lineup>,
    spare_lineup: Lineup,
    by_member: Vec<Heading>,
    kin: [Vec<i32>; 3],
    list: Vec<i32>,
}

/// The columns that a behaviour needs beside those of the neighbourhood.
#[derive(Clone, Copy)]
pub(super) struct Kin<'a> {
    pub species: &'a [i32],
    pub heading_x: &'a [i32],
    pub heading_y: &'a [i32],
}

pub(crate) struct Outlook<'a> {
    pub(super) now: &'a Moment<'a>,
    pub(super) nearby: &'a Nearby<'a>,
    /// It is filled when it is first needed, in the spare one's memory.
    lineup: &'a OnceLock<Lineup>,
    spare_lineup: &'a Cell<Lineup>,
    /// In the order of `nearby`.
    pub(super) kin: Kin<'a>,
    before: &'a [Private],
    pub(super) marks: &'a Marks,
    pub(super) pasture: Option<&'a Pasture<'a>>,
    /// What the behaviour declared.
    pub(super) reach: f64,
    /// The memory for a list of neighbours, which each list borrows in turn.
    pub(super) spare_list: &'a Cell<Vec<i32>>,
}

impl<'a> Outlook<'a> {
    #[inline(always)]
    pub fn new(
        now: &'a Moment<'a>,
        nearby: &'a Nearby<'a>,
        before: &'a [Private],
        marks: &'a Marks,
        pasture: Option<&'a Pasture<'a>>,
        Lookout { lineup, spare_lineup, by_member, kin, list }: &'a mut Lookout,
    ) -> Self {
        if let Some(last) = lineup.take() {
            *spare_lineup = last;
        }
        // Going by member first saves a branch for each, on whether it is a visitor.
        by_member.clone_from(&before[nearby.strip].heading);
        by_member.extend(nearby.visitors.iter().map(|place| {
            let (strip, slot) = place.indices();
            before[strip].heading[slot]
        }));
        let [species, heading_x, heading_y] = kin.each_mut().map(|it| room(it, nearby.len));
        for (species, &tag) in species.iter_mut().zip(nearby.tag) {
            *species = tag & Tag::SPECIES_MASK;
        }
        for ((x, y), &member) in heading_x.iter_mut().zip(&mut *heading_y).zip(nearby.member) {
            (*x, *y) = by_member[member as usize].parts();
        }
        let kin = Kin { species, heading_x, heading_y };
        let reach = now.rules.behaviour.as_ref().map_or(0.0, |it| it.reach());
        let spare_list = Cell::from_mut(list);
        Self {
            now,
            nearby,
            lineup,
            spare_lineup: Cell::from_mut(spare_lineup),
            kin,
            before,
            marks,
            pasture,
            reach,
            spare_list,
        }
    }

    #[inline]
    pub(super) fn lineup(&self) -> &'a Lineup {
        self.lineup.get_or_init(|| {
            let mut lineup = self.spare_lineup.take();
            lineup.fill(self);
            lineup
        })
    }

    #[inline]
    pub(super) fn position(&self, index: usize) -> Point {
        Point::from_fixed(self.nearby.x[index], self.nearby.y[index])
    }

    #[inline]
    pub(super) fn kind(&self, index: usize) -> &'a Kind {
        &self.now.rules.kinds[Tag(self.nearby.tag[index]).species()]
    }

    /// An animal as it was before the turns.
    #[inline]
    pub(super) fn body(&self, index: usize) -> Body {
        let (strip, slot) = self.nearby.place(index).indices();
        read(&self.nearby.all[strip], &self.before[strip], slot)
    }

    /// The index of a mark among a species' own, if it has it.
    ///
    /// # Panics
    /// If no species has it.
    #[inline]
    #[track_caller]
    pub(super) fn mark_index(&self, kind: &Kind, name: &str) -> Option<usize> {
        let index = kind.mark_index(name);
        if index.is_none()
            && let Err(error) = self.now.rules.require_mark(name)
        {
            panic!("{error}");
        }
        index
    }
}
