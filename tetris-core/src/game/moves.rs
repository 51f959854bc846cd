//! The moves that a game will accept.

use super::Game;
use crate::input::{Input, Key};
use crate::movegen::{Moves, Placements, Position};
use crate::piece::Piece;
use crate::placement::Placement;
use crate::search::State;
use crate::spin::{Spin, Spins};

impl Game {
    /// What the player can see, for a search to start from. Its queue is the active piece, if there
    /// is one, and the previews.
    pub fn state(&self) -> State {
        let active = self.active().map(|at| at.piece);
        State {
            queue: active.into_iter().chain(self.previews().iter().copied()).collect(),
            bag: self.bag().into_iter().collect(),
            hold: self.hold(),
            hold_used: self.state.hold_used,
            stats: *self.stats(),
            garbage: self.garbage(),
            ..self.stack
        }
    }

    /// The inputs that play a search's move in one step, with a hold first if its piece is not the
    /// active one.
    pub fn inputs_for(&self, placement: Placement, spin: Spin) -> Vec<Input> {
        let mut inputs = Vec::new();
        if self.active().is_some_and(|active| active.piece != placement.piece) {
            inputs.extend(Key::Hold.tap());
        }
        inputs.push(Input::PlaceWithSpin { placement, spin });
        inputs
    }

    /// Every placement that the active piece can reach from where it is, each with its spins.
    pub fn moves(&self) -> Moves {
        match self.position() {
            Some(from) => self.rules().moves_from(self.board(), from),
            None => Moves::none(),
        }
    }

    /// Every placement that the active piece can reach from where it is.
    pub fn placements(&self) -> Placements {
        match self.active() {
            Some(at) => self.rules().placements_from(self.board(), at),
            None => Placements::none(),
        }
    }

    /// The piece that [`Key::Hold`] would bring into play: the held one, or else the next. `None`
    /// if hold would not act.
    pub fn piece_after_hold(&self) -> Option<Piece> {
        self.can_hold().then(|| self.hold().unwrap_or(self.dealer.next[0]))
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
            Some(piece) => self.rules().playable(self.board(), piece),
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
    ///
    /// Rules without a hard drop leave it out. In the [classic style](crate::Style::Classic), each
    /// soft drop stands for waiting until the piece has fallen a row.
    pub fn keys(&self, placement: Placement) -> Option<Vec<Key>> {
        let spin = self.can_place(placement)?;
        let to = Position { at: placement, spin };
        self.rules().keys_from(self.board(), self.position()?, to)
    }

    pub(super) fn spin_set(&self, placement: Placement) -> Spins {
        self.moves().spins_of(placement)
    }

    fn position(&self) -> Option<Position> {
        self.active().map(|at| Position { at, spin: self.state.falling.spin })
    }
}
