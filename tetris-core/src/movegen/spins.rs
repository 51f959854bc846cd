//! The spins of a finished search's placements. Only the last move decides a spin, so this looks at
//! each move that can end on a placement.

use super::keys::Position;
use super::layout::Layout;
use super::search::{Cells, Search};
use super::start::Start;
use crate::piece::{Orientation, Piece};
use crate::rules::Rules;
use crate::spin::{CORNERS, Spin, UPGRADING_TRY};

/// Positions of one tier and orientation, by what a turn that ends there would score.
struct Tight<W> {
    /// Any spin.
    spinning: W,
    /// A full spin, after the try that upgrades a mini: a T with three corners.
    cornered: W,
    /// A full spin after any try: both corners beside the T's point are among the three.
    pointed: W,
}

impl<L: Layout, const N: usize> Search<'_, L, N> {
    /// Hands `keep` the resting positions that can score no spin, a mini and a full spin, for each
    /// tier and orientation. `so_far` is what the piece has earned at its start.
    #[inline(always)]
    pub fn keep_spins(
        &self,
        rules: &Rules,
        start: &Start,
        cells: &impl Cells<L>,
        so_far: Spin,
        mut keep: impl FnMut(usize, usize, [L::Word; 3]),
    ) {
        let piece = start.from.piece;
        let nothing = self.layout.repeated(0);
        for tier in 0..Self::tiers(start.resting_rows) {
            unroll!(o in [0, 1, 2, 3] {
                let to = Orientation::from_quarters(o);
                let mut tight = Tight { spinning: nothing, cornered: nothing, pointed: nothing };
                if rules.spins.counts_corners(piece) {
                    tight = self.corners(cells, tier, to);
                }
                if rules.spins.counts_immobility(piece) {
                    let sideways = self.fits_at(tier, o, (-1, 0)) | self.fits_at(tier, o, (1, 0));
                    tight.spinning |= !(sideways | self.fits_at(tier, o, (0, 1)));
                }
                let resting = self.resting(tier, o);
                tight.spinning = tight.spinning & resting;

                let mut by_spin = [resting ^ tight.spinning, nothing, nothing];
                if L::any(tight.spinning) {
                    let from = Position { at: start.from, spin: so_far };
                    self.add_arrivals(rules, from, tier, to, &tight, &mut by_spin);
                }
                keep(tier, piece.canonical_orientation(to) as usize, by_spin);
            });
        }
    }

    #[inline(always)]
    fn corners(
        &self,
        cells: &impl Cells<L>,
        tier: usize,
        orientation: Orientation,
    ) -> Tight<L::Word> {
        let shape = Piece::T.shape(orientation);
        let nothing = self.layout.repeated(0);
        let mut filled = [nothing; 4];
        unroll!(i in [0, 1, 2, 3] {
            let (dx, dy) = CORNERS[(orientation as usize + i) % 4];
            filled[i] = !self.layout.look(
                #[inline(always)]
                |up| match tier.checked_add_signed(up) {
                    Some(tier) => cells.empty(tier),
                    None => nothing,
                },
                (dx - shape.left, dy - shape.bottom),
            );
        });
        let [front_left, front_right, back_right, back_left] = filled;
        let pointed = front_left & front_right & (back_left | back_right);
        let cornered = pointed | back_left & back_right & (front_left | front_right);
        Tight { spinning: cornered, cornered, pointed }
    }

    /// Sorts the ways to the spinning positions by what they score.
    #[inline(always)]
    fn add_arrivals(
        &self,
        rules: &Rules,
        start: Position,
        tier: usize,
        to: Orientation,
        tight: &Tight<L::Word>,
        by_spin: &mut [L::Word; 3],
    ) {
        let o = to as usize;
        let sideways = self.reached_at(tier, o, (-1, 0)) | self.reached_at(tier, o, (1, 0));
        by_spin[Spin::None as usize] |=
            tight.spinning & (sideways | self.reached_at(tier, o, (0, 1)));

        if Self::place_of(start.at) == (tier, o) {
            let position =
                self.layout.only(start.at.left() as u32, start.at.bottom() as usize % L::ROWS);
            by_spin[start.spin as usize] |= tight.spinning & position;
        }

        let table = rules.kicks.table();
        self.each_kick(
            table,
            start.at.piece,
            to,
            tier,
            tight.spinning,
            #[inline(always)]
            |attempt, arrivals| {
                let full = if attempt == UPGRADING_TRY { tight.cornered } else { tight.pointed };
                by_spin[Spin::Mini as usize] |= arrivals & !full;
                by_spin[Spin::Full as usize] |= arrivals & full;
            },
        );
    }
}
