//! The moves that a game will accept.

use super::Game;
use crate::input::Key;
use crate::movegen::{Placements, State};
use crate::piece::Piece;
use crate::placement::Placement;
use crate::spin::{Spin, Spins};

impl Game {
    /// Every placement that the active piece can reach from where it is.
    pub fn placements(&self) -> Placements {
        match self.active() {
            Some(at) => self.board.placements_from(at),
            None => Placements::none(),
        }
    }

    /// The piece that [`Key::Hold`] would bring into play: the held one, or else the next. `None`
    /// if hold would not act.
    pub fn piece_after_hold(&self) -> Option<Piece> {
        self.can_hold().then(|| self.hold().unwrap_or(self.queue.next[0]))
    }

    /// Every placement that the game will accept straight after [`Key::Hold`]. There are none if
    /// hold would not act.
    ///
    /// ```
    /// use tetris_core::{Bot, Config, Game, Input, Key};
    ///
    /// let mut game = Game::new(Config::default(), 1)?;
    /// let placement = Bot::best(game.board(), game.placements_after_hold()).unwrap();
    /// let [press, release] = Key::Hold.tap();
    /// game.step(&[press, release, Input::Place(placement)]);
    /// assert_eq!(game.stats().pieces, 1);
    /// # Ok::<(), tetris_core::Error>(())
    /// ```
    pub fn placements_after_hold(&self) -> Placements {
        match self.piece_after_hold() {
            Some(piece) => self.board.playable(piece),
            None => Placements::none(),
        }
    }

    /// The spin that [`Input::Place`](crate::Input::Place) would score there, or `None` if the
    /// active piece cannot reach those cells and rest on them.
    pub fn can_place(&self, placement: Placement) -> Option<Spin> {
        self.spin_set(placement).best()
    }

    /// Each spin that some way of reaching a placement scores, from the worst to the best.
    /// [`Input::PlaceWithSpin`](crate::Input::PlaceWithSpin) accepts exactly these.
    pub fn spins(&self, placement: Placement) -> impl Iterator<Item = Spin> + use<> {
        self.spin_set(placement).iter()
    }

    /// The fewest keys to tap, ending in a hard drop, that take the active piece to a placement
    /// with its best spin. Tapped within one tick they always arrive; spread out, they race gravity.
    pub fn keys(&self, placement: Placement) -> Option<Vec<Key>> {
        let spin = self.can_place(placement)?;
        let falling = &self.state.falling;
        let from = State { at: falling.at, spin: falling.spin };
        self.board.keys_from(from, State { at: placement, spin })
    }

    pub(super) fn spin_set(&self, placement: Placement) -> Spins {
        match self.active() {
            Some(at) => self.board.spins_from(at, self.state.falling.spin, placement),
            None => Spins::default(),
        }
    }
}
