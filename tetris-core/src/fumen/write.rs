use std::fmt::{self, Write};

use super::action::{Action, COLOURED};
use super::{
    ACTION_DIGITS, BITS_PER_DIGIT, COLS, DIGITS, REPEAT_DIGITS, ROWS, RUN_DIGITS, UNCHANGED,
    cell_count, cell_position, colour_number,
};
use crate::error::Error;
use crate::event::Event;
use crate::field::Field;
use crate::game::Game;
use crate::placement::Placement;

const LARGEST_DIGIT: u8 = DIGITS.len() as u8 - 1;
/// The editors put a `?` after this many characters, so that a long fumen wraps.
const LINE_LENGTH: usize = 47;

impl Field {
    /// This field as a fumen of one page. It must be 10 wide and at most 23 high.
    pub fn to_fumen(&self) -> Result<String, Error> {
        Ok(FumenWriter::new(self)?.to_string())
    }
}

/// Writes a game as a fumen: a page for each piece, and a last one for the board that is left.
///
/// ```
/// use tetris_core::{Config, FumenWriter, Game, Key};
///
/// let mut game = Game::new(Config::default(), 1)?;
/// let mut fumen = FumenWriter::new(game.field())?;
/// for _ in 0..3 {
///     game.step(&Key::HardDrop.tap());
///     fumen.record(&game)?;
/// }
/// assert!(fumen.to_string().starts_with("v115@vhD"));
/// # Ok::<(), tetris_core::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct FumenWriter {
    /// The pages so far, a digit's value each.
    digits: Vec<u8>,
    /// Where the count of pages that keep their field is, if the last page kept its field.
    repeats_at: Option<usize>,
    /// The field that a reader has after those pages.
    known: Field,
    /// The field of the next page.
    next: Field,
}

impl FumenWriter {
    /// Starts from a field, which must be 10 wide and at most 23 high.
    pub fn new(field: &Field) -> Result<Self, Error> {
        check_size(field.cols(), field.stack().len() as u32)?;
        let mut next = field.clone();
        next.resize(ROWS);
        Ok(Self { digits: Vec::new(), repeats_at: None, known: Field::empty(COLS, ROWS), next })
    }

    /// Adds a page for each piece that locked in `game`'s last step. Call it after every step.
    /// Fails once the stack passes 23 rows; the pages before that can still be printed.
    pub fn record(&mut self, game: &Game) -> Result<(), Error> {
        for event in game.events() {
            match *event {
                Event::Locked { placement, .. } => {
                    check_size(game.board().cols(), placement.top() as u32)?;
                    self.add_page(Some(placement));
                }
                Event::GarbageRose { rows, hole } => {
                    check_size(COLS, self.next.stack().len() as u32 + rows)?;
                    for _ in 0..rows {
                        self.next.raise(hole);
                    }
                }
                _ => {}
            }
        }
        Ok(())
    }

    fn add_page(&mut self, piece: Option<Placement>) {
        let flags = if self.digits.is_empty() { COLOURED } else { 0 };
        self.write_field();
        self.write(Action { piece, flags }.to_number(), ACTION_DIGITS);
        if let Some(placement) = piece {
            self.next.paint(placement);
        }
        self.next.remove_rows(self.next.full_rows());
        self.known.clone_from(&self.next);
    }

    fn write_field(&mut self) {
        let unchanged = self.known == self.next;
        if unchanged
            && let Some(at) = self.repeats_at
            && self.digits[at] < LARGEST_DIGIT
        {
            self.digits[at] += 1;
            return;
        }
        let mut steps = Vec::new();
        for number in 0..cell_count(ROWS) {
            let (x, y) = cell_position(number, ROWS);
            let old = colour_number(self.known.get(x, y));
            let new = colour_number(self.next.get(x, y));
            steps.push(UNCHANGED + new - old);
        }
        for run in steps.chunk_by(|a, b| a == b) {
            self.write(run[0] * cell_count(ROWS) + run.len() as u32 - 1, RUN_DIGITS);
        }
        self.repeats_at = None;
        if unchanged {
            self.repeats_at = Some(self.digits.len());
            self.write(0, REPEAT_DIGITS);
        }
    }

    fn write(&mut self, number: u32, digits: u32) {
        for place in 0..digits {
            self.digits.push((number >> (BITS_PER_DIGIT * place)) as u8 & LARGEST_DIGIT);
        }
    }
}

/// The fumen, exactly as its editors would write it.
impl fmt::Display for FumenWriter {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut whole = self.clone();
        whole.add_page(None);
        let data = whole.digits.iter().map(|&digit| DIGITS[usize::from(digit)].into());
        for (i, letter) in "v115@".chars().chain(data).enumerate() {
            if i > 0 && i % LINE_LENGTH == 0 {
                f.write_char('?')?;
            }
            f.write_char(letter)?;
        }
        Ok(())
    }
}

fn check_size(cols: u32, height: u32) -> Result<(), Error> {
    if cols != COLS {
        Err(Error::BoardWidth { found: cols, needed: COLS })
    } else if height > ROWS {
        Err(Error::TooTall { height, max: ROWS })
    } else {
        Ok(())
    }
}
