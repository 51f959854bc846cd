use serde::Serialize;
use serde::de::DeserializeOwned;

use crate::error::{Error, Result, in_file};
use crate::store::{Store, replace_keeping_unreadable};
use crate::text::decode_text;

/// Reads a frontend's settings from the TOML file `key`, or gives the defaults if there is none.
///
/// Give `T` `#[serde(default)]`, so that people may leave keys out.
pub fn load_settings<T: DeserializeOwned + Default>(store: &dyn Store, key: &str) -> Result<T> {
    in_file(key, || store.read(key)?.map_or(Ok(T::default()), |bytes| parse(&bytes)))
}

/// Writes settings as TOML. A file there that does not load is kept as `<key>.<hash>.damaged`.
pub fn save_settings<T: Serialize + DeserializeOwned>(
    store: &dyn Store,
    key: &str,
    settings: &T,
) -> Result<()> {
    in_file(key, || {
        let text = toml::to_string(settings).map_err(Error::invalid)?;
        replace_keeping_unreadable(store, key, text.as_bytes(), |old| parse::<T>(old).is_ok())
    })
}

fn parse<T: DeserializeOwned>(bytes: &[u8]) -> Result<T> {
    let text = decode_text(bytes, None)?;
    toml::from_str(&text).map_err(|error| {
        let before = text.bytes().take(error.span().map_or(0, |span| span.start));
        let line = 1 + before.filter(|&byte| byte == b'\n').count();
        Error::Line { line, cause: error.message().into() }
    })
}
