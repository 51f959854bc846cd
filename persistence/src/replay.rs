use crate::encoding::decode;
use crate::envelope::FileKind;
use crate::error::Result;
use crate::header::{Header, Opened};
use crate::log::Log;
use crate::simulation::Simulation;

/// A replay file, opened but not played. Unlike a [`Recording`](crate::Recording), it opens even if
/// its game cannot start.
pub struct Replay<S: Simulation> {
    pub(crate) header: Header<S::Summary>,
    pub(crate) log: Log<S>,
}

impl<S: Simulation> Replay<S> {
    /// Checks and decodes a replay.
    pub fn from_bytes(bytes: &[u8]) -> Result<Self> {
        let Opened { kind, header, header_bytes, body } = Opened::new::<S>(bytes)?;
        if kind != FileKind::Replay {
            return Err(kind.instead_of("replay"));
        }
        Ok(Self { log: Log::load(decode(body)?, &header)?, header: decode(header_bytes)? })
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
