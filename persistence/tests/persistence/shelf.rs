use persistence::{DirStore, MemoryStore, Shelf, Store};

use crate::toy::{Toy, play, played};

#[test]
fn any_name_works_and_stays_apart_even_where_case_is_ignored() {
    let folder = tempfile::tempdir().unwrap();
    let store = DirStore::new(folder.path().join("data"));
    let saves = Shelf::<Toy>::saves(&store);
    let long = "长".repeat(5000);
    let names = ["../x", "CON", "Abc", "abc", "", " ", "a/b\\c:*", "é", "e\u{301}", "\0", &long];
    let mut recording = played(0);
    for (tick, name) in (1..).zip(names) {
        play(&mut recording, tick);
        let key = saves.put(name, &recording).unwrap();
        assert!(key.len() < 60 && key.is_ascii() && key == key.to_lowercase(), "{key}");
    }
    let listing = saves.list().unwrap();
    for (tick, name) in (1..).zip(names) {
        assert_eq!(saves.load(&listing.latest(name).unwrap().key).unwrap().game().tick, tick);
    }
    assert_eq!(folder.path().read_dir().unwrap().count(), 1);
}

#[test]
fn a_game_replaces_its_own_save_and_no_other() {
    let store = MemoryStore::default();
    let saves = Shelf::<Toy>::saves(&store);
    let first = saves.put("A", &played(10)).unwrap();
    let second = saves.put("A", &played(20)).unwrap();
    let mut resumed = saves.load(&first).unwrap();
    play(&mut resumed, 30);
    assert_eq!(saves.put("A", &resumed).unwrap(), first);

    let ticks =
        || saves.list().unwrap().entries.iter().map(|it| it.header.tick).collect::<Vec<_>>();
    assert_eq!(ticks(), [30, 20]);
    saves.remove(&second).unwrap();
    assert_eq!(ticks(), [30]);
}

#[test]
fn a_replay_taken_another_way_does_not_replace_the_first() {
    let store = MemoryStore::default();
    let (replays, mut recording) = (Shelf::<Toy>::replays(&store), played(10));
    replays.put("", &recording).unwrap();
    recording.seek(9).unwrap();
    recording.step(&[2, 2]);
    replays.put("", &recording).unwrap();
    assert_eq!(replays.list().unwrap().entries.len(), 2);
}

#[test]
fn a_cut_off_save_is_reported_and_kept_and_hides_nothing() {
    let store = MemoryStore::default();
    let (saves, newer) = (Shelf::<Toy>::saves(&store), played(20));
    saves.put("A", &played(10)).unwrap();
    let key = saves.put("A", &newer).unwrap();
    let cut_off = store.read(&key).unwrap().unwrap()[..50].to_vec();
    store.replace(&key, &cut_off).unwrap();

    let listing = saves.list().unwrap();
    assert_eq!(listing.latest("A").unwrap().header.tick, 10);
    assert!(listing.problems[0].to_string().starts_with(&format!("{key}: the file is damaged")));

    saves.put("A", &newer).unwrap();
    let keys = store.keys("saves/toy").unwrap();
    let kept = keys.iter().find(|key| key.ends_with(".damaged")).unwrap();
    assert_eq!(store.read(kept).unwrap(), Some(cut_off));
    assert!(saves.list().unwrap().problems.is_empty());
}
