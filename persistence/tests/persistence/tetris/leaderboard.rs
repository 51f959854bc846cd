use persistence::{DirStore, Leaderboard, MemoryStore, Recording, Store};
use tetris_core::{Bot, Config, Game, Goal, Input, Key, Preset};

use super::play;
use crate::damage::forged_with;
use crate::durability::{Faulty, child_store, spawn_child};

fn started(edit: impl FnOnce(&mut Config)) -> Recording<Game> {
    let mut config = Config::default();
    edit(&mut config);
    Recording::new(config, 1).unwrap().played_by_person()
}

/// Plays well for some ticks, and then loses.
fn finished(mut recording: Recording<Game>, ticks: u64) -> Recording<Game> {
    play(&mut recording, 1, ticks);
    while recording.game().end().is_none() {
        recording.step(&Key::HardDrop.tap());
    }
    recording
}

fn game(ticks: u64) -> Recording<Game> {
    finished(started(|_| ()), ticks)
}

fn under(preset: Preset) -> Config {
    Config::default().with_preset(preset)
}

fn names(board: &Leaderboard) -> Vec<String> {
    let entries = board.list().unwrap().entries;
    entries.iter().map(|entry| format!("{} {}", entry.place, entry.name)).collect()
}

#[test]
fn games_rank_within_their_category_and_sprints_by_time() {
    let store = MemoryStore::default();
    let board = Leaderboard::new(&store);
    board.add("small", &finished(started(|config| config.cols = 8), 0)).unwrap();
    for (name, pace) in [("slow", 3), ("quick", 1)] {
        let mut sprint = started(|config| config.goal = Goal::Sprint);
        play(&mut sprint, pace, 3000);
        board.add(name, &sprint).unwrap();
    }
    board.add("low", &game(0)).unwrap();
    board.add("high", &game(100)).unwrap();
    let tie = board.add("tie", &game(100)).unwrap().unwrap();
    assert_eq!(names(&board), ["1 high", "2 tie", "3 low", "1 quick", "2 slow", "1 small"]);

    let entries = board.list().unwrap().entries;
    assert_eq!((tie.place, Some(tie.key)), (2, entries[1].replay.clone()));
    assert!(entries.iter().all(|entry| board.verify(entry).unwrap()));
}

#[test]
fn one_save_finished_again_keeps_one_entry_the_better() {
    let store = MemoryStore::default();
    let mut begun = started(|_| ());
    let board = Leaderboard::new(&store);
    play(&mut begun, 1, 50);
    let save = begun.to_save().unwrap();
    let endings = [100, 300, 0].map(|ticks| finished(Recording::from_bytes(&save).unwrap(), ticks));
    let new = endings.each_ref().map(|ending| board.add("A", ending).unwrap().unwrap().is_new);
    assert_eq!(new, [true, true, false]);

    let [entry] = &board.list().unwrap().entries[..] else { panic!("expected one entry") };
    assert_eq!(entry.score, endings[1].game().stats().score);
    assert!(board.verify(entry).unwrap());
}

#[test]
fn only_a_persons_whole_game_from_an_empty_board_ranks() {
    let mut placed = started(|_| ());
    let mut marked = game(0);
    let mut rewound = game(0);
    placed.step(&[Input::Place(Bot::choose(placed.game()).unwrap())]);
    marked.mark_assisted();
    rewound.seek(3).unwrap();
    let unranked = [
        started(|_| ()),
        marked,
        finished(Recording::new(Config::default(), 1).unwrap(), 100),
        finished(started(|config| config.lock_delay = 3600), 0),
        finished(placed, 0),
        finished(rewound, 0),
        finished(Recording::from_bytes(&game(0).to_replay().unwrap()).unwrap(), 0),
        finished(started(|config| config.board = Some("XXXXXXXXX.".parse().unwrap())), 0),
        finished(started(|config| config.queue = vec![tetris_core::Piece::I; 9]), 0),
        finished(started(|config| config.goal = Goal::Sprint), 0),
        finished(started(|config| config.goal = Goal::Dig), 0),
        finished(started(|config| config.rules.scores.combo = 5000), 0),
        finished(
            started(|config| *config = under(Preset::Classic).with_handling(Default::default())),
            0,
        ),
    ];
    let store = MemoryStore::default();
    for (index, recording) in unranked.iter().enumerate() {
        assert_eq!(Leaderboard::new(&store).add("A", recording).unwrap(), None, "game {index}");
    }
}

#[test]
fn each_preset_ranks_apart_and_a_dig_by_time() {
    let store = MemoryStore::default();
    let board = Leaderboard::new(&store);
    for &preset in Preset::ALL {
        board
            .add(&preset.to_string(), &finished(started(|config| *config = under(preset)), 200))
            .unwrap();
    }
    for (name, ticks_per_key) in [("slow", 4), ("fast", 2)] {
        let mut dig = started(|config| config.goal = Goal::Dig);
        play(&mut dig, ticks_per_key, 5000);
        board.add(name, &dig).unwrap();
    }
    assert_eq!(names(&board), ["1 guideline", "1 fast", "2 slow", "1 league", "1 classic"]);
    assert!(board.list().unwrap().entries.iter().all(|entry| board.verify(entry).unwrap()));
}

#[test]
fn an_edited_entry_fails_verification_and_a_damaged_one_hides_no_other() {
    let store = MemoryStore::default();
    let board = Leaderboard::new(&store);
    let [edited, damaged] = ["A", "B"].map(|name| board.add(name, &game(0)).unwrap().unwrap().key);
    let honest = store.read(&edited).unwrap().unwrap();
    store.replace(&edited, &forged_with(&honest, b"lines\0", b"lines\x63")).unwrap();
    store.replace(&damaged, b"").unwrap();

    let listing = board.list().unwrap();
    assert_eq!((listing.entries.len(), listing.problems.len()), (1, 1));
    assert!(board.verify(&listing.entries[0]).unwrap_err().to_string().contains("does not earn"));
}

#[test]
fn a_fault_at_any_operation_loses_no_entry_and_a_retry_adds_no_twin() {
    for failing in 0..16 {
        let store = Faulty::default();
        let second = game(0);
        let board = Leaderboard::new(&store);
        board.add("A", &game(100)).unwrap();
        store.countdown.set(Some(failing));
        for _ in 0..2 {
            board.add("B", &second).ok();
            board.import("C\n1").ok();
        }
        store.countdown.set(None);
        assert_eq!(names(&board), ["1 A", "2 B", "3 C"], "fault {failing}");
    }
}

#[test]
fn processes_that_add_at_once_lose_nothing() {
    if let Some(store) = child_store() {
        for round in 0..10 {
            Leaderboard::new(&store).add("played", &game(0)).unwrap();
            Leaderboard::new(&store).import(&format!("shared\n{round}")).unwrap();
        }
        return;
    }
    let folder = tempfile::tempdir().unwrap();
    let name = "tetris::leaderboard::processes_that_add_at_once_lose_nothing";
    for mut child in [(); 3].map(|()| spawn_child(name, folder.path())) {
        assert!(child.wait().unwrap().success());
    }
    assert_eq!(names(&Leaderboard::new(&DirStore::new(folder.path()))).len(), 30 + 10);
}
