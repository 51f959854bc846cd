//! Reads a fumen a page at a time, keeping only the current page.

use percent_encoding::percent_decode_str;

use super::action::{Action, COMMENT, MIRROR, NO_LOCK, RISE};
use super::{
    ACTION_DIGITS, BITS_PER_DIGIT, COLOURS, COLS, DIGITS, REPEAT_DIGITS, ROWS, RUN_DIGITS,
    UNCHANGED, cell_count, cell_position, colour_number,
};
use crate::error::Error;
use crate::field::{Cell, Field};
use crate::text::before_comment;

/// The versions that are read, each with the rows that its pages describe.
const VERSIONS: [(&str, u32); 2] = [("115", ROWS), ("110", 21)];
/// The letter before the version only tells an editor how to show the pages.
const VIEWS: [char; 6] = ['v', 'm', 'd', 'V', 'M', 'D'];

// A comment is its length, and then its characters in groups.
const COMMENT_LENGTH_DIGITS: u32 = 2;
const COMMENT_GROUP_CHARACTERS: u32 = 4;
const COMMENT_GROUP_DIGITS: u32 = 5;

impl Field {
    /// The field of a fumen's first page. See [`Self::fumen_pages`].
    pub fn from_fumen(text: &str) -> Result<Self, Error> {
        Reader::new(text)?.read_page()
    }

    /// The field of each page of a fumen, without the page's own piece, and with any full rows
    /// still there. There is at least one item, and an error is the last.
    ///
    /// It takes versions 115 and 110 as people paste them: bare or in a link, with the `v`, `m` or
    /// `d` prefix, `?` and line breaks, and percent-encoding.
    ///
    /// ```
    /// use tetris_core::Field;
    ///
    /// // An I is put down on the first page, and so the second page's field holds it.
    /// let pages: Vec<Field> = Field::fumen_pages("v115@vhARQJvhAAAA")?.collect::<Result<_, _>>()?;
    /// assert_eq!(pages[0].to_string(), "..........");
    /// assert_eq!(pages[1].to_string(), "...IIII...");
    /// # Ok::<(), tetris_core::Error>(())
    /// ```
    pub fn fumen_pages(
        text: &str,
    ) -> Result<impl Iterator<Item = Result<Self, Error>> + use<>, Error> {
        Reader::new(text)
    }
}

/// Whether some text is meant as a fumen rather than as rows. In a link, the `@` may be `%40`.
pub(crate) fn is_fumen(text: &str) -> bool {
    text.lines().any(|line| before_comment(line).contains(['@', '%']))
}

struct Reader {
    /// The characters that are still to be read.
    data: std::vec::IntoIter<u8>,
    /// The rows that this version's pages describe. Rising garbage can fill all of `field`'s.
    rows: u32,
    field: Field,
    garbage: [Cell; COLS as usize],
    /// The action of the page that was read last. It has not changed `field` yet.
    action: Option<Action>,
    /// How many more pages leave their field out.
    repeats: u32,
    finished: bool,
}

impl Iterator for Reader {
    type Item = Result<Field, Error>;

    fn next(&mut self) -> Option<Self::Item> {
        if self.finished {
            return None;
        }
        let page = self.read_page();
        self.finished = page.is_err() || self.data.len() == 0;
        Some(page)
    }
}

impl Reader {
    fn new(text: &str) -> Result<Self, Error> {
        let text: String = text.lines().map(before_comment).collect();
        let text = percent_decode_str(&text).decode_utf8_lossy();
        let Some((data, rows)) = after_version(&text) else {
            return Err(Error::Fumen("it has neither v115@ nor v110@, the versions that are read"));
        };
        // A link may go on with other parameters.
        let data = data.split(['&', '#']).next().unwrap_or_default();
        if after_version(data).is_some() {
            return Err(Error::Fumen("the text holds more than one; give them one at a time"));
        }
        let data = data.replace(|c: char| c == '?' || c.is_whitespace(), "");
        Ok(Self {
            data: data.into_bytes().into_iter(),
            rows,
            field: Field::empty(COLS, ROWS),
            garbage: [Cell::Empty; _],
            action: None,
            repeats: 0,
            finished: false,
        })
    }

    fn read_page(&mut self) -> Result<Field, Error> {
        if let Some(action) = self.action {
            self.carry_out(action)?;
        }
        if self.repeats > 0 {
            self.repeats -= 1;
        } else {
            self.read_changes()?;
        }
        let action = Action::from_number(self.read_number(ACTION_DIGITS)?, self.rows);
        if action.has(COMMENT) {
            self.skip_comment()?;
        }
        self.action = Some(action);
        Ok(self.field.clone())
    }

    /// Turns a page's field into the one that the next page starts from.
    fn carry_out(&mut self, action: Action) -> Result<(), Error> {
        if action.has(NO_LOCK) {
            return Ok(());
        }
        if let Some(placement) = action.piece {
            let is_inside = |(x, y)| (0..COLS as i32).contains(&x) && (0..ROWS as i32).contains(&y);
            if !placement.cells().into_iter().all(is_inside) {
                return Err(Error::Fumen("a piece locks outside the field; check for a typo"));
            }
            self.field.paint(placement);
        }
        self.field.remove_rows(self.field.full_rows());
        if action.has(RISE) {
            self.field.insert_bottom_row().copy_from_slice(&self.garbage);
            self.garbage.fill(Cell::Empty);
        }
        if action.has(MIRROR) {
            self.field.mirror();
        }
        Ok(())
    }

    fn read_changes(&mut self) -> Result<(), Error> {
        let cells = cell_count(self.rows);
        let mut start = 0;
        while start < cells {
            let run = self.read_number(RUN_DIGITS)?;
            let step = run / cells;
            let length = run % cells + 1;
            // Some published fumens end with a run that is too long, and the editors accept them.
            let end = cells.min(start + length);
            if step != UNCHANGED {
                for number in start..end {
                    self.change_cell(number, step)?;
                }
            } else if length == cells {
                self.repeats = self.read_number(REPEAT_DIGITS)?;
            }
            start = end;
        }
        Ok(())
    }

    fn change_cell(&mut self, number: u32, step: u32) -> Result<(), Error> {
        let (x, y) = cell_position(number, self.rows);
        let cell = if y < 0 { &mut self.garbage[x as usize] } else { self.field.cell_mut(x, y) };
        let colour = (colour_number(*cell) + step).checked_sub(UNCHANGED);
        let Some(&changed) = colour.and_then(|colour| COLOURS.get(colour as usize)) else {
            return Err(Error::Fumen("a cell has no known colour; check for a typo"));
        };
        *cell = changed;
        Ok(())
    }

    /// No comment changes a field, not even a quiz: the pieces that it names are in the actions too.
    fn skip_comment(&mut self) -> Result<(), Error> {
        let length = self.read_number(COMMENT_LENGTH_DIGITS)?;
        for _ in 0..length.div_ceil(COMMENT_GROUP_CHARACTERS) {
            self.read_number(COMMENT_GROUP_DIGITS)?;
        }
        Ok(())
    }

    fn read_number(&mut self, digits: u32) -> Result<u32, Error> {
        let mut number = 0;
        for place in 0..digits {
            let character = self.data.next().ok_or(Error::Fumen("it is cut short"))?;
            let Some(digit) = DIGITS.iter().position(|&digit| digit == character) else {
                return Err(Error::Fumen("it has a character other than A-Z, a-z, 0-9, + and /"));
            };
            number |= (digit as u32) << (BITS_PER_DIGIT * place);
        }
        Ok(number)
    }
}

/// What follows the first mark of a known version, such as `v115@`, and that version's rows.
fn after_version(text: &str) -> Option<(&str, u32)> {
    for (at, _) in text.match_indices('@') {
        for (version, rows) in VERSIONS {
            if text[..at].strip_suffix(version).is_some_and(|before| before.ends_with(VIEWS)) {
                return Some((&text[at + 1..], rows));
            }
        }
    }
    None
}
