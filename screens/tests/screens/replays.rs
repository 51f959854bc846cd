use crate::driver::User;
use screens::{Event::MouseMove, Key};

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
            .sees("kept under Replays");
        let path = user.app.write_replay().unwrap().unwrap();
        let bytes = std::fs::read(&path).unwrap();

        let direct = user
            .reopens(&format!("replay {path} --at 600"))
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
