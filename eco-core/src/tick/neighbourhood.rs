//! One strip's animals and those within reach of it, sorted from left to right.
//!
//! It is rebuilt on every tick in a worker's scratch space, with a counting sort on narrow cells. The
//! animals of other strips are copied in as visitors, so a strip can judge all of its own animals alone.
//! Over the seam of a world that wraps, a visitor stands where it appears to be.

use std::ops::Range;

use fearless_simd::Simd;

use super::giants::GiantSearch;
use crate::body::Tag;
use crate::lanes::{MAX_LANES, find, room};
use crate::space::Space;
use crate::strips::{Place, Reach, Shown, Strips, strips_between};

/// The sorted columns end in this many boxes of no size, far to the right, so that vector loops may overrun.
const PADDING: usize = 3 * MAX_LANES;
/// No box is further right than this.
pub(super) const RIGHT_OF_ALL: i32 = 1 << 30;
/// The widest cell, as a shift.
const MAX_CELL_SHIFT: u32 = 29;
/// Further right by more than the widest cell, yet near enough to subtract any animal's x from.
const PADDING_X: i32 = RIGHT_OF_ALL + (3 << 28);

/// All the strips, as one survey reads them.
pub(super) struct Site<'a> {
    pub space: Space,
    pub reach: Reach,
    pub shown: &'a [Shown],
    pub height: i32,
    /// In order of strip.
    pub giants: &'a [Place],
}

#[derive(Debug, Default)]
pub(super) struct Neighbourhood {
    members: Members,
    giant_search: GiantSearch,
    cells: Vec<u32>,
    starts: Vec<u32>,
    /// The members' x, y and tag in sorted order, and then which member each is.
    sorted: [Vec<i32>; 4],
}

/// The strip's own animals by slot, and then its visitors.
#[derive(Debug, Default)]
pub(super) struct Members {
    len: usize,
    /// The x, y and tag of each.
    columns: [Vec<i32>; 3],
    visitors: Vec<Place>,
}

/// A finished survey. A `member` below the strip's length is a slot of the strip; the rest are visitors.
pub(crate) struct Nearby<'a> {
    pub strip: usize,
    pub own: &'a Shown,
    pub all: &'a [Shown],
    pub visitors: &'a [Place],
    /// The number of animals, without the padding.
    pub len: usize,
    pub x: &'a [i32],
    pub y: &'a [i32],
    pub tag: &'a [i32],
    pub member: &'a [i32],
    pub cells: Cells,
    /// Where each cell's animals begin, and then where the last cell's end.
    starts: &'a [u32],
}

/// Animals are in order of `left edge >> shift`.
#[derive(Clone, Copy)]
pub(crate) struct Cells {
    pub shift: u32,
    first: i32,
    count: usize,
    /// Of the largest box in them.
    largest_half: i32,
}

impl Members {
    /// Copies in some of a strip's animals.
    #[inline(always)]
    pub fn add(&mut self, shown: &Shown, strip: usize, slots: &[i32], shift_y: i32) {
        self.visitors.extend(slots.iter().map(|&slot| Place::new(strip, slot as usize)));
        let sources = [(&shown.x[..], 0), (&shown.y[..], shift_y), (&shown.tag[..], 0)];
        for (column, (source, shift)) in self.columns.iter_mut().zip(sources) {
            let copies = &mut room(column, self.len + slots.len())[self.len..];
            for (copy, &slot) in copies.iter_mut().zip(slots) {
                *copy = source[slot as usize] + shift;
            }
        }
        self.len += slots.len();
    }

    /// Copies some members to the other side of the world.
    fn mirror(&mut self, strip: usize, members: &[i32], shift_x: i32) {
        for &member in members {
            let own = self.len - self.visitors.len();
            self.visitors.push(place_of(member as usize, strip, own, &self.visitors));
            for (column, shift) in self.columns.iter_mut().zip([shift_x, 0, 0]) {
                room(column, self.len + 1)[self.len] = column[member as usize] + shift;
            }
            self.len += 1;
        }
    }
}

#[inline(always)]
fn place_of(member: usize, strip: usize, own: usize, visitors: &[Place]) -> Place {
    match member.checked_sub(own) {
        Some(visitor) => visitors[visitor],
        None => Place::new(strip, member),
    }
}

impl Neighbourhood {
    #[inline(always)]
    pub fn survey<'a, S: Simd>(
        &'a mut self,
        simd: S,
        site: &Site<'a>,
        strip: usize,
        found: &mut Vec<i32>,
    ) -> Nearby<'a> {
        self.gather(simd, site, strip, found);
        let len = self.members.len;
        let cells = self.sort_members();
        self.fill_columns();
        let [x, y, tag, member] = self.sorted.each_ref().map(|column| &column[..len + PADDING]);
        let all = site.shown;
        let visitors = &self.members.visitors;
        let starts = &self.starts[..=cells.count];
        Nearby { strip, own: &all[strip], all, visitors, len, x, y, tag, member, cells, starts }
    }

    #[inline(always)]
    fn gather<S: Simd>(&mut self, simd: S, site: &Site, strip: usize, found: &mut Vec<i32>) {
        let Site { space, reach, shown, height, .. } = *site;
        let members = &mut self.members;
        let own = &shown[strip];
        members.len = own.x.len();
        members.visitors.clear();
        for (column, source) in members.columns.iter_mut().zip([&own.x, &own.y, &own.tag]) {
            room(column, source.len()).copy_from_slice(source);
        }

        let (top, bottom) = Strips::span(height, strip);
        let fringe = space.y.at_most_half_round(reach.fringe);
        let (top, bottom) = (top - fringe, bottom.min(space.y.length) + fringe);
        for (next, shift) in strips_between(space.y, height, (top, bottom)) {
            if (next, shift) != (strip, 0) {
                let slots = find(simd, &shown[next].y, !0, (top - shift, bottom - shift), found);
                members.add(&shown[next], next, slots, shift);
            }
        }
        if reach.has_giants() {
            self.giant_search.add_visitors(site, strip, top..bottom, members, found);
        }

        if space.wraps() {
            let width = space.x.length;
            let fringe = space.x.at_most_half_round(reach.fringe.max(2 * reach.largest_half));
            let len = members.len;
            for (span, shift) in [((0, fringe), width), ((width - fringe, width), -width)] {
                let at_the_edge = find(simd, &members.columns[0][..len], !0, span, found);
                members.mirror(strip, at_the_edge, shift);
            }
        }
    }

    /// Puts the members' numbers in order of cell. A cell holds one or two, if they are spread evenly.
    #[inline(always)]
    fn sort_members(&mut self) -> Cells {
        let len = self.members.len;
        let [x, _, tag] = self.members.columns.each_ref().map(|column| &column[..len]);

        // Cells span only the ground that has animals on it.
        let mut low = i32::MAX;
        let mut high = i32::MIN;
        let mut largest_tag = 0;
        for (&x, &tag) in x.iter().zip(tag) {
            low = low.min(x);
            high = high.max(x);
            largest_tag = largest_tag.max(tag);
        }
        let largest_half = Tag(largest_tag).half();
        let low = low - largest_half;
        let shift =
            ((high - low) as u32 / len as u32).next_power_of_two().ilog2().min(MAX_CELL_SHIFT);
        let first = low >> shift;
        let count = ((high >> shift) - first) as usize + 1;
        let cells = room(&mut self.cells, len);
        for (cell, (&x, &tag)) in cells.iter_mut().zip(x.iter().zip(tag)) {
            *cell = (x.wrapping_sub(Tag(tag).half()) >> shift).wrapping_sub(first) as u32;
        }

        // Count each cell, add the counts up to where it ends, and fill it backwards to where it starts.
        let starts = room(&mut self.starts, count + 1);
        starts.fill(0);
        for &cell in &*cells {
            starts[cell as usize] = starts[cell as usize].wrapping_add(1);
        }
        let mut total = 0_u32;
        for start in starts.iter_mut() {
            total = total.wrapping_add(*start);
            *start = total;
        }
        let members = room(&mut self.sorted[3], len + PADDING);
        for (&cell, member) in cells.iter().zip(0..len as i32) {
            let start = &mut starts[cell as usize];
            let to = start.wrapping_sub(1);
            *start = to;
            members[to as usize] = member;
        }
        Cells { shift, first, count, largest_half }
    }

    /// Scattering one column and gathering three beats scattering four.
    #[inline(always)]
    fn fill_columns(&mut self) {
        let len = self.members.len;
        // With all columns cut to one length, one bounds check serves them all.
        let [x, y, tag] = &self.members.columns;
        let x = &x[..len];
        let y = &y[..len];
        let tag = &tag[..len];
        let [to_x, to_y, to_tag, members] = &mut self.sorted;
        let to_x = room(to_x, len + PADDING);
        let to_y = room(to_y, len + PADDING);
        let to_tag = room(to_tag, len + PADDING);
        let places = to_x.iter_mut().zip(&mut *to_y).zip(&mut *to_tag);
        for (((to_x, to_y), to_tag), &member) in places.zip(&members[..len]) {
            let member = member as u32 as usize;
            *to_x = x[member];
            *to_y = y[member];
            *to_tag = tag[member];
        }
        to_x[len..].fill(PADDING_X);
        to_tag[len..].fill(0);
        to_y[len..].fill(0);
    }
}

impl Nearby<'_> {
    /// The sorted animals whose centres may be within `range` of `x`, which is inside the world.
    #[inline(always)]
    pub fn around(&self, x: i32, range: i32) -> Range<usize> {
        let Cells { shift, first, count, largest_half } = self.cells;
        let start =
            |cell: i32| self.starts[(cell - first).clamp(0, count as i32) as usize] as usize;
        start((x - range - largest_half) >> shift)..start(((x + range) >> shift) + 1)
    }

    /// The sorted animals that share a cell with one.
    pub fn cell_of(&self, index: usize) -> Range<usize> {
        let left = self.x[index] - Tag(self.tag[index]).half();
        let cell = ((left >> self.cells.shift) - self.cells.first) as usize;
        self.starts[cell] as usize..self.starts[cell + 1] as usize
    }

    /// The sorted animals that may touch a box.
    #[inline(always)]
    pub fn touching(&self, x: i32, half: i32) -> Range<usize> {
        self.around(x, half + self.cells.largest_half)
    }

    /// Where a sorted animal is stored.
    #[inline]
    pub fn place(&self, index: usize) -> Place {
        place_of(self.member[index] as usize, self.strip, self.own.x.len(), self.visitors)
    }

    #[inline]
    pub fn id(&self, index: usize) -> u64 {
        let (strip, slot) = self.place(index).indices();
        self.all[strip].id[slot]
    }
}
