//! What any program with a screen needs. Nothing here knows a game.

pub mod input;
pub mod paint;
pub mod sound;
pub mod ui;
