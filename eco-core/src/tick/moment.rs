use fearless_simd::Level;

use crate::dice::Dice;
use crate::escapes::Escapes;
use crate::land::Ponds;
use crate::rounding::Dither;
use crate::rules::Rules;

/// What every strip reads during one tick.
pub(crate) struct Moment<'a> {
    pub rules: &'a Rules,
    pub level: Level,
    pub tick: u64,
    pub dice: Dice,
    /// The same on every tick.
    pub lifelong_dice: Dice,
    /// The same for the length of a nap.
    pub nap_dice: Dice,
    pub dither: Dither,
    /// Whose turn it is: see [`Rota::due`](crate::rules::Rota::due).
    pub due_phases: (i32, i32),
    pub daylight: f64,
    /// The multiple of their usual rate at which animals lose water.
    pub thirst: f64,
    pub ponds: Option<&'a Ponds>,
    pub pond_depth: f64,
    pub escapes: &'a Escapes,
}
