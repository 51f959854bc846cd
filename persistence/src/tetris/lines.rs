//! What the two text layouts share: one value a line, with blank lines ignored.

use std::borrow::Cow;
use std::ops::RangeInclusive;

use crate::error::{Error, Result};

/// The most of a wrong value that a message repeats.
const SHOWN_LETTERS: usize = 40;

pub(super) struct Lines<'a> {
    rest: &'a str,
    lines_read: usize,
    /// The line that gave the last value.
    value_line: usize,
}

impl<'a> Lines<'a> {
    pub fn new(text: &'a str) -> Self {
        Self { rest: text, lines_read: 0, value_line: 1 }
    }

    pub fn text(&mut self, what: &str) -> Result<&'a str> {
        self.next().ok_or_else(|| self.refuse(format!("the file ends here, without {what}")))
    }

    pub fn number(&mut self, what: &str, range: RangeInclusive<u64>) -> Result<u64> {
        let text = self.text(what)?;
        if let Ok(number) = text.parse()
            && range.contains(&number)
        {
            return Ok(number);
        }
        let (low, high) = range.into_inner();
        // A limit of 20 digits helps only someone who has passed it.
        let allowed = if high == u64::MAX && !text.bytes().all(|byte| byte.is_ascii_digit()) {
            format!("{low} or more")
        } else {
            format!("from {low} to {high}")
        };
        let shown: String = text.chars().take(SHOWN_LETTERS).collect();
        Err(self.refuse(format!("{what} must be a whole number, {allowed}, not {shown:?}")))
    }

    /// An error about the last value.
    pub fn refuse(&self, cause: String) -> Error {
        Error::Line { line: self.value_line, cause }
    }
}

impl<'a> Iterator for Lines<'a> {
    type Item = &'a str;

    fn next(&mut self) -> Option<&'a str> {
        while !self.rest.is_empty() {
            // Unlike `str::lines`, this takes a lone CR for a line ending too.
            let end = self.rest.find(['\r', '\n']).unwrap_or(self.rest.len());
            let (line, rest) = self.rest.split_at(end);
            self.rest = rest.strip_prefix("\r\n").or(rest.get(1..)).unwrap_or_default();
            self.lines_read += 1;
            let value = trim(line);
            if !value.is_empty() {
                self.value_line = self.lines_read;
                return Some(value);
            }
        }
        None
    }
}

/// Files that were joined end to end have byte-order marks inside.
fn trim(line: &str) -> &str {
    line.trim_matches(|letter: char| letter.is_whitespace() || letter == '\u{feff}')
}

/// A name as a line that reads back as itself.
pub(super) fn one_line(name: &str) -> Cow<'_, str> {
    if name.contains(char::is_control) {
        return one_line(&name.replace(char::is_control, " ")).into_owned().into();
    }
    match trim(name) {
        "" => "Anonymous".into(),
        name => name.into(),
    }
}
