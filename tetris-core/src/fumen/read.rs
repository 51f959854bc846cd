use percent_encoding::percent_decode_str;

use super::{CELLS, COLOURS, COLS, DIGITS, ROWS, UNCHANGED};
use crate::error::Error;
use crate::field::Field;

impl Field {
    /// The field of a fumen's first page, without its piece, and with any full rows still there.
    ///
    /// Takes it as people paste it: bare or in a link, with the `v`, `m`, `d` or `D` prefix, `?`
    /// and line breaks, and percent-encoding.
    pub fn from_fumen(text: &str) -> Result<Self, Error> {
        let text = percent_decode_str(text).decode_utf8_lossy();
        let start = text
            .match_indices("115@")
            .find(|&(at, _)| text[..at].ends_with(['v', 'm', 'd', 'V', 'M', 'D']));
        let (at, version) = start.ok_or(Error::Fumen("it has no v115@, the only version read"))?;
        let data = &mut text[at + version.len()..]
            .chars()
            .take_while(|&c| c != '&' && c != '#')
            .filter(|&c| c != '?' && !c.is_whitespace());

        let mut cells = Vec::new();
        while cells.len() < CELLS as usize {
            let run = number(data, 2)?;
            let colour = (run / CELLS).checked_sub(UNCHANGED).and_then(|i| COLOURS.get(i as usize));
            let colour =
                colour.ok_or(Error::Fumen("a cell has no known colour; check for a typo"))?;
            cells.resize(cells.len() + (run % CELLS + 1) as usize, *colour);
            if run == UNCHANGED * CELLS + CELLS - 1 {
                number(data, 1)?; // How many more pages keep this field.
            }
        }
        if cells.len() > CELLS as usize {
            return Err(Error::Fumen("its field has too many cells; check for a typo"));
        }
        number(data, 3)?; // The page's action.
        let rows = cells.chunks(COLS as usize).take(ROWS as usize).rev();
        rows.map(<[_]>::to_vec).collect::<Vec<_>>().try_into()
    }
}

fn number(data: &mut impl Iterator<Item = char>, digits: u32) -> Result<u32, Error> {
    (0..digits).try_fold(0, |number, place| {
        let letter = data.next().ok_or(Error::Fumen("it is cut short"))?;
        let digit = DIGITS.iter().position(|&digit| char::from(digit) == letter);
        let digit =
            digit.ok_or(Error::Fumen("it has a character other than A-Z, a-z, 0-9, + and /"))?;
        Ok(number | (digit as u32) << (6 * place))
    })
}
