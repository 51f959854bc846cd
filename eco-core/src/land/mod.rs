//! What is not an animal: terrain, grass, ponds and the sky.

mod fertility;
mod grass;
mod ground;
mod plots;
mod ponds;
mod sky;
mod terrain_map;

use fearless_simd::{Level, dispatch};

use crate::Weather;
use crate::dice::Dice;
use crate::rules::Rules;
pub use grass::GrassMap;
pub(crate) use grass::Grid;
pub(crate) use ground::Ground;
pub(crate) use plots::Plots;
pub use ponds::Pond;
pub(crate) use ponds::Ponds;
pub(crate) use sky::{Sky, daylight};
pub use terrain_map::TerrainMap;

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
        let grass = scenario.grass.as_ref().map(|grass| GrassMap::new(&scenario.world, grass));
        Self::with(rules, seed, grass, Sky::new(rules, Dice::new(seed, 0)))
    }

    /// The land from the parts that are its state.
    pub fn with(rules: &Rules, first_seed: u64, mut grass: Option<GrassMap>, sky: Sky) -> Self {
        if let (Some(grass), Some(ground)) = (&mut grass, &rules.ground) {
            grass.grow_on(ground);
        }
        Self { grass, ponds: Ponds::new(&rules.scenario, first_seed), sky }
    }

    /// Goes over from one set of rules to another.
    pub fn adopt(&mut self, old: &Rules, new: &Rules) {
        if let (Some(grass), Some(old), Some(new)) = (&mut self.grass, &old.ground, &new.ground)
            && old.growth != new.growth
        {
            grass.grow_on(new);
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
