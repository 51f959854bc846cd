//! What the window of the first release stored is still offered, and goes on.

use crate::driver::User;
use eco_core::World;
use screens::Key;
use std::path::Path;
use tetris_core::Versus;

/// A window on a copy of the settings and saves that release 0.1.0 wrote.
fn upgraded() -> User {
    let old = Path::new(env!("CARGO_MANIFEST_DIR")).join("../tests/fixtures/release-0.1.0/data");
    let mut user = User::opens("");
    std::fs::copy(old.join("settings.toml"), user.path("settings.toml")).unwrap();
    for folder in ["saves/eco", "saves/match"] {
        std::fs::create_dir_all(user.path(folder)).unwrap();
        for entry in old.join(folder).read_dir().unwrap() {
            let entry = entry.unwrap();
            std::fs::copy(entry.path(), user.path(folder).join(entry.file_name())).unwrap();
        }
    }
    user.reopens("");
    user
}

#[test]
fn an_old_world_keeps_its_rules_through_an_autosave() {
    let mut user = upgraded();
    let mut world = user.stored::<World>("saves/eco").remove(0);
    user.lists_worlds().taps(&[Key::Enter, Key::Space]).waits(10).taps(&[Key::Space]).idles(30);
    for _ in 0..10 {
        world.step(&[]);
    }
    user.crashes().lists_worlds().clicks("Autosave of").taps(&[Key::Escape]).clicks("End the run");
    user.sees("rules 1").sees(&format!("digest {:016x}", world.digest()));
}

#[test]
fn an_old_match_is_continued_and_saved_in_its_own_place() {
    let mut user = upgraded();
    let before = user.stored::<Versus>("saves/match")[0].tick();
    user.clicks("Tetris").clicks("Continue").clicks("Resume").waits(10).reopens("");
    let after: Vec<_> = user.stored("saves/match").iter().map(Versus::tick).collect();
    assert_eq!(after, [before + 10]);
}
