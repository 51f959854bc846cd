//! The search, on one board.

use super::layout::Single;
use super::placements::Placements;
use super::search::{FLOOR, Masks, PADDED, Search, Start};
use crate::board::Board;
use crate::kicks::{KICKS, kick};
use crate::piece::{Piece, Turn};
use crate::placement::Placement;
use crate::spin::Spin;

impl Board {
    /// Every place where `piece` can come to rest, from its [spawn](Self::spawn), by any shifts,
    /// soft drops and turns. There are none if the spawn is blocked.
    #[inline]
    pub fn placements(&self, piece: Piece) -> Placements {
        self.placements_from(self.spawn(piece))
    }

    /// The best spin that one of this board's [placements](Self::placements) can score.
    pub fn spin(&self, placement: Placement) -> Spin {
        if !Spin::is_possible(self, placement) {
            return Spin::None;
        }
        self.spin_from(self.spawn(placement.piece), placement).unwrap_or_default()
    }

    /// `from` must be on the board.
    #[inline]
    pub(crate) fn placements_from(&self, from: Placement) -> Placements {
        self.search(from, &mut [[0; 4]; PADDED])
    }

    /// The best spin that `to` can score, or `None` if it is not a placement that `from` reaches.
    pub(crate) fn spin_from(&self, from: Placement, to: Placement) -> Option<Spin> {
        if !self.fits(to) {
            return None;
        }
        let (mut reached, target) = ([[0; 4]; PADDED], to.canonical());
        self.search(from, &mut reached).find(|&placement| placement == target)?;
        if !Spin::is_possible(self, to) {
            return Some(Spin::None);
        }

        let mut best = Spin::None;
        for (turn, back) in
            [(Turn::Clockwise, Turn::Anticlockwise), (Turn::Anticlockwise, Turn::Clockwise)]
        {
            let orientation = to.orientation.turned(back);
            for attempt in 0..KICKS {
                let (dx, dy) = kick(to.piece, orientation, to.orientation, attempt);
                let source = Placement { orientation, ..to }.shifted(-dx, -dy);
                if self.fits(source)
                    && reached[FLOOR + source.y as usize][orientation as usize] >> source.x & 1 == 1
                    && self.turned(source, turn) == Some((to, attempt))
                {
                    best = best.max(Spin::after_turn(self, to, attempt));
                }
            }
        }
        Some(best)
    }

    /// Also leaves every position that it passed through in `reached`.
    fn search(&self, from: Placement, reached: &mut Masks<u32>) -> Placements {
        // An O is searched facing north alone.
        let from = if from.piece == Piece::O { from.canonical() } else { from };
        let start = Start::new(self, self.stack().len(), from);
        let mut placements = Placements::blank(from.piece, self.cols(), start.rows);
        let mut empty = [0; PADDED];
        empty[FLOOR..][..64].copy_from_slice(&self.empty_cells());
        let mut search = Search { layout: Single, fits: &mut [[0; 4]; PADDED], reached };
        search.run(&empty, start);
        search.resting(start, &mut placements.resting);
        placements
    }
}
