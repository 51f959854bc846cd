#![doc = include_str!("../README.md")]

mod app;
mod art;
mod launch;
mod replays;
mod savanna;
mod settings;
mod shell;
mod start;
mod tetris;
mod toolkit;

pub use app::App;
pub use launch::Launch;
pub use shell::host::{Host, Job, SharedStore};
pub use toolkit::input::{Event, Key};
pub use toolkit::paint::SystemFonts;
pub use toolkit::sound::Sound;
