use std::borrow::Cow;
use std::ops::RangeInclusive;

use serde::{Deserialize, Serialize};

use super::scores::PERCENTS;
use crate::error::{Error, check_each, check_range};
use crate::lock::{Clear, Parts};

const ROWS: RangeInclusive<u32> = 0..=100;

/// What a clear is worth in rows of garbage.
///
/// A clear is *difficult* if it is four lines or a spin. The *chain* is the number of difficult
/// clears in a row, and the *combo* the number of clearing locks straight before this one.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct Attack {
    /// For 1 to 4 lines with no spin.
    pub plain: [u32; 4],
    /// For 1 to 4 lines with a mini spin.
    pub mini: [u32; 4],
    /// For 1 to 4 lines with a full spin.
    pub full: [u32; 4],
    /// Added to a difficult clear that continues a chain.
    pub back_to_back: u32,
    /// A row is added for each of these that the combo has reached.
    pub combo_steps: Cow<'static, [u32]>,
    /// If above 0, a clear that is worth any rows grows by this much for each step of the combo,
    /// in place of `combo_steps`.
    pub combo_percent: u32,
    /// Added to four lines or a spin if a cleared row held a grey cell.
    pub garbage_bonus: u32,
    /// For leaving the board empty.
    pub perfect_clear: u32,
    /// Whether a perfect clear is difficult and adds to the clear's rows. If not, it replaces them.
    pub perfect_clear_adds: bool,
    /// Breaking a chain at least this long sends its length less one. 0 turns that off.
    pub surge_from: u32,
    /// Whether each [part](Clear::attacks) of a clear has its own hole. If not, all the rows of a
    /// tick share one.
    pub separate_holes: bool,
    /// The most waiting rows that rise on a lock that clears nothing.
    pub rise_per_lock: u32,
}

impl Attack {
    pub(super) fn check(&self) -> Result<(), Error> {
        check_each("attack.plain", &self.plain, ROWS)?;
        check_each("attack.mini", &self.mini, ROWS)?;
        check_each("attack.full", &self.full, ROWS)?;
        check_range("attack.back_to_back", self.back_to_back, ROWS)?;
        check_range("the length of attack.combo_steps", self.combo_steps.len(), ROWS)?;
        check_range("attack.combo_percent", self.combo_percent, PERCENTS)?;
        check_range("attack.garbage_bonus", self.garbage_bonus, ROWS)?;
        check_range("attack.perfect_clear", self.perfect_clear, ROWS)?;
        check_range("attack.rise_per_lock", self.rise_per_lock, 1..=*ROWS.end())
    }

    pub(crate) fn continues_chain(&self, clear: &Clear) -> bool {
        clear.is_difficult() || (clear.perfect && self.perfect_clear_adds)
    }

    /// What a clear sends, given the chain before it and whether its rows held a grey cell.
    pub(crate) fn of(&self, clear: &Clear, chain: u32, held_garbage: bool) -> Parts {
        let mut parts = Parts::default();
        let table = clear.spin.pick([&self.plain, &self.mini, &self.full]);
        let mut base = table[clear.lines as usize - 1];
        if self.continues_chain(clear) {
            if chain > 0 {
                base += self.back_to_back;
            }
        } else if self.surge_from > 0 && chain >= self.surge_from {
            parts.surge = chain - 1;
        }
        parts.lines = self.with_combo(base, clear.combo);
        if held_garbage && clear.is_difficult() {
            parts.lines = parts.lines.saturating_add(self.garbage_bonus);
        }
        if clear.perfect {
            parts.perfect = self.perfect_clear;
            if !self.perfect_clear_adds {
                parts.lines = 0;
            }
        }
        parts
    }

    fn with_combo(&self, base: u32, combo: u32) -> u32 {
        if base == 0 || self.combo_percent == 0 {
            let steps = self.combo_steps.iter().filter(|&&step| combo >= step).count();
            return base + steps as u32;
        }
        let percent = 100 + u64::from(self.combo_percent) * u64::from(combo);
        u32::try_from(u64::from(base) * percent / 100).unwrap_or(u32::MAX)
    }
}
