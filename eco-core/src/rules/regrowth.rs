//! When each row of grass grows, and by how much.

use crate::rounding::share_gone;
use crate::{Scenario, Weather};

/// Grass regrows in steps. With at most this share of what is missing in each, they do not show.
const MAX_STEP: f64 = 0.01;
const MAX_PERIOD: u32 = 60;

#[derive(Debug)]
pub(crate) struct Regrowth {
    /// Ticks from one step of a row's growth to its next.
    pub period: u32,
    /// By weather, then by kind.
    shares: Vec<Vec<f64>>,
}

impl Regrowth {
    pub(super) fn new(scenario: &Scenario) -> Option<Self> {
        let field = &scenario.world;
        let grass = scenario.grass.as_ref()?;
        let mut rates: Vec<Vec<f64>> = Vec::new();
        for &weather in Weather::ALL {
            let growth = scenario.weather.as_ref().map_or(1.0, |it| it.spell(weather).growth);
            rates.push(grass.regrowth.values().map(|rate| rate * growth).collect());
        }

        // Rules 1: a step comes once a second, makes up the rate itself, and has 16 bits.
        if field.rules == 1 {
            let share = |rate: f64| (rate.min(1.0) * 65_535.0).round() / 65_536.0;
            return Some(Self::with(field.ticks_per_second, rates, share));
        }
        let fastest = rates.iter().flatten().copied().fold(0.0, f64::max);
        let longest = field.ticks_per_second.min(MAX_PERIOD);
        let period = (field.exact_ticks(MAX_STEP / fastest) as u32).clamp(1, longest);
        Some(Self::with(period, rates, |rate| share_gone(rate * field.seconds(period.into()))))
    }

    fn with(period: u32, mut rates: Vec<Vec<f64>>, share: impl Fn(f64) -> f64) -> Self {
        for rate in rates.iter_mut().flatten() {
            *rate = share(*rate);
        }
        Self { period, shares: rates }
    }

    /// For each kind, the share of what is missing that a step makes up.
    pub fn shares(&self, weather: Weather) -> &[f64] {
        &self.shares[weather as usize]
    }
}
