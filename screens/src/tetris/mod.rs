//! The screens of Tetris.

mod board;
mod contest;
mod effects;
mod guide;
mod keys;
mod menu;
mod new_game;
mod options;
mod play;
mod players;
mod result;
mod saves;
mod scene;
mod scores;
mod sounds;

pub use menu::Menu;
pub use new_game::start;
pub use saves::{describe, length};
pub use scene::viewer;
