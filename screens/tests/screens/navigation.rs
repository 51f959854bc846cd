//! What works on every screen.

use crate::driver::User;
use crate::host::CLIPBOARD;
use screens::Key::{self, *};

/// Arguments, keys and then clicks: a way to each screen and dialog.
const PLACES: [(&str, &[Key], &[&str]); 19] = [
    ("", &[], &["Savanna"]),
    ("", &[], &["Savanna", "Load a saved world"]),
    ("eco classic", &[], &[]),
    ("eco --animals 300", &[E], &[]),
    ("eco --animals 300", &[F1], &[]),
    ("eco classic", &[Escape], &[]),
    ("eco classic", &[Escape], &["End the run"]),
    ("", &[], &["Tetris"]),
    ("", &[], &["Tetris", "Settings"]),
    ("", &[], &["Tetris", "Settings", "Keys"]),
    ("", &[], &["Tetris", "Leaderboard"]),
    ("", &[], &["Tetris", "Load a game"]),
    ("", &[], &["Tetris", "Sprint"]),
    ("tetris", &[Escape], &["Settings", "Keys"]),
    ("tetris", &[], &[]),
    ("tetris", &[Escape], &[]),
    ("tetris", &[F1], &[]),
    ("", &[], &["Replays"]),
    ("", &[], &["Replays", "Classic"]),
];

fn at_each_place(mut check: impl FnMut(&mut User)) {
    let mut user = User::opens("eco classic");
    user.waits(2).taps(&[F2]);
    for (args, keys, labels) in PLACES {
        user.reopens(args).waits(2).taps(keys);
        for label in labels {
            user.clicks(label);
        }
        check(&mut user);
    }
}

#[test]
fn one_key_leads_home_from_anywhere() {
    at_each_place(|user| _ = user.taps(&[F10]).is_at("Start"));
}

#[test]
fn no_screen_speaks_of_keys_or_files() {
    at_each_place(|user| {
        for text in user.texts() {
            let words = ["`", ".toml", "/tmp", "file", "Herd"];
            assert!(!words.iter().any(|word| text.contains(word)), "{text}");
        }
    });
}

#[test]
fn going_home_saves_the_game() {
    let mut user = User::opens("eco classic");
    user.waits(5).taps(&[Escape]).clicks("Home").is_at("Start");
    user.reopens("tetris").waits(5).taps(&[F10]).is_at("Start");
    assert_eq!(user.counts(["saves/eco", "saves/tetris"]), [1, 1]);
}

#[test]
fn the_seed_is_copied_by_a_click_or_a_key() {
    let mut user = User::opens("eco classic --seed 18446744073709551615");
    user.clicks("0:00 of").sees("is copied");
    assert_eq!(CLIPBOARD.take(), "18446744073709551615");
    user.reopens("eco classic --seed 5").chords(&[LeftCtrl], C);
    assert_eq!((CLIPBOARD.take().as_str(), user.counts(["exports"])), ("5", [0]));
    user.reopens("tetris --seed 6").clicks("Endless").is_at("Tetris");
    assert_eq!(CLIPBOARD.take(), "6");
    user.taps(&[Escape]).chords(&[RightCtrl], C);
    assert_eq!(CLIPBOARD.take(), "6");
}

#[test]
fn a_key_fills_the_screen_and_that_lasts_but_the_option_does_not() {
    let mut user = User::opens("");
    assert!(user.taps(&[F11]).reopens("").app.is_fullscreen());
    assert!(!user.taps(&[F11]).reopens("").app.is_fullscreen());
    user.app.fill_screen();
    assert!(!user.taps(&[F11]).app.is_fullscreen());
    user.app.fill_screen();
    assert!(!user.reopens("").app.is_fullscreen());
    assert!(user.clicks("Full screen").app.is_fullscreen());
    user.clicks("Tetris").clicks("Settings").clicks("Full screen");
    assert!(!user.app.is_fullscreen() && !user.reopens("").app.is_fullscreen());
}
