use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::Weather;

/// Inputs that happen at a set time: a scenario's `[schedule.NAME]`.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields, expecting = "a section")]
#[non_exhaustive]
pub struct Scheduled {
    /// Seconds into the run.
    pub at: f64,
    /// It acts again each time that this many seconds have passed.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub every: Option<f64>,
    /// It does not repeat after this time.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub until: Option<f64>,
    /// Changes to the scenario, each as `KEY=VALUE`.
    #[serde(default)]
    pub set: Vec<String>,
    /// A spell of weather that starts.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub weather: Option<Weather>,
    /// How long that spell lasts, in place of its usual length.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub seconds: Option<f64>,
    /// How many of each species are taken away.
    #[serde(default)]
    pub remove: BTreeMap<String, u32>,
    /// The share of each species' living animals that is taken away, from 0 to 1.
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    pub remove_share: BTreeMap<String, f64>,
    /// How many of each species arrive.
    #[serde(default)]
    pub add: BTreeMap<String, u32>,
}

impl Scheduled {
    /// An entry at this time, which does nothing until its other fields are set.
    pub fn at(seconds: f64) -> Self {
        Self { at: seconds, ..Self::default() }
    }

    /// The keys and values of its `set`.
    pub(crate) fn changes(&self) -> impl Iterator<Item = (&str, &str)> {
        self.set.iter().filter_map(|change| change.split_once('='))
    }
}
