//! The weather and the light.

use serde::{Deserialize, Serialize};

use crate::dice::{Dice, Purpose, fraction};
use crate::rules::Rules;
use crate::{Weather, WeatherPattern};

/// The weather, and the water that it has left in the ponds.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Sky {
    pub weather: Weather,
    /// The last tick of this spell.
    pub until: u64,
    /// From 0, dry, to `u32::MAX`, full.
    pub pond_depth: u32,
}

impl Sky {
    pub fn new(rules: &Rules, dice: Dice) -> Self {
        let mut sky = Self { weather: Weather::Clear, until: 0, pond_depth: u32::MAX };
        sky.begin(rules, dice, Weather::Clear, None, 0);
        sky
    }

    /// Starts a spell after `tick`, of its usual length unless `seconds` gives another.
    pub fn begin(
        &mut self,
        rules: &Rules,
        dice: Dice,
        weather: Weather,
        seconds: Option<f64>,
        tick: u64,
    ) {
        let Some(pattern) = &rules.scenario.weather else { return };
        let length = rules.span(seconds.unwrap_or(pattern.spell(weather).seconds));
        self.weather = weather;
        self.until = tick + length.draw(dice.roll(0, Purpose::Spell));
    }

    /// Runs one tick, and gives the new weather if a spell began.
    pub fn advance(&mut self, rules: &Rules, dice: Dice, tick: u64) -> Option<Weather> {
        let Some(pattern) = &rules.scenario.weather else {
            self.weather = Weather::Clear;
            return None;
        };
        let spell_is_over = tick > self.until;
        if spell_is_over {
            self.begin(rules, dice, draw_weather(pattern, dice), None, tick - 1);
        }
        let share = pattern.spell(self.weather).ponds * rules.scenario.world.seconds(1);
        let depth =
            rules.dither(tick).down(f64::from(self.pond_depth) + share * f64::from(u32::MAX));
        self.pond_depth = depth.clamp(0, u32::MAX.into()) as u32;
        spell_is_over.then_some(self.weather)
    }

    /// The multiple of their usual rate at which animals lose water.
    pub fn thirst(&self, rules: &Rules) -> f64 {
        let pattern = rules.scenario.weather.as_ref();
        pattern.and_then(|pattern| pattern.spell(self.weather).thirst).unwrap_or(1.0)
    }

    /// From 0, dry, to 1, full.
    pub fn depth(&self) -> f64 {
        f64::from(self.pond_depth) / f64::from(u32::MAX)
    }
}

/// By weight, or clear if none has any.
fn draw_weather(pattern: &WeatherPattern, dice: Dice) -> Weather {
    let total: f64 = Weather::ALL.iter().map(|&weather| pattern.spell(weather).weight).sum();
    let mut left = fraction(dice.roll(0, Purpose::Weather)) * total;
    for &weather in Weather::ALL {
        left -= pattern.spell(weather).weight;
        if left < 0.0 {
            return weather;
        }
    }
    Weather::Clear
}

/// 1 for the half of a day around noon and 0 for the quarter around midnight, with even ramps between.
pub(crate) fn daylight(rules: &Rules, tick: u64) -> f64 {
    let Some(length) = rules.day_ticks else { return 1.0 };
    // A float's remainder is exact, so it is the same on every platform.
    let days_from_midnight = (tick as f64 % length / length - 0.5).abs();
    // The light rises in the second eighth of a day from midnight.
    (days_from_midnight * 8.0 - 1.0).clamp(0.0, 1.0)
}
