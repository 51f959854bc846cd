//! The real program, with no display. `.ci/checks/window.sh` tries it with one.

use std::process::{Command, Output};
use tempfile::TempDir;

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
fn a_fumen_is_drawn_to_a_png() {
    let folder = TempDir::new().unwrap();
    assert!(run(&folder, "tetris --board v115@bhI8KeAgH --screenshot board.png").status.success());
    let file = std::fs::read(folder.path().join("board.png")).unwrap();
    let mut reader = png::Decoder::new(std::io::Cursor::new(file)).read_info().unwrap();
    let picture = reader.next_frame(&mut vec![0; 1280 * 720 * 3]).unwrap();
    assert_eq!((picture.width, picture.height), (1280, 720));
}

#[test]
#[cfg(target_os = "linux")]
fn with_no_display_it_names_the_command_that_needs_none() {
    assert_refused(&TempDir::new().unwrap(), "tetris", "sameseed tetris run");
}
