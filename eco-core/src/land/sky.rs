use serde::{Deserialize, Serialize};

use crate::dice::{Dice, Purpose, fraction};
use crate::{Scenario, Weather};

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
    pub fn new(scenario: &Scenario) -> Self {
        let mut sky = Self { weather: Weather::Clear, until: 0, pond_depth: u32::MAX };
        sky.begin(scenario, Weather::Clear, None, 0);
        sky
    }

    /// Starts a spell after `tick`.
    pub fn begin(
        &mut self,
        scenario: &Scenario,
        weather: Weather,
        seconds: Option<f64>,
        tick: u64,
    ) {
        let Some(pattern) = &scenario.weather else { return };
        self.weather = weather;
        self.until = tick + scenario.world.ticks(seconds.unwrap_or(pattern.spell(weather).seconds));
    }

    /// Runs one tick, and gives the new weather if a spell began.
    pub fn advance(&mut self, scenario: &Scenario, dice: Dice, tick: u64) -> Option<Weather> {
        let Some(pattern) = &scenario.weather else {
            self.weather = Weather::Clear;
            return None;
        };
        let next = (tick > self.until).then(|| {
            let weight = |weather: &Weather| pattern.spell(*weather).weight;
            let mut left = fraction(dice.roll(0, Purpose::Weather))
                * Weather::ALL.iter().map(weight).sum::<f64>();
            let chosen = Weather::ALL.iter().find(|weather| {
                left -= weight(weather);
                left < 0.0
            });
            chosen.copied().unwrap_or_default()
        });
        if let Some(weather) = next {
            self.begin(scenario, weather, None, tick - 1);
        }
        let gain =
            pattern.spell(self.weather).ponds * scenario.world.seconds(1) * f64::from(u32::MAX);
        self.pond_depth = (f64::from(self.pond_depth) + gain) as u32;
        next
    }

    /// The multiple of its usual rate at which grass regrows.
    pub fn growth(&self, scenario: &Scenario) -> f64 {
        scenario.weather.as_ref().map_or(1.0, |pattern| pattern.spell(self.weather).growth)
    }

    /// From 0, dry, to 1, full.
    pub fn depth(&self) -> f64 {
        f64::from(self.pond_depth) / f64::from(u32::MAX)
    }
}

/// 1 for the half of a day around noon and 0 for the quarter around midnight, with even ramps between.
pub(crate) fn daylight(scenario: &Scenario, tick: u64) -> f64 {
    let Some(day) = &scenario.day else { return 1.0 };
    let length = scenario.world.ticks(day.seconds);
    let from_midnight = ((tick % length) as f64 / length as f64 - 0.5).abs();
    (from_midnight * 8.0 - 1.0).clamp(0.0, 1.0)
}
