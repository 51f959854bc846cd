use persistence::{DirStore, MemoryStore, Shelf, Store, assert_store_conforms};

use crate::toy::Toy;

#[test]
fn every_store_conforms() {
    assert_store_conforms(&MemoryStore::default());
    let folder = tempfile::tempdir().unwrap();
    assert_store_conforms(&DirStore::new(folder.path().join("data")));
    assert_eq!(folder.path().read_dir().unwrap().count(), 1, "nothing is written outside");
}

#[test]
fn a_shelf_touches_only_its_own_files() {
    let store = MemoryStore::default();
    let saves = Shelf::<Toy>::saves(&store);
    for key in ["settings.toml", "saves/other/1.save", "replays/toy/1.replay"] {
        store.replace(key, b"kept").unwrap();
        assert!(saves.remove(key).unwrap_err().to_string().contains("not in saves/toy"));
        assert!(store.read(key).unwrap().is_some());
    }
    assert!(saves.remove("saves/toy/../../settings.toml").is_err());
}
