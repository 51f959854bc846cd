//! The screens, driven by events as a user would drive them, with no display.

mod autosaves;
mod chaos;
mod driver;
mod fields;
mod host;
mod layers;
mod leaving;
mod map;
mod navigation;
mod old_data;
mod replays;
mod savanna;
mod settings;
mod setup;
mod sound;
mod tetris;
