//! A player's keys, handling and looks, as a stored game keeps them.

use super::{players::Notes, rule_sets::fixes_handling};
use crate::art::{Backdrop, BlockStyle};
use crate::settings::Settings;
use crate::settings::bindings::{ARROWS, Seat, WASD};
use crate::toolkit::input::Key;
use tetris_core::Config;

const BLOCKS: &str = "blocks";
const BACKGROUND: &str = "background";

/// `player.txt` knows two choices of each, 0 and 1. These are its notes, and what it means by them.
const PLAIN_KEYS: (&str, [&[Key]; 2]) = ("choice of keys", [ARROWS, WASD]);
const PLAIN_BLOCKS: (&str, [BlockStyle; 2]) =
    ("block style", [BlockStyle::Glossy, BlockStyle::Bevelled]);
const PLAIN_BACKGROUND: (&str, [Backdrop; 2]) =
    ("background style", [Backdrop::Aurora, Backdrop::Sunset]);

fn keys_note(seat: Seat) -> &'static str {
    match seat {
        Seat::Solo => "keys",
        Seat::Left => "left player's keys",
        Seat::Right => "right player's keys",
    }
}

/// What a game with people in these seats must note. Their handling is in its config.
pub fn notes(settings: &Settings, seats: &[Seat]) -> Vec<(&'static str, String)> {
    let keys = |seat| settings.keys.of(seat).map(|(_, key)| key);
    let digit = |is_second: bool| u8::from(is_second).to_string();
    let mut notes = vec![
        (BLOCKS, settings.blocks.name().into()),
        (BACKGROUND, settings.background.name().into()),
        (PLAIN_KEYS.0, digit(keys(Seat::Solo).take(4).eq(WASD[..4].iter().copied()))),
        (PLAIN_BLOCKS.0, digit(settings.blocks == PLAIN_BLOCKS.1[1])),
        (PLAIN_BACKGROUND.0, digit(settings.background == PLAIN_BACKGROUND.1[1])),
    ];
    for &seat in seats {
        notes.push((keys_note(seat), keys(seat).map(String::from).collect::<Vec<_>>().join(" ")));
    }
    notes
}

/// `settings`, with all that a game has kept in their place.
pub fn restored(settings: &Settings, notes: &Notes, config: &Config, seats: &[Seat]) -> Settings {
    let mut restored = settings.clone();
    let is_noted = |note: &str, name: &str| notes.get(note).is_some_and(|noted| noted == name);
    let blocks = BlockStyle::ALL.into_iter().find(|style| is_noted(BLOCKS, style.name()));
    let background = Backdrop::ALL.into_iter().find(|style| is_noted(BACKGROUND, style.name()));
    restored.blocks = blocks.or(plain(notes, PLAIN_BLOCKS)).unwrap_or(settings.blocks);
    restored.background =
        background.or(plain(notes, PLAIN_BACKGROUND)).unwrap_or(settings.background);

    for &seat in seats {
        if let Some(names) = notes.get(keys_note(seat)) {
            let keys: Vec<Key> = names.split(' ').map_while(|name| name.parse().ok()).collect();
            restored.keys.lay_out(seat, &keys);
        } else if let (Seat::Solo, Some(layout)) = (seat, plain(notes, PLAIN_KEYS)) {
            restored.keys.lay_out(seat, layout);
        }
    }
    if restored.keys.check().is_err() {
        restored.keys = settings.keys.clone();
    }
    if !fixes_handling(config) {
        let [_, mut second] = settings.handlings();
        if seats.len() == 2 {
            second = config.second_handling.unwrap_or(config.handling());
        }
        restored.set_handlings([config.handling(), second]);
    }
    restored
}

fn plain<T: Copy>(notes: &Notes, (note, choices): (&str, [T; 2])) -> Option<T> {
    choices.get(notes.get(note)?.parse::<usize>().ok()?).copied()
}
