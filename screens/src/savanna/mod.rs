//! The screens of the savanna.

mod camera;
mod card;
mod charts;
mod chronicle;
mod deaths;
mod density;
mod experiment;
mod fields;
mod form;
mod herd;
mod land;
mod lines;
mod minimap;
mod names;
mod ponds;
mod reins;
mod run;
mod saves;
mod scene;
mod setup;
mod sidebar;
mod sky;
mod summary;
mod terrain;
mod tools;

pub use run::Run;
pub use saves::{describe, length};
pub use scene::viewer;
pub use setup::Setup;
