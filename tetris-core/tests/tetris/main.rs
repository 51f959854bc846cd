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
    let wrong = scenes::SCENES
        .iter()
        .map(|scene| (scene, (scene.run)()))
        .filter(|(scene, got)| *got != scene.digest);
    let wrong: Vec<_> = wrong.map(|(scene, got)| format!("{}: {got:#018x}", scene.name)).collect();
    assert!(wrong.is_empty(), "{wrong:#?}");
}
