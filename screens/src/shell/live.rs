//! A game in progress, and every way in which it is stored: saves, autosaves and replays.
//!
//! Play is dropped from memory only once the store holds it, and a file is removed only once
//! another holds all of its play.

use super::Context;
use super::writer::Purpose;
use anyhow::{Context as _, Result};
use persistence::{Parcel, Recording, Shelf, Simulation, Store};
use std::time::Duration;

/// This leaves ten seconds for the write itself, so that a crash costs half a minute at most.
pub const AUTOSAVE_EVERY: Duration = Duration::from_secs(20);
/// Each kind of game keeps this many autosaves. Older ones move to the replays.
const MOST_AUTOSAVES: usize = 10;

/// What storing a game needs to know of it.
pub trait Storable:
    Simulation<Config: Send + Sync, Input: Send + Sync, Snapshot: Send + Sync> + Send + 'static
{
    /// What a game called `name` is stored as at `tick`. A save replaces only one of its name.
    fn stored_as(name: &str, _tick: u64) -> String {
        name.into()
    }

    /// Whether a save takes so much time, memory and disk that it is made only when asked for.
    /// A replay then stands in for it.
    fn is_huge(_summary: &Self::Summary) -> bool {
        false
    }
}

pub struct Live<S: Storable> {
    /// Seek in it freely, but play new ticks through [`Self::step`].
    pub recording: Recording<S>,
    player: String,
    /// Whether there is play that must be saved before the game is left.
    unsaved: bool,
    /// Whether the latest autosave holds all of that play.
    autosaved: bool,
}

impl<S: Storable> Live<S> {
    /// For a game that is new, or that has just been loaded.
    pub fn new(recording: Recording<S>, player: &str) -> Self {
        Self { recording, player: player.into(), unsaved: false, autosaved: false }
    }

    pub fn game(&self) -> &S {
        self.recording.game()
    }

    pub fn is_in_the_past(&self) -> bool {
        self.game().tick() < self.recording.last_tick()
    }

    /// Plays a new tick. In the past, that drops the old future, so its replay is kept first.
    pub fn step(&mut self, inputs: &[S::Input], cx: &mut Context) {
        if self.is_in_the_past() {
            self.keep_replay(cx);
        }
        self.recording.step(inputs);
        self.unsaved = true;
        self.autosaved = false;
    }

    /// Writes the player's own save, of the game as it stands.
    pub fn save(&mut self, cx: &Context) -> Result<()> {
        Shelf::saves(&*cx.store)
            .put(&self.name(), &self.recording)
            .context("The game was not saved")?;
        // A save holds nothing past where the game stands.
        if !self.is_in_the_past() {
            self.unsaved = false;
            let saved = self.recording.pack_replay()?;
            cx.writer.submit(Purpose::Tidying, move |store| {
                Ok(Shelf::autosaves(store).remove_past_of(&saved)?)
            });
        }
        Ok(())
    }

    /// Writes the replay up to where the game stands, and tells where it is.
    pub fn write_replay(&self, cx: &Context) -> Result<String> {
        let key = Shelf::replays(&*cx.store).put(&self.name(), &self.recording)?;
        Ok(cx.store.place(&key))
    }

    /// Has any unsaved play written in the background.
    pub fn autosave(&mut self, cx: &mut Context) {
        let is_covered = self.autosaved && !cx.writer.last_autosave_failed();
        if !self.unsaved || is_covered {
            return;
        }
        let parcel = if self.is_in_the_past() || S::is_huge(&self.game().summary()) {
            let Some(replay) = cx.report(self.recording.pack_replay()) else { return };
            replay
        } else {
            self.recording.pack_save()
        };
        self.autosaved = true;
        let player = self.player.clone();
        cx.writer
            .submit(Purpose::Autosave, move |store| put(Shelf::autosaves(store), &parcel, &player));
        cx.writer.submit(Purpose::Tidying, retire_old_autosaves::<S>);
    }

    /// Has all that is recorded written to the replays in the background, in place of its autosave.
    pub fn keep_replay(&mut self, cx: &mut Context) {
        if self.recording.last_tick() == self.recording.first_tick() {
            return;
        }
        let Some(replay) = cx.report(self.recording.pack_replay()) else { return };
        let player = self.player.clone();
        cx.writer.submit(Purpose::Keeping("replay"), move |store| {
            put(Shelf::replays(store), &replay, &player)?;
            // An autosave that stays behind does no harm.
            _ = Shelf::autosaves(store).remove_past_of(&replay);
            Ok(())
        });
        // Nobody can go on from the replays, so a game that is not over needs storing again.
        self.unsaved = true;
        self.autosaved = false;
        cx.until_autosave = Duration::ZERO;
    }

    /// The game is over. Its replay is kept, and it needs no save.
    pub fn finish(&mut self, cx: &mut Context) {
        self.keep_replay(cx);
        self.unsaved = false;
    }

    /// Keeps a note with the game. A change to one that has begun needs saving.
    pub fn note(&mut self, key: &str, value: String) {
        let old = self.recording.notes.insert(key.into(), value.clone());
        if old != Some(value) && self.game().tick() > 0 {
            self.unsaved = true;
            self.autosaved = false;
        }
    }

    /// Stores all unsaved play, because the game is being left.
    pub fn close(&mut self, cx: &Context) -> Result<()> {
        if !self.unsaved {
            return Ok(());
        }
        let replay = self.recording.pack_replay()?;
        if !S::is_huge(&replay.header()?.summary) {
            self.recording.seek(self.recording.last_tick())?;
            return self.save(cx);
        }
        // An earlier autosave that is still on its way must land first, to be replaced.
        cx.writer.finish();
        // The autosave is what the player can go on from, and the replay is kept for good.
        for shelf in [Shelf::autosaves(&*cx.store), Shelf::replays(&*cx.store)] {
            put(shelf, &replay, &self.player).context("The game was not saved")?;
        }
        self.unsaved = false;
        cx.writer.submit(Purpose::Tidying, retire_old_autosaves::<S>);
        Ok(())
    }

    fn name(&self) -> String {
        S::stored_as(&self.player, self.game().tick())
    }
}

fn put<S: Storable>(shelf: Shelf<S>, parcel: &Parcel<S>, player: &str) -> Result<()> {
    let header = parcel.header()?;
    shelf.put_parcel(&S::stored_as(player, header.tick), parcel)?;
    Ok(())
}

/// Turns all but the newest autosaves into replays, which are small and hold the same play.
fn retire_old_autosaves<S: Storable>(store: &dyn Store) -> Result<()> {
    let autosaves = Shelf::<S>::autosaves(store);
    // Counting the files is much quicker than listing them, which reads each one.
    if store.keys(autosaves.folder())?.len() <= MOST_AUTOSAVES {
        return Ok(());
    }
    for old in autosaves.list()?.entries.iter().skip(MOST_AUTOSAVES) {
        // One that does not load stays, for a release that can load it.
        let Ok(recording) = autosaves.load(&old.key) else { continue };
        Shelf::replays(store).put_parcel(&old.header.name, &recording.pack_replay()?)?;
        autosaves.remove(&old.key)?;
    }
    Ok(())
}
