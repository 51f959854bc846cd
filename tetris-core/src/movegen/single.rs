//! The search, on one board.

use super::layout::Single;
use super::masks::{FLOOR, Masks, PADDED, ROWS};
use super::placements::Placements;
use super::search::{Search, Start};
use crate::board::Board;
use crate::kicks::{KICKS, kick};
use crate::piece::{Piece, Turn};
use crate::placement::Placement;
use crate::spin::{Spin, Spins};

impl Board {
    /// Every place where `piece` can come to rest, from its [spawn](Self::spawn), by any shifts,
    /// soft drops and turns. There are none if the spawn is blocked.
    ///
    /// This is what other move generators and [`perft`](crate::perft) count. A bot that plays a
    /// [`Game`](crate::Game) wants [`Self::playable`], which differs when the stack nears the top.
    #[cfg_attr(not(debug_assertions), inline)]
    pub fn placements(&self, piece: Piece) -> Placements {
        self.placements_from(self.spawn(piece))
    }

    /// Exactly the placements that a game with this board accepts for a new `piece`. That piece has
    /// stepped down to its [start](Self::start), from where it may not get over a tall stack.
    ///
    /// ```
    /// use tetris_core::{Field, Piece};
    ///
    /// let tower: Field = [".......X.."; 20].join("/").parse()?;
    /// let board = tower.board(20)?;
    /// assert_eq!(board.placements(Piece::O).count(), 9);
    /// assert_eq!(board.playable(Piece::O).count(), 6);
    /// # Ok::<(), tetris_core::Error>(())
    /// ```
    #[cfg_attr(not(debug_assertions), inline)]
    pub fn playable(&self, piece: Piece) -> Placements {
        match self.start(piece) {
            Some(start) => self.placements_from(start),
            None => Placements::none(),
        }
    }

    /// The best spin that one of this board's [placements](Self::placements) can score.
    pub fn spin(&self, placement: Placement) -> Spin {
        if !Spin::is_possible(self, placement) {
            return Spin::None;
        }
        let spawn = self.spawn(placement.piece);
        self.spins_from(spawn, Spin::None, placement).best().unwrap_or_default()
    }

    /// The spin that a game gives one of this board's [playable](Self::playable) placements.
    pub fn playable_spin(&self, placement: Placement) -> Spin {
        if Spin::is_possible(self, placement)
            && let Some(start) = self.start(placement.piece)
        {
            return self.spins_from(start, Spin::None, placement).best().unwrap_or_default();
        }
        Spin::None
    }

    /// `from` must be on the board.
    #[inline]
    pub(crate) fn placements_from(&self, from: Placement) -> Placements {
        self.search(from, &mut [[0; 4]; PADDED])
    }

    /// The spins that `to` can score, for a piece at `from` whose last move earned `spin_so_far`.
    /// There are none if `to` is not a placement that the piece reaches.
    pub(crate) fn spins_from(&self, from: Placement, spin_so_far: Spin, to: Placement) -> Spins {
        let mut spins = Spins::default();
        let mut reached = [[0; 4]; PADDED];
        let target = to.canonical();
        if !self.fits(to) || !self.search(from, &mut reached).any(|found| found == target) {
            return spins;
        }
        if !Spin::is_possible(self, to) {
            return Spins::only(Spin::None);
        }

        // Only the last move decides the spin, so look at each move that can end at `to`.
        let was_reached = |at: Placement| {
            if !self.fits(at) {
                return false;
            }
            let mask = reached[FLOOR + at.y as usize][at.orientation as usize];
            mask & (1 << at.x) != 0
        };
        if to == from {
            spins.add(spin_so_far);
        }
        if [to.shifted(-1, 0), to.shifted(1, 0), to.shifted(0, 1)].into_iter().any(was_reached) {
            spins.add(Spin::None);
        }
        for turn in [Turn::Clockwise, Turn::Anticlockwise] {
            let orientation = to.orientation.turned(turn.reversed());
            for attempt in 0..KICKS {
                let (dx, dy) = kick(to.piece, orientation, to.orientation, attempt);
                let source = Placement { orientation, ..to }.shifted(-dx, -dy);
                // An earlier kick may fit, and take the piece somewhere else.
                if was_reached(source) && self.turned(source, turn) == Some((to, attempt)) {
                    spins.add(Spin::after_turn(self, to, attempt));
                }
            }
        }
        spins
    }

    /// The placements that `from` leads to. Every position on the way is left in `reached`.
    fn search(&self, from: Placement, reached: &mut Masks<u32>) -> Placements {
        // No turn moves an O, so it is searched facing north alone.
        let from = if from.piece == Piece::O { from.canonical() } else { from };
        let start = Start::new(self, self.stack().len(), from);
        let mut placements = Placements::blank(from.piece, self.cols(), start.rows);
        let mut empty = [0; PADDED];
        empty[FLOOR..][..ROWS].copy_from_slice(&self.empty_cells::<ROWS>());
        let mut search = Search { layout: Single, fits: &mut [[0; 4]; PADDED], reached };
        search.run(&empty, start);
        search.resting(start, &mut placements.resting);
        placements
    }
}
