//! A crash costs half a minute of play at most, and autosaves get in nobody's way.

use crate::driver::User;
use crate::host::WAITING_JOBS;
use eco_core::World;
use screens::{Event::FocusLost, Key};
use tetris_core::{Game, Versus};

const CLASSIC: &str = "eco classic --seed 1 --set end.when_predators_gone=false";
const HALF_A_MINUTE: u64 = 30;

#[test]
fn a_running_game_is_never_half_a_minute_ahead_of_its_autosave() {
    let mut user = User::opens("tetris --seed 1");
    for second in 1..=70 {
        user.waits(60);
        let autosaves = user.stored::<Game>("autosaves/tetris");
        let kept = autosaves.first().map_or(0, Game::tick);
        assert!(autosaves.len() <= 1 && second - kept / 60 < HALF_A_MINUTE, "{kept} at {second}");
    }
}

#[test]
fn continue_offers_a_crashed_game_and_it_still_ranks() {
    let mut user = User::opens("tetris --seed 1 --name Ann");
    let before: Game = user.taps(&[Key::Space]).waits(9).taps(&[Key::Escape]).game();
    user.idles(HALF_A_MINUTE)
        .crashes()
        .clicks("Tetris")
        .clicks("Load a game")
        .sees("Autosave of Ann");
    user.taps(&[Key::Escape]).sees("Autosave of Ann").clicks("Continue").sees("Paused");
    assert_eq!(user.game::<Game>().digest(), before.digest());

    user.clicks("Resume").tops_out(Key::Space).sees("Number 1 on the leaderboard");
    assert!(!user.clicks("Menu").can_see("Continue"), "a finished game leaves no autosave");
}

#[test]
fn a_game_is_autosaved_under_another_screen() {
    let mut user = User::opens("tetris --seed 1 --players 2");
    user.waits(9).taps(&[Key::F1]).sees("Rules and keys").idles(HALF_A_MINUTE);
    assert_eq!(user.stored::<Versus>("autosaves/match")[0].tick(), 9);

    let mut user = User::opens(CLASSIC);
    user.waits(9).taps(&[Key::Escape]).clicks("Load").idles(HALF_A_MINUTE);
    assert_eq!(user.stored::<World>("autosaves/eco")[0].tick(), 9);
}

#[test]
fn turning_to_another_window_autosaves_at_once() {
    let mut user = User::opens("tetris --seed 1");
    user.waits(9).does(&[FocusLost]).waits(1);
    assert_eq!(user.stored::<Game>("autosaves/tetris")[0].tick(), 9);
}

#[test]
fn a_crashed_world_goes_on_as_if_it_had_never_stopped_even_if_it_was_rewound() {
    for rewind in [&[][..], &[Key::Home]] {
        let mut user = User::opens(CLASSIC);
        let straight: World = user.waits(30).taps(&[Key::A]).waits(60).game();

        user.reopens(CLASSIC).waits(30).taps(&[Key::A]).waits(30).taps(&[Key::Space]);
        user.taps(rewind).settles().idles(HALF_A_MINUTE).crashes();
        user.lists_worlds().clicks("Autosave of").settles().sees("tick 60");
        assert_eq!(user.taps(&[Key::Space]).waits(30).game::<World>().digest(), straight.digest());
        assert_eq!(user.reopens("").counts(["autosaves/eco"]), [0], "closing saved it properly");
    }
}

#[test]
fn a_huge_world_is_autosaved_as_its_replay_and_goes_on_from_that() {
    let mut user = User::opens("eco herd --seed 1 --animals 200001");
    user.waits(2).taps(&[Key::Space]).idles(HALF_A_MINUTE);
    let autosave = user.files("autosaves/eco").remove(0);
    assert!(autosave.metadata().unwrap().len() < 10_000);

    user.crashes().lists_worlds().clicks("Autosave of").sees("Playing the run again");
    user.waits(1).sees("tick 2").taps(&[Key::Period]).waits(1).reopens("");
    // Closing does not save such a world either, but leaves it ready to go on.
    assert_eq!(user.counts(["saves/eco", "autosaves/eco", "replays/eco"]), [0, 1, 1]);
    user.lists_worlds().clicks("Autosave of").waits(1).sees("tick 3");
}

#[test]
fn an_autosave_never_replaces_the_players_save() {
    for (game, kind) in [("tetris --seed 1", "tetris"), (CLASSIC, "eco")] {
        let [saves, autosaves] = ["saves", "autosaves"].map(|shelf| format!("{shelf}/{kind}"));
        let mut user = User::opens(game);
        let save = user.waits(5).taps(&[Key::F5]).files(&saves).remove(0);
        let bytes = std::fs::read(&save).unwrap();
        user.waits(5).idles(HALF_A_MINUTE).idles(HALF_A_MINUTE);
        assert_eq!(user.counts([&saves, &autosaves]), [1, 1]);
        assert_eq!(std::fs::read(&save).unwrap(), bytes);
        assert_eq!(user.taps(&[Key::F5]).counts([&autosaves]), [0], "the new save holds it all");
    }
}

#[test]
fn a_game_that_stands_still_is_not_written_again() {
    let mut user = User::opens("tetris --seed 1");
    user.waits(5).taps(&[Key::Escape]).idles(HALF_A_MINUTE);
    std::fs::remove_file(user.files("autosaves/tetris").remove(0)).unwrap();
    assert_eq!(user.idles(HALF_A_MINUTE).counts(["autosaves/tetris"]), [0]);
}

#[test]
fn the_oldest_of_many_autosaves_become_replays() {
    let mut user = User::opens("");
    for ticks in 1..=12 {
        user.reopens("tetris --seed 1").waits(ticks).taps(&[Key::Escape]);
        user.idles(HALF_A_MINUTE).crashes();
    }
    let ticks = |folder| user.stored::<Game>(folder).iter().map(Game::tick).collect::<Vec<_>>();
    assert_eq!(ticks("autosaves/tetris"), Vec::from_iter(3..=12));
    assert_eq!(ticks("replays/tetris"), [1, 2]);
}

#[test]
fn a_failing_autosave_is_reported_once_and_tried_until_it_works() {
    const COMPLAINT: &str = "Autosave is not working";
    let mut user = User::opens("tetris --seed 1");
    std::fs::write(user.path("autosaves"), "a file in the way").unwrap();
    user.waits(5).taps(&[Key::Escape]).idles(HALF_A_MINUTE).sees(COMPLAINT).waits(600);
    assert!(!user.idles(HALF_A_MINUTE).can_see(COMPLAINT));

    std::fs::remove_file(user.path("autosaves")).unwrap();
    assert_eq!(user.idles(HALF_A_MINUTE).stored::<Game>("autosaves/tetris")[0].tick(), 5);

    // After it has worked, a failure is news again.
    std::fs::remove_dir_all(user.path("autosaves")).unwrap();
    std::fs::write(user.path("autosaves"), "a file in the way").unwrap();
    user.clicks("Resume").idles(HALF_A_MINUTE).sees(COMPLAINT);
}

#[test]
fn frames_leave_the_writing_to_the_background_and_closing_does_not_overtake_it() {
    WAITING_JOBS.set(Some(Vec::new()));
    let mut user = User::opens("tetris --seed 1");
    user.waits(5).idles(HALF_A_MINUTE).waits(5);
    assert_eq!(user.counts(["autosaves/tetris"]), [0]);

    user.reopens("");
    let late_jobs = WAITING_JOBS.take().unwrap();
    assert!(!late_jobs.is_empty());
    for job in late_jobs {
        std::thread::spawn(job).join().unwrap();
    }
    assert_eq!(user.counts(["saves/tetris", "autosaves/tetris"]), [1, 0]);
}
