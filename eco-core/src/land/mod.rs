//! What is not an animal: grass, ponds and the sky.

mod grass;
mod ponds;
mod sky;

use fearless_simd::{Level, dispatch};

use crate::Weather;
use crate::dice::Dice;
use crate::rules::Rules;
pub use grass::GrassMap;
pub(crate) use grass::Grid;
pub use ponds::Pond;
pub(crate) use ponds::Ponds;
pub(crate) use sky::{Sky, daylight};

#[derive(Clone, Debug)]
pub(crate) struct Land {
    pub grass: Option<GrassMap>,
    /// They follow from the scenario and the first seed, so they are not saved.
    pub ponds: Option<Ponds>,
    pub sky: Sky,
}

impl Land {
    pub fn new(rules: &Rules, seed: u64) -> Self {
        let scenario = &rules.scenario;
        Self {
            grass: scenario.grass.as_ref().map(|grass| GrassMap::new(&scenario.world, grass)),
            ponds: Ponds::new(scenario, seed),
            sky: Sky::new(rules, Dice::new(seed, 0)),
        }
    }

    /// Runs one tick of weather and growth, and gives the new weather if a spell began.
    pub fn advance(
        &mut self,
        rules: &Rules,
        dice: Dice,
        tick: u64,
        level: Level,
    ) -> Option<Weather> {
        let began = self.sky.advance(rules, dice, tick);
        if let (Some(map), Some(regrowth)) = (&mut self.grass, &rules.regrowth) {
            let dither = rules.dither(tick);
            dispatch!(level, _ => map.regrow(regrowth, self.sky.weather, tick, dither));
        }
        began
    }
}
