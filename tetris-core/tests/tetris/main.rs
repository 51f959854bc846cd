//! The promises of `tetris-core`, tested through its public API.

mod bots;
mod controls;
#[cfg(feature = "fumen")]
mod fumen;
mod games;
mod model;
mod movegen;
#[cfg(feature = "fumen")]
mod pages;
mod play;
mod readers;
mod rules;
mod scenes;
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
