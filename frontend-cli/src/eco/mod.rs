//! `sameseed eco run`, `eco scenario` and `eco map`, and what a sweep shares with them.

mod axis;
mod census;
mod chart;
mod course;
mod earlier_rows;
mod events;
mod map;
mod plot;
mod report;
mod row;
mod run;
mod scenarios;
mod stream;
mod tables;
mod threads;

pub use course::{Course, sampling_interval};
pub use map::print_map;
pub use report::{print_world, reached_cap};
pub use run::Run;
pub use scenarios::print_scenario;
pub use threads::Threads;
