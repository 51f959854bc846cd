//! The promises of the crate, on a toy game and on the real ones.

mod damage;
mod diff;
mod durability;
mod recording;
mod settings;
mod shelf;
#[cfg(feature = "tetris")]
mod tetris;
mod toy;
