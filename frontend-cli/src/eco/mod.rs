//! `sameseed eco run` and `eco scenario`, and what a sweep shares with them.

mod axis;
mod census;
mod chart;
mod course;
mod earlier_rows;
mod plot;
mod report;
mod run;
mod scenarios;
mod series;
mod threads;

pub use course::{Course, sampling_interval};
pub use report::{print_world, reached_cap};
pub use run::Run;
pub use scenarios::print_scenario;
pub use threads::Threads;
