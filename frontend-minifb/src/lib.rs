//! The screens of `sameseed-play`. They turn [`Event`]s and time into pixels and [`Sound`], and
//! know nothing of the window, so that tests and benchmarks drive an [`App`] with no display.

mod app;
mod art;
mod bindings;
mod input;
mod launch;
mod paint;
mod replays;
mod savanna;
mod screen;
mod settings;
mod sound;
mod start;
mod table;
mod tetris;
mod transport;
mod ui;
mod viewer;

pub use app::App;
pub use input::{Event, Key};
pub use launch::Options;
pub use sound::Sound;
