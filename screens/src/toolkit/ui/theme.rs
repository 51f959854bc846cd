//! The colours and type of every screen.

use crate::toolkit::paint::{Color, Style};

pub const BACKGROUND: Color = Color::rgb(0x12141c);
pub const PANEL: Color = Color::rgb(0x1b1f2b);
/// A panel that lets a picture show through.
pub const GLASS: Color = Color::rgb(0x0c0e16).alpha(0.85);
pub const CONTROL: Color = Color::WHITE.alpha(0.07);
pub const HOVERED: Color = Color::WHITE.alpha(0.14);
pub const TEXT: Color = Color::rgb(0xf4f0e8);
pub const MUTED: Color = Color::rgb(0xa0a7b8);
pub const ACCENT: Color = Color::rgb(0xffbe55);
pub const DANGER: Color = Color::rgb(0xff7d73);

pub const RADIUS: f32 = 9.0;

pub const TITLE: Style = Style::new(26.0, TEXT).bold();
pub const HEADING: Style = Style::new(18.0, TEXT).bold();
pub const BODY: Style = Style::new(15.0, TEXT);
pub const NOTE: Style = Style::new(13.0, MUTED);
pub const CAPTION: Style = Style::new(11.0, MUTED).bold();
pub const ERROR: Style = Style::new(13.0, DANGER);
