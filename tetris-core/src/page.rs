//! One board out of a text that may hold many.

use crate::error::{Error, check_range};
use crate::field::Field;

/// A board that a person gave, and which page of their text it is. Only a fumen has more than one.
///
/// Parsing a [`Field`] gives the first page, and in many fumens that page is empty. A program that
/// takes boards from people should read a `Page` instead, and show them its [note](Self::note).
///
/// ```
/// use tetris_core::Page;
///
/// let page = Page::read("T........./TT..XXXXXX", None)?;
/// assert_eq!(page.field.stack().len(), 2);
/// assert_eq!(page.note(), None);
/// # Ok::<(), tetris_core::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Page {
    /// Its cells, without the page's own piece.
    pub field: Field,
    /// Its number, from 1.
    pub number: usize,
    /// How many pages can be read.
    pub count: usize,
    /// What is wrong with the text after those pages, if anything is.
    pub damage: Option<Error>,
}

impl Page {
    /// Reads the page with this number, or else the first, from any text that parses as a [`Field`].
    pub fn read(text: &str, number: Option<usize>) -> Result<Self, Error> {
        let number = number.unwrap_or(1);
        #[cfg(feature = "fumen")]
        if crate::fumen::is_fumen(text) {
            return Self::pick(Field::fumen_pages(text)?, number);
        }
        Self::pick(std::iter::once(text.parse()), number)
    }

    fn pick(
        pages: impl Iterator<Item = Result<Field, Error>>,
        number: usize,
    ) -> Result<Self, Error> {
        let mut picked = None;
        let mut count = 0;
        let mut damage = None;
        for page in pages {
            match page {
                Ok(field) => {
                    count += 1;
                    if count == number {
                        picked = Some(field);
                    }
                }
                Err(error) if count < number.max(1) => return Err(error),
                Err(error) => damage = Some(error),
            }
        }
        check_range("the page", number, 1..=u32::try_from(count).unwrap_or(u32::MAX))?;
        Ok(Self { field: picked.expect("the page is in range"), number, count, damage })
    }

    /// What to tell the person if their text holds more than this page, such as "the fumen has 7
    /// pages; this is page 1, which is empty".
    pub fn note(&self) -> Option<String> {
        let Self { field, number, count, damage } = self;
        let whole = match damage {
            Some(error) => format!("after page {count}, {error}"),
            None if *count > 1 => format!("the fumen has {count} pages"),
            None => return None,
        };
        let emptiness = if field.stack().len() == 0 { ", which is empty" } else { "" };
        Some(format!("{whole}; this is page {number}{emptiness}"))
    }
}
