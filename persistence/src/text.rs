use std::fs::File;
use std::io::Read;
use std::path::Path;

use encoding_rs::Encoding;

use crate::error::{Error, Result, in_file};

const MAX_TEXT_BYTES: u64 = 16 << 20;

/// Decodes a file that a person typed: as its byte-order mark says, else in the encoding with the
/// given label (such as `gbk`), else as UTF-8.
pub fn decode_text(bytes: &[u8], label: Option<&str>) -> Result<String> {
    let label = label.unwrap_or("utf-8");
    let Some(encoding) = Encoding::for_label_no_replacement(label.as_bytes()) else {
        let unknown = format!("no encoding is called {label:?}; try gbk, big5 or latin1");
        return Err(Error::invalid(unknown));
    };
    let (text, used, malformed) = encoding.decode(bytes);
    // No typed text holds a NUL, but UTF-16 read as anything else does.
    if malformed || text.contains('\0') {
        return Err(Error::Encoding { encoding: used.name() });
    }
    Ok(text.into_owned())
}

/// Reads a text file of at most 16 MiB, and decodes it as [`decode_text`] does.
pub fn read_text(path: impl AsRef<Path>, label: Option<&str>) -> Result<String> {
    let path = path.as_ref();
    in_file(path.display(), || {
        let mut bytes = Vec::new();
        File::open(path)?.take(MAX_TEXT_BYTES + 1).read_to_end(&mut bytes)?;
        if bytes.len() as u64 > MAX_TEXT_BYTES {
            return Err(Error::invalid("a text file may hold at most 16 MiB"));
        }
        decode_text(&bytes, label)
    })
}
