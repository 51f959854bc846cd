//! The ways to hold one band of one or more boards.

use std::ops::{BitAnd, BitAndAssign, BitOr, BitOrAssign, BitXor, Not, Range, Shl, Shr};

use fearless_simd::{Simd, prelude::*};

/// A band in a register. No bit ever moves from one board to another, so the same code serves one
/// board or many.
pub(super) trait Word:
    Copy
    + BitAnd<Output = Self>
    + BitAndAssign
    + BitOr<Output = Self>
    + BitOrAssign
    + BitXor<Output = Self>
    + Not<Output = Self>
    + Shl<u32, Output = Self>
    + Shr<u32, Output = Self>
{
}

impl<T> Word for T where
    T: Copy
        + BitAnd<Output = Self>
        + BitAndAssign
        + BitOr<Output = Self>
        + BitOrAssign
        + BitXor<Output = Self>
        + Not<Output = Self>
        + Shl<u32, Output = Self>
        + Shr<u32, Output = Self>
{
}

/// The few other operations that the search needs.
pub(super) trait Layout: Copy {
    /// A band in memory.
    type Stored: Copy;
    type Word: Word;

    fn load(self, stored: &Self::Stored) -> Self::Word;
    fn store(self, stored: &mut Self::Stored, word: Self::Word);
    /// The same bits for every board.
    fn splat(self, bits: u64) -> Self::Word;
    /// Whether any board has any bit set.
    fn any(word: Self::Word) -> bool;
}

/// One board, in a plain word.
#[derive(Clone, Copy)]
pub(super) struct Single;

impl Layout for Single {
    type Stored = u64;
    type Word = u64;

    #[inline(always)]
    fn load(self, stored: &u64) -> u64 {
        *stored
    }
    #[inline(always)]
    fn store(self, stored: &mut u64, word: u64) {
        *stored = word;
    }
    #[inline(always)]
    fn splat(self, bits: u64) -> u64 {
        bits
    }
    #[inline(always)]
    fn any(word: u64) -> bool {
        word != 0
    }
}

/// The boards whose bands share a cache line.
pub(super) const LINE: usize = 8;

/// The same band of that many boards.
#[derive(Clone, Copy, Default)]
#[repr(align(64))]
pub(super) struct Line(pub [u64; LINE]);

/// As many of a line's boards as fit in one of this CPU's vectors. With AVX-512 that is all of them.
#[derive(Clone, Copy)]
pub(super) struct SideBySide<S> {
    pub simd: S,
    /// The board in the first lane.
    pub first: usize,
}

impl<S: Simd> SideBySide<S> {
    pub const LEN: usize = S::u64s::LEN;

    /// Its place in a line.
    #[inline(always)]
    fn lanes(self) -> Range<usize> {
        // Rounding down changes nothing, but spares every load a bounds check.
        let first = self.first % LINE / Self::LEN * Self::LEN;
        first..first + Self::LEN
    }
}

impl<S: Simd> Layout for SideBySide<S> {
    type Stored = Line;
    type Word = S::u64s;

    #[inline(always)]
    fn load(self, stored: &Line) -> S::u64s {
        S::u64s::from_slice(self.simd, &stored.0[self.lanes()])
    }
    #[inline(always)]
    fn store(self, stored: &mut Line, word: S::u64s) {
        word.store_slice(&mut stored.0[self.lanes()]);
    }
    #[inline(always)]
    fn splat(self, bits: u64) -> S::u64s {
        S::u64s::splat(self.simd, bits)
    }
    #[inline(always)]
    fn any(word: S::u64s) -> bool {
        word.simd_eq(0).any_false()
    }
}
