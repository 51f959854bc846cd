use std::fmt::{self, Write};

use super::{CELLS, COLOURS, COLS, DIGITS, ROWS, UNCHANGED};
use crate::error::Error;
use crate::event::Event;
use crate::field::{Cell, Field};
use crate::game::Game;
use crate::piece::{Orientation, Piece};
use crate::placement::Placement;

/// The flag of an action that asks for the usual colours.
const COLOURED: u32 = 4;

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
                    (0..rows).for_each(|_| self.next.raise(hole));
                }
                _ => {}
            }
        }
        Ok(())
    }

    fn add_page(&mut self, piece: Option<Placement>) {
        let flags = if self.digits.is_empty() { COLOURED } else { 0 };
        self.write_field();
        self.write(flags * CELLS * 32 + piece.map_or(0, action), 3);
        if let Some(placement) = piece {
            self.next.paint(placement);
        }
        self.next.remove_rows(self.next.full_rows());
        self.known.clone_from(&self.next);
    }

    fn write_field(&mut self) {
        let unchanged = self.known == self.next;
        if let Some(at) = self.repeats_at.filter(|&at| unchanged && self.digits[at] < 63) {
            self.digits[at] += 1;
            return;
        }
        let change = |i: u32| {
            let (x, y) = ((i % COLS) as i32, ROWS as i32 - 1 - (i / COLS) as i32);
            UNCHANGED + colour(self.next.get(x, y)) - colour(self.known.get(x, y))
        };
        let changes: Vec<u32> = (0..CELLS).map(change).collect();
        for run in changes.chunk_by(|a, b| a == b) {
            self.write(run[0] * CELLS + run.len() as u32 - 1, 2);
        }
        self.repeats_at = unchanged.then_some(self.digits.len());
        if unchanged {
            self.write(0, 1);
        }
    }

    fn write(&mut self, number: u32, digits: u32) {
        self.digits.extend((0..digits).map(|place| (number >> (6 * place) & 63) as u8));
    }
}

/// The fumen, with the `?` after every 47 characters that its editors write.
impl fmt::Display for FumenWriter {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut whole = self.clone();
        whole.add_page(None);
        let data = whole.digits.iter().map(|&digit| DIGITS[usize::from(digit)].into());
        for (i, letter) in "v115@".chars().chain(data).enumerate() {
            if i > 0 && i % 47 == 0 {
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

fn colour(cell: Cell) -> u32 {
    COLOURS.iter().take_while(|&&colour| colour != cell).count() as u32
}

fn action(placement: Placement) -> u32 {
    // Fumen gives one centre to all orientations that cover the same cells.
    let same_cells = placement.canonical();
    let (dx, dy) = match (placement.piece, same_cells.orientation) {
        (Piece::O | Piece::S | Piece::Z, Orientation::North) => (0, 1),
        (Piece::S, Orientation::East) => (1, 0),
        _ => (0, 0),
    };
    let centre = same_cells.shifted(dx, dy);
    let cell = (ROWS - 1 - centre.y as u32) * COLS + centre.x as u32;
    let rotation = [2, 1, 0, 3][placement.orientation as usize];
    (cell * 4 + rotation) * 8 + colour(Cell::Piece(placement.piece))
}
