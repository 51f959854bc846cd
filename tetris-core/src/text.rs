//! Boards as people type them.

use std::fmt::{self, Write};
use std::str::FromStr;

use crate::board::MAX_HEIGHT;
use crate::error::{Error, check_range};
use crate::field::{Cell, Field};

/// Rows go from top to bottom, joined by `/` or line breaks. Letter case, spaces and blank rows
/// are ignored. With the `fumen` feature, a fumen is read too.
impl FromStr for Field {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        #[cfg(feature = "fumen")]
        if text.contains(['@', '%']) {
            return Self::from_fumen(text);
        }
        let text = text.trim_start_matches('\u{feff}');
        let rows = text.split(['/', '\n', '\r']).filter(|row| !row.trim().is_empty());
        // Checked first, so that a huge text is refused before it is stored.
        check_range("a board's rows", rows.clone().count(), 1..=MAX_HEIGHT as u32)?;
        let cells =
            |row: &str| row.chars().filter(|c| !c.is_whitespace()).map(Cell::try_from).collect();
        let mut rows = rows.map(cells).collect::<Result<Vec<Vec<Cell>>, Error>>()?;
        rows.reverse();
        rows.try_into()
    }
}

/// Drops the empty rows above the stack, but keeps at least one row.
impl fmt::Display for Field {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for (i, row) in self.rows().take(self.stack().len().max(1)).rev().enumerate() {
            if i > 0 {
                f.write_char(if f.alternate() { '\n' } else { '/' })?;
            }
            row.iter().try_for_each(|&cell| f.write_char(cell.into()))?;
        }
        Ok(())
    }
}
