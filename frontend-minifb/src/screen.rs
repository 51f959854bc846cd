//! What a screen is, and what all of them share.

use crate::{settings::Settings, sound::Sound, ui::Ui};
use anyhow::Result;
use persistence::{DirStore, Recording, Shelf, Simulation};
use std::path::PathBuf;

/// One page of the program. Screens lie in a stack, and only the top one runs.
pub trait Screen {
    /// For the window's title bar.
    fn title(&self) -> String;

    /// Describes the screen, which both handles input and paints: see [`crate::ui`].
    fn show(&mut self, ui: &mut Ui, cx: &mut Context);

    /// Lets time pass. Returns whether the screen looks different for it.
    fn advance(&mut self, _seconds: f32, _ui: &Ui, _cx: &mut Context) -> bool {
        false
    }

    /// Whether a tune belongs with the screen as it stands.
    fn has_music(&self) -> bool {
        false
    }

    /// Called when the screen above this one closes.
    fn uncover(&mut self, _cx: &mut Context) {}

    /// Called when the window closes or another game takes its place, to save what would be lost.
    fn close(&mut self, _cx: &Context) -> Result<()> {
        Ok(())
    }

    /// Stores the replay of the screen's game, if it has one, and tells where.
    fn write_replay(&self, _cx: &Context) -> Option<Result<PathBuf>> {
        None
    }
}

/// A change to the stack of screens.
pub enum Go {
    To(Box<dyn Screen>),
    /// Starts a game. It lies right on its menu, whatever screens led to it.
    Play(Box<dyn Screen>),
    Back,
}

/// A message that shows over any screen for a while.
pub struct Notice {
    pub text: String,
    pub is_error: bool,
    pub seconds_left: f32,
}

pub struct Context {
    pub store: DirStore,
    pub settings: Settings,
    pub sound: Sound,
    pub notices: Vec<Notice>,
    pub go: Option<Go>,
}

impl Context {
    pub fn open(&mut self, screen: impl Screen + 'static) {
        self.go = Some(Go::To(Box::new(screen)));
    }

    pub fn back(&mut self) {
        self.go = Some(Go::Back);
    }

    pub fn notify(&mut self, text: impl Into<String>) {
        self.post(Notice { text: text.into(), is_error: false, seconds_left: 5.0 });
    }

    pub fn complain(&mut self, error: impl Into<anyhow::Error>) {
        self.post(Notice {
            text: format!("{:#}", error.into()),
            is_error: true,
            seconds_left: 9.0,
        });
    }

    /// Gives the value of a success, and shows a failure.
    pub fn report<T>(&mut self, result: Result<T, impl Into<anyhow::Error>>) -> Option<T> {
        result.map_err(|error| self.complain(error)).ok()
    }

    /// Puts a replay where the list of replays finds it.
    pub fn shelve_replay<S: Simulation>(
        &self,
        name: &str,
        recording: &Recording<S>,
    ) -> Result<PathBuf> {
        Ok(self.store.path(&Shelf::replays(&self.store).put(name, recording)?))
    }

    /// Writes a screen's replay and says where.
    pub fn announce_replay(&mut self, screen: &dyn Screen) {
        if let Some(path) = screen.write_replay(self).and_then(|written| self.report(written)) {
            self.notify(format!("Replay written to {}", path.display()));
        }
    }

    fn post(&mut self, notice: Notice) {
        self.notices.retain(|old| old.is_error && old.text != notice.text);
        self.notices.insert(0, notice);
        self.notices.truncate(3);
    }
}
