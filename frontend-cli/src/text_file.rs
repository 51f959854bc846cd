use std::path::PathBuf;

use anyhow::{Context, Result, bail};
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
        let text = match read_text(&self.file, self.encoding.as_deref()) {
            Err(error) if matches!(error.without_file(), Error::Encoding { .. }) => {
                bail!("{error}; name its encoding, as in --encoding gbk")
            }
            other => other?,
        };
        parse(&text).with_context(|| format!("cannot import {}", self.file.display()))
    }
}
