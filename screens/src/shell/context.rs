//! What all screens share.

use super::host::{Host, SharedStore};
use super::live::AUTOSAVE_EVERY;
use super::notices::Notices;
use super::writer::Writer;
use super::{Go, Screen};
use crate::settings::Settings;
use crate::toolkit::sound::Sound;
use anyhow::Result;
use persistence::{Recording, Simulation};
use std::rc::Rc;
use std::time::Duration;

/// A random seed has at most nine digits, so that it is easy to read out.
const SEEDS: u64 = 1_000_000_000;

pub struct Context {
    pub host: Rc<dyn Host>,
    pub store: SharedStore,
    pub writer: Writer,
    pub until_autosave: Duration,
    pub settings: Settings,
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
            sound: Sound::default(),
            notices: Notices::default(),
            go: None,
        };
        if let Some(settings) = cx.report(Settings::load(&*cx.store)) {
            cx.settings = settings;
        }
        cx
    }

    pub fn open(&mut self, screen: impl Screen + 'static) {
        self.go = Some(Go::To(Box::new(screen)));
    }

    pub fn back(&mut self) {
        self.go = Some(Go::Back);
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

    /// Starts to record a new game. With no `seed`, it gets a random one.
    pub fn record<S: Simulation>(
        &self,
        config: S::Config,
        seed: Option<u64>,
    ) -> Result<Recording<S>, S::Error> {
        let seed = seed.unwrap_or_else(|| self.host.random() % SEEDS);
        Ok(Recording::new(config, seed)?.with_id(self.host.random()))
    }

    /// Writes a screen's replay and says where.
    pub fn announce_replay(&mut self, screen: &dyn Screen) {
        if let Some(written) = screen.write_replay(self)
            && let Some(place) = self.report(written)
        {
            self.notify(format!("Replay written to {place}"));
        }
    }
}
