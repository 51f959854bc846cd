//! Values as MessagePack with named fields, and why one cannot be read back.

use std::io::Write;

use serde::de::IgnoredAny;
use serde::{Deserialize, Serialize};

use crate::error::{Error, Result};

/// Far deeper than any game's data, and far shallower than the stack.
const MAX_NESTING: usize = 64;

pub(crate) fn encode(value: &impl Serialize) -> Result<Vec<u8>> {
    rmp_serde::to_vec_named(value).map_err(Error::invalid)
}

pub(crate) fn encode_to(out: &mut impl Write, value: &impl Serialize) -> Result<()> {
    use rmp::encode::ValueWriteError::{InvalidDataWrite, InvalidMarkerWrite};
    use rmp_serde::encode::Error::InvalidValueWrite;

    rmp_serde::encode::write_named(out, value).map_err(|error| match error {
        InvalidValueWrite(InvalidMarkerWrite(cause) | InvalidDataWrite(cause)) => cause.into(),
        other => Error::invalid(other),
    })
}

/// Decodes the first value in `bytes`.
pub(crate) fn decode<'a, T: Deserialize<'a>>(bytes: &'a [u8]) -> Result<T> {
    read(bytes).map_err(|error| explain(bytes, &error.to_string()))
}

/// Splits the first value in `bytes` from the rest, without decoding it.
pub(crate) fn split_first_value(bytes: &[u8]) -> Result<(&[u8], &[u8])> {
    let mut rest = bytes;
    let mut decoder = rmp_serde::Deserializer::new(&mut rest);
    decoder.set_max_depth(MAX_NESTING);
    IgnoredAny::deserialize(&mut decoder).map_err(Error::damaged)?;
    Ok(bytes.split_at(bytes.len() - rest.len()))
}

fn read<'a, T: Deserialize<'a>>(bytes: &'a [u8]) -> Result<T, rmp_serde::decode::Error> {
    let mut decoder = rmp_serde::Deserializer::from_read_ref(bytes);
    decoder.set_max_depth(MAX_NESTING);
    T::deserialize(&mut decoder)
}

/// A well-formed value that does not fit its type is not damaged: another program wrote it.
fn explain(bytes: &[u8], complaint: &str) -> Error {
    if let Err(malformed) = read::<IgnoredAny>(bytes) {
        return Error::damaged(malformed);
    }
    // serde tells its kinds of error apart only by their words.
    if complaint.starts_with("unknown ") {
        let what = complaint.split_once(", ").map_or(complaint, |(what, _expected)| what);
        Error::Unknown { what: what.into() }
    } else if complaint.starts_with("missing field") {
        Error::GameChanged(format!("{complaint}; a new field needs `#[serde(default)]`"))
    } else {
        Error::GameChanged(complaint.into())
    }
}
