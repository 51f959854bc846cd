//! The screens, driven by events as a user would drive them, with no display.

mod autosaves;
mod chaos;
mod driver;
mod host;
mod layers;
mod leaving;
mod old_data;
mod replays;
mod savanna;
mod settings;
mod sound;
mod tetris;
