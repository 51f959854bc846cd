//! The three built-in rule sets. Their kicks are in `kick_table`.

use std::borrow::Cow;
use std::fmt;
use std::str::FromStr;

use serde::{Deserialize, Serialize};

use super::kicks::Kicks;
use super::timing::{LevelUps, RowTime, Style, TICK, TICKS_PER_SECOND, Timing};
use super::{Attack, Rules, Scores, Spawn};
use crate::bag::Randomizer;
use crate::error::Error;
use crate::spin::SpinRule;

/// A built-in rule set, for [`Config::with_preset`](crate::Config::with_preset). Parses from and
/// prints as its lower-case name.
#[derive(
    Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize,
)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Preset {
    /// The modern rules: SRS, hold, T-spins, back-to-back and combos.
    #[default]
    Guideline,
    /// TETR.IO's ranked one-against-one: SRS+, half turns, spins of every piece, and surges.
    League,
    /// The NES game: no kicks, hold or hard drop, and one preview.
    Classic,
}

impl Preset {
    /// Every preset.
    pub const ALL: &[Self] = &[Self::Guideline, Self::League, Self::Classic];

    /// Its rules.
    #[inline]
    pub fn rules(self) -> &'static Rules {
        static RULES: [Rules; 3] = [GUIDELINE, LEAGUE, CLASSIC];
        &RULES[self as usize]
    }

    /// What it is, in one line.
    pub fn description(self) -> &'static str {
        match self {
            Self::Guideline => "The modern rules: SRS, hold, T-spins, back-to-back and combos",
            Self::League => "TETR.IO's ranked play: SRS+, half turns, spins of every piece, surges",
            Self::Classic => "The NES game: no kicks, hold or hard drop, and one preview",
        }
    }

    /// Whether its `das`, `arr` and `previews` are part of the game, rather than the player's choice.
    pub fn has_fixed_handling(self) -> bool {
        self == Self::Classic
    }
}

impl fmt::Display for Preset {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Guideline => "guideline",
            Self::League => "league",
            Self::Classic => "classic",
        })
    }
}

impl FromStr for Preset {
    type Err = Error;

    fn from_str(name: &str) -> Result<Self, Error> {
        let named = |preset: &Self| preset.to_string().eq_ignore_ascii_case(name.trim());
        Self::ALL.iter().copied().find(named).ok_or_else(|| Error::UnknownPreset(name.into()))
    }
}

const GUIDELINE: Rules = Rules {
    randomizer: Randomizer::SevenBag,
    spawn: Spawn::Above,
    hold: true,
    hard_drop: true,
    lock_out: true,
    spins: SpinRule::TSpins,
    timing: modern_timing(&GUIDELINE_GRAVITY),
    scores: GUIDELINE_SCORES,
    attack: Attack {
        plain: [0, 1, 2, 4],
        mini: [0, 1, 2, 4],
        full: [2, 4, 6, 0],
        back_to_back: 1,
        combo_steps: Cow::Borrowed(&[2, 5, 7, 9, 12]),
        combo_percent: 0,
        garbage_bonus: 0,
        perfect_clear: 10,
        perfect_clear_adds: false,
        surge_from: 0,
        separate_holes: false,
        rise_per_lock: 10,
    },
    kicks: Kicks::GUIDELINE,
};

const GUIDELINE_SCORES: Scores = Scores {
    plain: [0, 100, 300, 500, 800],
    // With T-spins alone no mini clears three lines, and under no rules does a spin clear four.
    mini: [100, 200, 400, 800, 0],
    full: [400, 800, 1200, 1600, 0],
    back_to_back_percent: 50,
    combo: 50,
    perfect_clear: [800, 1200, 1800, 2000],
    back_to_back_perfect_clear: 3200,
    soft_drop: 1,
    hard_drop: 2,
    level_after_clear: false,
};

/// `(0.8 - 0.007 (level - 1)) ^ (level - 1)` seconds, and then 20 rows a tick. It is a table
/// because `powi` may round differently on another platform.
const GUIDELINE_GRAVITY: [RowTime; 19] = {
    let micros = [
        1_000_000, 793_000, 617_796, 472_729, 355_197, 262_004, 189_677, 134_735, 93_882, 64_152,
        42_976, 28_218, 18_153, 11_439, 7_059, 4_264, 2_520, 1_457, 0,
    ];
    let mut gravity = row_times(micros, TICKS_PER_SECOND);
    gravity[18] = RowTime(TICK / 20);
    gravity
};

const LEAGUE: Rules = Rules {
    randomizer: Randomizer::SevenBag,
    spawn: Spawn::Above,
    hold: true,
    hard_drop: true,
    lock_out: false,
    spins: SpinRule::AllMini,
    timing: modern_timing(&[RowTime(50 * TICK)]),
    scores: GUIDELINE_SCORES,
    attack: Attack {
        plain: [0, 1, 2, 4],
        mini: [0, 1, 2, 4],
        full: [2, 4, 6, 0],
        back_to_back: 1,
        // Where ln(1 + 1.25 combo) reaches 1, 2, 3, 4 and 5.
        combo_steps: Cow::Borrowed(&[2, 6, 16, 43, 118]),
        combo_percent: 25,
        garbage_bonus: 1,
        perfect_clear: 5,
        perfect_clear_adds: true,
        surge_from: 5,
        separate_holes: true,
        rise_per_lock: 8,
    },
    kicks: Kicks::LEAGUE,
};

const CLASSIC: Rules = Rules {
    randomizer: Randomizer::Classic,
    spawn: Spawn::Inside,
    hold: false,
    hard_drop: false,
    lock_out: false,
    spins: SpinRule::None,
    timing: Timing {
        style: Style::Classic,
        gravity: Cow::Borrowed(&CLASSIC_GRAVITY),
        level_ups: LevelUps::Classic,
        entry_delay: Cow::Borrowed(&[10, 10, 12, 12, 12, 12, 14, 14, 14, 14, 16, 16, 16, 16, 18]),
        clear_delay: 18,
    },
    scores: Scores {
        plain: [0, 40, 100, 300, 1200],
        mini: [0; 5],
        full: [0; 5],
        back_to_back_percent: 0,
        combo: 0,
        perfect_clear: [0; 4],
        back_to_back_perfect_clear: 0,
        soft_drop: 1,
        hard_drop: 0,
        level_after_clear: true,
    },
    attack: Attack {
        plain: [0; 4],
        mini: [0; 4],
        full: [0; 4],
        back_to_back: 0,
        combo_steps: Cow::Borrowed(&[]),
        combo_percent: 0,
        garbage_bonus: 0,
        perfect_clear: 0,
        perfect_clear_adds: false,
        surge_from: 0,
        separate_holes: false,
        rise_per_lock: 10,
    },
    kicks: Kicks::CLASSIC,
};

const CLASSIC_GRAVITY: [RowTime; 30] = row_times(
    [
        48, 43, 38, 33, 28, 23, 18, 13, 8, 6, 5, 5, 5, 4, 4, 4, 3, 3, 3, 2, 2, 2, 2, 2, 2, 2, 2, 2,
        2, 1,
    ],
    TICK,
);

const fn modern_timing(gravity: &'static [RowTime]) -> Timing {
    Timing {
        style: Style::Modern,
        gravity: Cow::Borrowed(gravity),
        level_ups: LevelUps::Modern,
        entry_delay: Cow::Borrowed(&[0]),
        clear_delay: 0,
    }
}

/// `unit` is in millionths of a tick.
const fn row_times<const N: usize>(times: [u32; N], unit: u32) -> [RowTime; N] {
    let mut gravity = [RowTime(0); N];
    let mut i = 0;
    while i < N {
        gravity[i] = RowTime(times[i] * unit);
        i += 1;
    }
    gravity
}
