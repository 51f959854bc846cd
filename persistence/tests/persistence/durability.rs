//! A failed or killed writer leaves the old file or the new one.

use std::cell::Cell;
use std::io::{self, BufRead, BufReader, Write};
use std::path::Path;
use std::process::{Child, Command, Stdio};
use std::time::Duration;
use std::{env, fs, thread};

use persistence::{AtomicFile, DirStore, MemoryStore, Shelf, Store};

use crate::toy::{Toy, play, played};

/// A store on which one operation, chosen by its number, fails.
#[derive(Default)]
pub struct Faulty {
    inner: MemoryStore,
    pub countdown: Cell<Option<u32>>,
}

impl Faulty {
    fn operate(&self) -> io::Result<&MemoryStore> {
        match self.countdown.replace(self.countdown.get().and_then(|left| left.checked_sub(1))) {
            Some(0) => Err(io::ErrorKind::StorageFull.into()),
            _ => Ok(&self.inner),
        }
    }
}

impl Store for Faulty {
    fn read(&self, key: &str) -> io::Result<Option<Vec<u8>>> {
        self.operate()?.read(key)
    }

    fn replace(&self, key: &str, bytes: &[u8]) -> io::Result<()> {
        self.operate()?.replace(key, bytes)
    }

    fn remove(&self, key: &str) -> io::Result<()> {
        self.operate()?.remove(key)
    }

    fn keys(&self, folder: &str) -> io::Result<Vec<String>> {
        self.operate()?.keys(folder)
    }

    fn locked(&self, work: &mut dyn FnMut() -> persistence::Result<()>) -> persistence::Result<()> {
        self.operate()?.locked(work)
    }
}

/// Runs the test `name` in a process of its own, where [`child_store`] gives it `folder`.
pub fn spawn_child(name: &str, folder: &Path) -> Child {
    let mut command = Command::new(env::current_exe().unwrap());
    command.args([name, "--exact", "--nocapture"]).env("CHILD_STORE", folder);
    command.stdout(Stdio::null()).stderr(Stdio::piped()).spawn().unwrap()
}

pub fn child_store() -> Option<DirStore> {
    env::var_os("CHILD_STORE").map(DirStore::new)
}

#[test]
fn a_fault_at_any_operation_is_reported_and_loses_nothing() {
    for (old_is_damaged, operations) in [(false, 5), (true, 7)] {
        for failing in 0..=operations {
            let store = Faulty::default();
            let mut recording = played(10);
            let saves = Shelf::<Toy>::saves(&store);
            let key = saves.put("A", &recording).unwrap();
            if old_is_damaged {
                store.replace(&key, b"SAME").unwrap();
            }
            let old = store.read(&key).unwrap();
            play(&mut recording, 20);
            store.countdown.set(Some(failing));
            let saved = saves.put("A", &recording).is_ok();
            store.countdown.set(None);
            assert_eq!(saved, failing == operations);
            assert_eq!(saved, store.read(&key).unwrap() != old);
        }
    }
}

#[test]
fn a_killed_writer_leaves_its_last_save_or_the_next() {
    if let Some(store) = child_store() {
        let saves = Shelf::<Toy>::saves(&store);
        let mut recording = played(0);
        for tick in 1..10_000 {
            play(&mut recording, tick);
            saves.put(&"long name ".repeat(20_000), &recording).unwrap();
            io::stderr().write_all(format!("{tick}\n").as_bytes()).unwrap();
        }
        return;
    }
    for round in 0..25 {
        let folder = tempfile::tempdir().unwrap();
        let name = "durability::a_killed_writer_leaves_its_last_save_or_the_next";
        let mut child = spawn_child(name, folder.path());
        let mut reports = BufReader::new(child.stderr.take().unwrap()).lines();
        let first = reports.next().unwrap();
        thread::sleep(Duration::from_micros(round * 370));
        child.kill().unwrap();
        child.wait().unwrap();
        let confirmed: u64 = reports.last().unwrap_or(first).unwrap().parse().unwrap();

        let store = DirStore::new(folder.path());
        let saves = Shelf::<Toy>::saves(&store);
        let listing = saves.list().unwrap();
        assert_eq!((listing.entries.len(), listing.problems.len()), (1, 0));
        let tick = saves.load(&listing.entries[0].key).unwrap().game().tick;
        assert!(tick == confirmed || tick == confirmed + 1, "{tick} after {confirmed}");
    }
}

#[test]
fn an_abandoned_write_leaves_no_trace() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("x".repeat(255));
    persistence::write_file(&path, b"old").unwrap();
    AtomicFile::create(&path).unwrap().write_all(b"new").unwrap();
    assert_eq!(fs::read(&path).unwrap(), b"old");
    assert_eq!(folder.path().read_dir().unwrap().count(), 1);
}

#[test]
fn a_path_that_cannot_be_a_file_is_refused_at_once() {
    let folder = tempfile::tempdir().unwrap();
    for name in ["", "missing/x", "missing/", "missing/.."] {
        assert!(AtomicFile::create(folder.path().join(name)).is_err(), "{name:?}");
    }
}

#[cfg(unix)]
#[test]
fn replacing_keeps_a_link_and_the_permissions() {
    use std::os::unix::fs::{PermissionsExt, symlink};

    let folder = tempfile::tempdir().unwrap();
    let target = folder.path().join("target");
    let link = folder.path().join("link");
    fs::write(&target, "old").unwrap();
    fs::set_permissions(&target, fs::Permissions::from_mode(0o600)).unwrap();
    symlink(&target, &link).unwrap();
    persistence::write_file(&link, b"new").unwrap();
    assert_eq!(fs::read(&target).unwrap(), b"new");
    assert_eq!(target.metadata().unwrap().permissions().mode() & 0o777, 0o600);
}

#[cfg(unix)]
#[test]
fn a_dangling_link_is_followed() {
    let folder = tempfile::tempdir().unwrap();
    let path = |name| folder.path().join(name);
    fs::create_dir(path("inner")).unwrap();
    std::os::unix::fs::symlink("inner/second", path("first")).unwrap();
    std::os::unix::fs::symlink("../target", path("inner/second")).unwrap();
    persistence::write_file(path("first"), b"new").unwrap();
    assert_eq!(fs::read(path("target")).unwrap(), b"new");
    assert!(path("first").is_symlink());

    std::os::unix::fs::symlink("circle", path("circle")).unwrap();
    assert!(persistence::write_file(path("circle"), b"new").is_err());
}

#[test]
fn a_finished_draft_that_cannot_be_moved_is_kept_and_named() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("taken");
    let mut file = AtomicFile::create(&path).unwrap();
    file.write_all(b"finished").unwrap();
    fs::create_dir(&path).unwrap();
    let message = file.commit().unwrap_err().to_string();
    let (_, draft) = message.split_once("is kept as ").unwrap();
    assert_eq!(fs::read(draft).unwrap(), b"finished");
}
