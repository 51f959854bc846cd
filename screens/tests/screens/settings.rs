use crate::driver::User;
use screens::Key::{self, *};
use tetris_core::{Game, Goal};

fn at_settings() -> User {
    let mut user = User::opens("");
    user.clicks("Tetris").clicks("Settings");
    user
}

#[test]
fn settings_show_in_the_preview_and_last_until_the_next_run() {
    let mut user = at_settings();
    user.taps(&[Right, Right, Down, Left, Down, Right, Down, Right]).sees("/150");
    let game: Game = user.reopens("tetris").game();
    let config = game.config();
    assert_eq!((config.level, config.rows, config.cols, config.goal), (3, 19, 11, Goal::Marathon));
}

#[test]
fn each_block_style_and_background_looks_different() {
    for key in ["blocks", "background"] {
        let names = if key == "blocks" {
            ["glossy", "bevelled", "neon", "patterned"]
        } else {
            ["aurora", "sunset", "reef", "plain"]
        };
        let pictures = names.map(|name| {
            User::with_files(&[("settings.toml", &format!("{key} = '{name}'"))], "tetris --seed 1")
                .pixels()
        });
        assert_eq!(std::collections::HashSet::from(pictures).len(), 4);
    }
}

#[test]
fn a_key_can_be_rebound_but_not_to_one_in_use() {
    let mut user = at_settings();
    user.clicks("Keys").taps(&[Enter, Space]).sees("Space is taken by “Hard drop”");
    user.taps(&[Enter, F3]).sees("F3 is taken").taps(&[Enter, J]);
    // The left player's first key, to one of the right player's.
    user.taps(&[Down; 7]).taps(&[Enter, Slash]).sees("(right player)");

    let column =
        |user: &mut User, key: Key| user.taps(&[key]).waits(2).game::<Game>().active().unwrap().x;
    let start = column(user.reopens("tetris --seed 1"), Left);
    assert_eq!(column(&mut user, J), start - 1);
}

#[test]
fn the_wasd_preset_plays_and_no_default_key_is_a_shift() {
    let mut user = at_settings();
    assert!(!user.clicks("Keys").texts().iter().any(|text| text.contains("Shift")));
    user.clicks("Play alone on WASD").reopens("tetris --seed 1").taps(&[E]).waits(1);
    assert!(user.game::<Game>().hold().is_some());
}

#[test]
fn a_settings_file_as_people_type_it_is_read() {
    let text =
        "\u{feff}\r\n  level =  5 \r\ngoal = \" Sprint\"\r\n\r\n[keys.solo]\r\nhold = 'leftshift'";
    let game: Game =
        User::with_files(&[("settings.toml", text)], "tetris").taps(&[LeftShift]).waits(1).game();
    assert_eq!(
        (game.config().level, game.config().goal, game.hold().is_some()),
        (5, Goal::Sprint, true)
    );
}

#[test]
fn a_wrong_setting_is_named_and_its_file_is_kept() {
    let faults = [
        ("rows = 0", "rows must be from 4 to 40"),
        ("players = 3", "players must be from 1 to 2"),
        ("\nvolume = -1", "line 2"),
        ("levle = 2", "levle"),
        ("keys.solo.hold = 'Space'", "Space is taken"),
        ("keys.left.hold = 'Hyper'", "no key is called"),
    ];
    for (text, message) in faults {
        let mut user = User::with_files(&[("settings.toml", text)], "tetris");
        user.sees(message).taps(&[F3]);
        assert!(
            user.files("")
                .iter()
                .any(|file| std::fs::read(file).is_ok_and(|bytes| bytes == text.as_bytes()))
        );
    }
}

#[test]
fn the_preview_keeps_playing_on_a_board_that_soon_fills() {
    let mut user = User::with_files(&[("settings.toml", "rows = 4\ncols = 4\nlevel = 20")], "");
    let first = user.clicks("Tetris").clicks("Settings").pixels();
    assert!(user.waits(40).pixels() != first);
}

/// Every later release must keep every value of this file.
#[test]
fn the_settings_of_the_first_release_load_whole() {
    let stored = include_str!("../fixtures/settings-0.1.toml");
    let mut user = User::with_files(&[("settings.toml", stored)], "tetris");
    // Two changes that cancel make the window write all that it read.
    user.sees("Åsa 玩家").taps(&[F3]);
    let written = |user: &User| std::fs::read_to_string(user.path("settings.toml")).unwrap();
    assert!(written(&user).contains("music = true"));
    let again = written(user.taps(&[F3]));
    let mut lines = again.lines();
    for line in stored.lines() {
        assert!(lines.any(|kept| kept == line), "{line} is not in {again}");
    }
}
