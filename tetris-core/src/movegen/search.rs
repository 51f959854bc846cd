//! Finds everywhere that a piece can go, a whole row of positions at a time.
//!
//! 1. `find_fits` marks where the piece fits, whether or not it can get there.
//! 2. `sweep_down` goes once from the top row to the floor, and marks what falls and slides reach.
//!    On most boards that is nearly everything.
//! 3. `kick_until_done` adds what needs a turn among the cells of the stack. Kicks are the costly
//!    part, so it tries them only into rows where a position fits but has not been reached.
//! 4. `find_resting` keeps the reached positions that cannot fall.
//!
//! The piece is a constant in each of these, and the loops over orientations, cells and kicks are
//! unrolled, so that a shape or a kick becomes a fixed shift and no table is read at run time.

use std::ops::Range;

use super::layout::Layout;
use super::masks::{
    FLOOR, KICK_REACH, Masks, PADDED, ROWS, row_at, row_set, shift, slide, within_a_kick,
};
use crate::board::Board;
use crate::kicks::kick;
use crate::piece::Orientation::{self, East, North, South, West};
use crate::piece::{Piece, Turn};
use crate::placement::Placement;

/// Repeats `$body` with each value as a constant. Which loops are written this way, and which are
/// left for the compiler to unroll, was settled by measuring: it moves perft by a few percent, and
/// the time of an optimised debug build by a factor of two.
macro_rules! unroll {
    ($name:ident in [$($value:expr),+] $body:block) => {{ $({ let $name = $value; $body })+ }};
}

/// Runs `$body` with `$piece` as a constant.
macro_rules! specialise {
    ($piece:ident, $body:expr) => {
        specialise!($piece, $body, I O T S Z J L)
    };
    ($piece:ident, $body:expr, $($name:ident)+) => {
        match $piece { $(Piece::$name => { let $piece = Piece::$name; $body })+ }
    };
}

/// Where a search starts, and the rows that it covers.
#[derive(Clone, Copy)]
pub(super) struct Start {
    from: Placement,
    /// Whether the piece starts so far above the stack that it can get over any column, any way up.
    /// The search then skips the empty rows, and starts with every position just above the stack.
    open_sky: bool,
    /// Whether the piece spawns a row above `from`, and steps down only on boards where it fits.
    steps_down: bool,
    /// No placement has its centre in this row or above.
    pub rows: usize,
}

impl Start {
    /// For boards of `size` whose stacks are at most `height` rows high.
    #[inline]
    pub fn new(size: &Board, height: usize, from: Placement) -> Self {
        // From row `sky` up, the piece clears the stack whichever way it faces.
        let cells_below_centre = if from.piece == Piece::I { 2 } else { 1 };
        let sky = height + cells_below_centre;
        // A kick off the stack lands no higher than this, and what lies above leads nowhere new.
        let highest_kick = sky + KICK_REACH;

        let ceiling = size.ceiling() as usize;
        let open_sky = sky <= from.y as usize && highest_kick < ceiling;
        let rows = if open_sky { sky + 1 } else { ceiling.min(highest_kick + 1) };
        Self { from, open_sky, steps_down: false, rows }
    }

    /// The same for a game's new piece, which steps down from `spawn` if it can.
    #[inline]
    pub fn stepping_down(size: &Board, height: usize, spawn: Placement) -> Self {
        Self { steps_down: true, ..Self::new(size, height, spawn.shifted(0, -1)) }
    }
}

/// A search and its memory. The masks may hold leftovers: it writes every row that it relies on.
pub(super) struct Search<'a, L: Layout> {
    pub layout: L,
    /// Where the piece overlaps nothing.
    pub fits: &'a mut Masks<L::Stored>,
    /// Where it can get to. These positions all fit.
    pub reached: &'a mut Masks<L::Stored>,
}

/// What is left for the kicks to do. Bit `y` of each set stands for row `y` from the floor.
struct Work {
    /// Rows that may have a position that fits and has not been reached.
    unfinished: u64,
    /// Rows with newly reached positions, from which no turn has been tried yet.
    changed: u64,
}

impl<L: Layout> Search<'_, L> {
    /// Fills `reached` below `start.rows`, given the empty cells.
    #[inline(always)]
    pub fn run(&mut self, empty: &[L::Stored; PADDED], start: Start) {
        let piece = start.from.piece;
        specialise!(piece, self.find_fits(piece, empty, start.rows + KICK_REACH));
        let work = self.sweep_down(start);
        match piece {
            Piece::O => {} // A turn never moves it.
            Piece::I => self.kick_until_done(Piece::I, work),
            _ => self.kick_until_done(Piece::T, work), // J, L, S and Z kick as T does.
        }
    }

    /// Writes the reached positions that cannot fall, each set of cells once, from row 0.
    #[inline(always)]
    pub fn resting(&self, start: Start, out: &mut [[L::Stored; 4]]) {
        let piece = start.from.piece;
        specialise!(piece, self.find_resting(piece, &mut out[..start.rows]));
    }

    #[inline(always)]
    fn fits(&self, y: usize, orientation: Orientation) -> L::Row {
        self.layout.load(&self.fits[y][orientation as usize])
    }

    #[inline(always)]
    fn reached(&self, y: usize, orientation: Orientation) -> L::Row {
        self.layout.load(&self.reached[y][orientation as usize])
    }

    #[inline(always)]
    fn set_reached(&mut self, y: usize, orientation: Orientation, mask: L::Row) {
        self.layout.store(&mut self.reached[y][orientation as usize], mask);
    }

    /// The piece fits where each of its cells is empty. Moving a cell's row back by that cell's
    /// distance from the centre lines it up with the centre, so that one AND tests every column.
    #[cfg_attr(not(all(target_family = "wasm", debug_assertions)), inline(always))]
    fn find_fits(&mut self, piece: Piece, empty: &[L::Stored; PADDED], rows: usize) {
        // Here and below, a `min` that changes nothing lets the compiler drop the bounds checks.
        for y in FLOOR..FLOOR + rows.min(ROWS) {
            unroll!(orientation in [North, East, South, West] {
                let cells = &piece.shape(orientation).cells;
                let mut fits = self.layout.load(&empty[y]);
                for &(dx, dy) in &cells[1..] {
                    fits &= shift::<L>(self.layout.load(&empty[row_at(y, dy)]), -dx);
                }
                self.layout.store(&mut self.fits[y][orientation as usize], fits);
            });
        }
    }

    /// Reaches all that falls and slides do. One pass is enough, since neither move goes up.
    #[inline(always)]
    fn sweep_down(&mut self, start: Start) -> Work {
        let nothing = self.layout.splat(0);
        // The positions that fall into the next row, in each orientation.
        let mut falling = [!nothing; 4];
        let mut top = start.rows - 1;
        if !start.open_sky {
            falling = [nothing; 4];
            falling[start.from.orientation as usize] = self.layout.splat(1 << start.from.x);
            top = start.from.y as usize;
        }
        self.reach_nothing(top + 1..start.rows + KICK_REACH);
        let mut highest_changed = top;
        if start.steps_down && !start.open_sky {
            falling[North as usize] = self.step_down(start.from);
            highest_changed += 1;
        }

        // Only a kick can lift the piece into the rows above its start.
        let mut unfinished = row_set(top + 1, start.rows);
        let mut rows_left = top.min(ROWS - 1) + 1;
        while rows_left > 0 && L::any(falling[0] | falling[1] | falling[2] | falling[3]) {
            rows_left -= 1;
            let is_unfinished = self.sweep_row(FLOOR + rows_left, &mut falling);
            unfinished |= u64::from(is_unfinished) << rows_left;
        }
        // Nothing falls into the rows that are left, but a kick may still enter them.
        self.reach_nothing(0..rows_left);
        unfinished |= row_set(0, rows_left);
        Work { unfinished, changed: row_set(rows_left, highest_changed + 1) }
    }

    /// Lets `positions` fall into row `y` and slide along it. Returns whether that leaves out any
    /// position that fits.
    #[cfg_attr(not(all(target_family = "wasm", debug_assertions)), inline(always))]
    fn sweep_row(&mut self, y: usize, positions: &mut [L::Row; 4]) -> bool {
        let nothing = self.layout.splat(0);
        let mut fits = [nothing; 4];
        let mut one_step_away = nothing;
        for o in 0..4 {
            fits[o] = self.layout.load(&self.fits[y][o]);
            positions[o] &= fits[o];
            let neighbours = positions[o] << 1 | positions[o] >> 1;
            one_step_away |= neighbours & (fits[o] ^ positions[o]);
        }
        // Sliding finds something new only under an overhang, so most rows skip it.
        if L::any(one_step_away) {
            for o in 0..4 {
                positions[o] = slide::<L>(positions[o], fits[o]);
            }
        }
        let mut left_out = nothing;
        for o in 0..4 {
            self.layout.store(&mut self.reached[y][o], positions[o]);
            left_out |= fits[o] ^ positions[o];
        }
        L::any(left_out)
    }

    /// Sweeps the spawn row, just above `to`, and returns the positions that fall out of it.
    #[inline(always)]
    fn step_down(&mut self, to: Placement) -> L::Row {
        let y = FLOOR + to.y as usize;
        let fits = self.fits(y + 1, North);
        let spawned = self.layout.splat(1 << to.x) & fits;
        // A piece that has stepped down was never free to slide along the spawn row.
        let stuck = spawned & !self.fits(y, North);
        let slid = slide::<L>(stuck, fits);
        self.set_reached(y + 1, North, slid);
        spawned | slid
    }

    #[inline(always)]
    fn reach_nothing(&mut self, rows: Range<usize>) {
        for mask in self.reached[FLOOR..][rows].as_flattened_mut() {
            self.layout.store(mask, self.layout.splat(0));
        }
    }

    /// Sweeps again, now with kicks, over the unfinished rows near a change. A kick can go up, so
    /// it repeats until a sweep changes nothing.
    #[inline(always)]
    fn kick_until_done(&mut self, piece: Piece, mut work: Work) {
        while work.changed != 0 {
            let mut rows = within_a_kick(work.changed) & work.unfinished;
            work.changed = 0;
            while let Some(highest) = rows.checked_ilog2() {
                let row = 1 << highest;
                rows ^= row;
                let y = FLOOR + highest as usize;
                // Every turn goes from one of these pairs to the other. So the second pair can use
                // what the first has just found, and two turns in a row need only one visit.
                let found_sideways = self.advance(piece, [East, West], y);
                let found_flat = self.advance(piece, [South, North], y);
                if found_sideways | found_flat {
                    work.changed |= row;
                    // The rows below are still ahead of this sweep, and need not wait for the next.
                    let two_rows_below = (0b11 << highest) >> 2;
                    rows |= two_rows_below & work.unfinished;
                }
            }
        }
    }

    /// Adds what falls or is kicked into row `y` in two orientations, and slides on from there.
    /// Returns whether any of it was new.
    #[cfg_attr(not(all(target_family = "wasm", debug_assertions)), inline(always))]
    fn advance(&mut self, piece: Piece, pair: [Orientation; 2], y: usize) -> bool {
        let mut new = [self.layout.splat(0); 2];
        unroll!(i in [0, 1] {
            let to = pair[i];
            let arrivals = self.reached(y + 1, to)
                | self.kicked_into(piece, to.turned(Turn::Clockwise), to, y)
                | self.kicked_into(piece, to.turned(Turn::Anticlockwise), to, y);
            new[i] = arrivals & self.fits(y, to) & !self.reached(y, to);
        });
        if !L::any(new[0] | new[1]) {
            return false;
        }
        for i in 0..2 {
            let to = pair[i];
            let slid = slide::<L>(new[i], self.fits(y, to));
            self.set_reached(y, to, self.reached(y, to) | slid);
        }
        true
    }

    /// The positions in row `y` that a turn from a reached position tries. The caller keeps those
    /// that fit.
    #[cfg_attr(not(all(target_family = "wasm", debug_assertions)), inline(always))]
    fn kicked_into(&self, piece: Piece, from: Orientation, to: Orientation, y: usize) -> L::Row {
        let mut arrivals = self.layout.splat(0);
        unroll!(attempt in [0, 1, 2, 3, 4] {
            // Work back from the target row to the row that this kick comes from.
            let (dx, dy) = kick(piece, from, to, attempt);
            let source = row_at(y, -dy);
            let mut turning = self.reached(source, from);
            // A turn takes the first kick that fits, so those with an earlier one never try this.
            for earlier in 0..attempt {
                let (earlier_dx, earlier_dy) = kick(piece, from, to, earlier);
                turning &= !shift::<L>(self.fits(row_at(source, earlier_dy), to), -earlier_dx);
            }
            arrivals |= shift::<L>(turning, dx);
        });
        arrivals
    }

    #[cfg_attr(not(all(target_family = "wasm", debug_assertions)), inline(always))]
    fn find_resting(&self, piece: Piece, out: &mut [[L::Stored; 4]]) {
        for (y, out) in (FLOOR..).zip(out) {
            unroll!(o in [0, 1, 2, 3] {
                let orientation = Orientation::from_quarters(o);
                let mut resting = self.layout.splat(0);
                if o < piece.distinct_orientations() {
                    let can_fall = self.fits(y - 1, orientation);
                    resting = self.reached_cells(piece, y, orientation) & !can_fall;
                }
                self.layout.store(&mut out[o], resting);
            });
        }
    }

    /// The positions whose cells the piece reaches, in this orientation or in any other. Upside
    /// down, an I, S or Z has the same shape around another centre.
    #[inline(always)]
    fn reached_cells(&self, piece: Piece, y: usize, orientation: Orientation) -> L::Row {
        let reached = self.reached(y, orientation);
        if piece.distinct_orientations() != 2 {
            return reached;
        }
        let upside_down = Orientation::from_quarters(orientation as usize + 2);
        let own = piece.shape(orientation);
        let twin = piece.shape(upside_down);
        let twins = self.reached(row_at(y, own.bottom - twin.bottom), upside_down);
        reached | shift::<L>(twins, twin.left - own.left)
    }
}
