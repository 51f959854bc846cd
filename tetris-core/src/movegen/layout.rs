//! The ways to hold one row of one or more boards, a bit a column.

use std::marker::PhantomData;
use std::ops::{BitAnd, BitAndAssign, BitOr, BitOrAssign, BitXor, Not, Range, Shl, Shr};

use fearless_simd::{Simd, SimdIntElement, prelude::*};

/// The few operations that the search needs. No bit ever moves from one board to another, so the
/// same code serves one board or many.
pub(super) trait Layout: Copy {
    /// A row in memory.
    type Stored: Copy;
    /// A row in a register.
    type Row: Copy
        + BitAnd<Output = Self::Row>
        + BitAndAssign
        + BitOrAssign
        + BitOr<Output = Self::Row>
        + BitXor<Output = Self::Row>
        + Not<Output = Self::Row>
        + Shl<u32, Output = Self::Row>
        + Shr<u32, Output = Self::Row>;
    /// The most columns that a row holds.
    const COLS: u32;

    fn load(self, stored: &Self::Stored) -> Self::Row;
    fn store(self, stored: &mut Self::Stored, row: Self::Row);
    /// The same bits for every board.
    fn splat(self, bits: u32) -> Self::Row;
    fn wrapping_add(a: Self::Row, b: Self::Row) -> Self::Row;
    /// Whether any board has any bit set.
    fn any(row: Self::Row) -> bool;
}

/// One board, in a plain word.
#[derive(Clone, Copy)]
pub(super) struct Single;

impl Layout for Single {
    type Stored = u32;
    type Row = u32;
    const COLS: u32 = 32;

    #[inline(always)]
    fn load(self, stored: &u32) -> u32 {
        *stored
    }
    #[inline(always)]
    fn store(self, stored: &mut u32, row: u32) {
        *stored = row;
    }
    #[inline(always)]
    fn splat(self, bits: u32) -> u32 {
        bits
    }
    #[inline(always)]
    fn wrapping_add(a: u32, b: u32) -> u32 {
        a.wrapping_add(b)
    }
    #[inline(always)]
    fn any(row: u32) -> bool {
        row != 0
    }
}

/// What holds one board's row in a batch: a `u16` for up to 16 columns, and otherwise a `u32`.
pub(super) trait Word: SimdIntElement + Into<u32> {
    /// How many boards fill a cache line of 64 bytes.
    const LANES: usize;
    /// The same row of all those boards.
    type Lanes: Copy + Default + AsRef<[Self]> + AsMut<[Self]>;
    /// As many of them as one register holds at this SIMD level.
    type Vector<S: Simd>: SimdInt<S, Element = Self>;

    fn truncate(bits: u32) -> Self;
}

macro_rules! word {
    ($word:ty, $lanes:literal, $vector:ident) => {
        impl Word for $word {
            const LANES: usize = $lanes;
            type Lanes = [Self; $lanes];
            type Vector<S: Simd> = S::$vector;

            #[inline(always)]
            fn truncate(bits: u32) -> Self {
                bits as Self
            }
        }
    };
}
word!(u16, 32, u16s);
word!(u32, 16, u32s);

/// As many of a cache line's boards as fit in one of this CPU's vectors. With AVX-512 that is all of
/// them. With narrower vectors, each part of the line is searched in turn.
#[derive(Clone, Copy)]
pub(super) struct SideBySide<S, W> {
    simd: S,
    part: usize,
    word: PhantomData<W>,
}

impl<S: Simd, W: Word> SideBySide<S, W> {
    const LEN: usize = W::Vector::<S>::LEN;

    /// The vectors that hold these boards.
    #[inline(always)]
    pub fn covering(simd: S, boards: Range<usize>) -> impl Iterator<Item = Self> {
        let parts = boards.start / Self::LEN..boards.end.div_ceil(Self::LEN);
        parts.map(move |part| Self { simd, part, word: PhantomData })
    }

    #[inline(always)]
    fn lanes(self) -> Range<usize> {
        // The remainder changes nothing, but spares every load a bounds check.
        let first = self.part % (W::LANES / Self::LEN) * Self::LEN;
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

impl<S: Simd, W: Word> Layout for SideBySide<S, W> {
    type Stored = W::Lanes;
    type Row = W::Vector<S>;
    const COLS: u32 = W::BITS as u32;

    #[inline(always)]
    fn load(self, stored: &W::Lanes) -> Self::Row {
        Self::Row::from_slice(self.simd, &stored.as_ref()[self.lanes()])
    }
    #[inline(always)]
    fn store(self, stored: &mut W::Lanes, row: Self::Row) {
        row.store_slice(&mut stored.as_mut()[self.lanes()]);
    }
    #[inline(always)]
    fn splat(self, bits: u32) -> Self::Row {
        Self::Row::splat(self.simd, W::truncate(bits))
    }
    #[inline(always)]
    fn wrapping_add(a: Self::Row, b: Self::Row) -> Self::Row {
        a + b
    }
    #[inline(always)]
    fn any(row: Self::Row) -> bool {
        row.simd_eq(W::default()).any_false()
    }
}
