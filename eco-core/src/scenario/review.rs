//! Collecting every key that is out of bounds, so that one message can name them all.

use std::fmt::Display;

use super::Scenario;
use crate::Error;

/// Tables of runs have these columns beside one for each species.
const RESERVED_NAMES: [&str; 5] = ["tick", "seconds", "seed", "end", "digest"];
const MAX_NAME_LETTERS: usize = 32;

/// A scenario, and what has been found wrong with it so far.
pub(super) struct Review<'a> {
    pub scenario: &'a Scenario,
    pub problems: Vec<Error>,
    /// Whether a problem calls for another choice of sizes and tick.
    pub misfit: bool,
}

impl<'a> Review<'a> {
    pub fn of(scenario: &'a Scenario) -> Self {
        Self { scenario, problems: Vec::new(), misfit: false }
    }

    /// Notes a problem unless the condition holds, and gives the condition.
    pub fn require(&mut self, holds: bool, key: impl Display, problem: impl Display) -> bool {
        if !holds {
            self.problems.push(Error::key(key, problem));
        }
        holds
    }

    /// Notes a value that is out of range. Gives the nearest that is not, for judging the keys that
    /// depend on it: one mistake should not be reported as many.
    pub fn within(&mut self, key: impl Display, value: f64, low: f64, high: f64) -> f64 {
        let problem = format_args!("must be from {low} to {high}, not {value:?}");
        self.require((low..=high).contains(&value), key, problem);
        value.min(high).max(low)
    }

    /// Notes a value over 0 that is too small to be honoured, with the least that can be.
    pub fn honourable(&mut self, key: impl Display, value: f64, least: f64, why: impl Display) {
        // A limit such as 1/60 must pass when it is typed out in full.
        if value > 0.0 && value < least * (1.0 - 1e-9) {
            let least = rounded_up(least, 3);
            let problem =
                format!("is too small: {value:?} cannot be honoured, but {least} can. {why}");
            self.problems.push(Error::key(key, problem));
        }
    }

    /// Names become CSV headers, parts of keys and labels, so they hold nothing that needs quoting.
    pub fn name(&mut self, section: &str, name: &str) {
        let plain = name.chars().all(|letter| letter.is_alphanumeric() || "_-".contains(letter))
            && name.starts_with(char::is_alphabetic)
            && name.chars().count() <= MAX_NAME_LETTERS
            && name == name.to_lowercase()
            && !RESERVED_NAMES.contains(&name);
        let problem = format_args!(
            "needs a name of up to {MAX_NAME_LETTERS} lower-case letters, digits, `_` and `-` that starts \
             with a letter, other than {}",
            RESERVED_NAMES.join(", ")
        );
        self.require(plain, format_args!("{section}.{}", name.escape_debug()), problem);
    }
}

/// The least number with so many significant digits that is not below a positive value. For messages.
pub(super) fn rounded_up(value: f64, digits: usize) -> f64 {
    let nearest = |value: f64| format!("{value:.*e}", digits - 1).parse().unwrap_or(value);
    if nearest(value) >= value * (1.0 - 1e-12) {
        return nearest(value);
    }
    let last_digit = 10_f64.powf(value.log10().floor() + 1.0 - digits as f64);
    nearest(nearest(value) + last_digit)
}
