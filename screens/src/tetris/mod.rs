//! The screens of Tetris.

mod board;
mod computer;
mod contest;
mod effects;
mod exchange;
mod figures;
mod guide;
mod keys;
mod menu;
mod modes;
mod new_game;
mod options;
mod outfit;
mod play;
mod players;
mod records;
mod result;
mod rule_sets;
mod saves;
mod scene;
mod scores;
mod sounds;

pub use menu::Menu;
pub use new_game::start;
pub use rule_sets::rules;
pub use saves::{describe, length};
pub use scene::viewer;
