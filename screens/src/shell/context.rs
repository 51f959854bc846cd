//! What all screens share.

use super::host::{Host, SharedStore};
use super::live::AUTOSAVE_EVERY;
use super::notices::Notices;
use super::writer::Writer;
use super::{Go, Screen};
use crate::settings::Settings;
use crate::toolkit::input::Key;
use crate::toolkit::paint::Rect;
use crate::toolkit::sound::Sound;
use crate::toolkit::ui::{Icon, Ui};
use anyhow::{Context as _, Result};
use persistence::{Recording, Simulation};
use std::rc::Rc;
use std::time::Duration;

/// A random seed has at most nine digits, so that it is easy to read out.
const SEEDS: u64 = 1_000_000_000;

/// Leads to the start screen from any other.
pub const HOME_KEY: Key = Key::F10;
pub const FULLSCREEN_KEY: Key = Key::F11;
/// The keys that work over any game, for its help.
pub const ANYWHERE: [(&[Key], &str); 3] = [
    (&[Key::LeftCtrl, Key::C], "Copy the seed, or click it"),
    (&[HOME_KEY], "Home"),
    (&[FULLSCREEN_KEY], "Fill the screen"),
];

pub struct Context {
    pub host: Rc<dyn Host>,
    pub store: SharedStore,
    pub writer: Writer,
    pub until_autosave: Duration,
    /// Those in force.
    pub settings: Settings,
    /// The window's own settings, while a loaded game has put its player's in their place.
    set_aside: Option<Settings>,
    /// This differs from the setting only if the frontend has asked for it.
    pub is_fullscreen: bool,
    pub sound: Sound,
    pub notices: Notices,
    /// The change of screen that the current event has asked for.
    pub go: Option<Go>,
}

impl Context {
    /// With the stored settings or, if they cannot be read, the defaults and a message.
    pub fn new(host: Rc<dyn Host>) -> Self {
        let store = host.store();
        let mut cx = Self {
            writer: Writer::new(host.clone(), store.clone()),
            until_autosave: AUTOSAVE_EVERY,
            store,
            host,
            settings: Settings::default(),
            set_aside: None,
            is_fullscreen: false,
            sound: Sound::default(),
            notices: Notices::default(),
            go: None,
        };
        if let Some(settings) = cx.report(Settings::load(&*cx.store)) {
            cx.is_fullscreen = settings.fullscreen;
            cx.settings = settings;
        }
        cx
    }

    /// Puts a player's keys, handling and looks in force until their game is left. Returns whether
    /// that changes anything.
    pub fn dress_as(&mut self, player: &Settings) -> bool {
        let dressed = self.settings.dressed_as(player);
        let differs = dressed != self.settings;
        if differs {
            self.set_aside = Some(std::mem::replace(&mut self.settings, dressed));
        }
        differs
    }

    /// The settings that belong in the file.
    pub fn own_settings(&self) -> Settings {
        self.settings.dressed_as(self.set_aside.as_ref().unwrap_or(&self.settings))
    }

    pub fn undress(&mut self) {
        self.settings = self.own_settings();
        self.set_aside = None;
    }

    pub fn fill_screen(&mut self, on: bool) {
        self.is_fullscreen = on;
        self.settings.fullscreen = on;
    }

    pub fn open(&mut self, screen: impl Screen + 'static) {
        self.go = Some(Go::To(Box::new(screen)));
    }

    pub fn back(&mut self) {
        self.go = Some(Go::Back);
    }

    pub fn home(&mut self) {
        self.go = Some(Go::Home);
    }

    /// A tool that leads to the start screen.
    pub fn home_tool(&mut self, ui: &mut Ui, area: Rect) {
        if ui.tool(area, Icon::Home, HOME_KEY, false) {
            self.home();
        }
    }

    /// A panel with a title, the ways back and home, and a body of up to this size, which it returns.
    pub fn page(&mut self, ui: &mut Ui, title: &str, width: f32, height: f32) -> Rect {
        let (header, body) = ui.page(title, width, height);
        let mut header = header.inset(-2.0, 0.0);
        if ui.tool(header.cut_left(44.0), Icon::Back, Key::Escape, false) {
            self.back();
        }
        self.home_tool(ui, header.cut_right(44.0));
        body
    }

    /// Returns whether `text` is now on the clipboard.
    pub fn copy(&mut self, text: &str) -> bool {
        let copied = self.host.copy(text).context("Nothing was copied");
        self.report(copied).is_some()
    }

    /// Lets a click on `area`, where the seed is written, or Ctrl+C copy it.
    pub fn offer_seed(&mut self, ui: &mut Ui, area: Rect, seed: u64) {
        ui.tip(area, || "Copy the seed  ·  Ctrl+C".into());
        let is_asked = ui.clicked(area) || (ui.is_commanded() && ui.pressed(Key::C));
        if is_asked && self.copy(&seed.to_string()) {
            self.notify(format!("Seed {seed} is copied"));
        }
    }

    pub fn notify(&mut self, text: impl Into<String>) {
        self.notices.post(text.into(), false);
    }

    pub fn complain(&mut self, error: impl Into<anyhow::Error>) {
        self.notices.post(format!("{:#}", error.into()), true);
    }

    /// Gives the value of a success, and shows a failure.
    pub fn report<T>(&mut self, result: Result<T, impl Into<anyhow::Error>>) -> Option<T> {
        match result {
            Ok(value) => Some(value),
            Err(error) => {
                self.complain(error);
                None
            }
        }
    }

    pub fn new_seed(&self) -> u64 {
        self.host.random() % SEEDS
    }

    /// Starts to record a new game. With no `seed`, it gets a random one.
    pub fn record<S: Simulation>(
        &self,
        config: S::Config,
        seed: Option<u64>,
    ) -> Result<Recording<S>, S::Error> {
        let seed = seed.unwrap_or_else(|| self.new_seed());
        Ok(Recording::new(config, seed)?.with_id(self.host.random()))
    }

    /// Writes a screen's replay and says so.
    pub fn announce_replay(&mut self, screen: &dyn Screen) {
        if let Some(written) = screen.write_replay(self)
            && self.report(written).is_some()
        {
            self.notify("The game so far is kept under Replays");
        }
    }
}
