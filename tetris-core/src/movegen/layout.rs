//! The ways to hold one row of one or more boards, a bit a column.

use std::marker::PhantomData;
use std::ops::{BitAnd, BitOr, BitXor, Not, Shl, Shr};

use fearless_simd::{Simd, SimdIntElement, prelude::*, u16x32, u32x16};

pub(super) trait Layout: Copy {
    /// A row in memory.
    type Stored: Copy;
    /// A row in a register.
    type Row: Copy
        + BitAnd<Output = Self::Row>
        + BitOr<Output = Self::Row>
        + BitXor<Output = Self::Row>
        + Not<Output = Self::Row>
        + Shl<u32, Output = Self::Row>
        + Shr<u32, Output = Self::Row>;
    /// The most columns that a row holds.
    const COLS: u32;

    fn load(self, stored: &Self::Stored) -> Self::Row;
    fn store(row: Self::Row) -> Self::Stored;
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
    fn store(row: u32) -> u32 {
        row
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

/// A lane of a 512-bit vector: 32 boards of up to 16 columns, or 16 wider ones.
pub(super) trait Word: SimdIntElement + Into<u32> {
    const LANES: usize;
    type Lanes: Copy + Default + AsRef<[Self]> + AsMut<[Self]>;
    type Vector<S: Simd>: SimdInt<S, Element = Self, Array = Self::Lanes>;

    fn truncate(bits: u32) -> Self;
}

macro_rules! word {
    ($word:ty, $lanes:literal, $vector:ident) => {
        impl Word for $word {
            const LANES: usize = $lanes;
            type Lanes = [Self; $lanes];
            type Vector<S: Simd> = $vector<S>;

            #[inline(always)]
            fn truncate(bits: u32) -> Self {
                bits as Self
            }
        }
    };
}
word!(u16, 32, u16x32);
word!(u32, 16, u32x16);

/// A board in each lane of a vector.
#[derive(Clone, Copy)]
pub(super) struct SideBySide<S, W>(pub S, pub PhantomData<W>);

impl<S: Simd, W: Word> Layout for SideBySide<S, W> {
    type Stored = W::Lanes;
    type Row = W::Vector<S>;
    const COLS: u32 = W::BITS as u32;

    #[inline(always)]
    fn load(self, stored: &W::Lanes) -> Self::Row {
        Self::Row::load_array_ref(self.0, stored)
    }
    #[inline(always)]
    fn store(row: Self::Row) -> W::Lanes {
        row.to_array()
    }
    #[inline(always)]
    fn splat(self, bits: u32) -> Self::Row {
        Self::Row::splat(self.0, W::truncate(bits))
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
