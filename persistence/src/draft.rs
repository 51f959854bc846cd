//! A save or replay on its way to being written.

use std::io::Write;

use serde::{Deserialize, Serialize};

use crate::envelope::{self, FileKind};
use crate::error::Result;
use crate::header::Header;
use crate::log::Log;
use crate::simulation::Simulation;

/// A save's body. The log is left out if it starts from a snapshot, which would double the size.
#[derive(Serialize, Deserialize)]
pub(crate) struct SaveBody<State, Log> {
    pub state: State,
    pub log: Option<Log>,
}

pub(crate) struct Draft<'a, S: Simulation> {
    pub header: Header<S::Summary>,
    /// Only what it holds up to the header's tick is written.
    pub log: &'a Log<S>,
    /// A save has the game, and a replay does not.
    pub game: Option<&'a S>,
}

impl<S: Simulation> Draft<'_, S> {
    pub fn kind(&self) -> FileKind {
        if self.game.is_some() { FileKind::Save } else { FileKind::Replay }
    }

    /// Whether a stored file holds this same game, and nothing of it that this draft lacks.
    pub fn contains(&self, kind: FileKind, stored: &Header) -> Result<bool> {
        if stored.id != self.header.id || stored.tick > self.header.tick {
            return Ok(false);
        }
        if kind == FileKind::Save {
            // A game that went on from a save without a past starts where that save stands.
            return Ok(self.log.starts_at(stored) || self.log.continues(stored)?);
        }
        Ok(self.has_past() && self.log.continues(stored)?)
    }

    fn has_past(&self) -> bool {
        self.kind() == FileKind::Replay || self.log.starts_from_seed()
    }

    pub fn write(&self, out: &mut dyn Write) -> Result<()> {
        let log = || self.log.to_store(self.header.tick);
        let Some(game) = self.game else {
            return envelope::seal(out, FileKind::Replay, &self.header, &log()?);
        };
        let log = if self.has_past() { Some(log()?) } else { None };
        let body = SaveBody { state: game.lazy_snapshot(), log };
        envelope::seal(out, FileKind::Save, &self.header, &body)
    }

    pub fn to_bytes(&self) -> Result<Vec<u8>> {
        let mut bytes = Vec::new();
        self.write(&mut bytes)?;
        Ok(bytes)
    }
}
