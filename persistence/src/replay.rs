use crate::envelope::{self, FileKind, Header};
use crate::error::Result;
use crate::log::Log;
use crate::simulation::Simulation;

/// A replay file, opened but not played. Unlike a [`Recording`](crate::Recording), it opens under
/// any earlier version of the rules.
pub struct Replay<S: Simulation> {
    pub(crate) header: Header<S::Summary>,
    pub(crate) log: Log<S>,
}

impl<S: Simulation> Replay<S> {
    /// Checks and decodes a replay.
    pub fn from_bytes(bytes: &[u8]) -> Result<Self> {
        match envelope::open(bytes)? {
            (FileKind::Replay, content) => Self::decode(content),
            (other, _) => Err(other.instead_of("replay")),
        }
    }

    pub(crate) fn decode(content: &[u8]) -> Result<Self> {
        let (header, log) = envelope::decode_game::<S, Log<S>>(content)?;
        log.validate(header.tick)?;
        Ok(Self { header, log })
    }

    /// The seed, the rules version and the result.
    pub fn header(&self) -> &Header<S::Summary> {
        &self.header
    }

    /// The tick that it starts from.
    pub fn first_tick(&self) -> u64 {
        self.log.first_tick()
    }

    /// Each input in order, with the tick that the game was at when it was given.
    pub fn inputs(&self) -> impl ExactSizeIterator<Item = (u64, &S::Input)> {
        self.log.inputs.ticks.iter().copied().zip(&self.log.inputs.values)
    }
}
