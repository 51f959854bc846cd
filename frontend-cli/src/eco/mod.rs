//! `sameseed eco run` and `eco scenario`, and what a sweep shares with them.

mod chart;
mod plot;
mod report;
mod run;
mod setup;

pub use report::print_world;
pub use run::Run;
pub use setup::{
    Setup, Stop, print_scenario, reached_cap, sampling_interval, split_setting, thread_pool,
};
