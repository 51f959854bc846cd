//! No way of ending, leaving, rewinding or loading over a game drops it.

use crate::driver::User;
use eco_core::World;
use screens::Key;
use tetris_core::{Game, Versus};

const CLASSIC: &str = "eco classic --seed 1";

fn ticks(worlds: Vec<World>) -> Vec<u64> {
    worlds.iter().map(World::tick).collect()
}

#[test]
fn every_finished_game_of_tetris_is_under_replays() {
    let mut user = User::opens("tetris --seed 1 --name Ranked");
    user.tops_out(Key::Space).sees("Number 1");
    user.reopens("tetris --seed 2 --players 2 --name Duel").tops_out(Key::Enter).sees("Duel wins");
    std::fs::write(user.path("settings.toml"), "goal = 'sprint'").unwrap();
    user.reopens("tetris --seed 3 --name Failed")
        .tops_out(Key::Space)
        .sees("Not on the leaderboard");

    user.crashes().clicks("Replays").sees("Ranked").sees("Duel").sees("Failed");
    assert_eq!(user.stored::<Game>("replays/tetris").iter().filter_map(Game::end).count(), 2);
    assert!(user.stored::<Versus>("replays/match")[0].end().is_some());
}

#[test]
fn a_second_game_from_the_result_ranks_too() {
    let mut user = User::opens("tetris --seed 1");
    user.tops_out(Key::Space).clicks("Play again").tops_out(Key::Space).sees("on the leaderboard");
    assert!(!user.can_see("Not on"));
    assert_eq!(user.counts(["replays/tetris"]), [2]);
}

#[test]
fn a_run_that_ends_by_itself_is_under_replays_at_once() {
    let mut user = User::opens("eco classic --seed 1 --set end.seconds=1");
    user.waits(70).sees("Time is up").crashes().clicks("Replays").sees("Classic").sees("0:01");
    assert_eq!(ticks(user.stored("replays/eco")), [60]);
}

#[test]
fn each_way_out_of_the_summary_keeps_the_whole_run_even_if_saved_or_rewound() {
    for way_out in ["Same seed again", "New seed", "New settings", "Home"] {
        for keys in [&[][..], &[Key::F5], &[Key::Home]] {
            let mut user = User::opens(CLASSIC);
            user.waits(20).taps(&[Key::Space]).taps(keys).settles();
            user.taps(&[Key::Escape]).clicks("End the run").waits(1).clicks(way_out);
            assert_eq!(ticks(user.stored("replays/eco")), [20], "{keys:?}, {way_out}");
            assert_eq!(user.counts(["autosaves/eco"]), [0]);
        }
    }
}

#[test]
fn looking_back_from_the_summary_leaves_a_run_that_can_be_continued() {
    let mut user = User::opens(CLASSIC);
    user.waits(20).taps(&[Key::Space]).idles(30).crashes().lists_worlds().clicks("Autosave of");
    user.taps(&[Key::Escape]).clicks("End the run").clicks("Look back").reopens("");
    assert_eq!(ticks(user.stored("saves/eco")), [20]);
}

#[test]
fn a_change_in_the_past_keeps_the_old_future_and_says_so() {
    let mut user = User::opens(CLASSIC);
    user.waits(100).taps(&[Key::A]).waits(80).taps(&[Key::Space]).idles(30);
    let old = user.stored::<World>("autosaves/eco").remove(0);
    user.taps(&[Key::Home]).settles().taps(&[Key::A]).waits(1);
    user.sees("The old future, up to 0:03, is kept under Replays.");

    assert_eq!(user.stored::<World>("replays/eco")[0].digest(), old.digest());
    assert_eq!(ticks(user.stored("autosaves/eco")), [1]);
    user.crashes().clicks("Replays").sees("0:03");
}

#[test]
fn closing_the_window_saves_the_whole_run_even_when_rewound_and_saved_there() {
    let mut user = User::opens(CLASSIC);
    let last: World = user.waits(30).taps(&[Key::A]).waits(30).game();
    user.taps(&[Key::Space, Key::Home]).settles().taps(&[Key::F5]).reopens("");
    assert_eq!(user.lists_worlds().taps(&[Key::Enter]).game::<World>().digest(), last.digest());
}

#[test]
fn loading_saves_the_run_that_it_replaces() {
    let mut user = User::opens(CLASSIC);
    user.waits(5).taps(&[Key::F5]).waits(5).taps(&[Key::Escape]).clicks("Load").taps(&[Key::Enter]);
    assert_eq!(ticks(user.sees("tick 5").stored("saves/eco")), [5, 10]);
}

#[test]
fn loading_does_not_replace_a_run_that_cannot_be_saved() {
    let mut user = User::opens(CLASSIC);
    user.waits(5).taps(&[Key::Space]).idles(30).taps(&[Key::Space]).waits(5);
    user.taps(&[Key::Escape]).clicks("Load");
    std::fs::write(user.path("saves"), "a file in the way").unwrap();
    user.clicks("Autosave of").sees("The game was not saved");
    user.taps(&[Key::Escape]).sees("tick 10");
}

#[test]
fn two_windows_that_continue_one_save_keep_both_games() {
    let mut first = User::opens("tetris --seed 1");
    first.waits(3).reopens("");
    let mut second = first.beside("");
    for user in [&mut first, &mut second] {
        user.clicks("Tetris").clicks("Continue").clicks("Resume");
    }
    let saved: Game = first.taps(&[Key::Space; 3]).waits(5).taps(&[Key::F5]).game();
    let closed: Game = second.taps(&[Key::Space]).waits(9).game();
    let kept = second.reopens("").stored::<Game>("saves/tetris");
    assert_eq!(
        kept.iter().map(Game::digest).collect::<Vec<_>>(),
        [saved.digest(), closed.digest()]
    );
}

#[test]
fn a_replay_that_could_not_be_written_is_tried_again_after_its_game_has_gone() {
    for by_closing in [false, true] {
        let mut user = User::with_files(&[("replays", "a file in the way")], "tetris --seed 1");
        user.tops_out(Key::Space).sees("The replay is not written yet").clicks("Menu").waits(600);
        assert!(!user.idles(30).can_see("not written"), "it is reported once");

        std::fs::remove_file(user.path("replays")).unwrap();
        if by_closing {
            user.reopens("");
        } else {
            user.idles(30);
        }
        assert_eq!(user.counts(["replays/tetris"]), [1]);
    }
}

#[test]
fn a_score_that_could_not_be_written_is_tried_again() {
    let mut user =
        User::with_files(&[("scores", "a file in the way")], "tetris --seed 1 --name Ann");
    user.tops_out(Key::Space).sees("The score is not written yet").clicks("Menu");
    std::fs::remove_file(user.path("scores")).unwrap();
    user.idles(30).clicks("Leaderboard").sees("Ann");
}

#[test]
fn one_failure_on_closing_stops_nothing_else_and_each_is_told() {
    let cases = [
        (&["replays"][..], [1, 0, 0]),
        (&["saves"], [0, 1, 1]),
        (&["saves", "replays"], [0, 1, 0]),
    ];
    for (blocked, files) in cases {
        let in_the_way: Vec<_> = blocked.iter().map(|&folder| (folder, "a file")).collect();
        let mut user = User::with_files(&in_the_way, "tetris --seed 1");
        user.tops_out(Key::Space).clicks("Play again").waits(5);
        let error = user.app.close().unwrap_err().to_string();
        assert_eq!(error.lines().count(), blocked.len(), "{error}");
        assert_eq!(user.counts(["saves/tetris", "autosaves/tetris", "replays/tetris"]), files);
    }
}
