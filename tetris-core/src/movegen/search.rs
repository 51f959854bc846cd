//! Finds everywhere that a piece can go, a whole tier of positions at a time.
//!
//! 1. `sweep_down` goes once from the top tier to the floor. It marks where the piece fits, and
//!    what falls and slides reach. On most boards that is nearly everything.
//! 2. `kick` adds what needs a turn among the cells of the stack. Kicks are the costly
//!    part, so it tries them only where a position fits but has not been reached.
//! 3. `keep_resting` hands over the reached positions that cannot fall.

use super::kicks::Work;
use super::layout::Layout;
use super::start::{Sky, Start};
use crate::piece::{Orientation, PIECE_ROWS, Piece, Turn};
use crate::placement::Placement;
use crate::rules::kick_table::{KickTable, Look, Shift};

/// A set of positions for each tier and orientation, after the layout's margin of tiers, which stay
/// zero. The rest may hold leftovers.
pub(super) type Sets<T, const N: usize> = [[T; 4]; N];

/// A search and its memory.
pub(super) struct Search<'a, L: Layout, const N: usize> {
    pub layout: L,
    /// Where the piece overlaps nothing.
    pub fits: &'a mut Sets<L::Stored, N>,
    /// Where it can get to. These positions all fit.
    pub reached: &'a mut Sets<L::Stored, N>,
}

/// The cells of a board, or of several, a tier at a time.
pub(super) trait Cells<L: Layout> {
    /// None are empty from the ceiling up.
    fn empty(&self, tier: usize) -> L::Word;

    /// The empty cells with nothing above them in their tier. They spare a layout of many rows
    /// letting the piece fall one row at a time.
    #[inline(always)]
    fn uncovered(&self, tier: usize) -> L::Word {
        self.empty(tier)
    }
}

impl<L: Layout, const N: usize> Search<'_, L, N> {
    pub const IS_ONE_TIER: bool = N == 2 * L::MARGIN + 1;

    /// Fills `fits` and `reached`.
    #[inline(always)]
    pub fn run(&mut self, kicks: &KickTable, start: &Start, cells: &impl Cells<L>) {
        let piece = start.from.piece;
        macro_rules! specialised {
            ($($name:ident)+) => {
                match piece { $(Piece::$name => self.sweep_down(Piece::$name, start, cells),)+ }
            };
        }
        let unfinished = if const { L::IS_SPECIALISED } {
            specialised!(I O T S Z J L)
        } else {
            self.sweep_down(piece, start, cells)
        };
        let work = if Self::is_open(start) {
            Work { unfinished, waiting: [unfinished; 4] }
        } else {
            self.enter(kicks, start)
        };
        if work.unfinished != 0 && piece != Piece::O {
            self.kick(kicks, piece, work);
        }
    }

    /// Hands `keep` the reached positions that cannot fall, for each tier and distinct orientation.
    #[inline(always)]
    pub fn keep_resting(&self, start: &Start, mut keep: impl FnMut(usize, usize, L::Word)) {
        let distinct = start.from.piece.distinct_orientations();
        for tier in 0..Self::tiers(start.resting_rows) {
            match distinct {
                1 => keep(tier, 0, self.resting(tier, 0)),
                // Upside down, an I, S or Z covers the same cells.
                2 => unroll!(o in [0, 1] {
                    let reached = self.reached(tier, o) | self.reached(tier, o + 2);
                    keep(tier, o, reached & !self.fits_at(tier, o, (0, -1)));
                }),
                _ => unroll!(o in [0, 1, 2, 3] { keep(tier, o, self.resting(tier, o)) }),
            }
        }
    }

    #[inline(always)]
    pub fn resting(&self, tier: usize, o: usize) -> L::Word {
        self.reached(tier, o) & !self.fits_at(tier, o, (0, -1))
    }

    #[inline(always)]
    pub fn fits(&self, tier: usize, o: usize) -> L::Word {
        self.layout.load(&self.fits[Self::index(tier, 0)][o])
    }

    #[inline(always)]
    pub fn reached(&self, tier: usize, o: usize) -> L::Word {
        self.layout.load(&self.reached[Self::index(tier, 0)][o])
    }

    #[inline(always)]
    pub fn set_reached(&mut self, tier: usize, o: usize, positions: L::Word) {
        self.layout.store(&mut self.reached[Self::index(tier, 0)][o], positions);
    }

    /// The positions from which the piece would fit after a constant move.
    #[inline(always)]
    pub fn fits_at(&self, tier: usize, o: usize, shift: Shift) -> L::Word {
        self.layout.look(self.around(self.fits, tier, o), shift)
    }

    /// The positions from which a constant move would end on a reached one.
    #[inline(always)]
    pub fn reached_at(&self, tier: usize, o: usize, shift: Shift) -> L::Word {
        self.layout.look(self.around(self.reached, tier, o), shift)
    }

    /// One orientation of `set`, by the number of tiers up from `tier`.
    #[inline(always)]
    pub fn around<'s>(
        &self,
        set: &'s Sets<L::Stored, N>,
        tier: usize,
        o: usize,
    ) -> impl Fn(isize) -> L::Word + use<'s, L, N> {
        let layout = self.layout;
        #[inline(always)]
        move |up| layout.load(&set[Self::index(tier, up)][o])
    }

    /// A search with room for only one tier is used only under an open sky.
    #[inline(always)]
    fn is_open(start: &Start) -> bool {
        Self::IS_ONE_TIER || start.sky == Sky::Open
    }

    /// The tiers that hold the lowest `rows` rows.
    #[inline(always)]
    pub fn tiers(rows: usize) -> usize {
        // Where there is room for only one, the compiler then knows it, and makes no loops.
        rows.div_ceil(L::ROWS).clamp(1, N - 2 * L::MARGIN)
    }

    #[inline(always)]
    fn index(tier: usize, up: isize) -> usize {
        // A `min` that changes nothing lets the compiler drop the bounds checks.
        (tier.min(N - 2 * L::MARGIN - 1) + L::MARGIN).wrapping_add_signed(up)
    }

    /// Returns the set of tiers with a position that fits and has not been reached. Without an open
    /// sky it reaches nothing.
    #[cfg_attr(not(all(target_family = "wasm", debug_assertions)), inline(always))]
    fn sweep_down(&mut self, piece: Piece, start: &Start, cells: &impl Cells<L>) -> u64 {
        let layout = self.layout;
        let distinct = if L::IS_SPECIALISED { piece.distinct_orientations() } else { 4 };
        let tiers = Self::tiers(start.rows);
        let is_open = Self::is_open(start);
        let nothing = layout.repeated(0);

        let sky =
            layout.repeated(if is_open || start.sky == Sky::Empty { start.full_row } else { 0 });
        let sky = fit::<L>(piece, [sky; PIECE_ROWS]);
        let mut reached = if is_open { sky } else { [nothing; 4] };
        for up in 1..=L::MARGIN {
            self.keep(Self::index(tiers - 1, up as isize), distinct, sky, reached);
        }

        let mut unfinished = 0;
        for tier in (0..tiers).rev() {
            let fits = fit::<L>(
                piece,
                self.rows_up(
                    #[inline(always)]
                    |up| cells.empty(tier + up as usize),
                ),
            );
            if is_open {
                if const { L::ROWS > 1 } {
                    // Under an open sky, such a layout has the whole stack in one tier.
                    let uncovered = self.rows_up(
                        #[inline(always)]
                        |up| cells.uncovered(tier + up as usize),
                    );
                    reached = fit::<L>(piece, uncovered);
                } else {
                    for o in 0..distinct {
                        reached[o] = reached[o] & fits[o];
                    }
                }
                layout.spread(&mut reached[..distinct], &fits);
            }
            self.keep(Self::index(tier, 0), distinct, fits, reached);
            unfinished |= u64::from(self.leaves_out(&reached[..distinct], &fits)) << tier;
        }
        unfinished
    }

    /// For each cell of a tier: itself, and the cells 1, 2 and 3 rows above.
    #[inline(always)]
    fn rows_up(&self, cells: impl Fn(isize) -> L::Word + Copy) -> [L::Word; PIECE_ROWS] {
        let layout = self.layout;
        [
            cells(0),
            layout.look(cells, (0, 1)),
            layout.look(cells, (0, 2)),
            layout.look(cells, (0, 3)),
        ]
    }

    /// Stores a tier, given its first `distinct` orientations.
    #[inline(always)]
    fn keep(&mut self, index: usize, distinct: usize, fits: [L::Word; 4], reached: [L::Word; 4]) {
        for o in 0..4 {
            self.layout.store(&mut self.fits[index][o], fits[o % distinct]);
            self.layout.store(&mut self.reached[index][o], reached[o % distinct]);
        }
    }

    #[inline(always)]
    fn leaves_out(&self, reached: &[L::Word], fits: &[L::Word; 4]) -> bool {
        let mut left_out = self.layout.repeated(0);
        for (&reached, &fits) in reached.iter().zip(fits) {
            left_out |= fits ^ reached;
        }
        L::any(left_out)
    }

    /// Adds all that falls and slides reach in a tier. Returns whether that leaves out a position
    /// that fits.
    #[inline(always)]
    fn spread_in(&mut self, tier: usize) -> bool {
        let mut fits = [self.layout.repeated(0); 4];
        let mut reached = fits;
        unroll!(o in [0, 1, 2, 3] {
            fits[o] = self.fits(tier, o);
            reached[o] = self.reached(tier, o) | self.reached_at(tier, o, (0, 1)) & fits[o];
        });
        self.layout.spread(&mut reached, &fits);
        unroll!(o in [0, 1, 2, 3] { self.set_reached(tier, o, reached[o]) });
        self.leaves_out(&reached, &fits)
    }

    /// Puts the piece at its start and lets it fall.
    #[inline(always)]
    fn enter(&mut self, kicks: &KickTable, start: &Start) -> Work {
        // No turn moves an O, so it is searched facing north alone.
        let mut at = if start.from.piece == Piece::O { start.from.canonical() } else { start.from };
        let (tier, o) = Self::place_of(at);
        let position = self.layout.only(at.left() as u32, at.bottom() as usize % L::ROWS);
        self.set_reached(tier, o, position & self.fits(tier, o));
        if start.steps_down {
            self.follow(at, at.shifted(0, -1));
            // Where the piece steps down, it was never free to move at the spawn itself.
            let stepped = position & self.fits_at(tier, o, (0, -1));
            self.set_reached(tier, o, self.reached(tier, o) & !stepped);
            at = at.shifted(0, -1);
        }

        let mut top = tier;
        // Turning here, if the first try fits, lets every orientation fall in one pass.
        for _ in 1..Orientation::ALL.len() {
            let to = at.orientation.turned(Turn::Clockwise);
            let Some(&(dx, dy)) = kicks.tries(at.piece, at.orientation, to).first() else { break };
            let turned = at.facing(to).shifted(dx, dy);
            if !(0..start.rows as i32).contains(&turned.bottom()) {
                break;
            }
            self.follow(at, turned);
            at = turned;
            top = top.max(Self::place_of(at).0);
        }

        let entered = (2 << top) - 1;
        // Only a kick can lift the piece into the tiers above.
        let mut unfinished = ((1 << Self::tiers(start.rows)) - 1) & !entered;
        for tier in (0..=top).rev() {
            unfinished |= u64::from(self.spread_in(tier)) << tier;
        }
        let within_reach = u64::MAX >> (63 - top - L::MARGIN);
        Work { unfinished, waiting: [within_reach; 4] }
    }

    /// Reaches what the move between two placements does, in the tier that it ends in.
    #[inline(always)]
    fn follow(&mut self, from: Placement, to: Placement) {
        let (tier, o) = Self::place_of(to);
        let back = ((from.left() - to.left()) as i8, (from.bottom() - to.bottom()) as i8);
        let arrivals =
            self.layout.looker(self.around(self.reached, tier, from.orientation as usize))(
                &Look::new(back),
            );
        self.set_reached(tier, o, self.reached(tier, o) | arrivals & self.fits(tier, o));
    }

    /// Its tier and orientation.
    #[inline(always)]
    pub fn place_of(placement: Placement) -> (usize, usize) {
        (placement.bottom() as usize / L::ROWS, placement.orientation as usize)
    }
}

/// The positions at which every cell of the piece is in `rows`, in each orientation. Moving a row
/// back by a cell's place in the piece lines that cell up with the corner.
#[inline(always)]
fn fit<L: Layout>(piece: Piece, rows: [L::Word; PIECE_ROWS]) -> [L::Word; 4] {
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
