//! What users stored opens, whole, in every later release. Never regenerate the files in `fixtures`.

use eco_core::{Scenario, World};
use persistence::{
    DirStore, Header, KnownGame, Leaderboard, MemoryStore, Recording, Shelf, Simulation, Store,
    read_player_txt, read_text,
};
use tetris_core::{Game, Versus};

fn format_1() -> DirStore {
    DirStore::new(concat!(env!("CARGO_MANIFEST_DIR"), "/tests/fixtures/format-1"))
}

/// Each save's and replay's name and last tick, and its digest 100 ticks after that.
fn play_on<S: Simulation>() -> Vec<String> {
    let store = format_1();
    let mut results = Vec::new();
    for shelf in [Shelf::<S>::saves(&store), Shelf::<S>::replays(&store)] {
        let listing = shelf.list().unwrap();
        assert!(listing.problems.is_empty(), "{:?}", listing.problems);
        for stored in listing.entries {
            let mut recording = shelf.load(&stored.key).unwrap();
            recording.verify().unwrap();
            assert_eq!(recording.game().digest(), stored.header.digest);
            for _ in 0..100 {
                recording.step(&[]);
            }
            let name = stored.header.name;
            let tick = stored.header.tick;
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
    let mut scenario = Scenario::from_toml(&text("scenario.toml")).unwrap();
    scenario.set("world.rules", "1").unwrap();
    let mut world = World::new(scenario, 1).unwrap();
    for _ in 0..600 {
        world.step(&[]);
    }
    let (name, player) = read_player_txt(&text("player.txt"), 1).unwrap();
    assert_eq!(
        (&*name, world.digest(), player.game().digest()),
        ("玩家一", 4294661719477287723, 221074982132457201)
    );
    assert_eq!(Leaderboard::new(&MemoryStore::default()).import(&text("record.txt")).unwrap(), 2);
}

/// Games that lean on each rule that has changed since, as release 0.1.0 stored them.
fn first_release() -> DirStore {
    DirStore::new(concat!(env!("CARGO_MANIFEST_DIR"), "/tests/fixtures/release-0.1.0"))
}

/// Verifies a stored game, lets it go on alone to `last_tick`, and gives its digest there. What it
/// then writes must verify too.
fn verify_and_go_on<S: Simulation>(bytes: &[u8], last_tick: u64) -> u64 {
    let mut recording = Recording::<S>::from_bytes(bytes).unwrap();
    recording.verify().unwrap();
    for _ in recording.game().tick()..last_tick {
        recording.step(&[]);
    }
    for written in [recording.to_save().unwrap(), recording.to_replay().unwrap()] {
        Recording::<S>::from_bytes(&written).unwrap().verify().unwrap();
    }
    recording.game().digest()
}

fn digest_of_first_release(key: &str, last_tick: Option<u64>) -> (u64, Header) {
    let bytes = first_release().read(key).unwrap().unwrap();
    let header: Header = Header::read(&bytes).unwrap();
    let last_tick = last_tick.unwrap_or(header.tick);
    let digest = match KnownGame::of(&header).unwrap() {
        KnownGame::Eco => verify_and_go_on::<World>(&bytes, last_tick),
        KnownGame::Tetris => verify_and_go_on::<Game>(&bytes, last_tick),
        KnownGame::Match => verify_and_go_on::<Versus>(&bytes, last_tick),
    };
    (digest, header)
}

#[test]
fn every_game_of_the_first_release_verifies() {
    let keys = ["eco", "tetris"].map(|folder| first_release().keys(folder).unwrap()).concat();
    let games: Vec<_> = keys.iter().filter(|key| !key.ends_with(".toml")).collect();
    assert_eq!(games.len(), 28);
    for key in games {
        let (digest, header) = digest_of_first_release(key, None);
        assert_eq!(digest, header.digest, "{key}");
    }
}

/// Each line of `digests.txt` has a save, a later tick, and the digest that 0.1.0 reached there.
#[test]
fn every_save_of_the_first_release_goes_on_as_it_would_have() {
    for line in read_text(first_release().path("digests.txt"), None).unwrap().lines() {
        let [key, tick, expected] = line.split(' ').collect::<Vec<_>>()[..] else {
            panic!("{line}")
        };
        let (digest, _) = digest_of_first_release(key, Some(tick.parse().unwrap()));
        assert_eq!(format!("{digest:016x}"), expected, "{key}");
    }
}

#[test]
fn every_score_of_the_first_release_stays_proved() {
    let store = DirStore::new(first_release().path("data"));
    let leaderboard = Leaderboard::new(&store);
    let entries = leaderboard.list().unwrap().entries;
    let verdicts: Vec<_> =
        entries.iter().map(|it| (&*it.name, leaderboard.verify(it).unwrap())).collect();
    assert_eq!(verdicts, [("Åsa 玩家", true), ("Player Two", false), ("Player 1", true)]);
}

#[test]
fn every_scenario_of_the_first_release_reruns_under_rules_1() {
    let keys = first_release().keys("eco").unwrap();
    for stem in keys.iter().filter_map(|key| key.strip_suffix(".toml")) {
        let (expected, header) = digest_of_first_release(&format!("{stem}.replay"), None);
        let text = read_text(first_release().path(&format!("{stem}.toml")), None).unwrap();
        let mut scenario = Scenario::from_toml(&text).unwrap();
        scenario.set("world.rules", "1").unwrap();
        let mut world = World::new(scenario, header.seed).unwrap();
        while world.tick() < header.tick {
            world.step(&[]);
        }
        assert_eq!(world.digest(), expected, "{stem}");
    }
}

#[test]
fn saving_a_game_of_the_first_release_again_replaces_its_old_save() {
    let store = MemoryStore::default();
    let key = "saves/tetris/21-2634b48232481b58e923.save";
    let old = first_release().read(&format!("data/{key}")).unwrap().unwrap();
    store.replace(key, &old).unwrap();
    let saves = Shelf::<Game>::saves(&store);
    let mut recording = saves.load(key).unwrap();
    recording.step(&[]);
    assert!(recording.is_unassisted());
    assert_eq!(saves.put(&saves.list().unwrap().entries[0].header.name, &recording).unwrap(), key);
}
