//! What users stored opens, whole, in every later release. Never regenerate the files in `fixtures`.

use eco_core::{Scenario, World};
use persistence::{
    DirStore, Leaderboard, MemoryStore, Shelf, Simulation, read_player_txt, read_text,
};
use tetris_core::{Game, Versus};

fn format_1() -> DirStore {
    DirStore::new(concat!(env!("CARGO_MANIFEST_DIR"), "/tests/fixtures/format-1"))
}

/// Each save's and replay's name and last tick, and its digest 100 ticks after that.
fn play_on<S: Simulation>() -> Vec<String> {
    let (store, mut results) = (format_1(), Vec::new());
    for shelf in [Shelf::<S>::saves(&store), Shelf::<S>::replays(&store)] {
        let listing = shelf.list().unwrap();
        assert!(listing.problems.is_empty(), "{:?}", listing.problems);
        for stored in listing.entries {
            let mut recording = shelf.load(&stored.key).unwrap();
            recording.verify().unwrap();
            assert_eq!(recording.game().digest(), stored.header.digest);
            (0..100).for_each(|_| recording.step(&[]));
            let (name, tick) = (stored.header.name, stored.header.tick);
            results.push(format!("{name} at {tick}: {:016x}", recording.game().digest()));
        }
    }
    results
}

#[test]
fn saves_and_replays_verify_and_go_on() {
    let results = [play_on::<World>(), play_on::<Game>(), play_on::<Versus>()].concat();
    assert_eq!(
        results,
        [
            "savanna at 300: b8fc95fbc6d27fa6",
            "from a snapshot at 430: 68ff08b4733844fb",
            "savanna at 300: b8fc95fbc6d27fa6",
            "玩家一 at 303: 2e9cec3036711e4c",
            "玩家一 at 303: 2e9cec3036711e4c",
            "Player 1 at 900: d04c95d48a0a6f66",
            "Player 1 at 900: d04c95d48a0a6f66"
        ]
    );
}

#[test]
fn the_leaderboard_keeps_its_entries() {
    let store = format_1();
    let leaderboard = Leaderboard::new(&store);
    let listing = leaderboard.list().unwrap();
    let entries = listing.entries.iter();
    let entries: Vec<_> =
        entries.map(|it| (&*it.name, it.score, leaderboard.verify(it).unwrap())).collect();
    assert_eq!(
        entries,
        [("Player Two", 1000, false), ("玩家一", 900, false), ("Player 1", 18_222, true)]
    );
}

#[test]
fn text_files_read_as_they_did() {
    let text = |name| read_text(format_1().path(name), None).unwrap();
    let mut world = World::new(Scenario::from_toml(&text("scenario.toml")).unwrap(), 1).unwrap();
    (0..600).for_each(|_| world.step(&[]));
    let (name, player) = read_player_txt(&text("player.txt"), 1).unwrap();
    assert_eq!(
        (&*name, world.digest(), player.game().digest()),
        ("玩家一", 4294661719477287723, 221074982132457201)
    );
    assert_eq!(Leaderboard::new(&MemoryStore::default()).import(&text("record.txt")).unwrap(), 2);
}
