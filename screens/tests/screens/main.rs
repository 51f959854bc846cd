//! The screens, driven by events as a user would drive them, with no display.

mod autosaves;
mod chaos;
mod driver;
mod exchange;
mod fields;
mod host;
mod layers;
mod leaving;
mod map;
mod modes;
mod navigation;
mod old_data;
mod outfits;
mod playing;
mod replays;
mod savanna;
mod settings;
mod setup;
mod sound;
mod steering;
mod tetris;
