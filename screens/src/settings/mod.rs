//! What the player has chosen, kept between runs in a file that people may edit.

pub mod bindings;
mod file;

use crate::art::{Backdrop, BlockStyle, Tune};
use anyhow::{Result, ensure};
use bindings::Bindings;
use serde::de::{DeserializeOwned, IntoDeserializer};
use serde::{Deserialize, Deserializer, Serialize};
use std::ops::RangeInclusive;
use tetris_core::{Config, Goal, Handling, Preset};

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
    /// A preset, or the name of a file in the data folder's `rules`.
    pub rules: String,
    pub level: u32,
    pub rows: u32,
    pub cols: u32,
    pub das: u32,
    pub arr: u32,
    pub soft_drop: u32,
    /// Where these are not set, the second player has the first one's handling.
    pub second_das: Option<u32>,
    pub second_arr: Option<u32>,
    pub second_soft_drop: Option<u32>,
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
        let Config { goal, level, rows, cols, das, arr, soft_drop_factor, .. } = Config::default();
        Self {
            name: "Player 1".into(),
            second_name: "Player 2".into(),
            players: 1,
            opponent: Rival::Person,
            goal,
            rules: Preset::default().to_string(),
            level,
            rows,
            cols,
            das,
            arr,
            soft_drop: soft_drop_factor,
            second_das: None,
            second_arr: None,
            second_soft_drop: None,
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

    /// The chosen game, under the rules of `config`.
    pub fn config(&self, mut config: Config) -> Config {
        config.goal = self.goal;
        config.level = self.level;
        config.rows = self.rows;
        config.cols = self.cols;
        config
    }

    /// The first player's, and the second's.
    pub fn handlings(&self) -> [Handling; 2] {
        let first = Handling { das: self.das, arr: self.arr, soft_drop_factor: self.soft_drop };
        let second = Handling {
            das: self.second_das.unwrap_or(self.das),
            arr: self.second_arr.unwrap_or(self.arr),
            soft_drop_factor: self.second_soft_drop.unwrap_or(self.soft_drop),
        };
        [first, second]
    }

    pub fn set_handlings(&mut self, [first, second]: [Handling; 2]) {
        if self.handlings() == [first, second] {
            return;
        }
        self.das = first.das;
        self.arr = first.arr;
        self.soft_drop = first.soft_drop_factor;
        self.second_das = Some(second.das);
        self.second_arr = Some(second.arr);
        self.second_soft_drop = Some(second.soft_drop_factor);
    }

    /// These settings with the part of `other` that a save brings back: keys, handling and looks.
    pub fn dressed_as(&self, other: &Self) -> Self {
        let Self { das, arr, soft_drop, second_das, second_arr, second_soft_drop, .. } = *other;
        let Self { blocks, background, .. } = *other;
        let keys = other.keys.clone();
        Self {
            das,
            arr,
            soft_drop,
            second_das,
            second_arr,
            second_soft_drop,
            blocks,
            background,
            keys,
            ..self.clone()
        }
    }

    /// The volume as a factor. It is squared, so that each step sounds about as large as the last.
    pub fn gain(&self) -> f32 {
        (self.volume as f32 / *Self::VOLUME.end() as f32).powi(2)
    }

    fn check(&self) -> Result<()> {
        let is_file = self.rules.to_ascii_lowercase().ends_with(".toml");
        if !is_file {
            self.rules.parse::<Preset>()?;
        }
        for handling in self.handlings() {
            self.config(Config::default()).with_handling(handling).check()?;
        }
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
