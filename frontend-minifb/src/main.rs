//! `sameseed-play`: the screens of both games, in a window.

mod host;
mod keyboard;
mod options;
#[cfg(feature = "sound")]
mod speaker;
mod window;

use anyhow::Result;
use clap::Parser;
use options::Options;
use screens::App;
use std::io::{Write, stderr};
use std::path::Path;
use std::process::ExitCode;

fn main() -> ExitCode {
    // Under X11, minifb crashes or loses keys when an input method is named.
    // SAFETY: no other thread exists yet.
    #[expect(unsafe_code)]
    unsafe {
        std::env::set_var("XMODIFIERS", "@im=none");
    }
    match play(&Options::parse()) {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            _ = writeln!(stderr(), "error: {error:#}");
            ExitCode::FAILURE
        }
    }
}

fn play(options: &Options) -> Result<()> {
    let mut app = options.open()?;
    if let Some(path) = &options.screenshot {
        return screenshot(&mut app, path);
    }
    app.run(|app| window::run(app, options.fullscreen))
}

fn screenshot(app: &mut App, path: &Path) -> Result<()> {
    let mut rgb = Vec::new();
    for pixel in app.draw() {
        rgb.extend_from_slice(&pixel.to_be_bytes()[1..]);
    }
    let (width, height) = app.size();
    let mut file = Vec::new();
    let mut encoder = png::Encoder::new(&mut file, width as u32, height as u32);
    encoder.set_color(png::ColorType::Rgb);
    encoder.write_header()?.write_image_data(&rgb)?;
    Ok(persistence::write_file(path, &file)?)
}
