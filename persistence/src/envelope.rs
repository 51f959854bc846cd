//! The frame around every stored file: magic, format version, kind, length, content, checksum.

use std::fs::File;
use std::io::{self, BufWriter, Read, Write};
use std::path::Path;

use serde::Serialize;
use xxhash_rust::xxh3::{Xxh3Default, xxh3_64};

use crate::encoding::encode_to;
use crate::error::{Error, Result, in_file};

/// The version of the stored-file format that this release writes.
pub const FORMAT_VERSION: u32 = 1;

const MAGIC: &[u8; 8] = b"SAMESEED";
/// Content that is longer than this is not held in memory while it is written.
const MOST_HELD_BYTES: usize = 64 << 20;
const CHUNK_BYTES: usize = 64 << 10;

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
    const ALL: [Self; 3] = [Self::Save, Self::Replay, Self::Scores];

    /// Checks the whole of a stored file and tells its kind.
    pub fn of(bytes: &[u8]) -> Result<Self> {
        let (kind, _content) = open(bytes)?;
        Ok(kind)
    }

    /// The kind as a word, which is also its file extension.
    pub fn name(self) -> &'static str {
        match self {
            Self::Save => "save",
            Self::Replay => "replay",
            Self::Scores => "scores",
        }
    }

    /// The kind that a key's extension names.
    pub(crate) fn of_key(key: &str) -> Option<Self> {
        let (_, extension) = key.rsplit_once('.')?;
        Self::ALL.into_iter().find(|kind| kind.name() == extension)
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
        Error::WrongKind {
            expected: format!("a {expected} file"),
            found: format!("a {} file", self.name()),
        }
    }
}

/// Writes a header and a body in their frame.
pub(crate) fn seal(
    out: &mut dyn Write,
    kind: FileKind,
    head: &impl Serialize,
    body: &impl Serialize,
) -> Result<()> {
    let write_content = |out: &mut dyn Write| -> Result<()> {
        let mut buffered = BufWriter::with_capacity(CHUNK_BYTES, out);
        encode_to(&mut buffered, head)?;
        encode_to(&mut buffered, body)?;
        Ok(buffered.flush()?)
    };
    // The length comes first, so content that is too long to hold is encoded twice.
    let mut measured = Measured::default();
    write_content(&mut measured)?;

    let mut summed = Summed { out, checksum: Xxh3Default::new() };
    summed.write_all(MAGIC)?;
    summed.write_all(&FORMAT_VERSION.to_le_bytes())?;
    summed.write_all(kind.tag())?;
    summed.write_all(&measured.length.to_le_bytes())?;
    if measured.length <= MOST_HELD_BYTES as u64 {
        summed.write_all(&measured.held)?;
    } else {
        write_content(&mut summed)?;
    }
    Ok(summed.out.write_all(&summed.checksum.digest().to_le_bytes())?)
}

/// Counts the bytes that it is given, and holds them unless they are too many.
#[derive(Default)]
struct Measured {
    length: u64,
    held: Vec<u8>,
}

impl Write for Measured {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.length += bytes.len() as u64;
        if self.length <= MOST_HELD_BYTES as u64 {
            self.held.extend_from_slice(bytes);
        } else {
            self.held = Vec::new();
        }
        Ok(bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

/// Passes bytes on, and keeps their checksum.
struct Summed<'a> {
    out: &'a mut dyn Write,
    checksum: Xxh3Default,
}

impl Write for Summed<'_> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        let written = self.out.write(bytes)?;
        self.checksum.update(&bytes[..written]);
        Ok(written)
    }

    fn flush(&mut self) -> io::Result<()> {
        self.out.flush()
    }
}

/// A file cut into its parts, none of which has been checked.
struct Frame<'a> {
    version: u32,
    tag: &'a [u8; 4],
    length: u64,
    content: &'a [u8],
    is_checksum_right: bool,
}

impl<'a> Frame<'a> {
    fn split(bytes: &'a [u8]) -> Option<Self> {
        let (summed, checksum) = bytes.split_last_chunk()?;
        let (version, rest) = summed.strip_prefix(MAGIC)?.split_first_chunk()?;
        let (tag, rest) = rest.split_first_chunk()?;
        let (length, content) = rest.split_first_chunk()?;
        Some(Self {
            version: u32::from_le_bytes(*version),
            tag,
            length: u64::from_le_bytes(*length),
            content,
            is_checksum_right: xxh3_64(summed) == u64::from_le_bytes(*checksum),
        })
    }
}

/// Checks the frame and returns what is inside.
pub(crate) fn open(bytes: &[u8]) -> Result<(FileKind, &[u8])> {
    if !bytes.starts_with(MAGIC) && !MAGIC.starts_with(bytes) {
        return Err(Error::Unrecognised);
    }
    let Some(Frame { version, tag, length, content, is_checksum_right }) = Frame::split(bytes)
    else {
        return Err(Error::damaged(if bytes.is_empty() { "it is empty" } else { "it is cut off" }));
    };
    let held = content.len() as u64;
    if length != held {
        return Err(Error::damaged(format!("it should hold {length} bytes, but holds {held}")));
    }
    // This comes before the version and the kind, so that a flipped bit in either reads as damage.
    if !is_checksum_right {
        return Err(Error::damaged("its checksum does not match"));
    }
    if version > FORMAT_VERSION {
        return Err(Error::TooNew { what: "format", found: version, known: FORMAT_VERSION });
    }
    match FileKind::ALL.into_iter().find(|kind| kind.tag() == tag) {
        Some(kind) => Ok((kind, content)),
        None => Err(Error::Unknown { what: format!("unknown kind `{}`", tag.escape_ascii()) }),
    }
}

/// Whether the bytes are no whole file of any release.
pub(crate) fn is_damaged(bytes: &[u8]) -> bool {
    matches!(open(bytes), Err(Error::Damaged(_) | Error::Unrecognised))
}

/// Reads a stored file, but no more than the start of any other file, however large.
pub fn read_file(path: impl AsRef<Path>) -> Result<Vec<u8>> {
    let path = path.as_ref();
    in_file(path.display(), || {
        let mut file = File::open(path)?;
        let mut bytes = Vec::new();
        Read::by_ref(&mut file).take(MAGIC.len() as u64).read_to_end(&mut bytes)?;
        if !MAGIC.starts_with(&bytes) {
            return Err(Error::Unrecognised);
        }
        file.read_to_end(&mut bytes)?;
        Ok(bytes)
    })
}
