use std::fmt::Display;
use std::io;

/// The result of anything in this crate that can fail.
pub type Result<T, E = Error> = std::result::Result<T, E>;

/// Why something could not be stored, loaded or verified. Each message includes its cause.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs, reason = "the messages describe the fields")]
pub enum Error {
    /// The storage failed.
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
    /// A later release wrote the file.
    #[error("the file has {what} version {found}, and this release knows up to {known}: upgrade")]
    TooNew { what: &'static str, found: u32, known: u32 },
    /// The replay opens, but cannot be played under today's rules.
    #[error("recorded under rules version {found}, but this release plays version {known}")]
    OtherRules { found: u32, known: u32 },
    /// The game refused a config or a snapshot, or a value could not be encoded.
    #[error(transparent)]
    Invalid(Box<dyn std::error::Error + Send + Sync>),
    /// Playing the recorded inputs gave another state than was recorded.
    #[error("the replay diverges: {}, and tick {first_mismatch} does not", matching(*last_match))]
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

fn matching(tick: Option<u64>) -> String {
    tick.map_or("nothing earlier matches".into(), |tick| format!("tick {tick} matches"))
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
