use persistence::{DirStore, FileKind, MemoryStore, Recording, Shelf, Store};
use proptest::collection::vec;
use proptest::prelude::*;

use crate::toy::{Toy, play, played, seeded};

fn ticks(shelf: &Shelf<Toy>) -> Vec<u64> {
    shelf.list().unwrap().entries.iter().map(|stored| stored.header.tick).collect()
}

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

    assert_eq!(ticks(&saves), [30, 20]);
    saves.remove(&second).unwrap();
    assert_eq!(ticks(&saves), [30]);
}

#[test]
fn a_replay_taken_another_way_does_not_replace_the_first() {
    let store = MemoryStore::default();
    let replays = Shelf::<Toy>::replays(&store);
    let mut recording = played(10);
    replays.put("", &recording).unwrap();
    recording.seek(9).unwrap();
    recording.step(&[2, 2]);
    replays.put("", &recording).unwrap();
    assert_eq!(replays.list().unwrap().entries.len(), 2);
}

#[test]
fn a_cut_off_save_is_reported_and_kept_and_hides_nothing() {
    let store = MemoryStore::default();
    let saves = Shelf::<Toy>::saves(&store);
    let newer = played(20);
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

#[test]
fn two_windows_on_one_save_keep_both_games() {
    // Only the save of a game from a seed holds its past.
    for begun in [played(10), Recording::from_game(played(10).into_game())] {
        let store = MemoryStore::default();
        let saves = Shelf::<Toy>::saves(&store);
        let key = saves.put("A", &begun).unwrap();
        let mut ahead = saves.load(&key).unwrap();
        let mut behind = saves.load(&key).unwrap();
        behind.step(&[3]);
        for (ahead_at, behind_at) in [(392, 138), (400, 500)] {
            play(&mut ahead, ahead_at);
            saves.put("A", &ahead).unwrap();
            play(&mut behind, behind_at);
            saves.put("A", &behind).unwrap();
            assert_eq!(ticks(&saves), [behind_at, ahead_at]);
        }
    }
}

#[test]
fn an_autosave_replaces_its_own_past_and_never_the_players_save() {
    let store = MemoryStore::default();
    let saves = Shelf::<Toy>::saves(&store);
    let autosaves = Shelf::<Toy>::autosaves(&store);
    let mut recording = played(10);
    saves.put("A", &recording).unwrap();
    autosaves.put("A", &played(5)).unwrap();
    autosaves.put_parcel("A", &recording.pack_save()).unwrap();
    play(&mut recording, 20);
    autosaves.put_parcel("another name", &recording.pack_replay().unwrap()).unwrap();
    assert_eq!(ticks(&saves), [10]);
    assert_eq!(ticks(&autosaves), [20, 5]);

    let newest = autosaves.list().unwrap().entries.remove(0);
    assert_eq!(newest.kind, FileKind::Replay);
    let mut recovered = autosaves.load(&newest.key).unwrap();
    recovered.seek(20).unwrap();
    play(&mut recovered, 30);
    autosaves.remove_past_of(&recovered.pack_save()).unwrap();
    assert_eq!(ticks(&autosaves), [5]);
}

#[test]
fn a_replay_is_not_replaced_by_a_file_that_lacks_its_past() {
    let store = MemoryStore::default();
    let saves = Shelf::<Toy>::saves(&store);
    let mut imported = Recording::from_game(played(10).into_game());
    play(&mut imported, 50);
    let resumed = saves.load(&saves.put("A", &imported).unwrap()).unwrap();
    for shelf in [Shelf::replays(&store), Shelf::autosaves(&store)] {
        let key = shelf.put_parcel("A", &imported.pack_replay().unwrap()).unwrap();
        shelf.put("A", &resumed).unwrap();
        shelf.remove_past_of(&imported.pack_save()).unwrap();
        assert_eq!(shelf.load(&key).unwrap().first_tick(), 10);
    }
}

proptest! {
    #![proptest_config(seeded(64))]

    #[test]
    fn every_state_that_was_ever_saved_can_still_be_reached(
        actions in vec((0..3usize, 0..4, 0..20u8), 1..40),
    ) {
        let store = MemoryStore::default();
        let saves = Shelf::<Toy>::saves(&store);
        let first = played(1);
        let mut windows = [first.clone(), first.clone(), first];
        let mut saved = Vec::new();
        for (window, action, amount) in actions {
            let recording = &mut windows[window];
            match action {
                0 => recording.step(&[amount % 2]),
                1 => recording.seek(amount.into())?,
                2 => {
                    saves.put("A", recording)?;
                    saved.push(recording.game().clone());
                }
                _ => {
                    if let Some(stored) = saves.list()?.entries.get(usize::from(amount % 2)) {
                        *recording = saves.load(&stored.key)?;
                    }
                }
            }
        }
        for state in saved {
            let mut is_reached = false;
            for stored in saves.list()?.entries {
                let mut recording = saves.load(&stored.key)?;
                recording.seek(state.tick)?;
                is_reached |= *recording.game() == state;
            }
            prop_assert!(is_reached, "{state:?} is lost");
        }
    }
}
