//! What the two text layouts share: one value a line, with blank lines ignored.

use std::ops::RangeInclusive;

use crate::error::{Error, Result};

pub(super) struct Lines<'a> {
    rest: &'a str,
    /// The numbers of the next line to read, and of the line that gave the last value.
    next_line: usize,
    value_line: usize,
}

impl<'a> Lines<'a> {
    pub fn new(text: &'a str) -> Self {
        Self { rest: text, next_line: 1, value_line: 1 }
    }

    pub fn text(&mut self, what: &str) -> Result<&'a str> {
        self.next().ok_or_else(|| self.refuse(format!("the file ends here, without {what}")))
    }

    pub fn number(&mut self, what: &str, range: RangeInclusive<u64>) -> Result<u64> {
        let text = self.text(what)?;
        text.parse().ok().filter(|number| range.contains(number)).ok_or_else(|| {
            let (shown, (low, high)) =
                (text.chars().take(40).collect::<String>(), range.into_inner());
            let plain = high == u64::MAX && !text.bytes().all(|byte| byte.is_ascii_digit());
            let allowed =
                if plain { format!("{low} or more") } else { format!("from {low} to {high}") };
            self.refuse(format!("{what} must be a whole number, {allowed}, not {shown:?}"))
        })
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
            let (line, rest) =
                self.rest.split_at(self.rest.find(['\r', '\n']).unwrap_or(self.rest.len()));
            self.rest = rest.strip_prefix("\r\n").or(rest.get(1..)).unwrap_or_default();
            self.next_line += 1;
            if !trim(line).is_empty() {
                self.value_line = self.next_line - 1;
                return Some(trim(line));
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
pub(super) fn one_line(name: &str) -> String {
    match trim(&name.replace(char::is_control, " ")) {
        "" => "Anonymous".into(),
        name => name.into(),
    }
}
