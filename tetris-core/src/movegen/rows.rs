//! The layouts whose tier is one row: of one board in a plain word, or of many in a vector.

use std::marker::PhantomData;
use std::ops::{Range, Shl};

use fearless_simd::{Simd, SimdIntElement, prelude::*};

use super::layout::{Layout, OneBoard, Packing};
use crate::board::MAX_HEIGHT;
use crate::rules::kick_table::{CORNER_REACH, Look, Shift};

const MARGIN: usize = CORNER_REACH as usize;
/// The rows of the tallest board, with the margins.
pub(super) const PADDED_ROWS: usize = MAX_HEIGHT + 2 * MARGIN;

/// One board of any width.
#[derive(Clone, Copy)]
pub(super) struct Row;

impl Layout for Row {
    type Stored = u32;
    type Word = u32;

    const ROWS: usize = 1;
    const MARGIN: usize = MARGIN;
    const IS_SPECIALISED: bool = true;

    #[inline(always)]
    fn load(self, stored: &u32) -> u32 {
        *stored
    }
    #[inline(always)]
    fn store(self, stored: &mut u32, word: u32) {
        *stored = word;
    }
    #[inline(always)]
    fn repeated(self, columns: u32) -> u32 {
        columns
    }
    #[inline(always)]
    fn only(self, x: u32, _row: usize) -> u32 {
        1 << x
    }
    #[inline(always)]
    fn any(word: u32) -> bool {
        word != 0
    }
    #[inline(always)]
    fn look(self, set: impl Fn(isize) -> u32, shift: Shift) -> u32 {
        look::<Self>(&set, &Look::new(shift))
    }
    #[inline(always)]
    fn looker(self, set: impl Fn(isize) -> u32) -> impl Fn(&Look) -> u32 {
        #[inline(always)]
        move |at| look::<Self>(&set, at)
    }
    #[inline(always)]
    fn spread(self, reached: &mut [u32], fits: &[u32]) {
        slide(self, reached, fits, u32::BITS, u32::wrapping_add);
    }
}

impl OneBoard for Row {
    const PACKING: &Packing = &Packing::BY_32;

    #[inline(always)]
    fn pack(self, tier: usize, word: u32, packed: &mut [u64]) {
        let (index, bit) = Self::PACKING.locate(0, tier);
        packed[index] |= u64::from(word) << bit;
    }

    #[inline(always)]
    fn count(self, word: u32) -> usize {
        word.count_ones() as usize
    }
}

/// What holds one board's row in a batch: a `u16` for up to 16 columns, and otherwise a `u32`.
pub(super) trait Lane: SimdIntElement + Into<u32> {
    /// How many boards fill a cache line of 64 bytes.
    const PER_LINE: usize;
    const PACKING: &Packing;
    /// The same row of all those boards.
    type Line: Copy + Default + AsRef<[Self]> + AsMut<[Self]>;
    /// As many of them as one register holds at this SIMD level.
    type Vector<S: Simd>: SimdInt<S, Element = Self>;

    fn truncate(bits: u32) -> Self;
}

macro_rules! lane {
    ($lane:ty, $per_line:literal, $packing:ident, $vector:ident) => {
        impl Lane for $lane {
            const PER_LINE: usize = $per_line;
            const PACKING: &Packing = &Packing::$packing;
            type Line = [Self; $per_line];
            type Vector<S: Simd> = S::$vector;

            #[inline(always)]
            fn truncate(bits: u32) -> Self {
                bits as Self
            }
        }
    };
}
lane!(u16, 32, BY_16, u16s);
lane!(u32, 16, BY_32, u32s);

/// As many of a cache line's boards as fit in one of this CPU's vectors. With AVX-512 that is all of
/// them. With narrower vectors, each part of the line is searched in turn.
#[derive(Clone, Copy)]
pub(super) struct SideBySide<S, W> {
    simd: S,
    part: usize,
    lane: PhantomData<W>,
}

impl<S: Simd, W: Lane> SideBySide<S, W> {
    const LEN: usize = W::Vector::<S>::LEN;

    /// The vectors that hold these boards.
    #[inline(always)]
    pub fn covering(simd: S, boards: Range<usize>) -> impl Iterator<Item = Self> {
        let parts = boards.start / Self::LEN..boards.end.div_ceil(Self::LEN);
        parts.map(move |part| Self { simd, part, lane: PhantomData })
    }

    /// The first vector of a line, whose place is a constant.
    #[inline(always)]
    pub fn first(self) -> Self {
        Self { part: 0, ..self }
    }

    #[inline(always)]
    fn lanes(self) -> Range<usize> {
        // The remainder changes nothing, but spares every load a bounds check.
        let first = self.part % (W::PER_LINE / Self::LEN) * Self::LEN;
        first..first + Self::LEN
    }

    /// Which lanes hold board `first` or a later one.
    #[inline(always)]
    pub fn lanes_from(self, first: usize) -> <W::Vector<S> as SimdBase<S>>::Mask {
        let lane_numbers = W::Vector::from_fn(self.simd, |i| W::truncate(i as u32));
        let boards = lane_numbers + W::truncate(self.lanes().start as u32);
        boards.simd_ge(W::truncate(first as u32))
    }
}

impl<S: Simd, W: Lane> Layout for SideBySide<S, W> {
    type Stored = W::Line;
    type Word = W::Vector<S>;

    const ROWS: usize = 1;
    const MARGIN: usize = MARGIN;
    // Boards of over 16 columns and x86 CPUs without AVX2 are too rare to be worth the build time.
    const IS_SPECIALISED: bool = W::BITS == 16 && (Self::LEN > 8 || !cfg!(target_arch = "x86_64"));

    #[inline(always)]
    fn load(self, stored: &W::Line) -> Self::Word {
        Self::Word::from_slice(self.simd, &stored.as_ref()[self.lanes()])
    }
    #[inline(always)]
    fn store(self, stored: &mut W::Line, word: Self::Word) {
        word.store_slice(&mut stored.as_mut()[self.lanes()]);
    }
    #[inline(always)]
    fn repeated(self, columns: u32) -> Self::Word {
        Self::Word::splat(self.simd, W::truncate(columns))
    }
    #[inline(always)]
    fn only(self, x: u32, _row: usize) -> Self::Word {
        self.repeated(1 << x)
    }
    #[inline(always)]
    fn any(word: Self::Word) -> bool {
        word.simd_eq(W::default()).any_false()
    }
    #[inline(always)]
    fn look(self, set: impl Fn(isize) -> Self::Word, shift: Shift) -> Self::Word {
        look::<Self>(&set, &Look::new(shift))
    }
    #[inline(always)]
    fn looker(self, set: impl Fn(isize) -> Self::Word) -> impl Fn(&Look) -> Self::Word {
        #[inline(always)]
        move |at| look::<Self>(&set, at)
    }
    #[inline(always)]
    fn spread(self, reached: &mut [Self::Word], fits: &[Self::Word]) {
        slide(
            self,
            reached,
            fits,
            W::BITS as u32,
            #[inline(always)]
            |a, b| a + b,
        );
    }
}

#[inline(always)]
fn look<L: Layout<Word: Shl<u32, Output = L::Word>>>(
    set: &impl Fn(isize) -> L::Word,
    at: &Look,
) -> L::Word {
    set(at.up.into()) << at.left.into() >> at.right.into()
}

/// Adds every position that the piece can slide to, in a row of up to `columns`.
#[cfg_attr(not(all(target_family = "wasm", debug_assertions)), inline(always))]
fn slide<L: Layout<Word: Shl<u32, Output = L::Word>>>(
    layout: L,
    reached: &mut [L::Word],
    fits: &[L::Word],
    columns: u32,
    wrapping_add: impl Fn(L::Word, L::Word) -> L::Word,
) {
    // Sliding finds something new only under an overhang, so most rows skip it.
    let mut one_step_away = layout.repeated(0);
    for (&reached, &fits) in reached.iter().zip(fits) {
        one_step_away |= (reached << 1 | reached >> 1) & (fits ^ reached);
    }
    if !L::any(one_step_away) {
        return;
    }
    for (reached, &fits) in reached.iter_mut().zip(fits) {
        // Adding a position to a run of ones carries through the run, and flips each bit on the way.
        let rightwards = (wrapping_add(fits, *reached) ^ fits) & fits;

        // No carry runs the other way, so go 1 column, then 2, then 4, and so on. `open` holds the
        // columns that start a run at least as long as the next jump.
        let mut open = fits;
        for doublings in 0..columns.ilog2() {
            let jump = 1 << doublings;
            *reached |= open & (*reached >> jump);
            open = open & (open >> jump);
        }
        *reached |= rightwards;
    }
}
