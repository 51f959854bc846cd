//! What a behaviour can see from one strip.

use std::cell::Cell;

use crate::Point;
use crate::body::{Body, Tag};
use crate::geometry::Heading;
use crate::lanes::room;
use crate::marks::Marks;
use crate::rules::Kind;
use crate::strips::{Private, read};
use crate::tick::{Moment, Nearby, Pasture};

/// What most behaviours read of every neighbour. It is turned into floats once, not once for each viewer.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Seen {
    pub position: Point,
    pub heading: Point,
}

/// One thread's buffers for an outlook.
#[derive(Debug, Default)]
pub(crate) struct Lookout {
    seen: Vec<Seen>,
    by_member: Vec<Heading>,
    headings: Vec<i32>,
    list: Vec<i32>,
}

pub(crate) struct Outlook<'a> {
    pub(super) now: &'a Moment<'a>,
    pub(super) nearby: &'a Nearby<'a>,
    /// These two are in the order of `nearby`.
    pub(super) seen: &'a [Seen],
    pub(super) headings: &'a [i32],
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
        Lookout { seen, by_member, headings, list }: &'a mut Lookout,
    ) -> Self {
        // Going by member first saves a branch for each, on whether it is a visitor.
        by_member.clone_from(&before[nearby.strip].heading);
        by_member.extend(nearby.visitors.iter().map(|place| {
            let (strip, slot) = place.indices();
            before[strip].heading[slot]
        }));
        let len = nearby.len;
        let headings = room(headings, nearby.x.len());
        for (heading, &member) in headings.iter_mut().zip(&nearby.member[..len]) {
            *heading = by_member[member as usize].word();
        }
        let seen = room(seen, len);
        let places = nearby.x.iter().zip(nearby.y);
        for (seen, ((&x, &y), &heading)) in seen.iter_mut().zip(places.zip(&*headings)) {
            seen.position = Point::from_fixed(x, y);
            seen.heading = Heading::from_parts(heading, heading >> 16).to_point();
        }
        let reach = now.rules.behaviour.as_ref().map_or(0.0, |it| it.reach());
        let spare_list = Cell::from_mut(list);
        Self { now, nearby, seen, headings, before, marks, pasture, reach, spare_list }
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
