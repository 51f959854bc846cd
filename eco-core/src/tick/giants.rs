//! The few animals that are far larger than the room between the others.
//!
//! A fringe that was wide enough for them would make every strip copy many times its own animals. So
//! a strip takes only two more kinds of visitor: giants that reach it, and what its own giants cover.

use std::ops::Range;

use super::neighbourhood::{Members, Site};
use crate::body::Tag;
use crate::lanes::rare_matches;
use crate::strips::{Place, Reach, Shown, Strips, strips_between};

/// A strip notes where its giants stand in at most this many cells from left to right.
const MAX_CELLS: i32 = 4096;

/// Lists the giants, in order of strip.
pub(super) fn list(reach: Reach, shown: &[Shown], giants: &mut Vec<Place>) {
    giants.clear();
    if reach.has_giants() {
        for (strip, shown) in shown.iter().enumerate() {
            let slots = rare_matches(&shown.tag, |&tag| Tag(tag).half() > reach.common_half);
            giants.extend(slots.map(|slot| Place::new(strip, slot)));
        }
    }
}

fn giants_of<'a>(site: &Site<'a>, strip: usize) -> impl Iterator<Item = Giant> + Clone + use<'a> {
    let from = |strip: usize| site.giants.partition_point(|place| (place.strip as usize) < strip);
    let shown = &site.shown[strip];
    site.giants[from(strip)..from(strip + 1)].iter().map(|place| {
        let slot = place.slot as usize;
        Giant { slot, x: shown.x[slot], y: shown.y[slot], half: Tag(shown.tag[slot]).half() }
    })
}

struct Giant {
    slot: usize,
    x: i32,
    y: i32,
    half: i32,
}

#[derive(Debug, Default)]
pub(super) struct GiantSearch {
    /// For each cell, whether an animal there may touch one of the strip's giants.
    is_covered: Vec<bool>,
}

impl GiantSearch {
    /// Adds the visitors that giants call for. Those whose y is in `gathered` are members already.
    pub fn add_visitors(
        &mut self,
        site: &Site,
        strip: usize,
        gathered: Range<i32>,
        members: &mut Members,
        slots: &mut Vec<i32>,
    ) {
        let Site { space, reach, height, .. } = *site;
        let (top, bottom) = Strips::span(height, strip);
        let bottom = bottom.min(space.y.length);
        let own_half = giants_of(site, strip).map(|it| it.half).fold(reach.common_half, i32::max);
        let far = own_half + reach.largest_half;
        for (next, shift) in strips_between(space.y, height, (top - far, bottom + far)) {
            slots.clear();
            for giant in giants_of(site, next) {
                let y = giant.y + shift;
                let reaches = y + giant.half + own_half > top && y - giant.half - own_half < bottom;
                if reaches && !gathered.contains(&y) {
                    slots.push(giant.slot as i32);
                }
            }
            members.add(&site.shown[next], next, slots, shift);
        }
        if own_half > reach.common_half {
            self.add_the_covered(site, strip, gathered, members, slots);
        }
    }

    fn add_the_covered(
        &mut self,
        site: &Site,
        strip: usize,
        gathered: Range<i32>,
        members: &mut Members,
        slots: &mut Vec<i32>,
    ) {
        let Site { space, reach, height, .. } = *site;
        let width = space.x.length;
        let cell_shift = (width / MAX_CELLS).max(reach.largest_half / 8).ilog2() + 1;
        self.is_covered.clear();
        self.is_covered.resize((width >> cell_shift) as usize + 1, false);
        let mut top = i32::MAX;
        let mut bottom = i32::MIN;
        for giant in giants_of(site, strip) {
            let range = giant.half + reach.common_half;
            top = top.min(giant.y - range);
            bottom = bottom.max(giant.y + range);
            for shift in space.x.shifts() {
                let left = (giant.x + shift - range).max(0);
                let right = (giant.x + shift + range).min(width);
                if left <= right {
                    self.is_covered[(left >> cell_shift) as usize..=(right >> cell_shift) as usize]
                        .fill(true);
                }
            }
        }

        for (next, shift) in strips_between(space.y, height, (top, bottom)) {
            let shown = &site.shown[next];
            slots.clear();
            for (slot, &x) in shown.x.iter().enumerate() {
                if self.is_covered[(x >> cell_shift) as usize] {
                    let y = shown.y[slot] + shift;
                    let is_common = Tag(shown.tag[slot]).half() <= reach.common_half;
                    if is_common && (top..bottom).contains(&y) && !gathered.contains(&y) {
                        slots.push(slot as i32);
                    }
                }
            }
            members.add(shown, next, slots, shift);
        }
    }
}
