//! Finds everywhere that a piece can go, a whole band of positions at a time.
//!
//! 1. `sweep_down` goes once from the top band to the floor. It marks where the piece fits, and
//!    what drops and slides reach. On most boards that is nearly everything.
//! 2. `kick_until_done` adds what needs a turn among the cells of the stack. Kicks are the costly
//!    part, so it tries them only into bands where a position fits but has not been reached.
//! 3. `keep_resting` keeps the reached positions that cannot fall.

use super::grid::{BAND_BITS, Grid};
use super::layout::{Layout, Word};
use super::start::Start;
use crate::piece::{Orientation, PIECE_ROWS, Piece};
use crate::rules::Kicks;
use crate::rules::kick_table::Shift;

/// The bands of a search that has its own machine code for the standard grid and for each piece.
pub(super) const STANDARD: usize = Grid::STANDARD.most_padded_bands();
/// The bands of a search that serves any grid.
pub(super) const GENERAL: usize = Grid::WIDEST.most_padded_bands();

/// A set of positions for each band and orientation, after the grid's margin of bands, which stay
/// zero. The rest may hold leftovers.
pub(super) type Sets<T, const N: usize> = [[T; 4]; N];

/// A search and its memory. `N` is [`STANDARD`] or [`GENERAL`].
pub(super) struct Search<'a, L: Layout, const N: usize> {
    pub layout: L,
    pub grid: Grid,
    /// Where the piece overlaps nothing.
    pub fits: &'a mut Sets<L::Stored, N>,
    /// Where it can get to. These positions all fit.
    pub reached: &'a mut Sets<L::Stored, N>,
}

impl<L: Layout, const N: usize> Search<'_, L, N> {
    /// Fills `fits` and `reached`, given the filled cells of each band.
    #[inline(always)]
    pub fn run(&mut self, kicks: &Kicks, start: &Start, filled: impl Fn(usize) -> L::Word) {
        let piece = start.from.piece;
        macro_rules! specialised {
            ($($name:ident)+) => {
                match piece { $(Piece::$name => self.sweep_down(Piece::$name, start, filled),)+ }
            };
        }
        let mut unfinished = if const { N == STANDARD } {
            specialised!(I O T S Z J L)
        } else {
            self.sweep_down(piece, start, filled)
        };
        let mut changed = unfinished;
        if !start.open_sky {
            changed = self.enter(start);
            unfinished = (1 << start.bands) - 1;
        } else if unfinished == 0 || piece == Piece::O {
            return;
        }
        self.kick_until_done(kicks, piece, unfinished, changed);
    }

    /// Hands `keep` the reached positions that cannot fall, for each band and distinct orientation.
    #[inline(always)]
    pub fn keep_resting(&self, start: &Start, mut keep: impl FnMut(usize, usize, L::Word)) {
        let distinct = start.from.piece.distinct_orientations();
        for band in 0..start.resting_bands {
            match distinct {
                1 => keep(band, 0, self.resting(band, 0)),
                // Upside down, an I, S or Z covers the same cells.
                2 => unroll!(o in [0, 1] {
                    let reached = self.reached(band, o) | self.reached(band, o + 2);
                    keep(band, o, reached & !self.fits_at(band, o, 0, -1));
                }),
                _ => unroll!(o in [0, 1, 2, 3] { keep(band, o, self.resting(band, o)) }),
            }
        }
    }

    #[inline(always)]
    pub fn resting(&self, band: usize, o: usize) -> L::Word {
        self.reached(band, o) & !self.fits_at(band, o, 0, -1)
    }

    #[inline(always)]
    pub fn grid(&self) -> Grid {
        if const { N == STANDARD } { Grid::STANDARD } else { self.grid }
    }

    /// Where the band that is `up` from `band` is kept.
    #[inline(always)]
    fn index(&self, band: usize, up: isize) -> usize {
        let margin = self.grid().margin();
        // A `min` that changes nothing lets the compiler drop the bounds checks.
        (band.min(N - 2 * margin - 1) + margin).wrapping_add_signed(up)
    }

    #[inline(always)]
    pub fn fits(&self, band: usize, o: usize) -> L::Word {
        self.layout.load(&self.fits[self.index(band, 0)][o])
    }

    #[inline(always)]
    pub fn reached(&self, band: usize, o: usize) -> L::Word {
        self.layout.load(&self.reached[self.index(band, 0)][o])
    }

    #[inline(always)]
    pub fn set_reached(&mut self, band: usize, o: usize, positions: L::Word) {
        self.layout.store(&mut self.reached[self.index(band, 0)][o], positions);
    }

    /// For each position, whether `set` holds the one that a constant move would end on.
    #[inline(always)]
    pub fn look_fixed(
        &self,
        set: &Sets<L::Stored, N>,
        band: usize,
        o: usize,
        (dx, dy): Shift,
    ) -> L::Word {
        self.grid().look_fixed(
            #[inline(always)]
            |up| self.layout.load(&set[self.index(band, up)][o]),
            dx,
            dy,
        )
    }

    /// The same for a move that is read from a table.
    #[inline(always)]
    pub fn look(
        &self,
        set: &Sets<L::Stored, N>,
        band: usize,
        o: usize,
        (dx, dy): Shift,
    ) -> L::Word {
        self.grid().look(
            #[inline(always)]
            |up| self.layout.load(&set[self.index(band, up)][o]),
            dx,
            dy,
        )
    }

    /// The positions from which the piece would fit after a move.
    #[inline(always)]
    pub fn fits_at(&self, band: usize, o: usize, dx: i8, dy: i8) -> L::Word {
        self.look_fixed(self.fits, band, o, (dx, dy))
    }

    /// The positions from which a move would end on a reached one.
    #[inline(always)]
    pub fn reached_at(&self, band: usize, o: usize, dx: i8, dy: i8) -> L::Word {
        self.look_fixed(self.reached, band, o, (dx, dy))
    }

    /// Returns the set of bands with a position that fits and has not been reached. Without an open
    /// sky it reaches nothing.
    #[cfg_attr(not(all(target_family = "wasm", debug_assertions)), inline(always))]
    fn sweep_down(
        &mut self,
        piece: Piece,
        start: &Start,
        filled: impl Fn(usize) -> L::Word,
    ) -> u64 {
        let layout = self.layout;
        let grid = self.grid();
        let distinct = piece.distinct_orientations();
        let nothing = layout.splat(0);
        let sky = layout.splat(if start.open_sky { grid.repeated(start.full_row) } else { 0 });

        // The empty cells of a band and of the next three up, and those of them with nothing above.
        let mut empty = [sky; PIECE_ROWS];
        let mut uncovered = [sky; PIECE_ROWS];
        let mut reached = fit(piece, [sky; PIECE_ROWS]);
        for up in 1..=grid.margin() {
            self.keep(self.index(start.bands - 1, up as isize), distinct, reached, reached);
        }

        let mut unfinished = 0;
        for band in (0..start.bands).rev() {
            let cells = layout.splat(start.cells(grid, band));
            empty = [cells & !filled(band), empty[0], empty[1], empty[2]];
            let lit = self.uncovered(empty[0], uncovered[0]);
            uncovered = [lit, uncovered[0], uncovered[1], uncovered[2]];

            let fits = fit(piece, self.rows_up(empty));
            let dropped = fit(piece, self.rows_up(uncovered));
            for o in 0..distinct {
                reached[o] = dropped[o] | reached[o] << (BAND_BITS - grid.stride) & fits[o];
            }
            self.spread(&mut reached[..distinct], &fits);
            self.keep(self.index(band, 0), distinct, fits, reached);

            let mut left_out = nothing;
            for o in 0..distinct {
                left_out |= fits[o] ^ reached[o];
            }
            unfinished |= u64::from(L::any(left_out)) << band;
        }
        unfinished
    }

    /// Stores a band, given its first `distinct` orientations.
    #[inline(always)]
    fn keep(&mut self, index: usize, distinct: usize, fits: [L::Word; 4], reached: [L::Word; 4]) {
        for o in 0..4 {
            self.layout.store(&mut self.fits[index][o], fits[o % distinct]);
            self.layout.store(&mut self.reached[index][o], reached[o % distinct]);
        }
    }

    /// The empty cells of a band with only empty cells above, given those of the band above it.
    #[inline(always)]
    fn uncovered(&self, empty: L::Word, above: L::Word) -> L::Word {
        let stride = self.grid().stride;
        let top_row = BAND_BITS - stride;
        let mut covered = !(empty & (above << top_row | self.layout.splat((1 << top_row) - 1)));
        covered &= self.layout.splat((1 << BAND_BITS) - 1);
        // Cover spreads down 1 row, then 2, then 4.
        unroll!(rows in [1, 2, 4] {
            if rows < self.grid().rows as u32 {
                covered |= covered >> (rows * stride);
            }
        });
        empty & !covered
    }

    /// For each cell of a band: itself, and the cells 1, 2 and 3 rows above. `cells` are that band
    /// and the next three.
    #[inline(always)]
    fn rows_up(&self, cells: [L::Word; PIECE_ROWS]) -> [L::Word; PIECE_ROWS] {
        let mut rows = cells;
        unroll!(dy in [1, 2, 3] {
            // A fifth band is asked for only when none of its bits are used.
            rows[dy] = self.grid().look(#[inline(always)] |up| cells[up as usize % PIECE_ROWS], 0, dy as i8);
        });
        rows
    }

    /// Adds all that slides and falls reach within a band.
    #[inline(always)]
    pub fn spread(&self, reached: &mut [L::Word], fits: &[L::Word; 4]) {
        let stride = self.grid().stride;
        loop {
            let mut new = self.layout.splat(0);
            for (reached, &fits) in reached.iter_mut().zip(fits) {
                // Two steps at a time halve the branches, which are hard to predict.
                let once = *reached | (*reached << 1 | *reached >> 1 | *reached >> stride) & fits;
                *reached = once | (once << 1 | once >> 1 | once >> stride) & fits;
                new |= *reached ^ once;
            }
            if !L::any(new) {
                return;
            }
        }
    }

    /// The same in all four orientations. Returns whether every position that fits is then reached.
    #[inline(always)]
    pub fn spread_in(&mut self, band: usize) -> bool {
        let mut fits = [self.layout.splat(0); 4];
        let mut reached = fits;
        for o in 0..4 {
            fits[o] = self.fits(band, o);
            reached[o] = self.reached(band, o);
        }
        self.spread(&mut reached, &fits);
        let mut left_out = self.layout.splat(0);
        for o in 0..4 {
            self.set_reached(band, o, reached[o]);
            left_out |= fits[o] ^ reached[o];
        }
        !L::any(left_out)
    }

    /// Puts the piece at its start, and returns the set of bands that that changes.
    #[inline(always)]
    fn enter(&mut self, start: &Start) -> u64 {
        let o = start.from.orientation as usize;
        let (band, row) = self.grid().locate(start.from.bottom() as usize);
        let position = self.layout.splat(1 << (row + start.from.left() as u32));
        self.set_reached(band, o, position & self.fits(band, o));
        let mut lower = band;
        if start.steps_down {
            // Where the piece steps down, it was never free to move at the spawn itself.
            lower = self.grid().locate(start.from.bottom() as usize - 1).0;
            let stepped = self.reached_at(lower, o, 0, 1) & self.fits(lower, o);
            self.set_reached(band, o, self.reached(band, o) & !self.fits_at(band, o, 0, -1));
            self.set_reached(lower, o, self.reached(lower, o) | stepped);
        }
        for band in lower..=band {
            self.spread_in(band);
        }
        1 << band | 1 << lower
    }
}

/// The positions at which every cell of the piece is in `rows`, in each orientation. Moving a row
/// back by a cell's place in the piece lines that cell up with the corner.
#[inline(always)]
fn fit<W: Word>(piece: Piece, rows: [W; PIECE_ROWS]) -> [W; 4] {
    let mut fits = [rows[0]; 4];
    unroll!(o in [0, 1, 2, 3] {
        let shape = piece.shape(Orientation::from_quarters(o));
        let mut cells = [rows[0]; 4];
        unroll!(i in [0, 1, 2, 3] {
            let (x, y) = shape.cells[i];
            cells[i] = rows[(y - shape.bottom) as usize % PIECE_ROWS] >> (x - shape.left) as u32;
        });
        fits[o] = cells[0] & cells[1] & cells[2] & cells[3];
    });
    fits
}
