use crate::driver::{User, launch};
use frontend_minifb::{Event::MouseMove, Key};

#[test]
fn a_replay_of_any_game_shows_the_same_at_a_tick_however_it_got_there() {
    for game in [
        "tetris --seed 1",
        "tetris --seed 1 --players 2",
        "eco classic --seed 1 --set species.lion.count=0",
    ] {
        let mut user = User::opens(game);
        user.waits(5)
            .taps(&[Key::Left, Key::A])
            .waits(900)
            .taps(&[Key::F2])
            .sees("Replay written to");
        let path = user.app.write_replay().unwrap().unwrap();
        let bytes = std::fs::read(&path).unwrap();

        let direct = user
            .reopens(&format!("replay {} --at 600", path.display()))
            .taps(&[Key::Z])
            .sees("tick 600")
            .pixels();
        user.reopens("")
            .clicks("Replays")
            .taps(&[Key::Enter])
            .waits(50)
            .sees("tick 50")
            .taps(&[Key::Space]);
        user.taps(&[Key::End]).settles().sees("tick 905").clicks_at((400.0, 576.0)).settles();
        assert!((3..12).any(|second| user.texts().contains(&format!("0:{second:02} / 0:15"))));
        user.taps(&[Key::Home])
            .settles()
            .taps(&[Key::L, Key::Z])
            .settles()
            .does(&[MouseMove(0.0, 0.0)]);
        assert!(user.pixels() == direct, "{game}");
        user.taps(&[Key::End]).settles().taps(&[Key::Space]).waits(4).sees("tick 3");
        assert_eq!(std::fs::read(&path).unwrap(), bytes);
    }
}

#[test]
fn a_panic_writes_the_replay_and_says_where() {
    let mut user = User::opens("eco classic --seed 1");
    let error = user.waits(10).app.run(|_| panic!("a fault in a screen")).unwrap_err();
    let path = user.files("replays/eco").remove(0);
    assert!(error.to_string().ends_with(path.to_str().unwrap()));
    user.reopens(&format!("replay {} --at 99", path.display())).sees("tick 10").sees("no tick 99");
}

#[test]
fn bad_arguments_are_refused_with_their_cause() {
    let user = User::with_files(&[("text.replay", "hello")], "");
    let faults = [
        (format!("replay {}", user.path("text.replay").display()), "text.replay"),
        ("eco nowhere.toml".into(), "nowhere.toml"),
        ("eco --animals 0".into(), "animals"),
        ("eco --animals -1".into(), "'-1' for '--animals"),
        ("tetris --seed -1".into(), "'-1' for '--seed"),
        ("replay x --at -1".into(), "'-1' for '--at"),
        ("eco --set species.yak.count=1".into(), "species.yak"),
        ("tetris --board XX?X".into(), "is not a cell"),
        ("tetris --players 3".into(), "--players"),
    ];
    for (args, cause) in faults {
        let error = format!("{:#}", launch(&user.path(""), &args).err().unwrap());
        assert!(error.contains(cause), "{args}: {error}");
    }
}

#[test]
fn the_program_draws_a_fumen_to_a_png_with_no_display() {
    let user = User::opens("");
    let run = |screenshot: &[&str]| {
        let mut command = std::process::Command::new(env!("CARGO_BIN_EXE_sameseed-play"));
        command
            .args(["tetris", "--board", "v115@bhI8KeAgH"])
            .args(screenshot)
            .current_dir(user.path(""));
        command.env("SAMESEED_DATA_DIR", user.path("")).env_remove("DISPLAY").output().unwrap()
    };
    assert!(run(&["--screenshot", "board.png"]).status.success());
    let picture = tiny_skia::Pixmap::load_png(user.path("board.png")).unwrap();
    assert_eq!((picture.width(), picture.height()), (1280, 720));
    if cfg!(target_os = "linux") {
        let refused = run(&[]);
        assert_eq!(refused.status.code(), Some(1));
        assert!(String::from_utf8_lossy(&refused.stderr).contains("sameseed tetris run"));
    }
}
