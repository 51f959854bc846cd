//! `sameseed-play`: both games in a window.

mod speaker;
mod window;

use anyhow::Result;
use clap::Parser;
use frontend_minifb::{App, Options};
use std::io::{Write, stderr};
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
    let mut app = App::new(options)?;
    if let Some(path) = &options.screenshot {
        return app.screenshot(path);
    }
    app.run(|app| window::run(app, options.fullscreen))
}
