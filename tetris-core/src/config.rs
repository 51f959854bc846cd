use std::fmt;
use std::ops::RangeInclusive;
use std::str::FromStr;

use serde::{Deserialize, Serialize};

use crate::board::Board;
use crate::dig::DIG_ROWS;
use crate::error::{Error, check_range};
use crate::field::Field;
use crate::piece::Piece;
use crate::rules::{Preset, Rules, TICKS_PER_SECOND};

const ULTRA_SECONDS: u64 = 120;

/// Everything that is chosen before a game starts. Start from `Config::default()` and set fields.
///
/// ```
/// use tetris_core::{Config, Game, Goal, Piece};
///
/// let mut config = Config::default().with_board("XXXXXX....".parse()?);
/// config.goal = Goal::Sprint;
/// config.queue = Piece::parse_queue("IOT")?;
/// let game = Game::new(config, 1)?;
/// assert_eq!(game.previews()[..2], [Piece::O, Piece::T]);
/// # Ok::<(), tetris_core::Error>(())
/// ```
// A stored config with an unknown field is refused, since it would otherwise play as another game.
// So an option that is not set is left out, and earlier releases can read games that do not use it.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct Config {
    /// Columns, within [`Board::COLS`]. Default 10.
    pub cols: u32,
    /// Visible rows, within [`Board::ROWS`]. Default 20.
    pub rows: u32,
    /// The starting level, within [`Self::LEVELS`]. Default 1.
    pub level: u32,
    /// What finishes the game. Default endless.
    pub goal: Goal,
    /// How many next pieces show, within [`Self::PREVIEWS`]. Default 5.
    pub previews: u32,
    /// Ticks from a press to its first repeated shift, within [`Self::DAS`]. Default 10.
    pub das: u32,
    /// Ticks between repeated shifts, within [`Self::ARR`]; 0 goes straight to the wall. Default 2.
    pub arr: u32,
    /// How many times faster a soft drop is than gravity, within [`Self::SOFT_DROP_FACTORS`]. Default 20.
    pub soft_drop_factor: u32,
    /// Ticks that a grounded piece waits before it locks, up to 3,600. Default 30.
    pub lock_delay: u32,
    /// How many moves restart the lock delay, from 1 to 1,000. Default 15.
    pub lock_resets: u32,
    /// The cells to start with, `cols` wide. Its full rows are cleared without scoring.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub board: Option<Field>,
    /// Pieces to play before the first bag, up to 100,000.
    pub queue: Vec<Piece>,
    /// The second player's handling in a [`Versus`](crate::Versus), if it is not the first's.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub second_handling: Option<Handling>,
    /// How the game is played. Default guideline: see [`Self::with_preset`].
    #[serde(skip_serializing_if = "Rules::is_guideline")]
    pub rules: Rules,
}

/// How one player's held keys act. The fields are those of [`Config`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Handling {
    /// Ticks from a press to its first repeated shift.
    pub das: u32,
    /// Ticks between repeated shifts.
    pub arr: u32,
    /// How many times faster a soft drop is than gravity.
    pub soft_drop_factor: u32,
}

impl Default for Handling {
    fn default() -> Self {
        Config::default().handling()
    }
}

impl Handling {
    fn check(self) -> Result<(), Error> {
        check_range("das", self.das, Config::DAS)?;
        check_range("arr", self.arr, Config::ARR)?;
        check_range("soft_drop_factor", self.soft_drop_factor, Config::SOFT_DROP_FACTORS)
    }
}

impl Default for Config {
    fn default() -> Self {
        Self {
            cols: 10,
            rows: 20,
            level: 1,
            goal: Goal::Endless,
            previews: 5,
            das: 10,
            arr: 2,
            soft_drop_factor: 20,
            lock_delay: 30,
            lock_resets: 15,
            board: None,
            queue: Vec::new(),
            second_handling: None,
            rules: Rules::default(),
        }
    }
}

impl Config {
    /// The levels that a game may start at.
    pub const LEVELS: RangeInclusive<u32> = 1..=20;
    /// The values of `previews`.
    pub const PREVIEWS: RangeInclusive<u32> = 1..=6;
    /// The values of `das`.
    pub const DAS: RangeInclusive<u32> = 1..=60;
    /// The values of `arr`.
    pub const ARR: RangeInclusive<u32> = 0..=60;
    /// The values of `soft_drop_factor`.
    pub const SOFT_DROP_FACTORS: RangeInclusive<u32> = 1..=1200;
    const LOCK_DELAYS: RangeInclusive<u32> = 0..=3600;
    const LOCK_RESETS: RangeInclusive<u32> = 1..=1000;
    pub(crate) const LONGEST_QUEUE: u32 = 100_000;

    /// This config under a built-in rule set. That sets `rules`, and the `previews`, handling and
    /// lock delay that go with them, so change any of those afterwards.
    ///
    /// ```
    /// use tetris_core::{Config, Preset};
    ///
    /// let config = Config::default().with_preset(Preset::Classic);
    /// assert_eq!((config.previews, config.das, config.rules.hold), (1, 16, false));
    /// assert_eq!(config.preset(), Some(Preset::Classic));
    /// ```
    pub fn with_preset(self, preset: Preset) -> Self {
        let usual = Self { rules: preset.rules().clone(), ..Self::default() };
        self.with_rules_of(match preset {
            Preset::Guideline | Preset::League => usual,
            Preset::Classic => Self { previews: 1, das: 16, arr: 6, ..usual },
        })
    }

    /// The preset whose `rules` it has, or `None` if they are the user's own.
    pub fn preset(&self) -> Option<Preset> {
        self.rules.preset()
    }

    /// Its `das`, `arr` and `soft_drop_factor`.
    pub fn handling(&self) -> Handling {
        Handling { das: self.das, arr: self.arr, soft_drop_factor: self.soft_drop_factor }
    }

    /// This config with another `das`, `arr` and `soft_drop_factor`.
    pub fn with_handling(self, Handling { das, arr, soft_drop_factor }: Handling) -> Self {
        Self { das, arr, soft_drop_factor, ..self }
    }

    /// Takes from `other` all that a rule set fills.
    pub(crate) fn with_rules_of(self, other: Self) -> Self {
        let Self { cols, rows, level, goal, board, queue, second_handling, .. } = self;
        Self { cols, rows, level, goal, board, queue, second_handling, ..other }
    }

    /// What the second player of a match plays under.
    pub(crate) fn for_second_player(&self) -> Self {
        self.clone().with_handling(self.second_handling.unwrap_or(self.handling()))
    }

    /// This config, starting from `board` and as wide as it.
    pub fn with_board(self, board: Field) -> Self {
        Self { cols: board.cols(), board: Some(board), ..self }
    }

    /// Says what, if anything, [`Game::new`](crate::Game::new) would refuse.
    pub fn check(&self) -> Result<(), Error> {
        check_range("cols", self.cols, Board::COLS)?;
        check_range("rows", self.rows, Board::ROWS)?;
        check_range("level", self.level, Self::LEVELS)?;
        check_range("previews", self.previews, Self::PREVIEWS)?;
        self.handling().check()?;
        self.second_handling.map_or(Ok(()), Handling::check)?;
        check_range("lock_delay", self.lock_delay, Self::LOCK_DELAYS)?;
        check_range("lock_resets", self.lock_resets, Self::LOCK_RESETS)?;
        check_range("the queue's length", self.queue.len(), 0..=Self::LONGEST_QUEUE)?;
        self.rules.check()?;
        if let Some(field) = &self.board {
            self.board_of(field)?;
        }
        Ok(())
    }

    /// A field's bits, if it has this config's size.
    pub(crate) fn board_of(&self, field: &Field) -> Result<Board, Error> {
        if field.cols() != self.cols {
            return Err(Error::BoardWidth { found: field.cols(), needed: self.cols });
        }
        field.board(self.rows)
    }
}

/// What finishes a game that is not lost first. Parses from and prints as its lower-case name.
#[derive(
    Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize,
)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Goal {
    /// Nothing.
    #[default]
    Endless,
    /// 150 lines.
    Marathon,
    /// 40 lines, against the clock.
    Sprint,
    /// Two minutes.
    Ultra,
    /// 18 rows of garbage, of which 10 show at a time, against the clock.
    Dig,
}

impl Goal {
    /// Every goal.
    pub const ALL: &[Self] = &[Self::Endless, Self::Marathon, Self::Sprint, Self::Ultra, Self::Dig];

    /// The lines that finish the game, if any do.
    pub fn lines(self) -> Option<u64> {
        match self {
            Self::Marathon => Some(150),
            Self::Sprint => Some(40),
            Self::Endless | Self::Ultra | Self::Dig => None,
        }
    }

    /// The tick that finishes the game, if any does.
    pub fn ticks(self) -> Option<u64> {
        match self {
            Self::Ultra => Some(ULTRA_SECONDS * u64::from(TICKS_PER_SECOND)),
            Self::Endless | Self::Marathon | Self::Sprint | Self::Dig => None,
        }
    }

    /// The rows of garbage that finish the game, if any do.
    pub fn garbage_rows(self) -> Option<u32> {
        (self == Self::Dig).then_some(DIG_ROWS)
    }

    /// Whether the faster game is the better one, rather than the one that scores more.
    pub fn ranks_by_time(self) -> bool {
        matches!(self, Self::Sprint | Self::Dig)
    }
}

impl fmt::Display for Goal {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Endless => "endless",
            Self::Marathon => "marathon",
            Self::Sprint => "sprint",
            Self::Ultra => "ultra",
            Self::Dig => "dig",
        })
    }
}

impl FromStr for Goal {
    type Err = Error;

    fn from_str(name: &str) -> Result<Self, Error> {
        let named = |goal: &Self| goal.to_string().eq_ignore_ascii_case(name.trim());
        Self::ALL.iter().copied().find(named).ok_or_else(|| Error::UnknownGoal(name.into()))
    }
}
