//! Finding every pair of overlapping boxes in a sorted neighbourhood.
//!
//! A vector of animals is compared with the same columns shifted by 1, 2, 3 and so on, until the animals
//! there start to the right of all of them. That needs no gathers, and one branch every few shifts.

use fearless_simd::prelude::*;

use super::neighbourhood::{Nearby, RIGHT_OF_ALL};
use crate::body::Tag;
use crate::lanes::{MAX_LANES, load, numbers, one_by_one, store_chosen};

/// Shifts between two looks at whether to stop.
const STRIDE: usize = 4;
/// Shifts whose results fit in one lane, a bit each.
const WINDOW: usize = 32;
/// Animals with overlaps that are collected before they are reported.
const BATCH: usize = 256;

/// Overlaps that wait to be reported: `first` overlaps `base + n` for each bit `n` of `bits`.
#[derive(Debug)]
pub(super) struct Sweep {
    first: [i32; BATCH + MAX_LANES],
    base: [i32; BATCH + MAX_LANES],
    bits: [i32; BATCH + MAX_LANES],
}

impl Default for Sweep {
    fn default() -> Self {
        Self { first: [0; _], base: [0; _], bits: [0; _] }
    }
}

#[derive(Clone, Copy)]
struct Columns<'a> {
    x: &'a [i32],
    y: &'a [i32],
    tag: &'a [i32],
    /// Takes a left edge to the start of its cell.
    cell_mask: i32,
}

impl Sweep {
    /// Reports each overlapping pair once, as indices into the sorted columns.
    #[inline(always)]
    pub fn for_each_pair<S: Simd>(
        &mut self,
        simd: S,
        nearby: &Nearby,
        mut report: impl FnMut(usize, usize),
    ) {
        if one_by_one(simd) {
            return for_each_pair_plainly(nearby, report);
        }
        // Finding and reporting take turns, so that the vector loop has no branch for each pair.
        let mut block = 0;
        let mut shift = 1;
        while block < nearby.len {
            let count = self.collect(simd, nearby, &mut block, &mut shift);
            for index in 0..count {
                let first = self.first[index] as usize;
                let base = self.base[index] as usize;
                let mut bits = self.bits[index] as u32;
                // Only animals with an overlap were collected, so there is at least one bit.
                loop {
                    report(first, base + bits.trailing_zeros() as usize);
                    bits &= bits - 1;
                    if bits == 0 {
                        break;
                    }
                }
            }
        }
    }

    /// Goes on from a block and a shift until the batch is full, and gives its length.
    #[inline(always)]
    fn collect<S: Simd>(
        &mut self,
        simd: S,
        nearby: &Nearby,
        block: &mut usize,
        shift: &mut usize,
    ) -> usize {
        // With all columns cut to one length, one bounds check serves them all.
        let Nearby { x, y, tag, len, cells, .. } = *nearby;
        let columns =
            Columns { x, y: &y[..x.len()], tag: &tag[..x.len()], cell_mask: -1 << cells.shift };
        let mut count = 0;
        while count < BATCH && *block < len {
            let (bits, finished) = overlaps(simd, columns, *block, *shift);
            let any = bits.simd_ne(0);
            let first = numbers(simd) + *block as i32;
            store_chosen::<S>(first, any, &mut self.first, count);
            store_chosen::<S>(first + *shift as i32, any, &mut self.base, count);
            store_chosen::<S>(bits, any, &mut self.bits, count);
            count += any.to_bitmask().count_ones() as usize;
            if finished {
                *block += S::i32s::LEN;
                *shift = 1;
            } else {
                *shift += WINDOW;
            }
        }
        count
    }
}

/// The same sweep, one pair at a time. It has `while` loops since it is for builds without optimisation.
fn for_each_pair_plainly(nearby: &Nearby, mut report: impl FnMut(usize, usize)) {
    let Nearby { x, y, tag, len, .. } = *nearby;
    let cell_mask = -1 << nearby.cells.shift;
    let mut first = 0;
    while first < len {
        let half = Tag(tag[first]).half();
        let mut other = first + 1;
        while other < len {
            let other_half = Tag(tag[other]).half();
            if (x[other] - other_half) & cell_mask >= x[first] + half {
                break;
            }
            let reach = half + other_half;
            if (y[other] - y[first]).abs() < reach && (x[other] - x[first]).abs() < reach {
                report(first, other);
            }
            other += 1;
        }
        first += 1;
    }
}

/// For each animal of a block, a bit for each shift of one window at which it overlaps the animal there,
/// and whether no later shift can find more.
#[inline(always)]
fn overlaps<S: Simd>(
    simd: S,
    columns: Columns,
    block: usize,
    first_shift: usize,
) -> (S::i32s, bool) {
    let x = load(simd, columns.x, block);
    let y = load(simd, columns.y, block);
    let half = load(simd, columns.tag, block) >> Tag::HALF_SHIFT;
    // The padding is further right still, so a block that runs into it finishes too.
    let right = (x + half).min(RIGHT_OF_ALL);

    let mut bits = S::i32s::splat(simd, 0);
    let mut bit = S::i32s::splat(simd, 1);
    for start in (block + first_shift..).step_by(STRIDE).take(WINDOW / STRIDE) {
        let others = start..start + STRIDE + S::i32s::LEN;
        let xs = &columns.x[others.clone()];
        let ys = &columns.y[others.clone()];
        let tags = &columns.tag[others];
        let mut left = x;
        for shift in 0..STRIDE {
            let other_x = load(simd, xs, shift);
            let other_half = load(simd, tags, shift) >> Tag::HALF_SHIFT;
            // Squares overlap when the larger of their two offsets is under their halves together.
            let distance = (other_x - x).abs().max((load(simd, ys, shift) - y).abs());
            bits = distance.simd_lt(half + other_half).select(bits | bit, bits);
            bit += bit;
            left = other_x - other_half;
        }
        // The order is only by cell, so a later animal may start as far left as this one's cell does.
        if (left & columns.cell_mask).simd_ge(right).all_true() {
            return (bits, true);
        }
    }
    (bits, false)
}
