//! A host whose clock and seeds are the same on every run.

use eco_core::{Base, Recipe};
use persistence::DirStore;
use screens::{Host, Job, Launch, SharedStore};
use std::cell::{Cell, RefCell};
use std::path::Path;
use std::sync::Arc;
use std::time::Duration;
use tetris_core::Config;

thread_local! {
    /// Shared by a test's windows, so that no two of its games get the same id.
    static DRAWS: Cell<u64> = const { Cell::new(0) };
    /// While this holds a list, background jobs wait in it. Otherwise they run at once.
    pub static WAITING_JOBS: RefCell<Option<Vec<Job>>> = const { RefCell::new(None) };
    pub static CLIPBOARD: RefCell<String> = const { RefCell::new(String::new()) };
}

pub struct TestHost {
    store: DirStore,
    clock: Cell<Duration>,
}

impl TestHost {
    pub fn new(folder: &Path) -> Self {
        Self { store: DirStore::new(folder), clock: Cell::default() }
    }
}

impl Host for TestHost {
    fn store(&self) -> SharedStore {
        Arc::new(self.store.clone())
    }

    /// Each reading takes a millisecond, so that long work is spread over frames.
    fn clock(&self) -> Duration {
        self.clock.set(self.clock.get() + Duration::from_millis(1));
        self.clock.get()
    }

    fn random(&self) -> u64 {
        DRAWS.set(DRAWS.get() + 1);
        DRAWS.get().wrapping_mul(0x9e37_79b9_7f4a_7c15)
    }

    fn date(&self, _: u64) -> String {
        "today".into()
    }

    fn in_background(&self, job: Job) {
        WAITING_JOBS.with_borrow_mut(|waiting| match waiting {
            Some(waiting) => waiting.push(job),
            None => job(),
        });
    }

    fn copy(&self, text: &str) -> std::io::Result<()> {
        CLIPBOARD.set(text.into());
        Ok(())
    }

    fn paste(&self) -> std::io::Result<String> {
        Ok(CLIPBOARD.with_borrow(String::clone))
    }

    fn read_text(&self, path: &str, encoding: &str) -> persistence::Result<String> {
        persistence::read_text(path, Some(encoding))
    }
}

/// Reads the words of a `sameseed-play` command, which are the shortest way to write a launch.
pub fn launch(command: &str) -> Launch {
    let words: Vec<&str> = command.split_whitespace().collect();
    let values = |option: &'static str| {
        words.windows(2).filter(move |pair| pair[0] == option).map(|pair| pair[1])
    };
    let number = |option| values(option).next().map(|value| value.parse::<u64>().unwrap());
    match words[..] {
        [] => Launch::Start,
        ["eco", ..] => {
            let name = words.get(1).filter(|word| !word.starts_with('-')).unwrap_or(&"savanna");
            let pairs = values("--set").map(|pair| pair.split_once('=').unwrap());
            let set: Vec<_> = pairs.map(|(key, value)| (key.into(), value.into())).collect();
            let recipe =
                Recipe { base: Base::Builtin(name), set: &set, animals: number("--animals") };
            let scenario = recipe.scenario().unwrap();
            Launch::Savanna { scenario: Box::new(scenario), seed: number("--seed") }
        }
        ["tetris", ..] => Launch::Tetris {
            seed: number("--seed"),
            name: values("--name").next().map(String::from),
            players: number("--players").map(|players| players as u32),
            rules: values("--rules")
                .next()
                .map(|name| Box::new(Config::default().with_preset(name.parse().unwrap()))),
            board: values("--board").next().map(|rows| rows.parse().unwrap()),
        },
        ["replay", file, ..] => {
            Launch::Replay { bytes: std::fs::read(file).unwrap(), at: number("--at") }
        }
        _ => panic!("no such command: {command}"),
    }
}
