//! Finds everywhere that a piece can go, a whole row of positions at a time.
//!
//! Bit `x` of a mask stands for the piece with its centre in column `x`. First come the masks of
//! where the piece fits. One sweep from the top then finds what falls and slides reach, which is
//! nearly everything. Kicks are tried only into rows that still have a position left over.
//!
//! The unrolled functions are not inlined in a debug build for wasm, where the one huge function
//! would take minutes and gigabytes to compile.

use std::ops::Range;

use super::layout::Layout;
use crate::board::Board;
use crate::kicks::kick;
use crate::piece::Orientation::{self, East, North, South, West};
use crate::piece::{Piece, Turn};
use crate::placement::Placement;

/// The index of the floor row in a mask. The rows around a board stay zero, as solid as walls, so
/// that kicks need no bounds.
pub(super) const FLOOR: usize = 4;
pub(super) const PADDED: usize = FLOOR + 64 + FLOOR;

/// A mask for each row and orientation.
pub(super) type Masks<T> = [[T; 4]; PADDED];

/// Repeats `$body` with each value as a constant, so that shapes and kicks become fixed shifts.
macro_rules! unroll {
    ($name:ident in [$($value:expr),+] $body:block) => {{ $({ let $name = $value; $body })+ }};
}

/// Runs `$body` with `$piece` as a constant, for the same reason.
macro_rules! specialise {
    ($piece:ident, $body:expr) => {
        specialise!($piece, $body, I O T S Z J L)
    };
    ($piece:ident, $body:expr, $($name:ident)+) => {
        match $piece { $(Piece::$name => { let $piece = Piece::$name; $body })+ }
    };
}

/// The rows that a search covers, and where it starts.
#[derive(Clone, Copy)]
pub(super) struct Start {
    from: Placement,
    /// Whether the piece starts so far above the stack that it can enter it anywhere, any way up.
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
        // From this row up, a piece clears the stack whichever way it faces. A kick off the stack
        // lands at most two rows higher, and whatever lies above that leads nowhere new.
        let (sky, ceiling) =
            (height + if from.piece == Piece::I { 2 } else { 1 }, size.ceiling() as usize);
        let open_sky = sky <= from.y as usize && sky + 2 < ceiling;
        let rows = if open_sky { sky + 1 } else { ceiling.min(sky + 3) };
        Self { from, open_sky, steps_down: false, rows }
    }

    /// The same for a game's new piece, which steps down from `spawn` if it can.
    #[inline]
    pub fn stepping_down(size: &Board, height: usize, spawn: Placement) -> Self {
        Self { steps_down: true, ..Self::new(size, height, spawn.shifted(0, -1)) }
    }
}

pub(super) struct Search<'a, L: Layout> {
    pub layout: L,
    pub fits: &'a mut Masks<L::Stored>,
    pub reached: &'a mut Masks<L::Stored>,
}

/// Sets of rows, a bit each.
struct Work {
    /// Rows that may have a position that fits and has not been reached.
    unfinished: u64,
    /// Rows with newly reached positions.
    changed: u64,
}

impl<L: Layout> Search<'_, L> {
    /// Fills `reached` below `start.rows`, given the empty cells.
    #[inline(always)]
    pub fn run(&mut self, empty: &[L::Stored; PADDED], start: Start) {
        let piece = start.from.piece;
        specialise!(piece, self.find_fits(piece, empty, start.rows + 2));
        let work = self.sweep_down(start);
        match piece {
            Piece::O => {}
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

    #[cfg_attr(not(all(target_family = "wasm", debug_assertions)), inline(always))]
    fn find_fits(&mut self, piece: Piece, empty: &[L::Stored; PADDED], rows: usize) {
        // Here and below, a `min` that changes nothing lets the compiler drop the bounds checks.
        for y in FLOOR..FLOOR + rows.min(64) {
            unroll!(o in [North, East, South, West] {
                let mut fits = self.layout.load(&empty[y]);
                unroll!(cell in [1, 2, 3] {
                    let (dx, dy) = piece.shape(o).cells[cell];
                    fits = fits & shift::<L>(self.layout.load(&empty[offset(y, dy)]), -dx);
                });
                self.layout.store(&mut self.fits[y][o as usize], fits);
            });
        }
    }

    /// Reaches all that falls and slides do.
    #[inline(always)]
    fn sweep_down(&mut self, start: Start) -> Work {
        let nothing = self.layout.splat(0);
        let (mut above, mut first) = ([!nothing; 4], start.rows - 1);
        if !start.open_sky {
            (above, first) = ([nothing; 4], start.from.y as usize);
            above[start.from.orientation as usize] = self.layout.splat(1 << start.from.x);
        }
        self.reach_nothing(first + 1..start.rows + 2);
        let mut top_changed = first;
        if start.steps_down && !start.open_sky {
            above[North as usize] = self.step_down(start.from);
            top_changed += 1;
        }

        let mut unfinished = (1 << start.rows) - (2 << first);
        let mut rows_left = first.min(63) + 1;
        while rows_left > 0 && L::any(above[0] | above[1] | above[2] | above[3]) {
            rows_left -= 1;
            let y = FLOOR + rows_left;
            let (mut fits, mut beside, mut missing) = ([nothing; 4], nothing, nothing);
            unroll!(o in [0, 1, 2, 3] {
                fits[o] = self.layout.load(&self.fits[y][o]);
                above[o] = above[o] & fits[o];
                beside = beside | (above[o] << 1 | above[o] >> 1) & (fits[o] ^ above[o]);
            });
            if L::any(beside) {
                unroll!(o in [0, 1, 2, 3] { above[o] = slide::<L>(above[o], fits[o]); });
            }
            unroll!(o in [0, 1, 2, 3] {
                self.layout.store(&mut self.reached[y][o], above[o]);
                missing = missing | fits[o] ^ above[o];
            });
            unfinished |= u64::from(L::any(missing)) << rows_left;
        }
        self.reach_nothing(0..rows_left);
        Work {
            unfinished: unfinished | ((1 << rows_left) - 1),
            changed: (2 << top_changed) - (1 << rows_left),
        }
    }

    /// Sweeps the spawn row, just above `to`, and returns the positions that fall out of it.
    #[inline(always)]
    fn step_down(&mut self, to: Placement) -> L::Row {
        let y = FLOOR + to.y as usize;
        let fits = self.layout.load(&self.fits[y + 1][North as usize]);
        let spawned = self.layout.splat(1 << to.x) & fits;
        // A piece that has stepped down was never free to slide along the spawn row.
        let stuck = spawned & !self.layout.load(&self.fits[y][North as usize]);
        let slid = slide::<L>(stuck, fits);
        self.layout.store(&mut self.reached[y + 1][North as usize], slid);
        spawned | slid
    }

    #[inline(always)]
    fn reach_nothing(&mut self, rows: Range<usize>) {
        for mask in self.reached[FLOOR..][rows].as_flattened_mut() {
            self.layout.store(mask, self.layout.splat(0));
        }
    }

    /// Sweeps again, now with kicks, over the unfinished rows near a change, until nothing changes.
    #[inline(always)]
    fn kick_until_done(&mut self, piece: Piece, mut work: Work) {
        while work.changed != 0 {
            let mut rows = within_a_kick(std::mem::take(&mut work.changed)) & work.unfinished;
            while let Some(row) = rows.checked_ilog2() {
                rows ^= 1 << row;
                let y = FLOOR + row as usize;
                // A turn always crosses between these pairs, so the second builds on the first.
                if self.advance(piece, [East, West], y) | self.advance(piece, [South, North], y) {
                    work.changed |= 1 << row;
                    let two_rows_below = 0b11 << row >> 2;
                    rows |= two_rows_below & work.unfinished;
                }
            }
        }
    }

    /// Adds what falls or is kicked into row `y`, and slides from there. Returns whether any did.
    #[cfg_attr(not(all(target_family = "wasm", debug_assertions)), inline(always))]
    fn advance(&mut self, piece: Piece, pair: [Orientation; 2], y: usize) -> bool {
        let mut new = [self.layout.splat(0); 2];
        unroll!(i in [0, 1] {
            let o = pair[i];
            let arrivals = self.layout.load(&self.reached[y + 1][o as usize])
                | self.kicked_into(piece, o.turned(Turn::Clockwise), o, y)
                | self.kicked_into(piece, o.turned(Turn::Anticlockwise), o, y);
            new[i] = arrivals & self.layout.load(&self.fits[y][o as usize]) & !self.layout.load(&self.reached[y][o as usize]);
        });
        let any = L::any(new[0] | new[1]);
        if any {
            unroll!(i in [0, 1] {
                let o = pair[i] as usize;
                let more = slide::<L>(new[i], self.layout.load(&self.fits[y][o]));
                let known = self.layout.load(&self.reached[y][o]);
                self.layout.store(&mut self.reached[y][o], known | more);
            });
        }
        any
    }

    /// Where turns from reached positions try to land in row `y`, all earlier kicks having failed.
    #[cfg_attr(not(all(target_family = "wasm", debug_assertions)), inline(always))]
    fn kicked_into(&self, piece: Piece, from: Orientation, to: Orientation, y: usize) -> L::Row {
        let mut arrivals = self.layout.splat(0);
        unroll!(attempt in [0, 1, 2, 3, 4] {
            let (dx, dy) = kick(piece, from, to, attempt);
            let mut turning = self.layout.load(&self.reached[offset(y, -dy)][from as usize]);
            unroll!(earlier in [0, 1, 2, 3] {
                if earlier < attempt {
                    let (ex, ey) = kick(piece, from, to, earlier);
                    let fits = self.layout.load(&self.fits[offset(y, ey - dy)][to as usize]);
                    turning = turning & !shift::<L>(fits, -ex);
                }
            });
            arrivals = arrivals | shift::<L>(turning, dx);
        });
        arrivals
    }

    #[cfg_attr(not(all(target_family = "wasm", debug_assertions)), inline(always))]
    fn find_resting(&self, piece: Piece, out: &mut [[L::Stored; 4]]) {
        let distinct = piece.distinct_orientations();
        for (y, out) in (FLOOR..).zip(out) {
            unroll!(o in [0, 1, 2, 3] {
                let mut resting = self.layout.splat(0);
                if o < distinct {
                    resting = self.layout.load(&self.reached[y][o]);
                    if distinct == 2 {
                        let own = piece.shape(Orientation::ALL[o]);
                        let twin = piece.shape(Orientation::ALL[(o + 2) % 4]);
                        let row = &self.reached[offset(y, own.bottom - twin.bottom)][(o + 2) % 4];
                        resting = resting | shift::<L>(self.layout.load(row), twin.left - own.left);
                    }
                    resting = resting & !self.layout.load(&self.fits[y - 1][o]);
                }
                self.layout.store(&mut out[o], resting);
            });
        }
    }
}

/// Spreads `seeds` left and right through the runs of `fits` that hold them.
#[cfg_attr(not(all(target_family = "wasm", debug_assertions)), inline(always))]
fn slide<L: Layout>(seeds: L::Row, fits: L::Row) -> L::Row {
    // A carry runs through a run's higher bits. The lower ones take steps of doubling length.
    let rightwards = (L::wrapping_add(fits, seeds) ^ fits) & fits;
    let (mut leftwards, mut clear) = (seeds, fits);
    unroll!(step in [1, 2, 4, 8, 16] {
        if step < L::COLS {
            leftwards = leftwards | clear & leftwards >> step;
            clear = clear & clear >> step;
        }
    });
    _ = clear;
    leftwards | rightwards
}

/// Moves every position `dx` columns to the right.
#[cfg_attr(not(all(target_family = "wasm", debug_assertions)), inline(always))]
fn shift<L: Layout>(row: L::Row, dx: i8) -> L::Row {
    if dx < 0 { row >> -dx as u32 } else { row << dx as u32 }
}

#[inline(always)]
fn offset(y: usize, dy: i8) -> usize {
    y.wrapping_add_signed(dy.into())
}

#[inline(always)]
fn within_a_kick(rows: u64) -> u64 {
    rows << 2 | rows << 1 | rows | rows >> 1 | rows >> 2
}
