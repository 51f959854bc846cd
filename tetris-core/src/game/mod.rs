//! One player's game: making it, saving it and looking at it. `step` has the rules of a tick,
//! `lock` those of a lock, and `moves` tells a bot what it may play.

mod lock;
mod moves;
mod step;

use crate::board::Board;
use crate::config::Config;
use crate::dealer::Dealer;
use crate::error::Error;
use crate::event::{End, Event};
use crate::falling::Falling;
use crate::field::Field;
use crate::input::{Key, Keyboard};
use crate::lock::Stats;
use crate::piece::Piece;
use crate::placement::Placement;
use crate::rules::Rules;
use crate::search::State;
use crate::snapshot::Snapshot;

/// Room for more events than ten fingers cause in a tick, so that stepping does not allocate.
pub(crate) const EVENTS_RESERVED: usize = 24;
/// The same for the parts of an attack.
const ATTACKS_RESERVED: usize = 5;

/// One player's game, stepped 60 times a second.
///
/// ```
/// use tetris_core::{Config, Game, Input, Key};
///
/// let mut game = Game::new(Config::default(), 42)?;
/// game.step(&[Input::Press(Key::Left)]);
/// for _ in 0..30 {
///     game.step(&[]); // The key is still down, so the piece goes on to the wall.
/// }
/// game.step(&Key::HardDrop.tap());
/// assert!(game.board().is_filled(0, 0) || game.board().is_filled(0, 1));
/// # Ok::<(), tetris_core::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Game {
    state: Snapshot,
    // These two follow from the state. Of `stack`, only the board and its grey rows are kept up.
    stack: State,
    dealer: Dealer,
    // These three describe the last step.
    events: Vec<Event>,
    sent: Vec<u32>,
    /// Whether a piece locked or appeared in it.
    changed_piece: bool,
}

impl Game {
    /// A game at tick 0, with its first piece in play.
    pub fn new(config: Config, seed: u64) -> Result<Self, Error> {
        config.check()?;
        let mut board = Board::new(config.cols, config.rows)?;
        let field = match config.board.clone() {
            None => Field::empty(config.cols, board.ceiling()),
            Some(mut field) => {
                board = config.board_of(&field)?;
                field.remove_rows(field.full_rows());
                field
            }
        };
        let state = Snapshot {
            stats: Stats { level: config.level, ..Stats::default() },
            keyboard: Keyboard::new(&config),
            config,
            seed,
            tick: 0,
            field,
            hold: None,
            end: None,
            hold_used: false,
            dealt: 0,
            // `begin` replaces it, unless the board blocks the very first piece.
            falling: Falling::new(board.spawn(Piece::T)),
            garbage: Default::default(),
            pause: 0,
            given: Default::default(),
            last_drawn: None,
            dig: Default::default(),
        };
        let mut game = Self::assemble(state, board);
        game.begin();
        Ok(game)
    }

    /// The game that a snapshot describes, if the rules allow it.
    pub fn restore(snapshot: Snapshot) -> Result<Self, Error> {
        let board = snapshot.check()?;
        Ok(Self::assemble(snapshot, board))
    }

    fn assemble(mut state: Snapshot, board: Board) -> Self {
        state.field.resize(board.ceiling());
        let mut stack = State::new(board, []);
        stack.start_level = state.config.level;
        if !board.stack().is_empty() {
            stack.grey_rows = state.field.grey_rows();
        }
        Self {
            dealer: Dealer::new(&state),
            state,
            stack,
            events: Vec::with_capacity(EVENTS_RESERVED),
            sent: Vec::with_capacity(ATTACKS_RESERVED),
            changed_piece: false,
        }
    }

    /// Everything needed to go on from here.
    ///
    /// ```
    /// use tetris_core::{Config, Game, Key};
    ///
    /// let mut game = Game::new(Config::default(), 42)?;
    /// let mut copy = Game::restore(game.snapshot())?;
    /// game.step(&Key::HardDrop.tap());
    /// copy.step(&Key::HardDrop.tap());
    /// assert_eq!(copy.digest(), game.digest());
    /// # Ok::<(), tetris_core::Error>(())
    /// ```
    pub fn snapshot(&self) -> Snapshot {
        self.state.clone()
    }

    /// A hash of the seed and all that changes in the game, equal on every platform.
    pub fn digest(&self) -> u64 {
        self.state.digest(self.board().stack().len())
    }

    /// What the game started with.
    pub fn config(&self) -> &Config {
        &self.state.config
    }

    /// Its config's rules.
    pub fn rules(&self) -> &Rules {
        &self.state.config.rules
    }

    /// The seed of its pieces.
    pub fn seed(&self) -> u64 {
        self.state.seed
    }

    /// The time played, in ticks. It stops when the game ends.
    pub fn tick(&self) -> u64 {
        self.state.tick
    }

    /// What happened in the last step, in order.
    pub fn events(&self) -> &[Event] {
        &self.events
    }

    /// Why the game ended, if it has.
    pub fn end(&self) -> Option<End> {
        self.state.end
    }

    /// Score, lines, level, pieces, attack, and the combo and back-to-back in progress.
    pub fn stats(&self) -> &Stats {
        &self.state.stats
    }

    /// The locked cells, in colour.
    pub fn field(&self) -> &Field {
        &self.state.field
    }

    /// The locked cells, as bits.
    pub fn board(&self) -> &Board {
        &self.stack.board
    }

    /// The piece in play. There is none in a pause after a lock, or once the game has ended.
    pub fn active(&self) -> Option<Placement> {
        (self.end().is_none() && self.state.pause == 0).then_some(self.state.falling.at)
    }

    /// Where a hard drop would put the active piece.
    pub fn ghost(&self) -> Option<Placement> {
        self.active().map(|at| self.board().dropped(at))
    }

    /// The next pieces, soonest first.
    pub fn previews(&self) -> &[Piece] {
        &self.dealer.next[..self.config().previews as usize]
    }

    /// The pieces that can come after the last preview, sorted so as not to tell the order: what is
    /// left in the bag, or all seven. While the config's queue or the given pieces last, it is the
    /// next of those alone.
    pub fn bag(&self) -> Vec<Piece> {
        Dealer::possible_after_previews(&self.state)
    }

    /// The piece in hold.
    pub fn hold(&self) -> Option<Piece> {
        self.state.hold
    }

    /// Whether [`Key::Hold`] would act.
    pub fn can_hold(&self) -> bool {
        self.rules().hold && !self.state.hold_used && self.active().is_some()
    }

    /// Whether a key has been pressed and not released. A restored game remembers this, so release
    /// the keys that its new player is not holding.
    pub fn is_down(&self, key: Key) -> bool {
        self.state.keyboard.is_down(key)
    }

    /// The rows of garbage that wait to rise.
    pub fn garbage(&self) -> u32 {
        self.state.garbage.rows()
    }

    /// The rows of garbage that are still to clear, if the goal is to dig.
    pub fn garbage_left(&self) -> Option<u32> {
        self.config().goal.garbage_rows().map(|_| self.state.dig.left())
    }

    /// The rows of each attack that the last step sent, after cancelling. Hand each to another game
    /// as an [`Input::Garbage`](crate::Input::Garbage), and the two play a match.
    pub fn sent(&self) -> &[u32] {
        &self.sent
    }

    pub(crate) fn receive_garbage(&mut self, rows: u32, hole: Option<u8>) {
        self.state.garbage.receive(rows, hole, self.state.seed, self.state.config.cols);
    }

    /// Whether a classic soft drop is pulling the active piece.
    pub(crate) fn is_soft_dropping(&self) -> bool {
        self.state.falling.soft_drop_in > 0
    }
}
