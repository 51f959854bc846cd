//! `sameseed-play`: the screens of both games, in a window.

mod host;
mod keyboard;
mod options;
#[cfg(feature = "sound")]
mod speaker;
mod window;

use anyhow::{Context, Result};
use clap::Parser;
use desktop::Interrupt;
use options::Options;
use screens::App;
use std::io::{Write, stderr};
use std::path::Path;
use std::process::ExitCode;

const NO_WINDOW: &str = "no window could be opened; with no display, use `sameseed eco run`, \
    `sameseed tetris run` or --screenshot";

fn main() -> ExitCode {
    // Under X11, minifb crashes or loses keys when an input method is named.
    // SAFETY: no other thread exists yet.
    #[expect(unsafe_code)]
    unsafe {
        std::env::set_var("XMODIFIERS", "@im=none");
    }
    let outcome = play(&Options::parse());
    if let Err(error) = &outcome {
        _ = writeln!(stderr(), "error: {error:#}");
    }
    Interrupt::end_if_requested();
    if outcome.is_ok() { ExitCode::SUCCESS } else { ExitCode::FAILURE }
}

fn play(options: &Options) -> Result<()> {
    let mut app = options.open()?;
    if let Some(path) = &options.screenshot {
        return screenshot(&mut app, path);
    }
    let interrupt = Interrupt::catch()?;
    let mut window = window::open(options.fullscreen).context(NO_WINDOW)?;
    // The window stays until the game is saved. At logout the X server may be gone already, and
    // then any call to it, even to close the window, ends the process.
    let outcome = app.run(|app| window::run(&mut window, app, &interrupt));
    if interrupt.requested() {
        // The process is about to end by the signal, which closes the window anyway.
        std::mem::forget(window);
    }
    outcome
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
