//! A save brings back its player's keys, handling and looks.

use crate::driver::User;
use screens::Key::*;
use tetris_core::Game;

const ANN: &str =
    "name = 'Ann'\ndas = 4\nblocks = 'neon'\nbackground = 'reef'\nkeys.solo.hold = 'V'";
const BOB: &str = "name = 'Bob'\ndas = 20\nbackground = 'plain'\nkeys.solo.hard_drop = 'V'\n";

/// Ann has saved a game, and Bob has since changed the settings. Also gives how her game looked.
fn shared_computer() -> (User, Vec<u32>) {
    let mut user = User::with_files(&[("settings.toml", ANN)], "tetris --seed 1");
    let picture = user.waits(5).pixels();
    user.reopens("");
    std::fs::write(user.path("settings.toml"), BOB).unwrap();
    user.reopens("").clicks("Tetris").clicks("Continue");
    (user, picture)
}

#[test]
fn her_game_and_the_next_are_hers_and_the_settings_stay_his() {
    let (mut user, picture) = shared_computer();
    user.sees("Ann's keys and looks").waits(400).taps(&[Escape]);
    let below_the_piece = 200 * 800..540 * 800;
    assert!(user.pixels()[below_the_piece.clone()] == picture[below_the_piece]);
    for _ in 0..2 {
        let game: Game = user.taps(&[V]).waits(1).game();
        assert_eq!((game.hold().is_some(), game.config().das), (true, 4));
        user.taps(&[R]);
    }
    user.taps(&[F10]).clicks("Tetris").clicks("Endless").taps(&[Enter, V]).waits(1);
    let game: Game = user.game();
    assert_eq!((game.stats().pieces, game.config().das), (1, 20));
    assert_eq!(std::fs::read_to_string(user.path("settings.toml")).unwrap(), BOB);
}

#[test]
fn a_key_that_she_changes_in_the_pause_goes_with_her_game_and_the_volume_with_the_window() {
    let (mut user, _) = shared_computer();
    user.clicks("Settings").sees("Neon").clicks("Volume").taps(&[Left]);
    user.clicks("Keys").taps(&[Enter, J]).reopens("");
    let file = std::fs::read_to_string(user.path("settings.toml")).unwrap();
    assert_eq!(file.replace("volume = 6\n", ""), BOB);
    assert!(file.contains("volume = 6"));

    let start: Game = user.clicks("Tetris").clicks("Continue").clicks("Resume").game();
    let moved: Game = user.taps(&[J]).waits(1).game();
    assert_eq!(moved.active().unwrap().x, start.active().unwrap().x - 1);
}

#[test]
fn a_change_in_the_pause_of_ones_own_game_is_a_change_of_the_settings() {
    let mut user = User::opens("tetris --seed 1");
    user.waits(5).taps(&[Escape]).clicks("Settings").clicks("Glossy").taps(&[Escape]);
    user.is_at("Tetris, paused").reopens("").clicks("Tetris").clicks("Continue");
    assert!(!user.can_see("brought back"));
    assert_eq!(
        std::fs::read_to_string(user.path("settings.toml")).unwrap(),
        "blocks = \"bevelled\"\n"
    );
}
