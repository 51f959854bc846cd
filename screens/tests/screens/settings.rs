use crate::driver::User;
use screens::Key::{self, *};
use tetris_core::{Game, Goal, Handling, Player, Versus};

fn at_settings() -> User {
    let mut user = User::opens("");
    user.clicks("Tetris").clicks("Settings");
    user
}

#[test]
fn settings_show_in_the_preview_and_last_until_the_next_run() {
    let mut user = at_settings();
    user.taps(&[Right, Right, Down, Left, Down, Right]).sees("19");
    let game: Game = user.reopens("tetris").game();
    let config = game.config();
    assert_eq!((config.level, config.rows, config.cols), (3, 19, 11));
}

#[test]
fn each_block_style_and_background_looks_different() {
    for (key, names) in [
        ("blocks", ["glossy", "bevelled", "neon", "patterned"]),
        ("background", ["aurora", "sunset", "reef", "plain"]),
    ] {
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
    user.taps(&[Right, Enter, Slash]).sees("(right player)");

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
        ("rules = 'nes'", "nes"),
        ("second_das = 0", "das must be"),
        ("keys.left.retry = 'R'", "only for playing alone"),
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
    user.sees("Åsa 玩家").sees("Computer (hard)");
    // With the file gone, a change makes the window write all that it holds.
    std::fs::remove_file(user.path("settings.toml")).unwrap();
    user.taps(&[F3, F3]);
    assert_holds(&written(&user).parse().unwrap(), &stored.parse().unwrap());
}

/// The file may have gained keys that did not exist then.
fn assert_holds(now: &toml::Table, then: &toml::Table) {
    for (key, value) in then {
        match (&now[key], value) {
            (toml::Value::Table(now), toml::Value::Table(then)) => assert_holds(now, then),
            (now, then) => assert_eq!(now, then, "{key}"),
        }
    }
}

#[test]
fn an_old_binding_keeps_a_key_that_a_newer_action_or_the_window_would_have() {
    let old = "[keys.solo]\nleft = 'A'\nhold = 'R'\nhard_drop = 'F10'\nclockwise = 'H'";
    let mut user = User::with_files(&[("settings.toml", old)], "tetris --seed 1");
    let game: Game = user.taps(&[R, H, F10]).waits(1).is_at("Tetris").game();
    assert_eq!((game.hold().is_some(), game.stats().pieces), (true, 1));
    assert!(!user.can_see("taken") && !user.can_see("Practice"));
}

#[test]
fn each_player_has_their_own_handling() {
    let mut user = at_settings();
    user.clicks("Soft drop").taps(&[Right, Up, Up, Left, Up, Right, Down, Right, Down, Left]);
    let versus: Versus = user.reopens("tetris --players 2").game();
    let [first, second] = Player::ALL.map(|player| versus.game(player).config().clone());
    assert_eq!(first.handling(), Handling { das: 9, arr: 2, soft_drop_factor: 40 });
    let second = first.second_handling.unwrap_or(second.handling());
    assert_eq!(second, Handling { das: 11, arr: 1, soft_drop_factor: 20 });
}

#[test]
fn the_half_turn_can_be_rebound() {
    let mut user = at_settings();
    user.clicks("Keys")
        .taps(&[Down; 7])
        .taps(&[Enter, V])
        .reopens("tetris --seed 1 --rules league");
    let mut expected: Game = user.game();
    expected.step(&tetris_core::Key::HalfTurn.tap());
    assert_eq!(user.taps(&[V]).waits(1).game::<Game>().digest(), expected.digest());
}

fn written(user: &User) -> String {
    std::fs::read_to_string(user.path("settings.toml")).unwrap()
}

#[test]
fn settings_load_as_notepad_saves_them() {
    let mut user = User::opens("");
    let utf16 = "\u{feff}name = '玩家'\r\n".encode_utf16().flat_map(u16::to_le_bytes);
    std::fs::write(user.path("settings.toml"), utf16.collect::<Vec<u8>>()).unwrap();
    user.reopens("tetris").sees("玩家").taps(&[F3]).reopens("tetris").sees("玩家");
    assert!(written(&user).contains("music = false"));
}

#[test]
fn a_change_rewrites_only_its_own_value() {
    let typed = "# Mine\nmusic  = true  # for now\ngoal = 'Sprint'\n\n[keys.solo]\nhold = 'x'\n";
    let mut user = User::with_files(&[("settings.toml", typed)], "tetris");
    assert_eq!(written(user.taps(&[F3])), typed.replace("true", "false"));
}

#[test]
fn a_key_is_rebound_however_the_file_writes_its_tables() {
    for typed in [
        "# Nothing yet",
        "keys.left.hold = 'R'",
        "keys = { left = { hold = 'R' } }",
        "[keys.left]\nhold = 'R'",
    ] {
        let mut user = User::with_files(&[("settings.toml", typed)], "");
        user.clicks("Tetris").clicks("Settings").clicks("Keys").taps(&[Enter, J]);
        let file: toml::Table = written(&user).parse().unwrap();
        assert_eq!(file["keys"]["solo"]["left"].as_str(), Some("J"), "{typed}");
        assert_eq!(written(&user).contains("'R'"), typed.contains("'R'"));
    }
}

#[test]
fn two_windows_keep_each_others_changes() {
    let mut first = at_settings();
    let mut second = first.beside("tetris");
    first.taps(&[Right]);
    second.taps(&[F3]);
    first.taps(&[Right]);
    assert_eq!(written(&first), "level = 3\nmusic = false\n");
}

#[test]
fn two_windows_that_bind_one_key_leave_a_file_that_loads() {
    let mut first = at_settings();
    let mut second = first.beside("");
    first.taps(&[Right]).clicks("Keys").taps(&[Enter, J]);
    second.clicks("Tetris").clicks("Settings").clicks("Keys").taps(&[Down, Enter, J]);

    let start: Game = first.reopens("tetris --seed 1").game();
    let moved: Game = first.taps(&[J]).waits(1).game();
    assert_eq!(start.config().level, 2);
    assert_eq!(moved.active().unwrap().x, start.active().unwrap().x + 1);
}

#[test]
fn a_change_that_could_not_be_written_goes_with_the_next() {
    let mut user = at_settings();
    std::fs::create_dir(user.path("settings.toml")).unwrap();
    user.taps(&[Right]).sees("The change was not saved");
    std::fs::remove_dir(user.path("settings.toml")).unwrap();
    assert_eq!(written(user.taps(&[Down, Right])), "level = 2\nrows = 21\n");
}
