//! All that the screens need from the world outside.

use crate::toolkit::paint::SystemFonts;
use persistence::Store;
use std::io;
use std::rc::Rc;
use std::sync::Arc;
use std::time::Duration;

/// A store that the screens and their background jobs can both write to.
pub type SharedStore = Arc<dyn Store + Send + Sync>;

/// Work for [`Host::in_background`].
pub type Job = Box<dyn FnOnce() + Send>;

/// What a frontend supplies to an [`App`](crate::App). The [crate's front page](crate) shows a
/// whole one.
pub trait Host {
    /// Where games, scores and settings are kept. It is asked for once.
    fn store(&self) -> SharedStore;

    /// The time since any fixed moment. It only limits the work that one frame does: the games
    /// go by the time that [`App::advance`](crate::App::advance) is given.
    fn clock(&self) -> Duration;

    /// 64 unpredictable bits, for seeds and to tell one game from another.
    fn random(&self) -> u64;

    /// A time in milliseconds since 1970, as the player's calendar and clock show it.
    fn date(&self, ms: u64) -> String;

    /// Runs `job` soon, where it holds up no frame. A host with one thread may run it between
    /// frames, or at once.
    fn in_background(&self, job: Job);

    /// Fonts for the scripts that the built-in font lacks. They are asked for once.
    fn fonts(&self) -> SystemFonts {
        SystemFonts::default()
    }

    /// Puts `text` on the clipboard.
    fn copy(&self, _text: &str) -> io::Result<()> {
        Err(io::ErrorKind::Unsupported.into())
    }

    /// The text on the clipboard. A host that is told of a paste, as a browser is, may instead
    /// send each character as an [`Event::Text`](crate::Event::Text).
    fn paste(&self) -> io::Result<String> {
        Ok(String::new())
    }

    /// A file outside the store, which the player has named in order to import it. `encoding` is a
    /// label for [`persistence::decode_text`].
    fn read_text(&self, _path: &str, _encoding: &str) -> persistence::Result<String> {
        Err(io::Error::from(io::ErrorKind::Unsupported).into())
    }
}

/// Tells how long some work has taken, by the host's clock.
pub struct Stopwatch {
    host: Rc<dyn Host>,
    started: Duration,
}

impl Stopwatch {
    pub fn start(host: &Rc<dyn Host>) -> Self {
        Self { host: host.clone(), started: host.clock() }
    }

    pub fn elapsed(&self) -> Duration {
        self.host.clock().saturating_sub(self.started)
    }
}
