//! The layers that the README describes, checked against the source.

use std::path::{Path, PathBuf};

/// Each module below the top, and all that it may name of this crate and of the workspace.
const LAYERS: [(&str, &[&str]); 6] = [
    ("toolkit", &[]),
    ("art", &["toolkit", "tetris_core"]),
    ("settings", &["toolkit", "art", "persistence", "tetris_core"]),
    ("shell", &["toolkit", "settings", "persistence"]),
    ("savanna", &["toolkit", "art", "shell", "persistence", "eco_core"]),
    ("tetris", &["toolkit", "art", "settings", "shell", "persistence", "tetris_core"]),
];
const WORKSPACE: [&str; 3] = ["persistence", "eco_core", "tetris_core"];
/// What only a host may touch.
const OUTSIDE: [&str; 6] =
    ["std::fs", "std::env", "std::thread", "Instant", "SystemTime", "random_seed"];

/// Each file under `src/{folder}`, and its text without the comments.
fn sources(folder: &str) -> Vec<(PathBuf, String)> {
    let mut sources = Vec::new();
    let mut unread = vec![Path::new(env!("CARGO_MANIFEST_DIR")).join("src").join(folder)];
    while let Some(path) = unread.pop() {
        if path.is_dir() {
            unread.extend(path.read_dir().unwrap().map(|entry| entry.unwrap().path()));
        } else {
            let text = std::fs::read_to_string(&path).unwrap();
            let code = text.lines().filter(|line| !line.trim_start().starts_with("//")).collect();
            sources.push((path, code));
        }
    }
    sources
}

#[test]
fn modules_import_only_downwards() {
    for (layer, allowed) in LAYERS {
        for (path, code) in sources(layer) {
            let modules = code.split("crate::").skip(1).filter_map(|rest| rest.split(':').next());
            let crates = WORKSPACE.into_iter().filter(|name| code.contains(name));
            for name in modules.chain(crates) {
                assert!(name == layer || allowed.contains(&name), "{path:?} uses {name}");
            }
        }
    }
}

#[test]
fn only_the_host_touches_files_clocks_and_threads() {
    for (path, code) in sources("") {
        for name in OUTSIDE {
            assert!(!code.contains(name), "{path:?} uses {name}");
        }
    }
}
