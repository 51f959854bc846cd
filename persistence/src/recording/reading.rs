use serde::de::IgnoredAny;

use super::{Ending, Recording};
use crate::draft::SaveBody;
use crate::encoding::{decode, encode};
use crate::envelope::FileKind;
use crate::error::{Error, Result};
use crate::header::{Header, Opened};
use crate::log::{Log, StoredLog, require_rules};
use crate::replay::Replay;
use crate::simulation::Simulation;

impl<S: Simulation> Recording<S> {
    /// Opens a save, standing where it was saved, or a replay, standing at its start.
    pub fn from_bytes(bytes: &[u8]) -> Result<Self> {
        let Opened { kind, header, header_bytes, body } = Opened::new::<S>(bytes)?;
        if kind == FileKind::Save {
            return Self::resume(header, body);
        }
        let log = Log::load(decode(body)?, &header)?;
        Self::watch(header, header_bytes.into(), log)
    }

    /// Stands at the start of a replay.
    pub fn from_replay(Replay { header, log }: Replay<S>) -> Result<Self> {
        let header_bytes = encode(&header)?;
        Self::watch(header.with_summary(IgnoredAny), header_bytes, log)
    }

    /// Takes only the state from a save, for a game whose old rules or digest are gone. It goes on
    /// as a new game, so a [`Shelf`](crate::Shelf) keeps the old save beside its own.
    pub fn from_save_without_past(bytes: &[u8]) -> Result<Self> {
        let Opened { kind, header, body, .. } = Opened::new::<S>(bytes)?;
        if kind != FileKind::Save {
            return Err(kind.instead_of("save"));
        }
        let save: SaveBody<S::Snapshot, IgnoredAny> = decode(body)?;
        let game = S::restore(save.state).map_err(Error::invalid)?;
        Ok(Self { notes: header.notes, ..Self::from_game(game) })
    }

    fn watch(header: Header, header_bytes: Vec<u8>, log: Log<S>) -> Result<Self> {
        let mut recording = Self::assemble(log.starting_game(header.rules_version)?, log);
        recording.last_tick = header.tick;
        recording.ending = Some(Ending { digest: header.digest, header: header_bytes });
        recording.check()?;
        Ok(recording.known_by(header))
    }

    fn resume(header: Header, body: &[u8]) -> Result<Self> {
        let save: SaveBody<S::Snapshot, StoredLog<S>> = decode(body)?;
        let game = S::restore(save.state).map_err(Error::invalid)?;
        require_rules(&game, header.rules_version)?;
        if (game.tick(), game.digest()) != (header.tick, header.digest) {
            let cause = "its state does not match its digest; a new field may enter the digest only \
                         under a new version of the rules";
            return Err(Error::GameChanged(cause.into()));
        }
        let recording = match save.log {
            Some(log) => {
                let log = Log::load(log, &header)?;
                Self { unassisted: header.unassisted, ..Self::assemble(game, log) }
            }
            None => Self::from_game(game),
        };
        Ok(recording.known_by(header))
    }

    fn known_by(self, header: Header) -> Self {
        Self { id: header.id.unwrap_or(self.id), notes: header.notes, ..self }
    }
}
