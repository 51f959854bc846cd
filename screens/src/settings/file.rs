//! The settings as a TOML file, which people may also edit.

use super::Settings;
use anyhow::{Context, Result};
use persistence::{Error, Store, decode_text, replace_keeping_unreadable};
use toml::{Table, Value};
use toml_edit::{DocumentMut, Item, TableLike};

const KEY: &str = "settings.toml";

impl Settings {
    /// The defaults, if there is no file.
    pub fn load(store: &dyn Store) -> Result<Self> {
        let read = || match store.read(KEY)? {
            Some(bytes) => decode(&bytes),
            None => Ok(Self::default()),
        };
        Ok(read().map_err(|error| error.in_file(KEY))?)
    }

    /// Writes the values that differ from `before`. The rest of the file stays as it is now, with
    /// its comments and with whatever a person or another window has changed since it was loaded.
    pub fn store_changes(&self, before: &Self, store: &dyn Store) -> Result<()> {
        let written = store.locked(&mut || {
            let file = store.read(KEY)?.unwrap_or_default();
            let text =
                self.merge_into(&file, before).map_err(|error| Error::Invalid(error.into()))?;
            replace_keeping_unreadable(store, KEY, text.as_bytes(), |old| decode(old).is_ok())
        });
        written.with_context(|| format!("The change was not saved in {}", store.place(KEY)))
    }

    fn merge_into(&self, file: &[u8], before: &Self) -> Result<String> {
        // A file that does not load is set aside, and one that is gone holds nothing. The new
        // one then needs all that differs from the defaults.
        let stored = match decode(file) {
            Ok(stored) if !file.is_empty() => stored,
            _ => return edit("", &Self::default(), self),
        };
        let text = decode_text(file, None)?;
        let edited = edit(&text, before, self)?;
        if parse(&edited).is_ok() {
            return Ok(edited);
        }
        // Another window has given the same key another use. This window's keys win, all of them.
        edit(&text, &Self { keys: stored.keys, ..before.clone() }, self)
    }
}

/// `text`, with each value set that differs between `before` and `after`.
fn edit(text: &str, before: &Settings, after: &Settings) -> Result<String> {
    let mut document: DocumentMut = text.parse()?;
    edit_table(document.as_table_mut(), &Table::try_from(before)?, &Table::try_from(after)?)?;
    Ok(document.to_string())
}

fn edit_table(file: &mut dyn TableLike, before: &Table, after: &Table) -> Result<()> {
    for (key, new) in after {
        let old = before.get(key);
        if old == Some(new) {
            continue;
        }
        if let (Some(Value::Table(old)), Value::Table(new)) = (old, new) {
            if !file.contains_key(key) {
                // An implicit table gets no heading unless it has values of its own.
                let mut table = toml_edit::Table::new();
                table.set_implicit(true);
                file.insert(key, Item::Table(table));
            }
            let table = file.get_mut(key).and_then(Item::as_table_like_mut);
            edit_table(table.with_context(|| format!("{key} is not a table"))?, old, new)?;
            continue;
        }
        let mut value: toml_edit::Value = new.to_string().parse()?;
        if let Some(stored) = file.get_mut(key).and_then(Item::as_value_mut) {
            // The decor is the space and the comment around a value.
            *value.decor_mut() = stored.decor().clone();
            *stored = value;
        } else {
            value.decor_mut().clear();
            file.insert(key, Item::Value(value));
        }
    }
    Ok(())
}

fn decode(bytes: &[u8]) -> persistence::Result<Settings> {
    parse(&decode_text(bytes, None)?)
}

fn parse(text: &str) -> persistence::Result<Settings> {
    let settings: Settings = toml::from_str(text).map_err(|error| {
        let before = text.bytes().take(error.span().map_or(0, |span| span.start));
        let line = 1 + before.filter(|&byte| byte == b'\n').count();
        Error::Line { line, cause: error.message().into() }
    })?;
    settings.check().map_err(|error| Error::Invalid(error.into()))?;
    Ok(settings)
}
