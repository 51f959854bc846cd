//! Boards as people type them, and as solution-finder's field files hold them.

use std::fmt::{self, Write};
use std::str::FromStr;

use crate::board::{Board, MAX_HEIGHT};
use crate::error::{Error, check_range};
use crate::field::{Cell, Field};

const BYTE_ORDER_MARK: char = '\u{feff}';

/// Rows go from top to bottom, joined by `/` or line breaks. Letter case, spaces and blank rows
/// are ignored. A field file of solution-finder is read too: it may start with a height, has `_`
/// for empty, and may have comments after `#`.
///
/// With the `fumen` feature, a fumen gives its first page. [`Page`](crate::Page) reads any page.
impl FromStr for Field {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        #[cfg(feature = "fumen")]
        if crate::fumen::is_fumen(text) {
            return Self::from_fumen(text);
        }
        let text = text.trim_start_matches(BYTE_ORDER_MARK);
        // Elsewhere `#` is a grey cell, so that a row such as `# # . .` is no comment.
        let has_comments = rows_of(text, true).any(|row| is_height(row) || row.contains('_'));
        let mut rows = rows_of(text, has_comments).peekable();

        // The height is that of the perfect clear to look for, and says nothing about the cells.
        let has_height = rows.next_if(|row| is_height(row)).is_some();
        if has_height && rows.peek().is_none() {
            return Ok(Self::empty(Board::default().cols(), 1));
        }
        // Checked first, so that a huge text is refused before it is stored.
        check_range("a board's rows", rows.clone().count(), 1..=MAX_HEIGHT as u32)?;
        let mut rows = rows.map(cells_of).collect::<Result<Vec<_>, _>>()?;
        rows.reverse();
        rows.try_into()
    }
}

/// The rows that are not blank, from the top.
fn rows_of(text: &str, has_comments: bool) -> impl Iterator<Item = &str> + Clone {
    text.split(['\n', '\r'])
        .map(move |line| if has_comments { before_comment(line) } else { line })
        .flat_map(|line| line.split('/'))
        .map(str::trim)
        .filter(|row| !row.is_empty())
}

fn cells_of(row: &str) -> Result<Vec<Cell>, Error> {
    row.chars().filter(|c| !c.is_whitespace()).map(Cell::try_from).collect()
}

fn is_height(row: &str) -> bool {
    row.len() <= 2 && row.bytes().all(|byte| byte.is_ascii_digit())
}

/// A line without its comment, which starts at a word that starts with `#`. A `#` inside a word is
/// a grey cell or part of a link, and a line of nothing but cells is a row.
pub(crate) fn before_comment(line: &str) -> &str {
    let line = line.trim_start_matches(BYTE_ORDER_MARK).trim();
    if line.chars().all(|c| c == '/' || Cell::try_from(c).is_ok()) {
        return line;
    }
    for (at, _) in line.match_indices('#') {
        if at == 0 || line[..at].ends_with(char::is_whitespace) {
            return &line[..at];
        }
    }
    line
}

/// Drops the empty rows above the stack, but keeps at least one row.
impl fmt::Display for Field {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let height = self.stack().len().max(1);
        for (i, row) in self.rows().take(height).rev().enumerate() {
            if i > 0 {
                f.write_char(if f.alternate() { '\n' } else { '/' })?;
            }
            for &cell in row {
                f.write_char(cell.into())?;
            }
        }
        Ok(())
    }
}
