use super::Store;
use crate::error::Error;

/// Tests that an empty store behaves as every [`Store`] must. It leaves some keys behind.
///
/// ```
/// persistence::assert_store_conforms(&persistence::MemoryStore::default());
/// ```
///
/// # Panics
/// At the first thing that the store does wrong.
pub fn assert_store_conforms(store: &dyn Store) {
    let read = |key| store.read(key).expect("a key can be read");
    let keys = |folder| store.keys(folder).expect("a folder can be listed");

    assert_eq!(read("a/one"), None, "a new store is empty");
    assert!(keys("a").is_empty(), "a missing folder is empty");
    store.remove("a/one").expect("removing a missing key is no error");

    for key in ["a/two", "a/one", "a/inner/three", "ab/four", "a/玩家 5", "top"] {
        store.replace(key, key.as_bytes()).expect("a key can be written");
        assert_eq!(read(key), Some(key.into()), "what was written is read back");
    }
    assert_eq!(keys("a"), ["a/one", "a/two", "a/玩家 5"], "a folder lists its own keys, sorted");
    assert_eq!(read("a"), None, "a folder is not a key");

    store.replace("a/one", b"").expect("a key can be replaced");
    assert_eq!(read("a/one"), Some(Vec::new()), "an empty value is not a missing one");
    store.remove("a/one").expect("a key can be removed");
    assert_eq!(keys("a"), ["a/two", "a/玩家 5"], "only the removed key is gone");

    for key in ["", "/top", "../outside", "a/../top", "./top", "a//two", "a/", ".lock", "a\0"] {
        assert!(store.read(key).is_err(), "reading {key:?} is refused");
        assert!(store.replace(key, b"").is_err(), "replacing {key:?} is refused");
        assert!(store.remove(key).is_err(), "removing {key:?} is refused");
        assert!(store.keys(key).is_err(), "listing {key:?} is refused");
    }
    assert_eq!(read("top"), Some("top".into()), "a refusal changes nothing");

    let failed = store.locked(&mut || Err(Error::Unrecognised));
    assert!(matches!(failed, Err(Error::Unrecognised)), "the lock passes an error on");
    store.locked(&mut || Ok(store.replace("top", b"new")?)).expect("the lock is free again");
    assert_eq!(read("top"), Some("new".into()), "the store can be used under its lock");
}
