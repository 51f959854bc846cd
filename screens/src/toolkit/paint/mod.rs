//! Pixels: a framebuffer, and the shapes, text and vector art that go on it.

mod cache;
mod canvas;
mod color;
mod pen;
mod picture;
mod rect;
mod text;

pub use canvas::Canvas;
pub use color::{Color, mix};
pub use pen::Pen;
pub use picture::{Picture, Region};
pub use rect::{Point, Rect};
pub use text::{Style, SystemFonts};
