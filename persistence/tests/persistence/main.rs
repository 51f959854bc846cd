//! The promises of the crate, on a toy game and on the real ones.

mod damage;
mod diff;
mod durability;
#[cfg(feature = "eco")]
mod eco;
mod evolution;
mod memory;
mod recording;
#[cfg(feature = "text")]
mod shelf;
mod stores;
#[cfg(feature = "tetris")]
mod tetris;
mod toy;
