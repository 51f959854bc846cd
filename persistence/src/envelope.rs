//! The frame around every stored file: magic, format version, kind, length, content, checksum.

use std::collections::BTreeMap;
use std::fs::File;
use std::io::Read;
use std::path::Path;

use serde::de::{DeserializeOwned, IgnoredAny};
use serde::{Deserialize, Serialize};
use xxhash_rust::xxh3::xxh3_64;

use crate::error::{Error, Result, in_file};
use crate::simulation::Simulation;

/// The version of the stored-file format that this release writes.
pub const FORMAT_VERSION: u32 = 1;

const MAGIC: &[u8; 8] = b"SAMESEED";
/// Magic, format version (4 bytes), kind (4) and the content's length (8).
const PREFIX_BYTES: usize = 24;
const CHECKSUM_BYTES: usize = 8;
/// Far deeper than any game's data, and far shallower than the stack.
const MAX_NESTING: usize = 64;

/// What a stored file holds.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum FileKind {
    /// A game to go on with.
    Save,
    /// A game to watch and verify.
    Replay,
    /// Imported leaderboard entries.
    Scores,
}

impl FileKind {
    /// Checks the whole of a stored file and tells its kind.
    pub fn of(bytes: &[u8]) -> Result<Self> {
        Ok(open(bytes)?.0)
    }

    /// The kind as a word, which is also its file extension.
    pub fn name(self) -> &'static str {
        match self {
            Self::Save => "save",
            Self::Replay => "replay",
            Self::Scores => "scores",
        }
    }

    fn tag(self) -> &'static [u8; 4] {
        match self {
            Self::Save => b"SAVE",
            Self::Replay => b"PLAY",
            Self::Scores => b"SCOR",
        }
    }

    /// The error for meeting this kind of file in place of `expected`.
    pub(crate) fn instead_of(self, expected: &str) -> Error {
        let found = format!("a {} file", self.name());
        Error::WrongKind { expected: format!("a {expected} file"), found }
    }
}

/// The front of a save or replay, which is read without decoding the game.
///
/// `T` is the game's [`Simulation::Summary`]. Plain `Header` skips it, and so reads any game's.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Header<T = IgnoredAny> {
    /// The game's [`Simulation::KIND`].
    pub game: String,
    /// The version of the rules that it was played under.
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
}

impl<T: DeserializeOwned> Header<T> {
    /// Checks the whole of a save or replay and decodes its header.
    pub fn read(bytes: &[u8]) -> Result<Self> {
        match open(bytes)? {
            (kind @ FileKind::Scores, _) => Err(kind.instead_of("save or replay")),
            (_, content) => decode(content),
        }
    }
}

impl<T> Header<T> {
    pub(crate) fn of<S: Simulation<Summary = T>>(game: &S) -> Self {
        Self {
            game: S::KIND.into(),
            rules_version: S::RULES_VERSION,
            seed: game.seed(),
            tick: game.tick(),
            digest: game.digest(),
            summary: game.summary(),
            name: String::new(),
            written_ms: 0,
            id: None,
            unassisted: false,
            notes: BTreeMap::new(),
        }
    }
}

/// Frames a header and a body.
pub(crate) fn seal(
    kind: FileKind,
    head: &impl Serialize,
    body: &impl Serialize,
) -> Result<Vec<u8>> {
    let mut bytes = [&MAGIC[..], &FORMAT_VERSION.to_le_bytes(), kind.tag(), &[0; 8]].concat();
    rmp_serde::encode::write_named(&mut bytes, head).map_err(Error::invalid)?;
    rmp_serde::encode::write_named(&mut bytes, body).map_err(Error::invalid)?;
    let length = (bytes.len() - PREFIX_BYTES) as u64;
    bytes[PREFIX_BYTES - 8..PREFIX_BYTES].copy_from_slice(&length.to_le_bytes());
    bytes.extend(xxh3_64(&bytes).to_le_bytes());
    Ok(bytes)
}

/// Checks the frame and returns what is inside. The checksum comes before the version and kind, so
/// that a flipped bit in either reads as damage.
pub(crate) fn open(bytes: &[u8]) -> Result<(FileKind, &[u8])> {
    if !MAGIC.starts_with(&bytes[..bytes.len().min(MAGIC.len())]) {
        return Err(Error::Unrecognised);
    }
    let parts = bytes.split_first_chunk::<PREFIX_BYTES>().and_then(|(prefix, rest)| {
        rest.split_last_chunk::<CHECKSUM_BYTES>().map(|(content, sum)| (prefix, content, sum))
    });
    let Some((prefix, content, checksum)) = parts else {
        return Err(Error::damaged(if bytes.is_empty() { "it is empty" } else { "it is cut off" }));
    };
    let (stated, held) = (little_endian(&prefix[16..]), content.len() as u64);
    if stated != held {
        return Err(Error::damaged(format!("it should hold {stated} bytes, but holds {held}")));
    }
    if xxh3_64(&bytes[..bytes.len() - CHECKSUM_BYTES]) != little_endian(checksum) {
        return Err(Error::damaged("its checksum does not match"));
    }
    let version = little_endian(&prefix[8..12]) as u32;
    if version > FORMAT_VERSION {
        return Err(Error::TooNew { what: "format", found: version, known: FORMAT_VERSION });
    }
    let kinds = [FileKind::Save, FileKind::Replay, FileKind::Scores];
    let kind = kinds.into_iter().find(|kind| kind.tag() == &prefix[12..16]);
    Ok((kind.ok_or_else(|| Error::damaged("its kind is unknown"))?, content))
}

fn little_endian(bytes: &[u8]) -> u64 {
    bytes.iter().rev().fold(0, |value, &byte| value << 8 | u64::from(byte))
}

/// Decodes the first value in `bytes`.
pub(crate) fn decode<T: DeserializeOwned>(bytes: &[u8]) -> Result<T> {
    T::deserialize(&mut decoder(bytes)).map_err(Error::damaged)
}

/// Decodes the content of a save or replay of the game `S`.
pub(crate) fn decode_game<S: Simulation, Body: DeserializeOwned>(
    content: &[u8],
) -> Result<(Header<S::Summary>, Body)> {
    let Header { game, rules_version, .. } = decode::<Header>(content)?;
    if game != S::KIND {
        let (expected, found) = (format!("the game {:?}", S::KIND), format!("{game:?}"));
        return Err(Error::WrongKind { expected, found });
    }
    if rules_version > S::RULES_VERSION {
        return Err(Error::TooNew { what: "rules", found: rules_version, known: S::RULES_VERSION });
    }
    let mut decoder = decoder(content);
    let header = Header::deserialize(&mut decoder).map_err(Error::damaged)?;
    Ok((header, Body::deserialize(&mut decoder).map_err(Error::damaged)?))
}

fn decoder(bytes: &[u8]) -> rmp_serde::Deserializer<rmp_serde::decode::ReadRefReader<'_, [u8]>> {
    let mut decoder = rmp_serde::Deserializer::from_read_ref(bytes);
    decoder.set_max_depth(MAX_NESTING);
    decoder
}

/// Reads a stored file, but no more than the start of any other file, however large.
pub fn read_file(path: impl AsRef<Path>) -> Result<Vec<u8>> {
    let path = path.as_ref();
    in_file(path.display(), || {
        let (mut file, mut bytes) = (File::open(path)?, Vec::new());
        file.by_ref().take(MAGIC.len() as u64).read_to_end(&mut bytes)?;
        if !MAGIC.starts_with(&bytes) {
            return Err(Error::Unrecognised);
        }
        file.read_to_end(&mut bytes)?;
        Ok(bytes)
    })
}
