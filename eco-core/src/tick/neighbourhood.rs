//! One strip's animals and those within reach of it, sorted from left to right.
//!
//! It is rebuilt on every tick in a worker's scratch space, with a counting sort on narrow cells. The
//! animals of the next strips are copied in, so a strip can judge all of its own animals alone.

use fearless_simd::Simd;

use crate::body::Tag;
use crate::lanes::{MAX_LANES, find, room};
use crate::rules::Rules;
use crate::strips::{Place, Shown, beside};

/// The sorted columns end in this many boxes of no size, far to the right, so that vector loops may overrun.
pub(super) const PADDING: usize = 3 * MAX_LANES;
/// No animal is further right than this, and the padding is.
pub(super) const RIGHT_OF_ALL: i32 = 1 << 30;

#[derive(Debug, Default)]
pub(super) struct Neighbourhood {
    visitors: Vec<Place>,
    /// The x, y and tag of each member.
    gathered: [Vec<i32>; 3],
    cells: Vec<u32>,
    starts: Vec<u32>,
    /// The same in sorted order, and then which member each is.
    sorted: [Vec<i32>; 4],
}

/// A finished survey. A `member` below the strip's length is a slot of the strip; the rest are visitors.
pub(super) struct Nearby<'a> {
    pub strip: usize,
    pub own: &'a Shown,
    all: &'a [Shown],
    visitors: &'a [Place],
    /// The number of animals, without the padding.
    pub len: usize,
    pub x: &'a [i32],
    pub y: &'a [i32],
    pub tag: &'a [i32],
    pub member: &'a [i32],
    /// Animals are in order of `left edge >> cell_shift`.
    pub cell_shift: u32,
    first_cell: i32,
    /// Where each cell's animals begin, and then where the last cell's end.
    starts: &'a [u32],
}

impl Neighbourhood {
    #[inline(always)]
    pub fn survey<'a, S: Simd>(
        &'a mut self,
        simd: S,
        rules: &Rules,
        all: &'a [Shown],
        strip: usize,
        (top, bottom): (i32, i32),
        found: &mut Vec<i32>,
    ) -> Nearby<'a> {
        let own = &all[strip];
        let mut len = own.x.len();
        for (gathered, column) in self.gathered.iter_mut().zip([&own.x, &own.y, &own.tag]) {
            room(gathered, len).copy_from_slice(column);
        }
        self.visitors.clear();
        for next in beside(strip) {
            let Some(shown) = all.get(next) else { continue };
            let within_reach = (top - rules.reach, bottom.saturating_add(rules.reach));
            let slots = find(simd, &shown.y, !0, within_reach, found);
            self.visitors.extend(slots.iter().map(|&slot| Place::new(next, slot as usize)));
            for (gathered, column) in self.gathered.iter_mut().zip([&shown.x, &shown.y, &shown.tag])
            {
                let copies = &mut room(gathered, len + slots.len())[len..];
                for (copy, &slot) in copies.iter_mut().zip(slots) {
                    *copy = column[slot as usize];
                }
            }
            len += slots.len();
        }

        let (cell_shift, first_cell, cell_count) = self.sort(len, rules.largest_half);
        let [x, y, tag, member] = self.sorted.each_ref().map(|column| &column[..len + PADDING]);
        let visitors = &self.visitors;
        let starts = &self.starts[..=cell_count];
        Nearby { strip, own, all, visitors, len, x, y, tag, member, cell_shift, first_cell, starts }
    }

    /// Gives the cells' width as a shift, the first cell and the number of cells.
    #[inline(always)]
    fn sort(&mut self, len: usize, largest_half: i32) -> (u32, i32, usize) {
        let [x, y, tag] = self.gathered.each_ref().map(|column| &column[..len]);

        // Cells span only the ground that has animals on it, and hold one or two each.
        let mut low = i32::MAX;
        let mut high = 0;
        for &x in x {
            low = low.min(x);
            high = high.max(x);
        }
        let low = (low - largest_half).max(0);
        let shift = ((high - low) as u32 / len as u32).next_power_of_two().ilog2();
        let first_cell = low >> shift;
        let cell_count = ((high >> shift) - first_cell) as usize + 1;
        let cells = room(&mut self.cells, len);
        for (cell, (&x, &tag)) in cells.iter_mut().zip(x.iter().zip(tag)) {
            *cell = (x.wrapping_sub(Tag(tag).half()) >> shift).wrapping_sub(first_cell) as u32;
        }

        // Count each cell, add the counts up to where it ends, and fill it backwards to where it starts.
        let starts = room(&mut self.starts, cell_count + 1);
        starts.fill(0);
        for &cell in &*cells {
            starts[cell as usize] = starts[cell as usize].wrapping_add(1);
        }
        let mut total = 0_u32;
        for start in starts.iter_mut() {
            total = total.wrapping_add(*start);
            *start = total;
        }
        let [to_x, to_y, to_tag, members] = &mut self.sorted;
        let members = room(members, len + PADDING);
        for (&cell, member) in cells.iter().zip(0..len as i32) {
            let start = &mut starts[cell as usize];
            *start = start.wrapping_sub(1);
            members[*start as usize] = member;
        }

        // Scattering one column and gathering three beats scattering four.
        let to_x = room(to_x, len + PADDING);
        let to_y = room(to_y, len + PADDING);
        let to_tag = room(to_tag, len + PADDING);
        for to in 0..len {
            let member = members[to] as usize;
            to_x[to] = x[member];
            to_y[to] = y[member];
            to_tag[to] = tag[member];
        }
        to_x[len..].fill(i32::MAX);
        to_tag[len..].fill(0);
        to_y[len..].fill(0);
        (shift, first_cell, cell_count)
    }
}

impl Nearby<'_> {
    /// The sorted animals whose left edge may lie from `left` to `right`.
    #[inline(always)]
    pub fn between(&self, left: i32, right: i32) -> std::ops::Range<usize> {
        let last = self.starts.len() as i32 - 1;
        let start = |cell: i32| self.starts[cell.clamp(0, last) as usize] as usize;
        let cell = |x: i32| (x.clamp(0, RIGHT_OF_ALL) >> self.cell_shift) - self.first_cell;
        start(cell(left))..start(cell(right) + 1)
    }

    /// Where a sorted animal is stored.
    pub fn place(&self, index: usize) -> Place {
        let member = self.member[index] as usize;
        match member.checked_sub(self.own.x.len()) {
            Some(visitor) => self.visitors[visitor],
            None => Place::new(self.strip, member),
        }
    }

    pub fn id(&self, index: usize) -> u64 {
        let (strip, slot) = self.place(index).indices();
        self.all[strip].id[slot]
    }
}
