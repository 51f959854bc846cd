use fearless_simd::Level;

use crate::dice::Dice;
use crate::land::Ponds;
use crate::rules::Rules;

/// What every strip reads during one tick.
pub(crate) struct Moment<'a> {
    pub rules: &'a Rules,
    pub level: Level,
    pub seed: u64,
    pub first_seed: u64,
    pub tick: u64,
    pub dice: Dice,
    pub daylight: f64,
    pub ponds: Option<&'a Ponds>,
    pub pond_depth: f64,
}
