//! Small tools for the vector loops. Each is inlined into a function compiled for one SIMD level.

use std::ops::Range;

use fearless_simd::prelude::*;

/// The most 32-bit lanes that any level has.
pub(crate) const MAX_LANES: usize = 16;

/// Whether to take one animal at a time. Without optimisation each vector operation is a stack of calls,
/// and plain loops are several times faster. The tests reach them through the fallback level.
#[inline(always)]
pub(crate) fn one_by_one<S: Simd>(simd: S) -> bool {
    cfg!(unoptimised) || cfg!(test) && simd.level().is_fallback()
}

#[inline(always)]
pub(crate) fn load<S: Simd>(simd: S, column: &[i32], at: usize) -> S::i32s {
    S::i32s::from_slice(simd, &column[at..at + S::i32s::LEN])
}

/// Each lane's number, counting from 0.
#[inline(always)]
pub(crate) fn numbers<S: Simd>(simd: S) -> S::i32s {
    S::i32s::from_fn(simd, |lane| lane as i32)
}

/// Writes the chosen lanes to `column` from `at` on. It needs room for all the lanes.
#[inline(always)]
pub(crate) fn store_chosen<S: Simd>(
    values: S::i32s,
    chosen: S::mask32s,
    column: &mut [i32],
    at: usize,
) {
    values.compress(chosen).store_slice(&mut column[at..at + S::i32s::LEN]);
}

/// The first `len` items of a scratch buffer, whose contents are stale. It grows with room to spare, so
/// a steady world stops allocating.
#[inline(always)]
pub(crate) fn room<T: Clone + Default>(buffer: &mut Vec<T>, len: usize) -> &mut [T] {
    if buffer.len() < len {
        buffer.resize(len + len / 4, T::default());
    }
    &mut buffer[..len]
}

/// The indices of the values that lie from `low` up to, but not including, `high`, once `mask` is applied.
/// The range wraps round, so with `high` below `low` it holds what lies outside the two.
#[inline(always)]
pub(crate) fn find<'a, S: Simd>(
    simd: S,
    column: &[i32],
    mask: i32,
    (low, high): (i32, i32),
    found: &'a mut Vec<i32>,
) -> &'a [i32] {
    let found = room(found, column.len() + MAX_LANES);
    // Seen as unsigned, what is below `low` is huge, so one comparison tests both ends.
    let span = high.wrapping_sub(low) as u32;
    let mut count = 0;
    let mut indices = numbers(simd);
    let in_blocks = if one_by_one(simd) { 0 } else { column.len() - column.len() % S::i32s::LEN };
    for block in column[..in_blocks].chunks_exact(S::i32s::LEN) {
        let inside = ((load(simd, block, 0) & mask) - low).cast_unsigned().simd_lt(span);
        store_chosen::<S>(indices, inside, found, count);
        count += inside.to_bitmask().count_ones() as usize;
        indices += S::i32s::LEN as i32;
    }
    // Without optimisation a `for` loop makes several calls for each item.
    let mut index = in_blocks;
    while index < column.len() {
        // Always write, and count only a match: there is no branch to mispredict.
        found[count] = index as i32;
        count += (((column[index] & mask).wrapping_sub(low) as u32) < span) as usize;
        index += 1;
    }
    &found[..count]
}

/// The indices of a column's matches, where they are rare. Whole blocks are ruled out without a branch,
/// which vectorises.
pub(crate) fn rare_matches<T>(
    column: &[T],
    matches: impl Fn(&T) -> bool + Copy,
) -> impl Iterator<Item = usize> {
    const BLOCK: usize = 32;
    let blocks =
        (0..column.len()).step_by(BLOCK).map(|start| start..column.len().min(start + BLOCK));
    let has_any = move |block: &Range<usize>| {
        column[block.clone()].iter().fold(false, |any, it| any | matches(it))
    };
    blocks.filter(has_any).flatten().filter(move |&index| matches(&column[index]))
}
