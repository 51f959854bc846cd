use fearless_simd::{Level, Simd};

use crate::Weather;
use crate::body::Tag;
use crate::dice::Dice;
use crate::escapes::Escapes;
use crate::land::Ponds;
use crate::lanes::find;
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
    pub weather: Weather,
    /// The multiple of their usual rate at which animals lose water.
    pub thirst: f64,
    pub ponds: Option<&'a Ponds>,
    pub pond_depth: f64,
    pub escapes: &'a Escapes,
}

impl Moment<'_> {
    /// The indices of the tags whose turn it is.
    #[inline(always)]
    pub fn whose_turn<'a, S: Simd>(
        &self,
        simd: S,
        tags: &[i32],
        found: &'a mut Vec<i32>,
    ) -> &'a [i32] {
        let (first, last) = self.due_phases;
        find(
            simd,
            tags,
            Tag::PHASE_MASK,
            (first << Tag::PHASE_SHIFT, last << Tag::PHASE_SHIFT),
            found,
        )
    }
}
