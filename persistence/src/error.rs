use std::fmt::Display;
use std::io;

/// The result of anything in this crate that can fail.
pub type Result<T, E = Error> = std::result::Result<T, E>;

/// Why something could not be stored, loaded or verified. Each message includes its cause.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs, reason = "the messages describe the fields")]
pub enum Error {
    /// The storage failed, or refused a key.
    #[error(transparent)]
    Io(#[from] io::Error),
    /// The bytes do not begin as a stored file does.
    #[error("not a sameseed file, or damaged at its start")]
    Unrecognised,
    /// The file was cut short or changed, or holds what no release writes.
    #[error("the file is damaged: {0}")]
    Damaged(String),
    /// The file is sound, but is not what was asked for.
    #[error("expected {expected}, but the file holds {found}")]
    WrongKind { expected: String, found: String },
    /// The file names a version of the format or the rules that came after this release.
    #[error(
        "the file was written by a newer release: it has {what} version {found}, and this release \
         knows up to {known}; upgrade"
    )]
    TooNew { what: &'static str, found: u32, known: u32 },
    /// The file holds a section, an input or a kind that came after this release.
    #[error("the file was written by a newer release: it has the {what}; upgrade")]
    Unknown { what: String },
    /// The file is sound, but the game's types or digest are not those that wrote it.
    #[error("the file is sound, but the game has changed since it was written: {0}")]
    GameChanged(String),
    /// The game would go on under other rules than the file was played under.
    #[error(
        "the file was played under rules version {found}, but this program would play it under \
         version {known}: a game must keep the version that it began under"
    )]
    OtherRules { found: u32, known: u32 },
    /// The game refused a config or a snapshot, or a value could not be encoded.
    #[error(transparent)]
    Invalid(Box<dyn std::error::Error + Send + Sync>),
    /// Playing the recorded inputs gave another state than was recorded.
    #[error("the replay diverges{}", divergence(*last_match, *first_mismatch))]
    Diverged { last_match: Option<u64>, first_mismatch: u64 },
    /// The bytes are not text in the encoding that was assumed or named.
    #[error("the text is not valid {encoding}")]
    Encoding { encoding: &'static str },
    /// A line of a text file was refused. Lines count from 1.
    #[error("line {line}: {cause}")]
    Line { line: usize, cause: String },
    /// Another error, with the path or key of the file that it concerns.
    #[error("{file}: {cause}")]
    InFile { file: String, cause: Box<Error> },
}

fn divergence(last_match: Option<u64>, first_mismatch: u64) -> String {
    match last_match {
        Some(tick) => format!(": tick {tick} matches, and tick {first_mismatch} does not"),
        None => format!(
            " at its first tick, {first_mismatch}: the game's start, or what its digest covers, \
             has changed since it was recorded"
        ),
    }
}

impl Error {
    /// Says which file this error concerns.
    pub fn in_file(self, file: impl Display) -> Self {
        Self::InFile { file: file.to_string(), cause: Box::new(self) }
    }

    /// The error itself, without the name of its file.
    pub fn without_file(&self) -> &Self {
        if let Self::InFile { cause, .. } = self { cause.without_file() } else { self }
    }

    pub(crate) fn invalid(cause: impl Into<Box<dyn std::error::Error + Send + Sync>>) -> Self {
        Self::Invalid(cause.into())
    }

    pub(crate) fn damaged(cause: impl Display) -> Self {
        Self::Damaged(cause.to_string())
    }
}

/// Runs `work`, and names `file` in its error.
pub(crate) fn in_file<T>(file: impl Display, work: impl FnOnce() -> Result<T>) -> Result<T> {
    work().map_err(|error| error.in_file(file))
}
