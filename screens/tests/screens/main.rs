//! The screens, driven by events as a user would drive them, with no display.

mod chaos;
mod driver;
mod host;
mod layers;
mod replays;
mod savanna;
mod settings;
mod sound;
mod tetris;
