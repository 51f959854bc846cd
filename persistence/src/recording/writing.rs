use std::io::Write;

use super::Recording;
use crate::draft::Draft;
use crate::encoding::{decode, encode};
use crate::envelope::FileKind;
use crate::error::Result;
use crate::header::Header;
use crate::keyframes::Keyframes;
use crate::log::Log;
use crate::simulation::Simulation;

/// A copy of what a save or replay needs. It is quick to make, so the slow work of
/// [putting it on a shelf](crate::Shelf::put_parcel) can go to another thread while play goes on.
pub struct Parcel<S: Simulation>(Packed<S>);

enum Packed<S: Simulation> {
    Save(Box<Recording<S>>),
    Replay { tick: u64, header: Vec<u8>, log: Box<Log<S>> },
}

impl<S: Simulation> Recording<S> {
    /// A save of the game as it stands, with its past if that starts from a seed.
    pub fn to_save(&self) -> Result<Vec<u8>> {
        self.loose_draft(FileKind::Save).to_bytes()
    }

    /// Writes what [`to_save`](Self::to_save) gives, without holding a large save in memory.
    pub fn write_save(&self, mut out: impl Write) -> Result<()> {
        self.loose_draft(FileKind::Save).write(&mut out)
    }

    /// A replay from the first tick to where the game stands. Equal games give equal bytes.
    pub fn to_replay(&self) -> Result<Vec<u8>> {
        self.loose_draft(FileKind::Replay).to_bytes()
    }

    /// Packs a save of the game as it stands. It clones the game once.
    pub fn pack_save(&self) -> Parcel<S> {
        let copy = Self {
            notes: self.notes.clone(),
            game: self.game.clone(),
            log: self.log.clone(),
            ending: None,
            keyframes: Keyframes::new(None),
            ..*self
        };
        Parcel(Packed::Save(Box::new(copy)))
    }

    /// Packs a replay of all that is recorded, even while the game stands at an earlier tick.
    pub fn pack_replay(&self) -> Result<Parcel<S>> {
        let header = match &self.ending {
            Some(ending) => self.complete(decode(&ending.header)?),
            None => self.draft(FileKind::Replay).header,
        };
        let log = Box::new(self.log.clone());
        Ok(Parcel(Packed::Replay { tick: header.tick, header: encode(&header)?, log }))
    }

    /// A file outside a store has the random id only if the leaderboard will need it, so that
    /// equal games otherwise give equal bytes.
    fn loose_draft(&self, kind: FileKind) -> Draft<'_, S> {
        let mut draft = self.draft(kind);
        if kind == FileKind::Replay || !self.unassisted {
            draft.header.id = None;
        }
        draft
    }

    pub(crate) fn draft(&self, kind: FileKind) -> Draft<'_, S> {
        let mut header = Header::of(&self.game);
        if self.mid_step && kind == FileKind::Replay {
            header.tick = self.last_tick;
        }
        let game = (kind == FileKind::Save).then_some(&self.game);
        Draft { header: self.complete(header), log: &self.log, game }
    }

    /// Adds to a game's header what only its recording knows.
    fn complete(&self, header: Header<S::Summary>) -> Header<S::Summary> {
        let is_rewound = header.tick < self.last_tick;
        Header {
            id: Some(self.id),
            unassisted: self.unassisted && !is_rewound,
            notes: self.notes.clone(),
            ..header
        }
    }
}

impl<S: Simulation> Parcel<S> {
    /// The tick of the save, or the last tick of the replay.
    pub fn tick(&self) -> u64 {
        match &self.0 {
            Packed::Save(recording) => recording.game.tick(),
            Packed::Replay { tick, .. } => *tick,
        }
    }

    /// The digest and summary at that tick, among the rest.
    pub fn header(&self) -> Result<Header<S::Summary>> {
        Ok(self.draft()?.header)
    }

    pub(crate) fn draft(&self) -> Result<Draft<'_, S>> {
        Ok(match &self.0 {
            Packed::Save(recording) => recording.draft(FileKind::Save),
            Packed::Replay { header, log, .. } => {
                Draft { header: decode(header)?, log, game: None }
            }
        })
    }
}
