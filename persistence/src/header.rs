use std::collections::BTreeMap;

use serde::de::{DeserializeOwned, IgnoredAny};
use serde::{Deserialize, Serialize};

use crate::encoding::{decode, split_first_value};
use crate::envelope::{self, FileKind};
use crate::error::{Error, Result};
use crate::simulation::Simulation;

/// The front of a save or replay, which is read without decoding the game.
///
/// `T` is the game's [`Simulation::Summary`]. Plain `Header` skips it, and so reads any game's.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Header<T = IgnoredAny> {
    /// The game's [`Simulation::KIND`].
    pub game: String,
    /// The version of the rules that it is played under.
    pub rules_version: u32,
    /// The seed that it started from.
    pub seed: u64,
    /// The tick of a save, or the last tick of a replay.
    pub tick: u64,
    /// The digest at that tick.
    pub digest: u64,
    /// The game at that tick, in brief.
    pub summary: T,
    /// The name that it was put on a [`Shelf`](crate::Shelf) under; otherwise empty.
    #[serde(default)]
    pub name: String,
    /// When it was put there, in milliseconds since 1970 (UTC); otherwise 0.
    #[serde(default)]
    pub written_ms: u64,
    /// Stays the same across the saves and resumes of one game.
    #[serde(default)]
    pub id: Option<u64>,
    /// Whether a person played it straight through.
    #[serde(default)]
    pub unassisted: bool,
    /// What a frontend keeps with the game: see [`Recording::notes`](crate::Recording::notes).
    #[serde(default)]
    pub notes: BTreeMap<String, String>,
    /// A hash of the start and the inputs, by which a shelf knows a later state of the same play.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub(crate) lineage: Option<u64>,
}

impl<T: DeserializeOwned> Header<T> {
    /// Checks the whole of a save or replay and decodes its header.
    pub fn read(bytes: &[u8]) -> Result<Self> {
        match envelope::open(bytes)? {
            (kind @ FileKind::Scores, _) => Err(kind.instead_of("save or replay")),
            (_, content) => decode(content),
        }
    }
}

impl<T> Header<T> {
    pub(crate) fn of<S: Simulation<Summary = T>>(game: &S) -> Self {
        Self {
            game: S::KIND.into(),
            rules_version: game.rules_version(),
            seed: game.seed(),
            tick: game.tick(),
            digest: game.digest(),
            summary: game.summary(),
            name: String::new(),
            written_ms: 0,
            id: None,
            unassisted: false,
            notes: BTreeMap::new(),
            lineage: None,
        }
    }

    pub(crate) fn with_summary<U>(self, summary: U) -> Header<U> {
        Header {
            game: self.game,
            rules_version: self.rules_version,
            seed: self.seed,
            tick: self.tick,
            digest: self.digest,
            summary,
            name: self.name,
            written_ms: self.written_ms,
            id: self.id,
            unassisted: self.unassisted,
            notes: self.notes,
            lineage: self.lineage,
        }
    }
}

/// A sound save or replay of a known game, whose body is still encoded.
pub(crate) struct Opened<'a> {
    pub kind: FileKind,
    /// Without its summary, which playing does not need.
    pub header: Header,
    pub header_bytes: &'a [u8],
    pub body: &'a [u8],
}

impl<'a> Opened<'a> {
    pub fn new<S: Simulation>(bytes: &'a [u8]) -> Result<Self> {
        let (kind, content) = envelope::open(bytes)?;
        if kind == FileKind::Scores {
            return Err(kind.instead_of("save or replay"));
        }
        let (header_bytes, body) = split_first_value(content)?;
        let header: Header = decode(header_bytes)?;
        if header.game != S::KIND {
            return Err(Error::WrongKind {
                expected: format!("the game {:?}", S::KIND),
                found: format!("{:?}", header.game),
            });
        }
        let found = header.rules_version;
        if found > S::RULES_VERSION {
            return Err(Error::TooNew { what: "rules", found, known: S::RULES_VERSION });
        }
        Ok(Self { kind, header, header_bytes, body })
    }
}
