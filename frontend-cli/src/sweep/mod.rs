//! `sameseed eco sweep` and `eco collect`.

mod collect;
mod command;
mod folder;
mod journal;
mod outcome;
mod plan;
mod samples;
mod seeds;
mod values;
mod work;

pub use collect::Collect;
pub use command::Sweep;
