use crate::board::MAX_HEIGHT;
use crate::piece::{Orientation, Piece};
use crate::placement::Placement;

/// The placements of one piece on one board, as an iterator that does not allocate.
///
/// Each set of cells comes once, in its [canonical](Placement::canonical) form. The order is fixed:
/// by the centre's row from the floor, then by orientation, then by column.
#[derive(Clone, Debug)]
pub struct Placements {
    piece: Piece,
    /// Bit `32 * orientation + x` of row `y` is set for a placement with its centre at `(x, y)`.
    rows: [u128; MAX_HEIGHT],
    /// Bit `y` is set while row `y` has placements.
    occupied: u64,
}

impl Placements {
    pub(crate) fn none() -> Self {
        Self::new(Piece::T, std::iter::empty())
    }

    /// From each row's masks of centres, by orientation.
    #[inline(always)]
    pub(super) fn new(piece: Piece, rows: impl Iterator<Item = [u32; 4]>) -> Self {
        let mut placements = Self { piece, rows: [0; _], occupied: 0 };
        for (y, (row, masks)) in placements.rows.iter_mut().zip(rows).enumerate() {
            *row = masks.iter().rev().fold(0, |row, &mask| row << 32 | u128::from(mask));
            placements.occupied |= u64::from(*row != 0) << y;
        }
        placements
    }
}

impl Iterator for Placements {
    type Item = Placement;

    #[inline(always)]
    fn next(&mut self) -> Option<Placement> {
        let y = self.occupied.trailing_zeros();
        let row = self.rows.get_mut(y as usize)?;
        let bit = row.trailing_zeros() as usize;
        *row &= *row - 1;
        self.occupied ^= u64::from(*row == 0) << y;
        let orientation = Orientation::ALL[bit / 32 % 4];
        Some(Placement { piece: self.piece, orientation, x: (bit % 32) as i8, y: y as i8 })
    }

    fn size_hint(&self) -> (usize, Option<usize>) {
        let rows = &self.rows[..self.occupied.checked_ilog2().map_or(0, |y| y as usize + 1)];
        let left = rows.iter().map(|row| row.count_ones() as usize).sum();
        (left, Some(left))
    }

    fn count(self) -> usize {
        self.len()
    }
}

impl ExactSizeIterator for Placements {}
