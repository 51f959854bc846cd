//! Writing to the store without holding up a frame.

use super::host::{Host, SharedStore};
use anyhow::Result;
use persistence::Store;
use std::collections::VecDeque;
use std::rc::Rc;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

type Work = Box<dyn Fn(&dyn Store) -> Result<()> + Send>;

/// What a write is for, which decides what happens if it fails.
#[derive(Clone, Copy, PartialEq)]
pub enum Purpose {
    /// A newer autosave takes its place. Only the first failure of a series is reported.
    Autosave,
    /// It keeps the named thing, which nothing else does. So it stays in memory and is tried again.
    Keeping(&'static str),
    /// It removes files that are no longer needed, so a failure loses nothing.
    Tidying,
}

struct Write {
    purpose: Purpose,
    work: Work,
    /// Whether the player knows that it has failed.
    reported: bool,
}

/// Does writes in the background, one at a time and in the order that they were asked for.
pub struct Writer {
    host: Rc<dyn Host>,
    shared: Arc<Shared>,
}

struct Shared {
    store: SharedStore,
    /// Held by whichever thread is writing.
    turn: Mutex<()>,
    state: Mutex<State>,
}

#[derive(Default)]
struct State {
    waiting: VecDeque<Write>,
    /// The writes to try again, each with what to say of it.
    failed: Vec<(Write, String)>,
    last_autosave_failed: bool,
    /// What the player has yet to be told.
    complaints: Vec<String>,
}

impl Writer {
    pub fn new(host: Rc<dyn Host>, store: SharedStore) -> Self {
        let shared = Shared { store, turn: Mutex::default(), state: Mutex::default() };
        Self { host, shared: Arc::new(shared) }
    }

    pub fn submit(
        &self,
        purpose: Purpose,
        work: impl Fn(&dyn Store) -> Result<()> + Send + 'static,
    ) {
        self.enqueue(Write { purpose, work: Box::new(work), reported: false });
    }

    /// Gives each [`Purpose::Keeping`] write that has failed another try.
    pub fn retry(&self) {
        let failed = std::mem::take(&mut self.state().failed);
        for (write, _) in failed {
            self.enqueue(write);
        }
    }

    /// Returns once every write is done. It does those itself that the host has not begun, so it
    /// never waits for a thread that does not exist.
    pub fn finish(&self) {
        self.shared.write_all();
    }

    /// Like [`Self::finish`], with a last try for whatever has failed.
    pub fn finish_for_good(&self) {
        self.finish();
        self.retry();
        self.finish();
    }

    /// Whether the store is so slow that a write is still waiting for its turn.
    pub fn is_behind(&self) -> bool {
        !self.state().waiting.is_empty()
    }

    pub fn last_autosave_failed(&self) -> bool {
        self.state().last_autosave_failed
    }

    /// The failures that have not been reported yet.
    pub fn take_complaints(&self) -> Vec<String> {
        std::mem::take(&mut self.state().complaints)
    }

    /// A complaint for each thing that is still only in memory.
    pub fn unwritten(&self) -> Vec<String> {
        self.state().failed.iter().map(|(_, complaint)| complaint.clone()).collect()
    }

    fn enqueue(&self, write: Write) {
        self.state().waiting.push_back(write);
        let shared = self.shared.clone();
        self.host.in_background(Box::new(move || shared.write_all()));
    }

    fn state(&self) -> MutexGuard<'_, State> {
        lock(&self.shared.state)
    }
}

impl Shared {
    fn write_all(&self) {
        let _turn = lock(&self.turn);
        // Frames look at the state, so it is locked only for a moment, and never during a write.
        while let Some(write) = self.next() {
            let failure = (write.work)(&*self.store).err().map(|error| format!("{error:#}"));
            match write.purpose {
                Purpose::Autosave => self.note_autosave(failure),
                Purpose::Keeping(what) => self.note_keeping(what, write, failure),
                Purpose::Tidying => {}
            }
        }
    }

    fn next(&self) -> Option<Write> {
        lock(&self.state).waiting.pop_front()
    }

    fn note_autosave(&self, failure: Option<String>) {
        let mut state = lock(&self.state);
        let already_known = state.last_autosave_failed;
        state.last_autosave_failed = failure.is_some();
        if let Some(cause) = failure
            && !already_known
        {
            state.complaints.push(format!("Autosave is not working: {cause}"));
        }
    }

    fn note_keeping(&self, what: &str, write: Write, failure: Option<String>) {
        let Some(cause) = failure else { return };
        let mut state = lock(&self.state);
        if !write.reported {
            state.complaints.push(format!("The {what} is not written yet: {cause}"));
        }
        state.failed.push((
            Write { reported: true, ..write },
            format!("A {what} was not written: {cause}"),
        ));
    }
}

/// A write that panics must not stop the later ones.
fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}
