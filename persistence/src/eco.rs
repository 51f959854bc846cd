use std::collections::BTreeMap;

use eco_core::{End, Error, Input, Scenario, Snapshot, World};
use serde::{Deserialize, Serialize};

use crate::simulation::{Simulation, forward_to_core};

/// A world in brief.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct WorldSummary {
    /// The living animals, by species.
    pub populations: BTreeMap<String, u64>,
    /// The simulated time.
    pub seconds: f64,
    /// Why the run is over, if it is.
    pub end: Option<End>,
}

impl Simulation for World {
    const KIND: &'static str = "eco";
    const RULES_VERSION: u32 = eco_core::RULES_VERSION;
    type Config = Scenario;
    type Input = Input;
    type Snapshot = Snapshot;
    type Summary = WorldSummary;
    type Error = Error;

    forward_to_core!();

    fn rules_version(&self) -> u32 {
        self.rules_version()
    }

    fn lazy_snapshot(&self) -> impl Serialize {
        self.lazy_snapshot()
    }

    fn summary(&self) -> WorldSummary {
        let living = self.counts().iter().map(|counts| counts.living);
        let populations = self.scenario().species.keys().cloned().zip(living).collect();
        WorldSummary { populations, seconds: self.seconds(), end: self.end() }
    }

    fn memory_bytes(&self) -> usize {
        self.memory_bytes()
    }

    fn name_item(&self, field: &str, indices: &[usize]) -> Option<String> {
        match (field.split_once('.')?.0, indices) {
            ("animals", &[row]) => self.census().nth(row).map(|animal| animal.name()),
            ("counts", &[species]) => self.scenario().species.keys().nth(species).cloned(),
            _ => None,
        }
    }
}
