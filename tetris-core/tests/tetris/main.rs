//! The promises of `tetris-core`, tested through its public API.

mod any_kicks;
mod bots;
mod classic;
mod controls;
#[cfg(feature = "fumen")]
mod fumen;
mod games;
mod inputs;
mod league;
mod model;
mod movegen;
#[cfg(feature = "fumen")]
mod pages;
mod play;
mod readers;
#[cfg(feature = "toml")]
mod rule_files;
mod rules;
mod scenes;
mod search;
mod versus;

#[test]
fn scenes_keep_their_pinned_digests() {
    let mut wrong = Vec::new();
    for scene in scenes::SCENES {
        let digest = (scene.run)();
        if digest != scene.digest {
            wrong.push(format!("{}: {digest:#018x}", scene.name));
        }
    }
    assert!(wrong.is_empty(), "{wrong:#?}");
}
