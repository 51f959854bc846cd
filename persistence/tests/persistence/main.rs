//! The promises of the crate, on a toy game and on the real ones.

mod damage;
mod diff;
mod durability;
#[cfg(feature = "eco")]
mod eco;
mod recording;
mod settings;
mod shelf;
#[cfg(feature = "tetris")]
mod tetris;
mod toy;
