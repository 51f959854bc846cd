//! The built `sameseed`, run as a user runs it.

#[cfg(unix)]
mod bots;
mod eco;
#[cfg(unix)]
mod processes;
mod records;
mod refusals;
mod sandbox;
mod stored_files;
mod sweeps;
mod tetris;
