//! The spins of a finished search's placements. Only the last move decides a spin, so this looks at
//! each move that can end on a placement.

use super::keys::Position;
use super::layout::Single;
use super::search::Search;
use super::start::Start;
use crate::board::Board;
use crate::piece::{Orientation, Piece, Turn};
use crate::rules::Rules;
use crate::spin::{CORNERS, Spin, UPGRADING_TRY};

/// The positions that can score no spin, a mini and a full spin.
pub(super) type BySpin = [u64; 3];

/// What a turn that ends on each position would score. A position that is in neither is no spin.
#[derive(Default)]
struct Tight {
    /// A T with three corners.
    cornered: u64,
    /// Those of them with both corners beside its point.
    pointed: u64,
    immobile: u64,
}

impl<const N: usize> Search<'_, Single, N> {
    /// Hands `keep` the resting positions by spin, for each band and orientation. `spin_so_far` is
    /// what the piece has earned at its start.
    #[inline(always)]
    pub fn spins(
        &self,
        rules: &Rules,
        board: &Board,
        start: &Start,
        spin_so_far: Spin,
        mut keep: impl FnMut(usize, usize, BySpin),
    ) {
        let piece = start.from.piece;
        let empty = |band: usize| {
            let is_inside = band * self.grid().rows < start.ceiling;
            if is_inside {
                start.cells(self.grid(), band) & !self.grid().pack(board, band)
            } else {
                0
            }
        };
        let counts_corners = rules.spins.counts_corners(piece);
        // The empty cells from the band below to the third one up.
        let mut cells = [0; 5];
        for band in 0..start.resting_bands {
            if counts_corners {
                cells[0] = cells[1];
                for (up, cells) in cells[1..].iter_mut().take(self.grid().margin() + 1).enumerate()
                {
                    *cells = empty(band + up);
                }
            }
            unroll!(o in [0, 1, 2, 3] {
                let orientation = Orientation::from_quarters(o);
                let resting = self.resting(band, o);
                let mut tight = Tight::default();
                if counts_corners {
                    self.find_corners(&cells, orientation, &mut tight);
                }
                if rules.spins.counts_immobility(piece) {
                    let sideways = self.fits_at(band, o, -1, 0) | self.fits_at(band, o, 1, 0);
                    tight.immobile = !(sideways | self.fits_at(band, o, 0, 1));
                }
                let spinning = resting & (tight.cornered | tight.immobile);
                let mut by_spin = [resting & !spinning, 0, 0];
                if spinning != 0 {
                    let from = Position { at: start.from, spin: spin_so_far };
                    self.add_arrivals(rules, from, (band, orientation), spinning, &tight, &mut by_spin);
                }
                keep(band, piece.canonical_orientation(orientation) as usize, by_spin);
            });
        }
    }

    #[inline(always)]
    fn find_corners(&self, cells: &[u64; 5], orientation: Orientation, tight: &mut Tight) {
        let shape = Piece::T.shape(orientation);
        let mut filled = [0; 4];
        unroll!(i in [0, 1, 2, 3] {
            let (dx, dy) = CORNERS[(orientation as usize + i) % 4];
            let empty = |up: isize| cells[(up + 1) as usize];
            filled[i] = !self.grid().look_fixed(empty, dx - shape.left, dy - shape.bottom);
        });
        let [front_left, front_right, back_right, back_left] = filled;
        tight.pointed = front_left & front_right & (back_left | back_right);
        tight.cornered = tight.pointed | back_left & back_right & (front_left | front_right);
    }

    /// Sorts the ways to the `spinning` positions of one band and orientation.
    #[inline(always)]
    fn add_arrivals(
        &self,
        rules: &Rules,
        start: Position,
        (band, to): (usize, Orientation),
        spinning: u64,
        tight: &Tight,
        by_spin: &mut BySpin,
    ) {
        let o = to as usize;
        let sideways = self.reached_at(band, o, -1, 0) | self.reached_at(band, o, 1, 0);
        by_spin[Spin::None as usize] |= spinning & (sideways | self.reached_at(band, o, 0, 1));

        let (start_band, row) = self.grid().locate(start.at.bottom() as usize);
        if start_band == band && start.at.orientation == to {
            by_spin[start.spin as usize] |= spinning & 1 << (row + start.at.left() as u32);
        }

        for turn in Turn::ALL {
            let from = to.turned(turn);
            let tries = rules.kicks.table().tries(start.at.piece, from, to);
            for attempt in 0..tries.len() {
                let arrivals = self.kicked(&tries[..=attempt], from, to, band, spinning);
                let full = if attempt == UPGRADING_TRY { tight.cornered } else { tight.pointed };
                by_spin[Spin::Mini as usize] |= arrivals & !full;
                by_spin[Spin::Full as usize] |= arrivals & full;
            }
        }
    }
}
