//! What the player has chosen, kept between runs in a file that people may edit.

pub mod bindings;
mod file;

use crate::art::{Backdrop, BlockStyle, Tune};
use anyhow::{Result, ensure};
use bindings::Bindings;
use serde::de::{DeserializeOwned, IntoDeserializer};
use serde::{Deserialize, Deserializer, Serialize};
use std::ops::RangeInclusive;
use tetris_core::{Config, Goal};

#[derive(Clone, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Settings {
    pub name: String,
    pub second_name: String,
    pub players: u32,
    #[serde(deserialize_with = "any_case")]
    pub opponent: Rival,
    #[serde(deserialize_with = "any_case")]
    pub goal: Goal,
    pub level: u32,
    pub rows: u32,
    pub cols: u32,
    pub das: u32,
    pub arr: u32,
    #[serde(deserialize_with = "any_case")]
    pub blocks: BlockStyle,
    #[serde(deserialize_with = "any_case")]
    pub background: Backdrop,
    pub music: bool,
    #[serde(deserialize_with = "any_case")]
    pub tune: Tune,
    pub volume: u32,
    pub fullscreen: bool,
    pub keys: Bindings,
}

impl Default for Settings {
    fn default() -> Self {
        let Config { goal, level, rows, cols, das, arr, .. } = Config::default();
        Self {
            name: "Player 1".into(),
            second_name: "Player 2".into(),
            players: 1,
            opponent: Rival::Person,
            goal,
            level,
            rows,
            cols,
            das,
            arr,
            blocks: BlockStyle::default(),
            background: Backdrop::default(),
            music: true,
            tune: Tune::default(),
            volume: 7,
            fullscreen: false,
            keys: Bindings::default(),
        }
    }
}

impl Settings {
    pub const PLAYERS: RangeInclusive<u32> = 1..=2;
    pub const VOLUME: RangeInclusive<u32> = 0..=10;

    pub fn config(&self) -> Config {
        let mut config = Config::default();
        config.goal = self.goal;
        config.level = self.level;
        config.rows = self.rows;
        config.cols = self.cols;
        config.das = self.das;
        config.arr = self.arr;
        config
    }

    /// The volume as a factor. It is squared, so that each step sounds about as large as the last.
    pub fn gain(&self) -> f32 {
        (self.volume as f32 / *Self::VOLUME.end() as f32).powi(2)
    }

    fn check(&self) -> Result<()> {
        self.config().check()?;
        for (name, value, range) in
            [("players", self.players, Self::PLAYERS), ("volume", self.volume, Self::VOLUME)]
        {
            let (least, most) = (range.start(), range.end());
            ensure!(range.contains(&value), "{name} must be from {least} to {most}, not {value}");
        }
        Ok(())
    }
}

/// The second player: a person, or the computer at some strength.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Rival {
    Person,
    Easy,
    Medium,
    Hard,
}

impl Rival {
    pub const ALL: [Self; 4] = [Self::Person, Self::Easy, Self::Medium, Self::Hard];

    /// As the settings and a stored match spell it.
    pub fn name(self) -> &'static str {
        match self {
            Self::Person => "person",
            Self::Easy => "easy",
            Self::Medium => "medium",
            Self::Hard => "hard",
        }
    }
}

/// Reads a name in any letter case, with or without spaces around it.
fn any_case<'de, D: Deserializer<'de>, T: DeserializeOwned>(
    deserializer: D,
) -> Result<T, D::Error> {
    T::deserialize(String::deserialize(deserializer)?.trim().to_lowercase().into_deserializer())
}
