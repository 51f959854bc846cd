use persistence::{DirStore, Error, MemoryStore, Store, load_settings, save_settings};
use serde::{Deserialize, Serialize};

#[derive(Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
struct Settings {
    name: String,
    volume: u8,
}

#[test]
fn settings_load_as_notepad_saves_them() {
    let store = MemoryStore::default();
    assert_eq!(load_settings::<Settings>(&store, "s.toml").unwrap(), Settings::default());
    let text = "\u{feff}\r\n  name = \"玩家\"  \r\nvolume = 3";
    for bytes in [text.into(), text.encode_utf16().flat_map(u16::to_le_bytes).collect::<Vec<u8>>()]
    {
        store.replace("s.toml", &bytes).unwrap();
        let loaded = load_settings::<Settings>(&store, "s.toml").unwrap();
        assert_eq!(loaded, Settings { name: "玩家".into(), volume: 3 });
    }
}

#[test]
fn a_typing_mistake_is_located_and_survives_the_next_save() {
    let folder = tempfile::tempdir().unwrap();
    let (store, typed) = (DirStore::new(folder.path()), b"name = 'A'\nvolume = 300\n");
    store.replace("ui/s.toml", typed).unwrap();
    let error = load_settings::<Settings>(&store, "ui/s.toml").unwrap_err();
    assert!(matches!(error.without_file(), Error::Line { line: 2, .. }), "{error}");

    for volume in [1, 2] {
        save_settings(&store, "ui/s.toml", &Settings { name: "B".into(), volume }).unwrap();
    }
    assert_eq!(load_settings::<Settings>(&store, "ui/s.toml").unwrap().volume, 2);
    let [_, kept] = &store.keys("ui").unwrap()[..] else { panic!("expected two files") };
    assert_eq!(store.read(kept).unwrap().unwrap(), typed);
}
