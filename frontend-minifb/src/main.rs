//! `sameseed-play`: the screens of both games, in a window.

mod host;
mod keyboard;
mod options;
#[cfg(sound)]
mod speaker;
mod window;
#[cfg(target_os = "linux")]
mod x11;

use anyhow::{Context, Result};
use clap::Parser;
use desktop::Interrupt;
use options::Options;
use screens::App;
use std::io::{Write, stderr};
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
        return Ok(persistence::write_file(path, &app.screenshot()?)?);
    }
    if options.fullscreen {
        app.fill_screen();
    }
    let interrupt = Interrupt::catch()?;
    let mut window = window::Window::open(App::SIZE, false).context(NO_WINDOW)?;
    // The window stays until the game is saved. At logout the X server may be gone already, and
    // then any call to it, even to close the window, ends the process.
    let outcome = app.run(|app| window.run(app, &interrupt));
    if interrupt.requested() {
        // The process is about to end by the signal, which closes the window anyway.
        std::mem::forget(window);
    }
    outcome
}
