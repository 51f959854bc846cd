//! The built `sameseed`, run as a user runs it.

#[cfg(unix)]
mod bots;
mod eco;
mod landscapes;
mod old_sweeps;
#[cfg(unix)]
mod outputs;
#[cfg(unix)]
mod overlap;
#[cfg(unix)]
mod processes;
mod records;
mod refusals;
mod resuming;
mod samples;
mod sandbox;
mod stored_files;
mod sweeps;
mod tables;
mod tetris;
