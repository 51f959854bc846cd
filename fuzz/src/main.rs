//! Feeds one reader, named by the variable `READER`. Whatever it accepts must then play without a panic.

#![no_main]

mod bot_process;
#[path = "../../frontend-cli/src/tetris/bot_protocol.rs"]
mod bot_protocol;
mod stored;
mod typed;

/// Stands in for the command line's, which `bot_protocol` uses.
mod terminal {
    pub fn note(_line: impl std::fmt::Display) {}
}

use std::sync::LazyLock;

type Reader = fn(&[u8]);

const READERS: [(&str, Reader); 9] = [
    ("save", stored::game),
    ("replay", stored::game),
    ("scores", stored::scores),
    ("scenario", typed::scenario),
    ("rules", typed::rules),
    ("settings", typed::settings),
    ("layouts", typed::layouts),
    ("board", typed::board),
    ("bot", typed::bot),
];

static READER: LazyLock<Reader> = LazyLock::new(|| {
    let wanted = std::env::var("READER").unwrap_or_default();
    let found = READERS.iter().find(|(name, _)| *name == wanted);
    found.unwrap_or_else(|| panic!("set READER to one of {:?}", READERS.map(|it| it.0))).1
});

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| READER(bytes));
