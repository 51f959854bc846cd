//! The kinds of game that the menu offers.

use crate::settings::{Rival, Settings};
use crate::toolkit::ui::format;
use tetris_core::Goal;

#[derive(Clone, Copy, PartialEq)]
pub enum Mode {
    Solo(Goal),
    TwoPlayers,
    Computer,
}

impl Mode {
    pub const ALL: [Self; 7] = [
        Self::Solo(Goal::Marathon),
        Self::Solo(Goal::Sprint),
        Self::Solo(Goal::Ultra),
        Self::Solo(Goal::Dig),
        Self::Solo(Goal::Endless),
        Self::TwoPlayers,
        Self::Computer,
    ];

    /// The one that was played last.
    pub fn of(settings: &Settings) -> Self {
        match (settings.players, settings.opponent) {
            (1, _) => Self::Solo(settings.goal),
            (_, Rival::Person) => Self::TwoPlayers,
            _ => Self::Computer,
        }
    }

    /// `settings`, changed to play this mode.
    pub fn chosen(self, settings: &Settings) -> Settings {
        let mut chosen = settings.clone();
        if let Self::Solo(goal) = self {
            chosen.players = 1;
            chosen.goal = goal;
            return chosen;
        }
        // A match is to the end, unless the last one was a race.
        if settings.players == 1 {
            chosen.goal = Goal::Endless;
        }
        chosen.players = 2;
        if self == Self::TwoPlayers {
            chosen.opponent = Rival::Person;
        } else if settings.opponent == Rival::Person {
            chosen.opponent = Rival::Medium;
        }
        chosen
    }

    pub fn name(self) -> String {
        match self {
            Self::Solo(goal) => format::capitalised(goal),
            Self::TwoPlayers => "Two players".into(),
            Self::Computer => "The computer".into(),
        }
    }

    pub fn about(self) -> &'static str {
        match self {
            Self::Solo(Goal::Marathon) => "150 lines, ever faster",
            Self::Solo(Goal::Sprint) => "40 lines against the clock",
            Self::Solo(Goal::Ultra) => "Score for two minutes",
            Self::Solo(Goal::Dig) => "Dig out 18 rows of garbage",
            Self::Solo(_) => "Last as long as you can",
            Self::TwoPlayers => "A friend at your keyboard",
            Self::Computer => "A rival of three strengths",
        }
    }

    /// Its emblem, as rows of blocks.
    pub fn picture(self) -> &'static str {
        match self {
            Self::Solo(Goal::Marathon) => ".......I/.....OOI/..SSTOOI/JSSTTTLI",
            Self::Solo(Goal::Sprint) => "..IIII../......../JJJ..LLL/OOJ..LZZ",
            Self::Solo(Goal::Ultra) => "......../JJ....../JTTTSSLL/OOTSSZZL",
            Self::Solo(Goal::Dig) => "....J.../XXX.XXXX/XXXXXX.X/X.XXXXXX",
            Self::Solo(_) => ".SS..ZZ./S..TT..Z/S..TT..Z/.SS..ZZ.",
            Self::TwoPlayers => ".L....J./LLL..JJJ/.L....J./L.L..J.J",
            Self::Computer => ".X....X./.XIXXIX./.XXXXXX./..XZZX..",
        }
    }
}
