use crate::host::{self, TestHost};
use persistence::{Recording, Simulation};
use screens::{App, Event, Key};
use std::path::{Path, PathBuf};
use std::time::Duration;
use tempfile::TempDir;

/// A little over a tick, so that each frame plays one.
pub const FRAME: Duration = Duration::from_micros(16_668);

/// The program, with a data folder of its own.
pub struct User {
    pub app: App,
    folder: TempDir,
}

fn launch(folder: &Path, args: &str) -> App {
    let mut app = App::new(TestHost::new(folder), host::launch(args)).unwrap();
    app.handle(Event::Resize(800, 600));
    app
}

impl User {
    pub fn opens(args: &str) -> Self {
        Self::with_files(&[], args)
    }

    /// Each file is its path in the data folder, and its text.
    pub fn with_files(files: &[(&str, &str)], args: &str) -> Self {
        let folder = TempDir::new().unwrap();
        for (name, text) in files {
            let path = folder.path().join(name);
            std::fs::create_dir_all(path.parent().unwrap()).unwrap();
            std::fs::write(path, text).unwrap();
        }
        Self { app: launch(folder.path(), args), folder }
    }

    /// Closes the window and opens another.
    pub fn reopens(&mut self, args: &str) -> &mut Self {
        self.app.close().unwrap();
        self.app = launch(self.folder.path(), args);
        self
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.folder.path().join(name)
    }

    pub fn files(&self, folder: &str) -> Vec<PathBuf> {
        std::fs::read_dir(self.path(folder))
            .into_iter()
            .flatten()
            .map(|entry| entry.unwrap().path())
            .collect()
    }

    pub fn does(&mut self, events: &[Event]) -> &mut Self {
        events.iter().for_each(|&event| self.app.handle(event));
        self
    }

    /// Presses and releases each key, all within one frame.
    pub fn taps(&mut self, keys: &[Key]) -> &mut Self {
        keys.iter().fold(self, |user, &key| user.does(&[Event::KeyDown(key), Event::KeyUp(key)]))
    }

    pub fn types(&mut self, text: &str) -> &mut Self {
        self.does(&text.chars().map(Event::Text).collect::<Vec<_>>())
    }

    pub fn clicks_at(&mut self, (x, y): (f32, f32)) -> &mut Self {
        self.does(&[Event::MouseMove(x, y), Event::MouseDown, Event::MouseUp])
    }

    /// Clicks the topmost text that starts with `label`.
    #[track_caller]
    pub fn clicks(&mut self, label: &str) -> &mut Self {
        let place = self.finds(label);
        self.clicks_at(place)
    }

    #[track_caller]
    pub fn finds(&mut self, label: &str) -> (f32, f32) {
        let texts = self.texts();
        let found = self.app.texts().filter(|(text, _)| text.starts_with(label)).last();
        found.unwrap_or_else(|| panic!("no {label:?} in {texts:?}")).1
    }

    pub fn waits(&mut self, frames: u32) -> &mut Self {
        (0..frames).for_each(|_| self.app.advance(FRAME));
        self
    }

    /// Lets frames pass until the screen stands still, as it does when a seek has arrived.
    pub fn settles(&mut self) -> &mut Self {
        while self.app.has_changed() {
            self.app.draw();
            self.waits(1);
        }
        self
    }

    pub fn texts(&mut self) -> Vec<String> {
        self.app.draw();
        self.app.texts().map(|(text, _)| text.to_owned()).collect()
    }

    #[track_caller]
    pub fn sees(&mut self, part: &str) -> &mut Self {
        let texts = self.texts();
        assert!(texts.iter().any(|text| text.contains(part)), "no {part:?} in {texts:?}");
        self
    }

    pub fn pixels(&mut self) -> Vec<u32> {
        self.app.draw().iter().map(|pixel| pixel & 0xffffff).collect()
    }

    /// The game on screen, got by writing its replay and playing that through.
    pub fn game<S: Simulation>(&self) -> S {
        let bytes = std::fs::read(self.app.write_replay().unwrap().unwrap()).unwrap();
        let mut recording = Recording::<S>::from_bytes(&bytes).unwrap();
        recording.verify().unwrap();
        recording.game().clone()
    }

    /// Drops Tetris pieces with `key` until the result shows.
    pub fn tops_out(&mut self, key: Key) -> &mut Self {
        self.taps(&[key; 60]).waits(70)
    }
}
