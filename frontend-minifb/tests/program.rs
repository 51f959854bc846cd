//! The real program, with no display. `.ci/checks/window.sh` tries it with one.

use eco_core::Scenario;
use persistence::Recording;
use std::process::{Command, Output};
use tempfile::TempDir;
use tetris_core::{Config, Game};

fn run(folder: &TempDir, args: &str) -> Output {
    Command::new(env!("CARGO_BIN_EXE_sameseed-play"))
        .args(args.split_whitespace())
        .current_dir(folder)
        .env("SAMESEED_DATA_DIR", "data")
        .env_remove("DISPLAY")
        .output()
        .unwrap()
}

#[track_caller]
fn assert_refused(folder: &TempDir, args: &str, cause: &str) {
    let output = run(folder, args);
    let error = String::from_utf8_lossy(&output.stderr);
    assert!(!output.status.success() && error.contains(cause), "{args}: {error}");
}

#[test]
fn bad_arguments_are_refused_with_their_cause() {
    let folder = TempDir::new().unwrap();
    std::fs::write(folder.path().join("text.replay"), "hello").unwrap();
    let faults = [
        ("replay text.replay", "text.replay"),
        ("replay absent.replay", "absent.replay"),
        ("eco nowhere.toml", "nowhere.toml"),
        ("eco --animals 0", "animals"),
        ("eco --animals -1", "'-1' for '--animals"),
        ("tetris --seed -1", "'-1' for '--seed"),
        ("replay x --at -1", "'-1' for '--at"),
        ("eco --set species.yak.count=1", "species.yak"),
        ("tetris --board XX?X", "is not a cell"),
        ("tetris --players 3", "--players"),
    ];
    for (args, cause) in faults {
        assert_refused(&folder, &format!("{args} --screenshot out.png"), cause);
    }
}

#[test]
fn what_may_not_be_meant_gets_a_note() {
    let output = run(&TempDir::new().unwrap(), "eco --animals 3 --screenshot out.png");
    let notes = String::from_utf8_lossy(&output.stderr);
    assert!(
        output.status.success()
            && notes.starts_with("note: ")
            && notes.contains("the world has no"),
        "{notes}"
    );
}

#[test]
fn a_fumen_is_drawn_to_a_png() {
    let folder = TempDir::new().unwrap();
    assert!(run(&folder, "tetris --board v115@bhI8KeAgH --screenshot board.png").status.success());
    let file = std::fs::read(folder.path().join("board.png")).unwrap();
    let mut reader = png::Decoder::new(std::io::Cursor::new(file)).read_info().unwrap();
    let picture = reader.next_frame(&mut vec![0; 1280 * 720 * 3]).unwrap();
    assert_eq!((picture.width, picture.height), (1280, 720));
}

#[test]
fn a_screenshot_never_replaces_a_file_that_the_command_reads() {
    let folder = TempDir::new().unwrap();
    let replay = Recording::<Game>::new(Config::default(), 1).unwrap().to_replay().unwrap();
    let cases = [
        ("replay game.replay", "game.replay", &replay[..]),
        ("eco mine.toml", "mine.toml", Scenario::BUILTIN[0].1.as_bytes()),
        ("tetris --board board.txt", "board.txt", b"XXXX.XXXXX"),
        ("", "data/settings.toml", b"level = 2"),
        ("tetris", "data/saves/tetris/1.save", b"a save"),
    ];
    std::fs::create_dir_all(folder.path().join("data/saves/tetris")).unwrap();
    for (args, file, bytes) in cases {
        let path = folder.path().join(file);
        std::fs::write(&path, bytes).unwrap();
        assert_refused(&folder, &format!("{args} --screenshot data/../{file}"), "would destroy");
        assert_eq!(std::fs::read(path).unwrap(), bytes);
    }
}

#[test]
#[cfg(target_os = "linux")]
fn with_no_display_it_names_the_command_that_needs_none() {
    assert_refused(&TempDir::new().unwrap(), "tetris", "sameseed tetris run");
}
