//! The settings as a TOML file, which people may also edit.

use super::Settings;
use anyhow::Result;
use persistence::{Error, Store, decode_text, replace_keeping_unreadable};

const KEY: &str = "settings.toml";

impl Settings {
    /// The defaults, if there is no file.
    pub fn load(store: &dyn Store) -> Result<Self> {
        let read = || match store.read(KEY)? {
            Some(bytes) => parse(&bytes),
            None => Ok(Self::default()),
        };
        Ok(read().map_err(|error| error.in_file(KEY))?)
    }

    /// A file that does not load is first set aside.
    pub fn save(&self, store: &dyn Store) -> Result<()> {
        let text = toml::to_string(self)?;
        replace_keeping_unreadable(store, KEY, text.as_bytes(), |old| parse(old).is_ok())
            .map_err(|error| error.in_file(KEY).into())
    }
}

fn parse(bytes: &[u8]) -> persistence::Result<Settings> {
    let text = decode_text(bytes, None)?;
    let settings: Settings = toml::from_str(&text).map_err(|error| {
        let before = text.bytes().take(error.span().map_or(0, |span| span.start));
        let line = 1 + before.filter(|&byte| byte == b'\n').count();
        Error::Line { line, cause: error.message().into() }
    })?;
    settings.check().map_err(|error| Error::Invalid(error.into()))?;
    Ok(settings)
}
