//! The part of the search that turns the piece. It works backwards, from a position that has not
//! been reached to those that a turn could bring it from.

use super::layout::Layout;
use super::search::Search;
use crate::piece::{Orientation, Piece, Turn};
use crate::rules::kick_table::{
    CORNER_REACH, GUIDELINE, KickTable, LEAGUE, Like, MOST_TRIES, Shift,
};

/// What is left for the kicks to do, as sets of tiers.
pub(super) struct Work {
    /// Those with a position that fits and has not been reached.
    pub unfinished: u64,
    /// For each orientation, those that a turn may find something new in.
    pub waiting: [u64; 4],
}

/// One piece's kicks.
trait Turns {
    /// See [`KickTable::rises`].
    fn rises(&self, from: Orientation, to: Orientation) -> u64;

    /// Covers those of the `wanted` positions, which fit, that a turn from a reached one arrives at.
    fn arrivals<L: Layout, const N: usize, const TO: usize>(
        &self,
        search: &Search<L, N>,
        tier: usize,
        wanted: L::Word,
    ) -> L::Word;
}

/// Kicks that are read as the search goes.
impl Turns for (&KickTable, Piece) {
    #[inline(always)]
    fn rises(&self, from: Orientation, to: Orientation) -> u64 {
        self.0.rises(self.1, from, to)
    }

    #[inline(always)]
    fn arrivals<L: Layout, const N: usize, const TO: usize>(
        &self,
        search: &Search<L, N>,
        tier: usize,
        wanted: L::Word,
    ) -> L::Word {
        let mut all = search.layout.repeated(0);
        let to = Orientation::from_quarters(TO);
        search.each_kick(
            self.0,
            self.1,
            to,
            tier,
            wanted,
            #[inline(always)]
            |_, arrivals| all |= arrivals,
        );
        all
    }
}

/// A preset's kicks as constants, so that each is a fixed shift. J, L, S and Z kick as T does.
struct Fixed<const IS_LEAGUE: bool, const IS_I: bool>;

impl<const IS_LEAGUE: bool, const IS_I: bool> Fixed<IS_LEAGUE, IS_I> {
    const TABLE: &KickTable = if IS_LEAGUE { &LEAGUE } else { &GUIDELINE };
    const PIECE: Piece = if IS_I { Piece::I } else { Piece::T };

    /// The tries of the turn to `to` from `quarters` further clockwise, padded, and their number.
    const fn tries(to: usize, quarters: usize) -> ([Shift; MOST_TRIES], usize) {
        let from = Orientation::from_quarters(to + quarters);
        let tries = Self::TABLE.tries(Self::PIECE, from, Orientation::from_quarters(to));
        let mut padded = [(0, 0); _];
        padded.split_at_mut(tries.len()).0.copy_from_slice(tries);
        (padded, tries.len())
    }
}

impl<const IS_LEAGUE: bool, const IS_I: bool> Turns for Fixed<IS_LEAGUE, IS_I> {
    #[inline(always)]
    fn rises(&self, from: Orientation, to: Orientation) -> u64 {
        Self::TABLE.rises(Self::PIECE, from, to)
    }

    /// [`Search::each_kick`], unrolled. Each `if` is settled before any code is made.
    #[expect(clippy::absurd_extreme_comparisons, reason = "the first try has no earlier one")]
    #[cfg_attr(not(all(target_family = "wasm", debug_assertions)), inline(always))]
    fn arrivals<L: Layout, const N: usize, const TO: usize>(
        &self,
        search: &Search<L, N>,
        tier: usize,
        _wanted: L::Word,
    ) -> L::Word {
        let mut all = search.layout.repeated(0);
        unroll!(const QUARTERS in [1, 2, 3] {
            let tries = const { Self::tries(TO, QUARTERS).0 };
            unroll!(const LAST in [0, 1, 2, 3, 4, 5] {
                if const { LAST < Self::tries(TO, QUARTERS).1 } {
                    let (dx, dy) = tries[LAST];
                    let mut arrivals = search.reached_at(tier, (TO + QUARTERS) % 4, (-dx, -dy));
                    unroll!(const EARLIER in [0, 1, 2, 3, 4] {
                        if const { EARLIER < LAST } {
                            let (x, y) = tries[EARLIER];
                            arrivals = arrivals & !search.fits_at(tier, TO, (x - dx, y - dy));
                        }
                    });
                    all |= arrivals;
                }
            });
        });
        all
    }
}

impl<L: Layout, const N: usize> Search<'_, L, N> {
    /// Adds all that turns lead to.
    #[inline(always)]
    pub fn kick(&mut self, table: &KickTable, piece: Piece, work: Work) {
        if const { L::IS_SPECIALISED } {
            match (table.like[piece as usize], piece) {
                (Like::Guideline, Piece::I) => {
                    return self.kick_until_done(Fixed::<false, true>, work);
                }
                (Like::Guideline, _) => return self.kick_until_done(Fixed::<false, false>, work),
                (Like::League, Piece::I) => return self.kick_until_done(Fixed::<true, true>, work),
                (Like::League, _) => return self.kick_until_done(Fixed::<true, false>, work),
                (Like::Neither, _) => {}
            }
        }
        self.kick_until_done((table, piece), work);
    }

    /// Sweeps down the waiting tiers. A kick can go up, so it repeats until none wait.
    #[inline(always)]
    fn kick_until_done(&mut self, turns: impl Turns, mut work: Work) {
        let mut ahead = u64::MAX;
        loop {
            let [north, east, south, west] = work.waiting;
            let waiting = (north | east | south | west) & work.unfinished;
            if waiting & ahead == 0 {
                ahead = u64::MAX;
            }
            let Some(tier) = (waiting & ahead).checked_ilog2() else { return };
            ahead = (1 << tier) - 1;
            if const { L::ROWS > 1 } {
                // Left to itself, the compiler works out every turn's tests before the loop, though
                // most searches need few of them.
                std::hint::black_box(&mut *self.fits);
            }
            // Every quarter turn goes between east or west and south or north. So the second pair can
            // use what the first has just found, and two turns in a row need only one visit.
            unroll!(const TO in [1, 3, 2, 0] { self.visit::<TO>(&turns, tier as usize, &mut work) });
        }
    }

    /// Turns the piece into one tier and orientation, if that waits.
    #[inline(always)]
    fn visit<const TO: usize>(&mut self, turns: &impl Turns, tier: usize, work: &mut Work) {
        if work.waiting[TO] & 1 << tier == 0 {
            return;
        }
        work.waiting[TO] ^= 1 << tier;
        let wanted = self.fits(tier, TO) ^ self.reached(tier, TO);
        if !L::any(wanted) {
            return;
        }
        let mut new = turns.arrivals::<L, N, TO>(self, tier, wanted) & wanted;

        // What is new slides and falls at once, and makes the turns from it wait.
        let mut tier = tier;
        while L::any(new) {
            let mut reached = [self.reached(tier, TO) | new];
            self.layout.spread(&mut reached, &[self.fits(tier, TO)]);
            self.set_reached(tier, TO, reached[0]);
            unroll!(turn in [Turn::Clockwise, Turn::Anticlockwise, Turn::Half] {
                let from = Orientation::from_quarters(TO);
                let to = from.turned(turn);
                work.waiting[to as usize] |= Self::tiers_after(turns.rises(from, to), tier);
            });
            if Self::IS_ONE_TIER || tier == 0 {
                return;
            }
            tier -= 1;
            new =
                self.reached_at(tier, TO, (0, 1)) & (self.fits(tier, TO) ^ self.reached(tier, TO));
        }
    }

    /// The tiers in which a turn from `tier` can end. Those under the floor wrap around to the top
    /// bits, which no tier has.
    #[inline(always)]
    fn tiers_after(rises: u64, tier: usize) -> u64 {
        if L::ROWS == 1 {
            rises.rotate_right(CORNER_REACH as u32).rotate_left(tier as u32)
        } else if rises == 0 {
            0
        } else {
            0b111 << tier >> 1
        }
    }

    /// Tells `found` which of the `wanted` positions, which fit, a turn from a reached position
    /// arrives at, and by which try.
    #[inline(always)]
    pub fn each_kick(
        &self,
        table: &KickTable,
        piece: Piece,
        to: Orientation,
        tier: usize,
        wanted: L::Word,
        mut found: impl FnMut(usize, L::Word),
    ) {
        let fits = self.layout.looker(self.around(self.fits, tier, to as usize));
        for turn in Turn::ALL {
            let from = to.turned(turn);
            let reached = self.layout.looker(self.around(self.reached, tier, from as usize));
            for (attempt, looks) in table.looks(piece, from, to).iter().enumerate() {
                let mut arrivals = wanted & reached(&looks[attempt]);
                if L::any(arrivals) {
                    // A turn takes the first try that fits, so a piece with an earlier one never tries this.
                    for earlier in &looks[..attempt] {
                        arrivals = arrivals & !fits(earlier);
                    }
                    found(attempt, arrivals);
                }
            }
        }
    }
}
