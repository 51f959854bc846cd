//! A user, who sees texts and pixels and has a keyboard and a mouse.

use crate::host::{self, TestHost};
use persistence::{Recording, Simulation};
use screens::{App, Event, Key};
use std::path::{Path, PathBuf};
use std::rc::Rc;
use std::time::Duration;
use tempfile::TempDir;

/// A little over a tick, so that each frame plays one.
pub const FRAME: Duration = Duration::from_micros(16_668);

/// The program, with a data folder of its own.
pub struct User {
    pub app: App,
    folder: Rc<TempDir>,
}

fn launch(folder: &Path, args: &str) -> App {
    let mut app = App::new(TestHost::new(folder), host::launch(args)).unwrap();
    app.handle(Event::Resize(800, 600));
    sit_out_countdown(&mut app);
    app
}

fn sit_out_countdown(app: &mut App) {
    while app.title().starts_with("Tetris, ready") {
        app.advance(FRAME);
    }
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
        Self { app: launch(folder.path(), args), folder: Rc::new(folder) }
    }

    /// Closes the window and opens another.
    pub fn reopens(&mut self, args: &str) -> &mut Self {
        self.app.close().unwrap();
        self.app = launch(self.folder.path(), args);
        self
    }

    /// Opens another window after a crash, which gives this one no chance to save.
    pub fn crashes(&mut self) -> &mut Self {
        self.app = launch(self.folder.path(), "");
        self
    }

    /// A second window on the same data folder.
    pub fn beside(&self, args: &str) -> Self {
        Self { app: launch(self.folder.path(), args), folder: self.folder.clone() }
    }

    /// Goes from the start screen to the list of saved worlds.
    pub fn lists_worlds(&mut self) -> &mut Self {
        self.clicks("Savanna").clicks("Load a saved world")
    }

    /// How many files each of these folders holds.
    pub fn counts<const N: usize>(&self, folders: [&str; N]) -> [usize; N] {
        folders.map(|folder| self.files(folder).len())
    }

    /// The last state of each game that is stored in `folder`, the shortest game first.
    pub fn stored<S: Simulation>(&self, folder: &str) -> Vec<S> {
        let mut games: Vec<S> = self.files(folder).iter().map(last_state).collect();
        games.sort_by_key(S::tick);
        games
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.folder.path().join(name)
    }

    pub fn files(&self, folder: &str) -> Vec<PathBuf> {
        let Ok(entries) = std::fs::read_dir(self.path(folder)) else { return vec![] };
        entries.map(|entry| entry.unwrap().path()).collect()
    }

    pub fn does(&mut self, events: &[Event]) -> &mut Self {
        for &event in events {
            self.app.handle(event);
        }
        self
    }

    /// Presses and releases each key, all within one frame. Like a click, this waits for the end
    /// of any countdown that it starts; [`Self::does`] does not.
    pub fn taps(&mut self, keys: &[Key]) -> &mut Self {
        for &key in keys {
            self.does(&[Event::KeyDown(key), Event::KeyUp(key)]);
            sit_out_countdown(&mut self.app);
        }
        self
    }

    /// Taps `key` while `modifiers` are held.
    pub fn chords(&mut self, modifiers: &[Key], key: Key) -> &mut Self {
        for &modifier in modifiers {
            self.does(&[Event::KeyDown(modifier)]);
        }
        self.taps(&[key]);
        for &modifier in modifiers {
            self.does(&[Event::KeyUp(modifier)]);
        }
        self
    }

    /// Checks the name of the screen in the title bar.
    #[track_caller]
    pub fn is_at(&mut self, screen: &str) -> &mut Self {
        assert_eq!(self.app.title(), format!("{screen} – sameseed"));
        self
    }

    pub fn types(&mut self, text: &str) -> &mut Self {
        self.does(&text.chars().map(Event::Text).collect::<Vec<_>>())
    }

    pub fn clicks_at(&mut self, (x, y): (f32, f32)) -> &mut Self {
        self.does(&[Event::MouseMove(x, y), Event::MouseDown, Event::MouseUp]);
        sit_out_countdown(&mut self.app);
        self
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
        for _ in 0..frames {
            self.app.advance(FRAME);
        }
        self
    }

    /// Lets time pass in one long frame, of which a running game plays only a quarter second.
    pub fn idles(&mut self, seconds: u64) -> &mut Self {
        self.app.advance(Duration::from_secs(seconds));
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
        assert!(self.can_see(part), "no {part:?} in {:?}", self.texts());
        self
    }

    pub fn can_see(&mut self, part: &str) -> bool {
        self.texts().iter().any(|text| text.contains(part))
    }

    pub fn pixels(&mut self) -> Vec<u32> {
        self.app.draw().iter().map(|pixel| pixel & 0xffffff).collect()
    }

    /// The game on screen, got by writing its replay and playing that through.
    pub fn game<S: Simulation>(&self) -> S {
        last_state(self.app.write_replay().unwrap().unwrap())
    }

    /// Drops Tetris pieces with `key` until the result shows.
    pub fn tops_out(&mut self, key: Key) -> &mut Self {
        self.taps(&[key; 60]).waits(70)
    }
}

/// Plays a save or a replay through, checking every digest.
fn last_state<S: Simulation>(file: impl AsRef<Path>) -> S {
    let mut recording = Recording::<S>::from_bytes(&std::fs::read(file).unwrap()).unwrap();
    recording.verify().unwrap();
    recording.into_game()
}
