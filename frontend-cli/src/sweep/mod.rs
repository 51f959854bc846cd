//! `sameseed eco sweep` and `eco collect`.

mod collect;
mod journal;
mod plan;
mod run;

pub use collect::Collect;
pub use run::Sweep;
