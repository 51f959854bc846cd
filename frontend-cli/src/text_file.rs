use std::path::PathBuf;

use anyhow::{Context, Result, anyhow};
use clap::Args;
use persistence::{Error, read_text};

/// A text file to import.
#[derive(Args)]
pub struct TextFile {
    file: PathBuf,
    /// The file's encoding, such as gbk, if it is neither UTF-8 nor marked as UTF-16
    #[arg(long, value_name = "LABEL")]
    encoding: Option<String>,
}

impl TextFile {
    pub fn parse<T>(&self, parse: impl FnOnce(&str) -> Result<T, Error>) -> Result<T> {
        let text = read_text(&self.file, self.encoding.as_deref()).map_err(|error| match error
            .without_file()
        {
            Error::Encoding { .. } => anyhow!("{error}; name its encoding, as in --encoding gbk"),
            _ => error.into(),
        })?;
        parse(&text).with_context(|| format!("cannot import {}", self.file.display()))
    }
}
