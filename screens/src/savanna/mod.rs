//! The screens of the savanna.

mod camera;
mod charts;
mod chronicle;
mod experiment;
mod form;
mod herd;
mod land;
mod run;
mod saves;
mod scene;
mod setup;
mod sidebar;
mod sky;
mod summary;
mod tools;

pub use run::Run;
pub use scene::Savanna;
pub use setup::Setup;
